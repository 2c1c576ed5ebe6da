"""Make a Grid of a block of cells: which way up it stands, and what its labels were."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gcwsim.errors import InputError
from gcwsim.tables.dates import best_readings, typed_as
from gcwsim.tables.dice import fitting_dice, named_dice
from gcwsim.tables.finder import Block
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS, Grid, same_label
from gcwsim.tables.labels import (
    are_consecutive,
    are_odds,
    canonical,
    code_key,
    label_key,
    parse_span,
)
from gcwsim.tables.layout import is_label
from gcwsim.tables.sheet import DateCell

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|ERROR!)|Err:5[0-9]{2}")
_REMARKS = re.compile(r"(?:note|remark|comment)s?", re.IGNORECASE)
_REMEDY = "format the cells as text and type them again"


@dataclass
class _Axis:
    """The labels along one side of a table, and where each stands."""

    labels: Sequence[str]
    places: Sequence[str]


def build_grid(block: Block, like: Grid | None = None) -> Grid:
    """The block as a Grid with the rolls down the side. `like` settles dates and orientation."""
    if block.problems:
        raise InputError(*block.problems)
    notes = list(block.notes)
    used = _used_columns(block, notes)
    _check_size(min(len(used), len(block.body)), max(len(used), len(block.body)))
    place = block.sheet.place
    down = _Axis(block.labels, [place(line.number, block.left) for line in block.body])
    across = _headings(block, used, like, notes)
    cells = [[_cell(block, row, c, like, notes) for c in used] for row in range(len(block.body))]
    if _is_sideways(down.labels, across.labels, block.corner, like, notes):
        down, across, cells = across, down, [list(column) for column in zip(*cells, strict=True)]
        notes.append("the rolls ran along the top, so the table was turned on its side")
    _check_size(len(across.labels), len(down.labels))
    rows = _restored(down, like.rows if like else (), notes, rolls=True)
    columns = _restored(across, like.columns if like else (), notes, rolls=False)
    title = block.title or block.sheet.name
    grid = Grid(columns, rows, tuple(map(tuple, cells)), block.corner or "die roll", title)
    return replace(grid, notes=tuple(notes))


def _check_size(columns: int, rows: int) -> None:
    if columns > MOST_COLUMNS or rows > MOST_ROWS:
        raise InputError(
            f"a table of {columns} by {rows} is over the limit of "
            f"{MOST_COLUMNS} columns by {MOST_ROWS} rows"
        )


def _used_columns(block: Block, notes: list[str]) -> list[int]:
    """The sheet's columns that hold results. Remarks set apart on the right are left out."""
    filled = {column for line in block.body for column in line.cells if column > block.left}
    headed = {c for c in block.header.cells if c > block.left} if block.header else filled
    if not headed:
        raise InputError(f"{block.sheet.place(block.body[0].number, block.left)}: no results")
    last = max(headed)
    *others, rightmost = block.headings or [""]
    if _REMARKS.fullmatch(rightmost) and others and all(map(is_label, others)):
        notes.append(f"the column '{rightmost}' was left out")
        headed, filled = headed - {last}, filled - {last}
    for column in sorted(filled - headed):
        line = next(line for line in block.body if column in line.cells)
        where = f"{block.sheet.place(line.number, column)}: '{line.cells[column]}'"
        if column <= last + 1:
            raise InputError(
                f"{where} is under no column heading; the row has more cells than the header"
            )
        notes.append(f"{where} stands beside the table, so it and the cells below were left out")
        break
    return sorted(headed)


def _headings(block: Block, used: list[int], like: Grid | None, notes: list[str]) -> _Axis:
    line = block.header or block.body[0]
    places = [block.sheet.place(line.number, column) for column in used]
    if block.header:
        return _Axis([line.cells[column] for column in used], places)
    if like and len(like.columns) == len(used):
        names = list(like.columns)
    else:
        names = [f"column {i + 1}" for i in range(len(used))] if len(used) > 1 else ["result"]
    if len(names) > 1:
        notes.append("the table has no header, so its columns were taken as " + ", ".join(names))
    return _Axis(names, places)


def _cell(block: Block, row: int, column: int, like: Grid | None, notes: list[str]) -> str:
    line = block.body[row]
    text = line.cells.get(column) or block.sheet.merged.get((line.number, column), "")
    place = block.sheet.place(line.number, column)
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise InputError(f"{place}: {text} is a spreadsheet's error, not a result; {_REMEDY}")
    typed = None if text.isdigit() else typed_as(text)
    if typed is None:
        return str(text)
    known = {code_key(cell): cell for cells in (like.cells if like else ()) for cell in cells}
    if code_key(text) in known:
        return str(text)
    guesses = {code_key(each.replace("-", mark)) for each in typed[:2] for mark in "-/"}
    if len(meant := guesses & known.keys()) == 1:
        result = known[meant.pop()]
        notes.append(f"{place}: a spreadsheet made '{result}' into '{text}'; it was turned back")
        return result
    choices = " or ".join(dict.fromkeys(typed[:2]))
    message = f"{place}: '{text}' looks like a result ({choices}) made into a date or time"
    if isinstance(text, DateCell):
        raise InputError(f"{message}; {_REMEDY}")
    notes.append(f"{message}; it was left as it is")
    return text


def _is_sideways(
    down: Sequence[str], across: Sequence[str], corner: str, like: Grid | None, notes: list[str]
) -> bool:
    side, top = best_readings(down)[0], best_readings(across)[0]
    if not all(map(parse_span, top)) or are_odds(top):
        return False
    if not all(map(parse_span, side)) or (len(side) > 1 and are_odds(side)):
        return are_consecutive(top) or bool(fitting_dice(top))
    if like:
        upright = _shared(side, like.rows) + _shared(top, like.columns)
        turned = _shared(top, like.rows) + _shared(side, like.columns)
        if upright != turned:
            return turned > upright
    if dice := named_dice(corner):
        return bool(fitting_dice(top, [dice])) and not fitting_dice(side, [dice])
    if len(top) < 2 or not _could_be_rolls(top):
        return False
    # Single numbers past the ends of a die are how tables make room for modifiers.
    if _could_be_rolls(side) or (are_consecutive(side) and _are_single(side)):
        notes.append("the rolls could run down the side or along the top; the side was taken")
        return False
    return True


def _could_be_rolls(labels: Sequence[str]) -> bool:
    """Whether usual dice fit. Strengths that end in `51+` fit a d100 only by accident."""
    is_open = any(span and span.high is None for span in map(parse_span, labels))
    return any(dice.sides < 100 or not is_open for dice in fitting_dice(labels))


def _are_single(labels: Sequence[str]) -> bool:
    return all(span and len(set(span.ends)) == 1 for span in map(parse_span, labels))


def _shared(labels: Sequence[str], others: Sequence[str]) -> int:
    return sum(bool(same_label(label, others)) for label in labels)


def _restored(axis: _Axis, like: Sequence[str], notes: list[str], rolls: bool) -> tuple[str, ...]:
    """The axis's canonical labels, with any dates turned back."""
    readings = best_readings(axis.labels, like)
    if rolls:
        readings = [each for each in readings if all(map(parse_span, each))] or readings
    labels = readings[0]
    if len(readings) > 1:
        at = next(i for i, label in enumerate(labels) if label != readings[1][i])
        raise InputError(
            f"{axis.places[at]}: a spreadsheet made this label into the date '{axis.labels[at]}', "
            f"and nothing settles whether it was {labels[at]} or {readings[1][at]}; {_REMEDY}"
        )
    if rolls and (bad := [i for i, label in enumerate(labels) if not parse_span(label)]):
        hint = "is not a roll; write one such as 3, 2-4 or 10+"
        raise InputError(*(f"{axis.places[i]}: '{axis.labels[i]}' {hint}" for i in bad))
    if rolls or are_consecutive(labels):
        labels = tuple(label_key(each) if ":" in each else each for each in labels)
    pairs = zip(axis.labels, labels, strict=True)
    if turned := [f"'{was}' as {label}" for was, label in pairs if typed_as(was)]:
        notes.append("a spreadsheet made labels into dates or times; read " + ", ".join(turned))
    return tuple(map(canonical, labels))
