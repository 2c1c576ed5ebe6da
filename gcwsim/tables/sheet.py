"""A page of text cells, from any kind of file, before any table is found in it."""

from dataclasses import dataclass, field


class DateCell(str):
    """The text of a cell that a workbook holds as a date or a time."""


class NoValue(str):
    """Stands in a cell that has no value to read, and says why."""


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
    in each (line, column) that a merged cell covers. `passed` are lines that leave no gap though
    they have no cells, such as rules. `is_spaced` says that no delimiter marked the cells.
    Where the sheet's lines are not those of the text that was cut, or of the file, `text_lines`
    and `file_lines` give those.
    """

    lines: list[Line]
    name: str = ""
    lettered: bool = True
    merged: dict[tuple[int, int], str] = field(default_factory=dict)
    passed: set[int] = field(default_factory=set)
    is_spaced: bool = False
    text_lines: dict[int, int] = field(default_factory=dict)
    file_lines: dict[int, int] = field(default_factory=dict)

    def adjoin(self, upper: Line, lower: Line) -> bool:
        """Whether no empty line stands between two lines."""
        return all(number in self.passed for number in range(upper.number + 1, lower.number))

    def place(self, line: int, column: int) -> str:
        """Where a cell is, in words that let the user find it."""
        if not self.lettered:
            return f"line {self.file_lines.get(line, line) + 1}"
        letters, rest = "", max(column, 0) + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"cell {letters}{line + 1}" + (f" of sheet '{self.name}'" if self.name else "")


def lines_of(rows: list[list[str]]) -> list[Line]:
    """Rows of cells as Lines, without the empty cells and rows."""
    filled = ({column: text for column, text in enumerate(row) if text} for row in rows)
    return [Line(number, cells) for number, cells in enumerate(filled) if cells]
