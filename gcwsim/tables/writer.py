"""Write tables for a spreadsheet or a document, so that every cell stays text."""

import csv
import html
import io
import re
from collections.abc import Mapping
from pathlib import Path

from gcwsim.errors import InputError
from gcwsim.folders import check_free
from gcwsim.tables.grid import MOST_COLUMNS, Grid
from gcwsim.tables.split import FORMULA
from gcwsim.writing import write_whole

LONGEST_SHEET_NAME = 31
_HARMLESS = re.compile(r"-|-[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]+)?")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def csv_safe(text: str) -> str:
    """Text for a CSV cell that no spreadsheet will run as a formula: `=1+1` becomes `'=1+1`.

    Negative numbers and a lone dash stay as they are. The table reader takes the apostrophe off.
    """
    return "'" + text if FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def markdown_safe(text: str) -> str:
    """Text for a Markdown table's cell that shows as it is, never as markup."""
    text = html.escape(" ".join(text.split()), quote=False)
    return re.sub(r"([\\|*_`\[\]$~])", r"\\\1", text)


def to_csv(grid: Grid, delimiter: str = ",") -> str:
    """The grid as CSV, or as TSV with a tab for the delimiter."""
    out = io.StringIO()
    lines = [map(csv_safe, line) for line in grid.lines()]
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(lines)
    return out.getvalue()


def to_markdown(grid: Grid) -> str:
    """The grid as a Markdown table."""
    header, *rows = ([markdown_safe(cell) for cell in line] for line in grid.lines())
    return "".join(f"| {' | '.join(line)} |\n" for line in [header, ["---"] * len(header), *rows])


def to_workbook(grids: Mapping[str, Grid]) -> bytes:
    """An xlsx file with a sheet for each name. What is typed in it later stays text too."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    from gcwsim.tables.xlsx import to_xlsx

    book, bold = Workbook(), Font(bold=True)
    book.remove(book.active)
    for name, grid in grids.items():
        sheet = book.create_sheet(_sheet_name(name))
        sheet.freeze_panes = "B2"
        for column, texts in enumerate(zip(*grid.lines(), strict=True), start=1):
            dimension = sheet.column_dimensions[get_column_letter(column)]
            dimension.width = min(max(map(len, texts)) + 4, 80)
            dimension.number_format = "@"
            for row, text in enumerate(texts, start=1):
                cell = sheet.cell(row, column, _NOT_IN_XML.sub("", text))
                cell.data_type, cell.number_format = "s", "@"
                if row == 1 or column == 1:
                    cell.font = bold
        # A new column of odds would otherwise turn into a date.
        spare = sheet.column_dimensions[get_column_letter(len(grid.columns) + 2)]
        spare.min, spare.max, spare.number_format = len(grid.columns) + 2, MOST_COLUMNS + 2, "@"
    return to_xlsx(book)


def _sheet_name(name: str) -> str:
    return re.sub(r"[\x00-\x1f\\/*?:\[\]']", "_", name)[:LONGEST_SHEET_NAME] or "table"


def write_tables(grids: Mapping[str, Grid], path: Path, *, overwrite: bool = False) -> None:
    """Save tables as the path ends: xlsx for any number of them; csv, tsv, md or txt for one."""
    content = _content(grids, path)
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}")
    check_free([path], overwrite)
    write_whole({path: content})


def _content(grids: Mapping[str, Grid], path: Path) -> bytes:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv", ".tsv", ".md", ".txt"):
        raise InputError(f"{path}: the name must end in .xlsx, .csv, .tsv, .md or .txt")
    if suffix == ".xlsx" and grids:
        return to_workbook(grids)
    if len(grids) != 1:
        raise InputError(f"{path} can hold one table, not {len(grids)}; use .xlsx for several")
    (grid,) = grids.values()
    if suffix in (".md", ".txt"):
        return (to_markdown(grid) if suffix == ".md" else grid.to_text()).encode()
    # Without the mark, Excel reads `½` as two other characters.
    return to_csv(grid, "," if suffix == ".csv" else "\t").encode("utf-8-sig")
