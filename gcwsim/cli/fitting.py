"""Fitting a table to a terminal's width without breaking a figure."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from gcwsim.analysis.result import Listing

BRACKETED = re.compile(r" \(([-+.,%\d]+( to [-+.,%\d]+)?)\)$")
WIDE_GAP, NARROW_GAP = 3, 2
LONGEST_WORD = 30


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    numeric: bool

    def stacked(self) -> "Column":
        """With each interval under its figure, where it needs no brackets."""
        if not self.numeric:
            return self
        return self._replace(cells=[BRACKETED.sub(r"\n\1", cell) for cell in self.cells])

    @property
    def most(self) -> int:
        lines = (line for text in (self.heading, *self.cells) for line in text.split("\n"))
        return max(map(cell_len, lines))

    @property
    def least(self) -> int:
        """Words may wrap, but the lines of a figure may not."""
        parts = [part for cell in self.cells for part in cell.split("\n" if self.numeric else None)]
        return min(LONGEST_WORD, max(map(cell_len, [*self.heading.split(), *parts]), default=0))


def fitted(listing: Listing, width: int) -> Iterator[Table]:
    """One table if it can be made to fit, or else several that each repeat the first column."""
    columns = [
        Column(heading, [row[index] for row in listing.rows], numeric)
        for index, (heading, numeric) in enumerate(
            zip(listing.columns, listing.numeric, strict=True)
        )
    ]
    if sum(column.most + WIDE_GAP for column in columns) - WIDE_GAP <= width:
        yield _table(columns, [column.most for column in columns], narrow=False)
    else:
        yield from _squeezed([column.stacked() for column in columns], width)


def _squeezed(columns: list[Column], width: int) -> Iterator[Table]:
    widths, most = [column.least for column in columns], [column.most for column in columns]
    spare = width - sum(widths) - NARROW_GAP * (len(columns) - 1)
    if spare < 0 and len(columns) > 2:
        half = len(columns) // 2 + 1
        yield from _squeezed(columns[:half], width)
        yield from _squeezed([columns[0], *columns[half:]], width)
        return
    for _ in range(min(spare, sum(most) - sum(widths))):
        neediest = max(range(len(widths)), key=lambda index: most[index] - widths[index])
        widths[neediest] += 1
    yield _table(columns, widths, narrow=True)


def _table(columns: Sequence[Column], widths: Sequence[int], narrow: bool) -> Table:
    padding = (0, 1, 0, 0) if narrow else (0, 1)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=padding)
    for (heading, _, numeric), width in zip(columns, widths, strict=True):
        table.add_column(
            Text(heading), justify="right" if numeric else "left", overflow="fold", max_width=width
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, row))
    return table
