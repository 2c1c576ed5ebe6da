"""The sheets of an xlsx or ods workbook, as the text that their cells show."""

import datetime as dt
import io
import posixpath
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, product
from typing import Any

from gcwsim.errors import InputError
from gcwsim.tables.labels import code_key, tidy
from gcwsim.tables.sheet import DateCell, Line, Sheet
from gcwsim.tables.stored_cells import StoredCell, XlsxCells, elements, ods_cells
from gcwsim.tables.text import MEGABYTE

MOST_WORKBOOK_BYTES = 10 * MEGABYTE
MOST_MERGED_CELLS = 1_000
MOST_PASSED_OVER = 5
PASSED_OVER = "a sheet was not searched, as {}"

_BYTES = (50 * MEGABYTE, "unpacks to more than the limit of 50 MB")
_TAGS = (3_000_000, "unpacks to more than the limit of 3,000,000 XML elements")
_CELLS = (
    1_000_000,
    "spreads over more than the limit of 1,000,000 cells; delete stray cells far from the table, "
    "or copy the table to a new workbook",
)
_LETTERS = (
    10_000_000,
    "holds more than the limit of 10,000,000 characters; delete long texts that fill many cells",
)

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Whether the bytes are an office file. Its name is no guide: people rename files."""
    return data.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    """A sheet is read only when it is asked for, and only then counts towards the limits.

    calamine lays out a sheet in full, with a copy of each shared text, so a small file could fill
    the memory. Every part is therefore measured before calamine sees it.

    `name` is for messages. With `marks_faults`, a formula that has no value gives a `NoValue`.
    """

    def __init__(self, data: bytes, name: str, marks_faults: bool = False) -> None:
        if len(data) > MOST_WORKBOOK_BYTES:
            raise InputError(f"{name} is over the limit of 10 MB for a workbook")
        if data.startswith(_OLD_OFFICE):
            raise InputError(
                f"{name} is an old or password-locked Office file; save it as xlsx or CSV"
            )
        self.name, self._marks_faults = name, marks_faults
        self._spent = dict.fromkeys((_BYTES, _TAGS, _CELLS, _LETTERS), 0)
        self._sheets: dict[str, Sheet] = {}
        self._where = name
        with self._refusing_damage():
            self._package = zipfile.ZipFile(io.BytesIO(data))
            self._members = {_path(each.filename): each for each in self._package.infolist()}
            self._is_xlsx = "xl/workbook.xml" in self._members
            if self._is_xlsx:
                self._open_xlsx(data)
            elif b"spreadsheet" in self._part("mimetype"):
                self._open_ods()
            else:
                raise InputError(
                    f"{name} is not an xlsx or ods workbook; paste its table into a text file"
                )
        self.titles = list(self._files if self._is_xlsx else self._tables)

    def sheet(self, title: str) -> Sheet:
        """The sheet with one of the `titles`."""
        if title not in self._sheets:
            self._where = f"{self.name}, with its sheet '{tidy(title)}',"
            with self._refusing_damage():
                self._sheets[title] = self._read(title)
        return self._sheets[title]

    def search(self, titles: Sequence[str], subject: str) -> tuple[list[Sheet], list[str]]:
        """These sheets, or else all that can be read; and what is wrong with each of the others.

        One with the `subject` of the search in its title is never passed over.
        """
        sheets, problems = [], list[str]()
        for title in titles or self.titles:
            unspent = {limit: self._spent[limit] for limit in (_CELLS, _LETTERS)}
            try:
                sheets.append(self.sheet(title))
            except InputError as error:
                is_needed = titles or (subject and code_key(subject) in code_key(title))
                if is_needed or len(problems) == MOST_PASSED_OVER:
                    raise
                self._spent |= unspent
                problems.append(str(error))
        return sheets, problems

    def _open_xlsx(self, data: bytes) -> None:
        workbook = self._part("xl/workbook.xml")
        by_id, by_type = {}, {"sharedStrings": "xl/sharedstrings.xml", "styles": "xl/styles.xml"}
        for _, link, _, _ in elements(self._part("xl/_rels/workbook.xml.rels")):
            path = _path("xl/" + _path(link.get("Target", "")).removeprefix("xl/"))
            by_id[link.get("Id")] = by_type[posixpath.basename(link.get("Type", ""))] = path
        self._files = {
            sheet.attributes["name"]: by_id[link]
            for sheet in elements(workbook)
            for key, link in sheet.attributes.items()
            if sheet.tag == "sheet" and key.endswith(":id")
        }
        shared = self._members.keys() - {*self._files.values(), "xl/workbook.xml"}
        parts = {path: self._part(path) for path in shared}
        strings, styles = (parts.get(by_type[kind], b"") for kind in ("sharedStrings", "styles"))
        self._xlsx_cells, self._xlsx = XlsxCells(workbook, strings, styles), _calamine(data)

    def _open_ods(self) -> None:
        content = self._part("content.xml")
        tables = [e for e in elements(content) if e.tag == "table" and "table:name" in e.attributes]
        bounds = [*(table.offset for table in tables), content.rindex(b"</office:spreadsheet")]
        self._tables = {
            table.attributes["table:name"]: content[start:end]
            for table, (start, end) in zip(tables, pairwise(bounds), strict=True)
        }

    def _part(self, path: str) -> bytes:
        if (member := self._members.get(path)) is None:
            return b""
        self._spend(_BYTES, member.file_size)
        with self._package.open(member) as file:
            content = file.read(member.file_size + 1)
        self._spend(_TAGS, content.count(b"<") - content.count(b"</"))
        return content

    def _read(self, title: str) -> Sheet:
        if self._is_xlsx:
            stored = self._measured(self._xlsx_cells(self._part(self._files[title])))
            worksheet = self._xlsx.get_sheet_by_name(title, load_merged_cells=True)
            merges = worksheet.merged_cell_ranges or ()
        else:
            content = b"<office:spreadsheet>%b</office:spreadsheet>" % self._tables[title]
            stored = self._measured(ods_cells(content))
            book, merges = _calamine(_ods_package(content)), _ods_merges(stored)
            worksheet = book.get_sheet_by_index(0, load_merged_cells=False)
        top, left = worksheet.start or (0, 0)
        texts = {
            (row, column): text
            for row, values in enumerate(worksheet.to_python(), top)
            for column, text in enumerate(map(_text, values), left)
            if text
        }
        for cell in stored:
            if shown := (cell.fault if self._marks_faults else None) or tidy(cell.percentage):
                texts.update(dict.fromkeys(product(cell.rows, cell.columns), shown))
        sheet = Sheet([], tidy(title))
        for row, column in sorted(texts):
            if not sheet.lines or sheet.lines[-1].number != row:
                sheet.lines.append(Line(row, {}))
            sheet.lines[-1].cells[column] = texts[row, column]
        for first, last in merges:
            rows, columns = range(first[0], last[0] + 1), range(first[1], last[1] + 1)
            if first in texts and 0 < (count := len(rows) * len(columns)) <= MOST_MERGED_CELLS:
                self._spend(_CELLS, count)
                self._spend(_LETTERS, count * len(texts[first]))
                sheet.merged.update(dict.fromkeys(product(rows, columns), texts[first]))
        return sheet

    def _measured(self, cells: Iterable[StoredCell]) -> list[StoredCell]:
        """Those of the cells that calamine does not tell whole, if all are within the limits."""
        kept, box, area = [], None, 0
        for cell in (cell for cell in cells if cell.is_filled or cell.fault):
            self._spend(_LETTERS, cell.length * len(cell.rows) * len(cell.columns))
            rows, columns = box or (cell.rows, cell.columns)
            box = _joined(rows, cell.rows), _joined(columns, cell.columns)
            self._spend(_CELLS, len(box[0]) * len(box[1]) - area)
            area = len(box[0]) * len(box[1])
            if cell.percentage or cell.fault or any("spanned" in key for key in cell.attributes):
                kept.append(cell)
        return kept

    def _spend(self, limit: tuple[int, str], amount: int) -> None:
        self._spent[limit] += amount
        if self._spent[limit] > limit[0]:
            raise InputError(f"{self._where} {limit[1]}")

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except (InputError, KeyboardInterrupt, SystemExit):
            raise
        # A damaged file fails in zip, zlib, XML or calamine, whose panics are not Exceptions.
        except BaseException as error:
            raise InputError(
                f"{self.name} is damaged, or not an xlsx or ods workbook ({error})"
            ) from None


def _path(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/").lower()).lstrip("/")


def _joined(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def _calamine(data: bytes) -> Any:
    from python_calamine import CalamineWorkbook

    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def _ods_package(content: bytes) -> bytes:
    """calamine reads all the sheets of an ods file at once, so it gets a file with just one."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        package.writestr("content.xml", content)
    return out.getvalue()


def _ods_merges(cells: Iterable[StoredCell]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    for cell in cells:
        down, across = (
            int(cell.attributes.get(f"table:number-{way}-spanned", 1)) - 1
            for way in ("rows", "columns")
        )
        if down or across:
            row, column = cell.rows.start, cell.columns.start
            yield (row, column), (row + down, column + across)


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
