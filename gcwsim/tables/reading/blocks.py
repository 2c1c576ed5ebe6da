"""Gather a sheet's lines into blocks: the lines that look as if they make one table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from gcwsim.tables.grid import MOST_ROWS
from gcwsim.tables.reading.words import (
    LONGEST_LABEL,
    follows,
    is_higher,
    is_label,
    is_only_roll,
    is_otherwise,
    names_roll,
    roll_parts,
)
from gcwsim.tables.sheet import Line, Sheet

MOST_LINES_BRIDGED = 2


class Cell(NamedTuple):
    """A text and where it stands. It keeps its place however a layout moves it."""

    text: str
    line: int
    column: int


Rows = list[list[Cell]]


@dataclass(frozen=True)
class Block:
    """The lines from `start` up to `end` of a strip. A title or a note may cling to either end."""

    sheet: Sheet
    strip: list[Line]
    start: int
    end: int

    @property
    def lines(self) -> list[Line]:
        return self.strip[self.start : self.end]

    @property
    def columns(self) -> list[int]:
        return sorted({column for line in self.lines for column in line.cells})

    def rows(self) -> Rows:
        """A full rectangle, without empty columns. A merged text fills all that it covers."""
        columns, rows = self.columns, []
        for line in self.lines:
            merged = self.sheet.merged if len(line.cells) > 1 or is_label(line.first) else {}
            texts = (line.cells.get(c) or merged.get((line.number, c), "") for c in columns)
            rows.append([Cell(t, line.number, c) for t, c in zip(texts, columns, strict=True)])
        return rows


def blocks_of(sheet: Sheet, strip: list[Line]) -> Iterator[Block]:
    """Each block of two or more lines, from the top down."""
    at = 0
    while at < len(strip):
        end = _Growth(sheet, strip, at).end() if len(strip[at].cells) > 1 else at + 1
        if end > at + 1:
            yield Block(sheet, strip, at, end)
        at = end


class _Growth:
    """Takes in one line after another. `rows` are those so far that begin with a roll."""

    def __init__(self, sheet: Sheet, lines: list[Line], start: int) -> None:
        self.sheet, self.lines, self.start = sheet, lines, start
        self.rows: list[Line] = []
        self.is_double_spaced = True

    def end(self) -> int:
        at, count = self.start, 1
        while count:
            for before, line in pairwise(self.lines[max(at - 1, self.start) : at + count]):
                self.is_double_spaced &= not self.sheet.adjoin(before, line)
            at += count
            line = self.lines[at - 1]
            if self.rows and line.start < self.rows[-1].start and len(line.cells) > 1:
                self.rows = []
            if self._is_row(line):
                self.rows.append(line)
            count = self._taken(at) if at < len(self.lines) else 0
        return at

    def _taken(self, at: int) -> int:
        """How many lines from here on belong to the block for sure."""
        before, line = self.lines[at - 1], self.lines[at]
        adjoins = self.sheet.adjoin(before, line)
        if len(line.cells) < 2:
            is_first = not self.rows and self._is_header(before) and is_label(line.first)
            return 1 if adjoins and (is_first or self._goes_on(line)) else self._bridged(at)
        if adjoins or (self.is_double_spaced and _are_alike(before, line)):
            return not self._opens_table(at)
        if not self.rows:
            is_under = self._is_header(before) and _are_alike(before, line)
            is_next_header = self._is_header(line) and not names_roll(before.first)
            is_next_header &= all(map(self._is_header, self.lines[self.start : at]))
            return is_under and (is_label(line.first) or is_next_header)
        is_as_wide = len(line.cells) == len(self.rows[-1].cells)
        return self._is_next(line) or (is_as_wide and (self._goes_on(line) or self._is_new(line)))

    def _bridged(self, at: int) -> int:
        """The count of lines up to the next row, if only a subheading stands before it."""
        for count, line in enumerate(self.lines[at : at + MOST_LINES_BRIDGED + 1], start=1):
            if line.first.startswith("# ") or line.first.startswith("##"):
                break
            if len(line.cells) > 1:
                header, between = self.lines[at - 1], self.lines[at].first
                is_headed = self._is_header(header) or is_only_roll(between)
                if self.rows and line.start == self.rows[-1].start:
                    touches = self.sheet.adjoin(header, self.lines[at])
                    has_digit = touches and any(map(str.isdigit, between[:8]))
                    return count * (self._is_next(line) or (has_digit and self._goes_on(line)))
                return count * (is_headed and is_label(line.first) and _are_alike(header, line))
        return 0

    def _opens_table(self, at: int) -> bool:
        """Whether a line that touches the block is the header of the next table."""
        line, after = self.lines[at], self.lines[at + 1 : at + 2]
        if self._is_row(line) or not after or self._goes_on(after[0]):
            return False
        is_corner = names_roll(line.first, LONGEST_LABEL)
        if len(self.rows) > 1:
            return is_corner or (is_label(after[0].first) and not self._is_next(after[0]))
        first = self.lines[self.start]
        is_again = is_corner and at > self.start + 1 and line.first == first.first
        return is_again and not is_label(after[0].first)

    def _is_row(self, line: Line) -> bool:
        return is_label(line.first) and (not self.rows or line.start == self.rows[-1].start)

    def _is_next(self, line: Line) -> bool:
        if not self.rows or not self._is_row(line):
            return False
        rolls = [row.first for row in (*self.rows[-2:], line)]
        # Rows may run down from the highest roll, but they never turn back.
        turns_back = len(rolls) > 2 and is_higher(*rolls[:2]) and is_higher(rolls[2], rolls[1])
        return follows(*rolls[-2:]) and (rolls[-1] == "0" or not turns_back)

    def _is_new(self, line: Line) -> bool:
        """Whether a line's roll is one that no row has yet. A sort may have shuffled the rows."""
        if not self._is_row(line) or ":" in line.first or not roll_parts(line.first):
            return False
        rolls = (row.first for row in self.rows[-MOST_ROWS:])
        return all(is_higher(roll, line.first) or is_higher(line.first, roll) for roll in rolls)

    def _goes_on(self, line: Line) -> bool:
        if not self.rows or line.start != self.rows[-1].start:
            return False
        last = self.rows[-1].first
        return is_higher(last, line.first) or is_otherwise(line.first) or self._is_next(line)

    @staticmethod
    def _is_header(line: Line) -> bool:
        texts = list(line.cells.values())
        are_labels = len(texts) > 2 and 3 * sum(map(is_label, texts[1:])) > 2 * (len(texts) - 1)
        return are_labels or names_roll(line.first, LONGEST_LABEL)


def _are_alike(upper: Line, lower: Line) -> bool:
    """Whether two lines fill the same columns, but for a corner."""
    return upper.cells.keys() - {lower.start} == lower.cells.keys() - {lower.start}
