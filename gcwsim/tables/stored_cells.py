"""A sheet's cells as its XML stores them, for what calamine does not tell.

That is how much they hold, which show a percentage, which only seem empty, and which are merged in
an ods file.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from gcwsim.tables.sheet import NoValue
from gcwsim.tables.text import MEGABYTE

UNSAVED = (
    "its formula has no stored value; open the workbook in a spreadsheet program and save it, "
    "or type the value"
)
FAILED = "its formula ends in an error, {}; mend it, or type the value"

_CELL_NAME = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,12})")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


class Element(NamedTuple):
    tag: str
    """Without its prefix."""
    attributes: dict[str, str]
    offset: int
    texts: list[str]
    """What follows it, up to the next element."""


def elements(xml: bytes) -> Iterator[Element]:
    """Each element as it opens. No tree is built, as that takes many times the memory."""
    found: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        found.append(Element(tag.rpartition(":")[2], attributes, parser.CurrentByteIndex, []))

    def refuse(*_: object) -> None:
        raise ValueError("it declares XML entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: found[-1].texts.append(text)
    parser.EntityDeclHandler = refuse
    for offset in range(0, len(xml), MEGABYTE):
        parser.Parse(xml[offset : offset + MEGABYTE], offset + MEGABYTE >= len(xml))
        yield from found[:-1]
        del found[:-1]
    yield from found


@dataclass
class StoredCell:
    """An ods file stores a block of equal cells as one."""

    rows: range
    columns: range
    attributes: dict[str, str]
    texts: dict[str, str] = field(default_factory=dict)
    """Of the elements within it, by tag."""
    length: int = 0
    is_filled: bool = False
    percentage: str = ""
    fault: NoValue | None = None


def _cells(xml: bytes) -> Iterator[StoredCell]:
    cell, rows, columns = None, range(0), range(0)
    for tag, attributes, _, texts in elements(xml):
        get = attributes.get
        if tag in ("row", "table-row"):
            row = int(get("r", rows.stop + 1)) - 1
            rows, columns = range(row, row + _count(get("table:number-rows-repeated"))), range(0)
        elif tag in ("c", "table-cell", "covered-table-cell"):
            if cell:
                yield cell
            column = columns.stop
            if match := _CELL_NAME.fullmatch(get("r", "")):
                digits = enumerate(reversed(match[1].upper()))
                column = sum((ord(letter) - 64) * 26**power for power, letter in digits) - 1
                rows = range(int(match[2]) - 1, int(match[2]))
            columns = range(column, column + _count(get("table:number-columns-repeated")))
            cell = StoredCell(rows, columns, attributes)
        elif tag == "extLst" and cell:
            yield cell
            cell = None  # The formulas of drop-down lists follow, and are not the last cell's.
        elif cell:
            cell.texts[tag] = "".join(texts).strip()
            cell.length += sum(map(len, texts)) + _count(get("text:c"))
    if cell:
        yield cell


def _count(text: str | None) -> int:
    return max(int(text or 1), 1)


def ods_cells(xml: bytes) -> Iterator[StoredCell]:
    for cell in _cells(xml):
        given, shown = cell.attributes, cell.texts.get("p")
        kinds = [kind for key, kind in given.items() if key.endswith(":value-type")]
        cell.is_filled = any(key.startswith("office:") or key == "table:formula" for key in given)
        cell.length += len(given.get("office:string-value", "") + given.get("table:formula", ""))
        if "table:formula" in given and "error" in kinds:
            cell.fault = NoValue(FAILED.format(shown))
        elif "table:formula" in given and not kinds and shown is None:
            cell.fault = NoValue(UNSAVED)
        elif "percentage" in kinds and "office:value" in given:
            cell.percentage = _percentage(given["office:value"], 100)
        elif "float" in kinds and shown and "%" in shown:
            cell.percentage = shown
        yield cell


class XlsxCells:
    """Holds what the sheets of an xlsx file share: their long texts, and their number formats."""

    def __init__(self, workbook: bytes, strings: bytes, styles: bytes) -> None:
        # Libraries that write formulas store a 0 for each, and ask for all to be worked out.
        self.is_stale = any(e.attributes.get("fullCalcOnLoad") == "1" for e in elements(workbook))
        self.lengths: list[int] = []
        for tag, attributes, _, texts in elements(strings):
            if tag == "si":
                self.lengths.append(0)
            elif self.lengths:
                self.lengths[-1] += sum(map(len, texts))
            elif int(attributes.get("uniqueCount", 0)) > 10_000_000:
                raise ValueError("it claims too many texts")  # calamine would make room for them
        self.scales = _percent_scales(styles)

    def __call__(self, xml: bytes) -> Iterator[StoredCell]:
        for cell in _cells(xml):
            kind, value = cell.attributes.get("t", "n"), cell.texts.get("v")
            cell.is_filled = value is not None or "is" in cell.texts
            is_stored = value == "" and kind == "str"
            is_stored |= bool(value) and not (self.is_stale and value == "0")
            if kind == "e":
                cell.fault = NoValue(FAILED.format(value))
            elif "f" in cell.texts and not is_stored:
                cell.fault = NoValue(UNSAVED)
            if kind == "s" and value:
                cell.length = self.lengths[int(value)]
            elif (
                kind == "n" and value and (scale := self.scales.get(cell.attributes.get("s", "0")))
            ):
                cell.percentage = _percentage(value, scale)
            yield cell


def _percent_scales(styles: bytes) -> dict[str, int]:
    """For each style that shows a percent sign, what it multiplies its number by."""
    by_format = {number: _scale(code) for number, code in _BUILT_IN_FORMATS.items()}
    scales: list[int] = []
    section = ""
    for tag, attributes, _, _ in elements(styles):
        number = attributes.get("numFmtId", "0")
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            by_format[number] = _scale(attributes.get("formatCode", ""))
        elif (section, tag) == ("cellXfs", "xf"):
            scales.append(by_format.get(number, 0))
    return {str(style): scale for style, scale in enumerate(scales) if scale}


def _scale(code: str) -> int:
    """A sign in quotes or after a backslash is only printed, and `_%` is only a space."""
    parts = re.findall(r'"[^"]*"|[\\_*].|.', code)
    if "%" in parts:
        return 100
    return int(any("%" in part for part in parts if part[0] in '"\\'))


def _percentage(value: str, scale: int) -> str:
    with suppress(ValueError):
        return f"{float(value) * scale:.12g}%"
    return ""
