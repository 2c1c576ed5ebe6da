"""Put a sheet's lines straight, before they are gathered into blocks."""

from gcwsim.tables.labels import are_odds
from gcwsim.tables.reading.words import (
    LONGEST_LABEL,
    are_a_run,
    follows,
    is_label,
    is_only_roll,
    names_roll,
    rising,
    rolls_in,
)
from gcwsim.tables.sheet import Line, Sheet
from gcwsim.tables.split import LONE_WORD

MOST_TABLES = 200
MOST_HEADER_LINES = 16


def strips(sheet: Sheet) -> list[list[Line]]:
    """The mended lines, and apart from them each table that stands to the right of something."""
    lines = _with_whole_headers(sheet)
    cut: list[list[Line]] = []
    tries_left = 10 * MOST_TABLES
    for at, header in enumerate(lines):
        beside: list[list[Line]] = []
        for column in reversed(list(header.cells)):
            if tries_left and column and names_roll(header.cells[column], LONGEST_LABEL):
                tries_left -= 1
                if end := _end_of_table_beside(lines, at, column):
                    beside.insert(0, _cut(lines, at, end, column))
        cut += beside
    return [[line for line in strip if line.cells] for strip in (lines, *cut)]


def _with_whole_headers(sheet: Sheet) -> list[Line]:
    """A copy of the lines, where a header that wrapped is joined and one with no corner moved."""
    lines, mended, at = sheet.lines, list[Line](), 0
    while at < len(lines):
        line, (count, texts) = lines[at], _wrapped_header(lines, at, sheet.is_spaced)
        cells = dict(line.cells)
        if count > 1:
            cells = dict(zip(lines[at + count].cells, texts, strict=True))
            sheet.passed.update(each.number for each in lines[at + 1 : at + count])
        elif _lacks_corner(line, lines[at + 1 : at + 3]):
            cells = dict(zip(list(lines[at + 1].cells)[1:], cells.values(), strict=True))
        mended.append(Line(line.number, cells))
        at += count
    return mended


def _wrapped_header(lines: list[Line], at: int, is_spaced: bool) -> tuple[int, list[str]]:
    """The count of lines from here that hold a heading for each cell below, or 1; and those."""
    is_corner = names_roll if len(lines[at].cells) > 1 else is_only_roll
    if not is_corner(lines[at].first) or lines[at].first.startswith("#"):
        return 1, []
    for count in range(2, MOST_HEADER_LINES + 1):
        header, rows = lines[at : at + count], lines[at + count : at + count + 2]
        if len(rows) < 2 or not follows(rows[0].first, rows[1].first):
            continue
        texts = [text for line in header for text in line.cells.values()]
        # One heading may wrap too, as `-2 or` above `less`.
        if is_spaced and len(texts) > len(rows[0].cells):
            texts = LONE_WORD.findall(" ".join(texts))
        if len(rows[0].cells) == len(rows[1].cells) == len(texts) > 2:
            # A row with a blank cell is not the rest of the header.
            is_row = rows[0].start == header[-1].start and follows(header[-1].first, rows[0].first)
            return (1, []) if is_row and not are_odds(texts[1:]) else (count, texts)
    return 1, []


def _lacks_corner(line: Line, below: list[Line]) -> bool:
    next_line, below = next(iter(below), None), [each for each in below if len(each.cells) > 1]
    if not below or len(line.cells) < 2 or below[0].start != line.start:
        return False
    is_one_short = below[0] is next_line and all(
        len(each.cells) == len(line.cells) + 1 for each in below
    )
    is_labels = is_one_short and all(map(is_label, line.cells.values()))
    return is_labels and not follows(line.first, below[0].first)


def _end_of_table_beside(lines: list[Line], at: int, column: int) -> int | None:
    """The line after the table whose corner is this cell, if it has something to its left."""
    header, end = lines[at], at + 1
    if column == next(reversed(header.cells)) or names_roll(header.cells.get(column - 1, "")):
        return None
    is_second = column > header.start + 1 and names_roll(header.first)
    if column - 1 in header.cells and not is_second:
        return None
    while end < len(lines) and is_label(lines[end].cells.get(column, "")):
        end += 1
    rows = lines[at + 1 : end]
    rolls = [line.cells[column] for line in rows]
    if not any(line.start < column for line in rows) or not are_a_run(rolls):
        return None
    return None if _is_fold(lines, at, column) else end


def _is_fold(lines: list[Line], at: int, column: int) -> bool:
    """Whether the rolls in this column carry on those under the same heading to its left."""
    header = lines[at]
    rolls: list[str] = []
    for each in (c for c, text in header.cells.items() if text == header.cells[column]):
        below = at + 1
        while below < len(lines) and is_label(roll := lines[below].cells.get(each, "")):
            rolls.append(roll)
            below += 1
    rolls = rolls_in(rolls)
    has_twin = list(header.cells.values()).count(header.cells[column]) > 1
    return has_twin and are_a_run([rolls[i] for i in rising(rolls)])


def _cut(lines: list[Line], at: int, end: int, column: int) -> list[Line]:
    titled = at > 0 and column in lines[at - 1].cells and column + 1 not in lines[at - 1].cells
    strip = []
    for line in lines[at - titled : end]:
        strip.append(Line(line.number, {c: t for c, t in line.cells.items() if c >= column}))
        line.cells = {c: t for c, t in line.cells.items() if c < column}
    return strip
