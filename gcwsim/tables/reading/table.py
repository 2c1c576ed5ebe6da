"""What a layout makes of a block: rolls, columns and results, each still in its place."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gcwsim.tables.reading.blocks import Cell, Rows
from gcwsim.tables.reading.words import is_label

MOST_CAPTION_ROWS = 4
Remark = tuple[Cell, str]


@dataclass
class Table:
    """`cells[row][column]` is a result. `columns` is empty if the table has no header.

    `headers` holds every header row, each with its name in front, if there are several.
    """

    corner: Cell
    rolls: list[Cell]
    columns: list[Cell]
    cells: Rows
    layout: str = "the rolls run down the side"
    is_turned: bool = False
    dice_from: str = ""
    headers: Rows = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)

    @property
    def lines(self) -> range:
        """The sheet's lines from the table's first to its last."""
        remarked = [cell for cell, _ in (*self.notes, *self.problems)]
        rows = [[self.corner], self.rolls, self.columns, remarked, *self.headers, *self.cells]
        numbers = {cell.line for row in rows for cell in row}
        return range(min(numbers), max(numbers) + 1)


def texts(cells: Iterable[Cell]) -> list[str]:
    return [cell.text for cell in cells]


def filled(row: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in row if cell.text]


def turned(rows: Rows) -> Rows:
    """The block with its rows made columns, without a title or notes that cling to it."""
    width = max(len(filled(row)) for row in rows[:MOST_CAPTION_ROWS])
    for top, header in enumerate(rows[:MOST_CAPTION_ROWS]):
        if len(filled(header)) >= width - 1 and len(set(texts(filled(header[1:])))) > 1:
            body = [header]
            for row in rows[top + 1 :]:
                rest = texts(filled(row[1:]))
                if 2 * len(rest) < len(filled(header[1:])) and not any(map(is_label, rest)):
                    break
                body.append(row)
            return [list(column) for column in zip(*body, strict=True) if filled(column)]
    return []
