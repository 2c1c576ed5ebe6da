"""A dice table on its own sheet of a rules workbook."""

import csv
import io
from collections.abc import Sequence

from gcwsim.errors import InputError
from gcwsim.rules.workbook.rows import REMARKS, Reading, check_size, likeliest_header
from gcwsim.tables.grid import Grid, same_label
from gcwsim.tables.labels import code_key, parse_span
from gcwsim.tables.reader import read_table
from gcwsim.tables.sheet import Line, NoValue, Sheet


def read_dice_table(sheet: Sheet, name: str, like: Grid, reading: Reading) -> Grid | None:
    """The table reader gets the sheet as text, cell for cell, less any columns of notes."""
    check_size(sheet, reading)
    where, lines = f"sheet '{sheet.name}'", _without_notes(sheet, like, reading)
    faults = [
        (sheet.place(line.number, column), text)
        for line in lines
        for column, text in line.cells.items()
        if isinstance(text, NoValue) and len(line.cells) > 1
    ]
    for place, fault in faults:
        reading.complain(place, fault)
    if faults:
        return None
    try:
        grid = read_table(_as_text(sheet, _header_first(lines, like)), like=like, name=name)
    except InputError as error:
        for problem in error.problems:
            reading.complain(where, problem.removeprefix(f"table '{name}': "))
        return None
    for note in grid.notes:
        reading.note(f"{where}: {note}")
    reading.place(("tables", name), where)
    _place_cells(sheet, name, grid, reading)
    return grid


def _header(lines: Sequence[Line], grid: Grid) -> tuple[Line, dict[str, int]]:
    return likeliest_header(
        lines, lambda text: next((grid.columns[at] for at in same_label(text, grid.columns)), None)
    )


def _without_notes(sheet: Sheet, like: Grid, reading: Reading) -> list[Line]:
    """A column of notes stands on the right, has no figure for a heading, and holds no result."""
    header, labelled = _header(sheet.lines, like)
    results = {code_key(cell) for row in like.cells for cell in row}
    body = [line for line in sheet.lines if line is not header and len(line.cells) > 1]
    notes = set()
    for column in sorted({at for line in sheet.lines for at in line.cells}):
        heading = header.cells.get(column, "")
        if not labelled or column <= max(labelled.values()) or any(map(str.isdigit, heading)):
            continue
        if REMARKS.search(heading.lower()):
            notes.add(column)
        elif not any(code_key(line.cells.get(column, "")) in results for line in body):
            notes.add(column)
            reading.note(f"{sheet.place(header.number, column)}: this column was left out as notes")
    return [
        Line(line.number, {at: text for at, text in line.cells.items() if at not in notes})
        for line in sheet.lines
    ]


def _header_first(lines: list[Line], like: Grid) -> list[Line]:
    """Sorting can leave the header under its rows."""
    header = _header(lines, like)[0]
    rows = (line for line in lines if line.cells.keys() == header.cells.keys() and line.cells)
    top = next((line for line in rows if line is header or parse_span(line.first)), header)
    swapped = {top.number: header.number, header.number: top.number}
    return [Line(swapped.get(line.number, line.number), line.cells) for line in lines]


def _as_text(sheet: Sheet, lines: Sequence[Line]) -> str:
    by_number = {line.number: line.cells for line in lines}
    width = max((column + 1 for line in lines for column in line.cells), default=0)
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    for number in range(max(by_number, default=0) + 1):
        cells = by_number.get(number, {})
        merged = sheet.merged if len(cells) > 1 else {}
        shown = (
            cells.get(at) or merged.get((number, at), "") for at in range(width if cells else 0)
        )
        writer.writerow(shown)
    return out.getvalue()


def _place_cells(sheet: Sheet, name: str, grid: Grid, reading: Reading) -> None:
    """A cell is found again by its labels. If they were respelt, the sheet alone is named."""
    header, columns = _header(sheet.lines, grid)
    left = min(columns.values(), default=0) - 1
    for line in sheet.lines:
        rows = same_label(line.cells.get(left, ""), grid.rows) if line is not header else []
        for column, at in columns.items() if rows else ():
            keys = ("tables", name, column, grid.rows[rows[0]])
            reading.place(keys, sheet.place(line.number, at))
