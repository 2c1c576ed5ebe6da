"""A page of text cells, from any kind of file, before any table is found in it."""

from dataclasses import dataclass, field


class DateCell(str):
    """The text of a cell that a workbook holds as a date or a time."""


@dataclass
class Line:
    """The cells of one line that are not empty, by column. Lines and columns count from 0."""

    number: int
    cells: dict[int, str]

    @property
    def start(self) -> int:
        return next(iter(self.cells))

    @property
    def first(self) -> str:
        return self.cells[self.start]


@dataclass
class Sheet:
    """The lines of a text or a worksheet that are not empty.

    `lettered` sheets name their cells as a spreadsheet does. `merged` holds the text that shows
    in each (line, column) that a merged cell covers.
    """

    lines: list[Line]
    name: str = ""
    lettered: bool = True
    merged: dict[tuple[int, int], str] = field(default_factory=dict)

    def place(self, line: int, column: int) -> str:
        """Where a cell is, in words that let the user find it."""
        if not self.lettered:
            return f"line {line + 1}"
        letters, rest = "", max(column, 0) + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"cell {letters}{line + 1}" + (f" of sheet '{self.name}'" if self.name else "")


def lines_of(rows: list[list[str]]) -> list[Line]:
    """Rows of cells as Lines, without the empty cells and rows."""
    filled = ({column: text for column, text in enumerate(row) if text} for row in rows)
    return [Line(number, cells) for number, cells in enumerate(filled) if cells]
