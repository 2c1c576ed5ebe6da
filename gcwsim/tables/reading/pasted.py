"""Text pasted from a PDF or a list, where nothing marks the edges of the cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS
from gcwsim.tables.labels import parse_span, tidy
from gcwsim.tables.reading.words import (
    LONGEST_LABEL,
    follows,
    is_higher,
    is_label,
    is_neutral,
    is_otherwise,
    names_roll,
    roll_parts,
)
from gcwsim.tables.sheet import Line, Sheet

MOST_WORDS_IN_A_ROLL = 4
MOST_WRAPPED_LINES = 6
MOST_FIRST_ROWS_TRIED = 200
_ROLL_HEADING = re.compile(
    r"(?i:((?:(?:modified|die|dice|roll|\(?[0-9]{0,2}d[0-9%][^ ]*|[0-9]d)(?: |$))+))([^a-z].*[^.:])"
)
_CODES = re.compile(r"(?:(?:[^ a-z]{1,5}|[A-Z][a-z])(?: |$)){2,}")


def roll_then_words(text: str) -> Iterator[Sheet]:
    """Lines such as `3-4 Heavy rain` or `2. Bored`, each cut once after its roll."""
    texts = text.split("\n")
    rows = {number: row for number, line in enumerate(texts) if (row := _roll_and_rest(line))}
    # Rows of short codes are several columns, which only cutting at every space can tell apart.
    if not rows or 2 * sum(bool(_CODES.fullmatch(row[1])) for row in rows.values()) > len(rows):
        return
    sheet = Sheet([], lettered=False, is_spaced=True)
    for number, line in enumerate(map(tidy, texts)):
        if not line:
            continue
        last = sheet.lines[-1] if sheet.lines else None
        if number in rows:
            sheet.lines.append(Line(number, dict(enumerate(rows[number]))))
        elif last and last.number in rows and _is_wrapped(texts, rows, last, number):
            last.cells[1] += " " + line
            sheet.passed.add(number)
        else:
            is_above_rows = number + 1 in rows or number + 2 in rows
            sheet.lines.append(Line(number, _header(line) if is_above_rows else {0: line}))
    yield sheet


def _roll_and_rest(line: str) -> tuple[str, str] | None:
    words = re.sub(r"^[-*•] ", "", tidy(line)).split(" ", MOST_WORDS_IN_A_ROLL)
    for count in range(len(words) - 1, 0, -1):
        roll, rest = " ".join(words[:count]).strip("*_"), " ".join(words[count:])
        # In `1 2 hits` and `6 + 1 step`, the result begins after the first number.
        if re.search(r"[0-9] [0-9]| [+-]$", roll) or not (roll_parts(roll) or is_otherwise(roll)):
            continue
        if re.search(r"\S(?: {2,}|\t)\S.*\S(?: {2,}|\t)\S|\|", line[:500]):
            return None
        return roll, re.sub(r"^(?:[-=:] |[.… ]{3,})(?=.)", "", rest)
    return None


def _header(line: str) -> dict[int, str]:
    if len(line) <= 2 * LONGEST_LABEL and (match := _ROLL_HEADING.fullmatch(line)):
        corner, heading = match[1].strip(), match[2]
        if not names_roll(heading):
            several = sum(map(is_label, heading.split())) > 1
            return dict(enumerate([corner, *(heading.split() if several else [heading])]))
    words = line.split()
    is_header = len(words) == 2 and words[0].isalpha() and is_neutral(words[0])
    return dict(enumerate(words)) if is_header else {0: line}


def _is_wrapped(texts: list[str], rows: dict[int, tuple[str, str]], row: Line, at: int) -> bool:
    """Whether a line carries on the result above it: the rows go on below, or it reads on."""
    if at - row.number > MOST_WRAPPED_LINES or not all(map(str.strip, texts[row.number : at])):
        return False
    if any(character.isdigit() for character in " ".join(texts[at].split()[:2])):
        return False
    later = next((rows[n] for n in range(at, at + MOST_WRAPPED_LINES) if n in rows), None)
    return texts[at].strip()[0].islower() or bool(later and follows(row.first, later[0]))


class _Run(NamedTuple):
    """Cells that make a table: `rows` rows of `width` cells from the cell at `start`."""

    is_headed: bool
    size: int
    start: int
    width: int
    rows: int


def one_cell_a_line(text: str) -> Iterator[Sheet]:
    """A table whose every cell has a line of its own. Its rolls recur at even steps."""
    numbered = [(n, cell) for n, cell in enumerate(map(tidy, text.split("\n"))) if cell]
    cells = [cell for _, cell in numbered]
    starts = [at for at, cell in enumerate(cells) if _could_be_first(cell)]
    headed = [at for at in starts if any(map(_is_corner, cells[max(at - 12, 0) : at]))]
    tried = list(dict.fromkeys(headed + starts))[:MOST_FIRST_ROWS_TRIED]
    runs = [run for start in tried for run in _runs(cells, start)]
    runs = runs or [run for start in tried for run in _runs_by_column(cells, start)]
    widths, taken = dict[int, int](), set[int]()
    for run in sorted(runs, key=lambda run: (run.is_headed, run.size), reverse=True):
        top = run.start - run.width * run.is_headed
        places = range(top, run.start + run.size)
        if taken.isdisjoint(places):
            taken.update(places)
            if _is_whole(cells, run):
                widths |= dict.fromkeys(places[:: run.width], run.width)
    if not widths:
        return
    sheet, at = Sheet([], lettered=False, is_spaced=True), 0
    while at < len(cells):
        number, end = numbered[at][0], at + widths.get(at, 1)
        sheet.lines.append(Line(number, dict(enumerate(cells[at:end]))))
        if at in widths and end in widths:
            sheet.passed.update(range(number + 1, numbered[end][0]))
        at = end
    yield sheet


def _could_be_first(cell: str) -> bool:
    span = parse_span(cell) if len(cell) <= LONGEST_LABEL else None
    return bool(span and (span.low is None or span.low <= 3 or span.low == 11))


def _is_corner(cell: str) -> bool:
    return names_roll(cell, LONGEST_LABEL) and not re.search(r"(?i)table|chart|\.$", cell)


def _runs(cells: list[str], start: int) -> Iterator[_Run]:
    for width in range(2, MOST_COLUMNS + 2):
        end = start + width
        while end + width <= len(cells) and end - start <= width * MOST_ROWS:
            before, roll = cells[end - width], cells[end]
            if not ((roll == "0" or is_higher(before, roll)) and follows(before, roll)):
                break
            end += width
        rows = (end - start) // width
        is_headed = start >= width and _is_corner(cells[start - width])
        # Without a header, the labels of several columns would pass for a title.
        if rows > 1 if is_headed else rows > 2 and width == 2:
            yield _Run(is_headed, end - start, start, width, rows)


def _runs_by_column(cells: list[str], start: int) -> Iterator[_Run]:
    """Some PDFs give all the rolls first, and then each column under its heading."""
    end = start + 1
    while end < len(cells) and is_higher(cells[end - 1], cells[end]):
        if not follows(cells[end - 1], cells[end]):
            break
        end += 1
    width, top = end - start + 1, end
    if width < 4 or not start or not _is_corner(cells[start - 1]):
        return
    is_rest = (len(cells) - top) % width == 0 and len(cells) - top <= width * MOST_COLUMNS
    while end + width <= len(cells) and (is_rest or is_label(cells[end])):
        end += width
    if end > top:
        yield _Run(True, end - top, top, width, (end - top) // width)


def _is_whole(cells: list[str], run: _Run) -> bool:
    """A blank cell leaves no line. The rows then fall out of step, and seem to end early."""
    end = run.start + run.size
    last_roll = cells[end - run.width]
    return end == len(cells) or not (
        cells[end] in cells[run.start : end] or follows(last_roll, cells[end])
    )
