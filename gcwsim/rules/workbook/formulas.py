"""Cells that only seem empty: a formula that was never worked out, or that ended in an error."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from xml.etree import ElementTree

from gcwsim.errors import InputError
from gcwsim.tables.sheet import Line, Sheet
from gcwsim.tables.workbook import workbook_sheets

UNSAVED = (
    "its formula has no stored value; open the workbook in a spreadsheet program and save it, "
    "or type the value"
)
FAILED = "its formula ends in an error, {}; mend it, or type the value"
SUSPECT = re.compile(rb'[<:]f[ >/]|t="e"|table:formula')

Faults = Iterator[tuple[int, int, str]]
"""A row, a column and what is wrong there."""


class NoValue(str):
    """Stands in a cell that has no value to read, and says why."""


def read_sheets(data: bytes, name: str) -> list[Sheet]:
    """Every sheet of a workbook, with a `NoValue` in each such cell."""
    sheets = workbook_sheets(data, name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            is_xlsx = "xl/workbook.xml" in package.namelist()
            for sheet, faults in zip(sheets, (_xlsx if is_xlsx else _ods)(package), strict=False):
                _mark(sheet, faults)
    except (KeyError, ValueError, ElementTree.ParseError) as error:
        raise InputError(f"{name} is damaged, or not an xlsx or ods workbook ({error})") from None
    return sheets


def _mark(sheet: Sheet, faults: Faults) -> None:
    lines = {line.number: line.cells for line in sheet.lines}
    for row, column, fault in faults:
        lines.setdefault(row, {})[column] = NoValue(fault)
    sheet.lines = [Line(row, dict(sorted(lines[row].items()))) for row in sorted(lines)]


def _xlsx(package: zipfile.ZipFile) -> Iterator[Faults]:
    book = ElementTree.fromstring(package.read("xl/workbook.xml"))
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    # Libraries that write formulas store a 0 for each, and ask for all to be worked out on opening.
    is_stale = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        file = posixpath.normpath(files[_attributes(sheet)["id"]]).lstrip("/")
        yield _xlsx_faults(package.read(file), is_stale)


def _xlsx_faults(xml: bytes, is_stale: bool) -> Faults:
    from openpyxl.utils.cell import coordinate_to_tuple

    if not SUSPECT.search(xml):
        return
    row = 0
    for line in ElementTree.fromstring(xml).iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line.iterfind("{*}c"):
            name, value = cell.get("r"), cell.findtext("{*}v")
            column = coordinate_to_tuple(name)[1] if name else column + 1
            is_stored = value == "" and cell.get("t") == "str"
            is_stored |= bool(value) and not (is_stale and value == "0")
            if cell.get("t") == "e":
                yield row - 1, column - 1, FAILED.format(value)
            elif cell.find("{*}f") is not None and not is_stored:
                yield row - 1, column - 1, UNSAVED


def _ods(package: zipfile.ZipFile) -> Iterator[Faults]:
    if SUSPECT.search(xml := package.read("content.xml")):
        yield from map(_ods_faults, ElementTree.fromstring(xml).iterfind(".//{*}table"))


def _ods_faults(table: ElementTree.Element) -> Faults:
    rows = range(0)
    for line in table.iterfind(".//{*}table-row"):
        rows = range(rows.stop, rows.stop + int(_attributes(line).get("number-rows-repeated", 1)))
        columns = range(0)
        for cell in line:
            given = _attributes(cell)
            width = int(given.get("number-columns-repeated", 1))
            columns = range(columns.stop, columns.stop + width)
            kinds = [kind for key, kind in cell.items() if key.endswith("}value-type")]
            shown = cell.findtext("{*}p")
            if "formula" in given and ("error" in kinds or (not kinds and shown is None)):
                fault = FAILED.format(shown) if kinds else UNSAVED
                yield from ((row, column, fault) for row, column in product(rows, columns))


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}
