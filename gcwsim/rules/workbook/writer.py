"""Writing rules as an xlsx workbook that is pleasant to edit and hard to spoil."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation

from gcwsim.rules.ruleset import Rules
from gcwsim.rules.workbook.cells import NO, YES
from gcwsim.rules.workbook.layout import NAME, UNITS
from gcwsim.rules.workbook.pages import Cell, Page, pages
from gcwsim.rules.workbook.shape import Shape
from gcwsim.tables.xlsx import to_xlsx

LAST_ROW = 600
"""Drop-down lists reach this far down, for the rows that are added."""
WIDEST, SPARE_COLUMNS = 70, 12
NAMES_FROM = {"region": "map", "area": "map"} | dict.fromkeys(("like", "type", "unit"), UNITS)
"""Columns that hold a name from another sheet, and so offer the names that are there."""
BOLD, QUIET = Font("Calibri", 11, b=True), Font("Calibri", 11, i=True, color="FF555555")
LINE_HEIGHT = 15
AS_TEXT, AS_NUMBER = "@", "General"
HEADER_FILL, VALUE_FILL = (PatternFill("solid", fgColor=c) for c in ("FFDDE3EA", "FFFFF8E1"))


def to_rules_workbook(rules: Rules, extends: str) -> bytes:
    book, all_pages = Workbook(), pages(rules, extends)
    book.remove(book.active)
    sheets = [book.create_sheet(page.title) for page in all_pages]
    lists = _DropDowns(book, all_pages)
    for sheet, page in zip(sheets, all_pages, strict=True):
        _fill(sheet, page)
        lists.offer(sheet, page)
    return to_xlsx(book)


def _header_row(page: Page) -> int:
    return len(page.remarks) + 2


def _fill(sheet: Any, page: Page) -> None:
    top, shapes = _header_row(page), list(page.columns.values())
    for row, remark in enumerate(page.remarks, 1):
        font = BOLD if page.is_table else QUIET
        _write(sheet, row, 1, remark).font = font
    for column, (heading, shape) in enumerate(page.columns.items(), 1):
        cell = _write(sheet, top, column, heading)
        cell.font, cell.fill = BOLD, HEADER_FILL
        texts = [str(row[column - 1] or "") for row in page.rows if column <= len(row)]
        dimension = sheet.column_dimensions[get_column_letter(column)]
        widest = 24 if page.shapes and heading == "value" else WIDEST
        dimension.width = min(max(len(heading) + 3, 8, *map(len, texts)) + 2, widest)
        dimension.alignment = Alignment("left")
        dimension.number_format = AS_NUMBER if shape.is_number else AS_TEXT
    for row, cells in enumerate(page.rows, top + 1):
        for column, value in enumerate(cells, 1):
            cell = _write(sheet, row, column, value)
            if value is None and shapes[column - 1].is_number:
                cell.number_format = AS_NUMBER
            cell.alignment = Alignment("left", "top", wrap_text=bool(page.shapes))
        if page.shapes:
            sheet.cell(row, 2).fill = VALUE_FILL
            widths = (sheet.column_dimensions[letter].width for letter in "ABCDEF")
            lines = max(ceil(len(str(text)) / w) for text, w in zip(cells, widths, strict=True))
            sheet.row_dimensions[row].height = LINE_HEIGHT * lines
    sheet.freeze_panes = sheet.cell(top + 1, 1)
    if page.is_table:
        # A new column of odds would otherwise turn into a date.
        spare = sheet.column_dimensions[get_column_letter(len(shapes) + 1)]
        spare.min, spare.max = len(shapes) + 1, len(shapes) + SPARE_COLUMNS
        spare.number_format = AS_TEXT
    else:
        # With a filter, a spreadsheet knows the header, and keeps it out of a sort.
        sheet.auto_filter.ref = f"A{top}:{get_column_letter(len(shapes))}{top + len(page.rows)}"


def _write(sheet: Any, row: int, column: int, value: Cell) -> Any:
    if not isinstance(value, str | None):
        return sheet.cell(row, column, value)
    cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", value) if value else None)
    cell.number_format = AS_TEXT
    if value:
        cell.data_type = "s"  # never a formula
    return cell


class _DropDowns:
    """The choices are kept on a hidden sheet, since a list typed in place is short and unquoted."""

    def __init__(self, book: Any, all_pages: Sequence[Page]) -> None:
        self.sheet = book.create_sheet("choices")
        self.sheet.sheet_state = "hidden"
        self.ranges: dict[tuple[str, ...], str] = {}
        self.names = {}
        for page in (page for page in all_pages if NAME in page.columns):
            letter = get_column_letter(list(page.columns).index(NAME) + 1)
            cells = f"${letter}${_header_row(page) + 1}:${letter}${LAST_ROW}"
            self.names[page.key] = f"{quote_sheetname(page.title)}!{cells}"

    def offer(self, sheet: Any, page: Page) -> None:
        first = _header_row(page) + 1
        for row, shape in enumerate(page.shapes, first):
            self._add(sheet, f"B{row}", shape, None)
        last = first + len(page.rows) - 1 if page.is_table else LAST_ROW
        for column, (heading, shape) in enumerate(page.columns.items(), 1):
            letter, names = get_column_letter(column), self.names.get(NAMES_FROM.get(heading, ""))
            self._add(sheet, f"{letter}{first}:{letter}{last}", shape, names)

    def _add(self, sheet: Any, cells: str, shape: Shape, names: str | None) -> None:
        choices = (*map(str, shape.choices), *([YES, NO] if "boolean" in shape.types else []))
        is_named = names and (not choices or "string" in shape.types)
        if source := names if is_named else choices and self._range(choices):
            is_closed = bool(choices) and shape.types <= {"boolean"}
            rule = DataValidation(
                type="list", formula1=source, allow_blank=True, showErrorMessage=is_closed
            )
            rule.add(cells)
            sheet.add_data_validation(rule)

    def _range(self, choices: tuple[str, ...]) -> str:
        if choices not in self.ranges:
            column = len(self.ranges) + 1
            for row, choice in enumerate(choices, 1):
                _write(self.sheet, row, column, choice)
            letter = get_column_letter(column)
            self.ranges[choices] = f"{self.sheet.title}!${letter}$1:${letter}${len(choices)}"
        return self.ranges[choices]
