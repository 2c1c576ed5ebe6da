"""The sheets of an xlsx or ods workbook, as text."""

import datetime as dt
import io
import re
import zipfile
from itertools import product
from typing import Any
from xml.parsers import expat

from gcwsim.errors import InputError
from gcwsim.tables.labels import tidy
from gcwsim.tables.sheet import DateCell, Sheet, lines_of
from gcwsim.tables.text import MEGABYTE

MOST_WORKBOOK_BYTES = 10 * MEGABYTE
MOST_UNPACKED_BYTES = 50 * MEGABYTE
MOST_CELLS = 1_000_000
MOST_MERGED_CELLS = 1_000

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CELL_NAME = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,12})")
_Merge = tuple[tuple[int, int], tuple[int, int]]


def is_workbook(data: bytes) -> bool:
    """Whether the bytes are an office file. Its name is no guide: people rename files."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_sheets(data: bytes, name: str) -> list[Sheet]:
    """Every sheet of the workbook. `name` is for messages."""
    if len(data) > MOST_WORKBOOK_BYTES:
        raise InputError(f"{name} is over the limit of 10 MB for a workbook")
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"{name} is an old or password-locked Office file; save it as xlsx or CSV")
    from python_calamine import CalamineWorkbook

    try:
        merges = _check_package(data, name).merges
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                _sheet(book.get_sheet_by_name(each), merges.get(each, []))
                for each in book.sheet_names
            ]
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # A damaged file fails in zip, zlib, XML or calamine, whose panics are not Exceptions.
    except BaseException as error:
        raise InputError(f"{name} is damaged, or not an xlsx or ods workbook ({error})") from None


def _sheet(worksheet: Any, ods_merges: list[_Merge]) -> Sheet:
    lines = lines_of([list(map(_text, row)) for row in worksheet.to_python()])
    top, left = worksheet.start or (0, 0)
    for line in lines:
        line.number += top
        line.cells = {column + left: text for column, text in line.cells.items()}
    sheet = Sheet(lines, tidy(worksheet.name))
    by_number = {line.number: line.cells for line in lines}
    for (row, column), (last_row, last_column) in worksheet.merged_cell_ranges or ods_merges:
        rows, columns = range(row, last_row + 1), range(column, last_column + 1)
        text = by_number.get(row, {}).get(column)
        if (
            text
            and len(rows) * len(columns) <= MOST_MERGED_CELLS
            and len(sheet.merged) < MOST_CELLS
        ):
            sheet.merged.update(dict.fromkeys(product(rows, columns), text))
    return sheet


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, dt.datetime) and value.year < 1905:
        value = value.time()
    if isinstance(value, dt.date):
        return DateCell(f"{value.year:04}-{value.month:02}-{value.day:02}")
    if isinstance(value, dt.time):
        return DateCell(f"{value.hour}:{value.minute + round(value.second / 60):02}:00")
    if isinstance(value, dt.timedelta):
        return DateCell("{}:{:02}:00".format(*divmod(round(value.total_seconds() / 60), 60)))
    return tidy(str(value))


def _check_package(data: bytes, name: str) -> "_Extent":
    """Refuse a small file that would fill the memory: calamine lays out every sheet in full."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        members = package.infolist()
        if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of 50 MB")
        names = set(package.namelist())
        is_ods = "mimetype" in names and b"spreadsheet" in package.read("mimetype")
        if not is_ods and "xl/workbook.xml" not in names:
            raise InputError(
                f"{name} is not an xlsx or ods workbook; paste its table into a text file"
            )
        extent = _Extent(name)
        for member in members:
            with package.open(member) as file:
                content = file.read(member.file_size + 1)
            if member.filename.lower().endswith(".xml") or b"sheetData" in content:
                extent.measure(content)
    return extent


class _Extent:
    """Counts the cells between the first and the last filled cell of each sheet.

    On its way it gathers the merged cells of an ods file by sheet, as calamine does not give them.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.merges: dict[str, list[_Merge]] = {}
        self.sheet = ""
        self.earlier_cells = self.padding = 0
        self.row = self.column = self.next_row = self.next_column = 0
        self.box: tuple[int, int, int, int] | None = None

    def measure(self, xml: bytes) -> None:
        if xml.strip():
            parser = expat.ParserCreate()
            parser.StartElementHandler = self._start
            parser.EntityDeclHandler = self._refuse
            parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.earlier_cells += self._cells()
                self.box, self.next_row, self.sheet = None, 0, get("table:name", "")
            case "row" | "table-row":
                self.row = int(get("r", self.next_row + 1)) - 1
                self.next_row = self.row + int(get("table:number-rows-repeated", 1))
                self.next_column = 0
            case "c" | "table-cell" | "covered-table-cell":
                self._enter_cell(get("r", ""), int(get("table:number-columns-repeated", 1)))
                if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                    self._fill()
                    self._merge(attributes)
            case "v" | "is":
                self._fill()
            case "s":
                self.padding += int(get("text:c", 1))
                if self.padding > MOST_CELLS:
                    self._refuse()
            case "sst" if int(get("uniqueCount", 0)) > 10 * MOST_CELLS:
                self._refuse()

    def _enter_cell(self, cell_name: str, width: int) -> None:
        self.column = self.next_column
        if match := _CELL_NAME.fullmatch(cell_name):
            digits = enumerate(reversed(match[1].upper()))
            self.column = sum((ord(letter) - 64) * 26**power for power, letter in digits) - 1
            self.row, self.next_row = int(match[2]) - 1, int(match[2])
        self.next_column = self.column + width

    def _merge(self, attributes: dict[str, str]) -> None:
        down, across = (
            int(attributes.get(f"table:number-{way}-spanned", 1)) - 1 for way in ("rows", "columns")
        )
        if down or across:
            corners = (self.row, self.column), (self.row + down, self.column + across)
            self.merges.setdefault(self.sheet, []).append(corners)

    def _fill(self) -> None:
        here = (self.row, self.column, self.next_row, self.next_column)
        old = self.box or here
        self.box = (
            min(old[0], here[0]),
            min(old[1], here[1]),
            max(old[2], here[2]),
            max(old[3], here[3]),
        )
        if self.earlier_cells + self._cells() > MOST_CELLS:
            self._refuse()

    def _cells(self) -> int:
        top, left, bottom, right = self.box or (0, 0, 0, 0)
        return (bottom - top) * (right - left)

    def _refuse(self, *_: object) -> None:
        raise InputError(
            f"{self.name} spreads over more than the limit of {MOST_CELLS:,} cells; "
            "delete stray cells far from the table, or copy the table to a new workbook"
        )
