"""Rearrange a sheet so that every table's rolls begin its lines."""

import re

from gcwsim.tables.dates import best_readings, typed_as
from gcwsim.tables.labels import are_consecutive, parse_odds, parse_span
from gcwsim.tables.sheet import Line

MOST_TABLES = 200
LONGEST_LABEL = 30
_ROLL_WORD = re.compile(r"\b(?:die|dice|rolls?|[0-9]?d[0-9]{1,3})\b", re.IGNORECASE)


def is_label(text: str) -> bool:
    """Whether the text is a roll, a range or odds, or a date that was one."""
    is_short = len(text) <= LONGEST_LABEL
    return is_short and bool(parse_span(text) or parse_odds(text) or typed_as(text))


def names_roll(text: str) -> bool:
    """Whether the text is a heading such as `die roll` or `2d6`."""
    return len(text) <= LONGEST_LABEL and bool(_ROLL_WORD.search(text))


def strips(original: list[Line]) -> list[list[Line]]:
    """The lines, and apart from them each table that stands to the right of something."""
    lines = [Line(line.number, dict(line.cells)) for line in original]
    cut: list[list[Line]] = []
    for at, header in enumerate(lines):
        beside: list[list[Line]] = []
        for column in [c for c, text in reversed(header.cells.items()) if c and names_roll(text)]:
            end = _end_of_rolls(lines, at, column)
            if end is None or len(cut) + len(beside) > MOST_TABLES:
                continue
            repeats = column > header.start and header.cells[column] == header.first
            if repeats or column - 1 not in header.cells:
                beside.insert(0, _cut(lines, at, end, column))
            elif not names_roll(header.first) and not _end_of_rolls(lines, at, header.start, 0):
                _bring_to_front(lines[at:end], column)
                break
        cut += beside
    return [[line for line in strip if line.cells] for strip in (lines, *cut)]


def _end_of_rolls(lines: list[Line], at: int, column: int, least_before: int = 1) -> int | None:
    """The line after the rolls under this cell, if there are rolls and cells to their left."""
    end = at + 1
    while end < len(lines) and is_label(lines[end].cells.get(column, "")):
        end += 1
    rows = lines[at + 1 : end]
    if sum(line.start < column for line in rows) < least_before:
        return None
    return end if are_consecutive(best_readings([line.cells[column] for line in rows])[0]) else None


def _cut(lines: list[Line], at: int, end: int, column: int) -> list[Line]:
    titled = at > 0 and column in lines[at - 1].cells and column + 1 not in lines[at - 1].cells
    strip = []
    for line in lines[at - titled : end]:
        strip.append(Line(line.number, {c: t for c, t in line.cells.items() if c >= column}))
        line.cells = {c: t for c, t in line.cells.items() if c < column}
    return strip


def _bring_to_front(lines: list[Line], column: int) -> None:
    front = min(line.start for line in lines) - 1
    for line in lines:
        line.cells = {front: line.cells.pop(column)} | line.cells
