"""Find every table on the sheets of a file, and keep count of all that is not one."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mode

from gcwsim.errors import InputError
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS
from gcwsim.tables.reading.blocks import Block, Cell, blocks_of
from gcwsim.tables.reading.captions import MOST_LINES_ABOVE, caption, footnotes, text_of, title_of
from gcwsim.tables.reading.frame import NOT_A_ROLL
from gcwsim.tables.reading.hints import Hints
from gcwsim.tables.reading.layouts import explain
from gcwsim.tables.reading.mending import MOST_TABLES, strips
from gcwsim.tables.reading.standing import Standing, standing_of
from gcwsim.tables.reading.table import Table, filled, texts
from gcwsim.tables.reading.words import follows, is_label, names_roll
from gcwsim.tables.sheet import Line, Sheet

MOST_LINES = 20_000
MOST_BLOCKS = 2_000
SPARE_LINES = 16
"""A block may be larger than its table by its headers, notes and remarks."""
NO_LAYOUT = "no row or column of it is a run of rolls"
UNEVEN = (
    "spaces divide its cells, but its rows differ in length from each other or from the header; "
    "divide the cells with tabs or |"
)
UNHEADED = (
    "each row seems to hold several results, but no header above them has a heading for each; "
    "put the headings on one line, and divide the cells with tabs or |"
)
LATEX = "gcwsim does not read tables in LaTeX; put | for each &, and remove the commands"
_PAIR = re.compile(r"(?:[0-9]{1,2}\w?|-)[-/](?:[0-9]{1,2}\w?|-)")
_LATEX = re.compile(r"\\begin\{(?:tabular|longtable|array)|^[^&|]*&[^|]*\\\\ *(?:\\[a-z]+ *)?$")


@dataclass
class Found:
    """A block that is some kind of table. `table` is None if no layout explains it.

    `doubt` says what speaks against its being rolled on. `text` is what is written about it.
    """

    sheet: Sheet
    lines: range
    left: int
    table: Table | None = None
    standing: Standing = Standing.LOOK_UP
    doubt: str = NO_LAYOUT
    title: str = ""
    title_line: int | None = None
    text: list[str] = field(default_factory=list)
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)

    def describe(self) -> None:
        """Take the title and the text from the lines above and below."""
        title, about = caption(self.above, self.sheet, self.left)
        corner = self.table.corner.text if self.table else ""
        self.text = [text_of(line, self.sheet) for line in (*about, *self.below)]
        self.title = title_of(text_of(title, self.sheet), corner) if title else ""
        self.title_line = title.number if title else None

    @property
    def place(self) -> str:
        return self.sheet.place(self.lines.start, self.left)

    @property
    def name(self) -> str:
        """The table, in words that let the user find it."""
        return f"'{self.title}' at {self.place}" if self.title else f"the table at {self.place}"

    @property
    def text_lines(self) -> range:
        """Its lines in the text, which are the same however the text is cut."""
        first, last = (self.sheet.text_lines.get(n, n) for n in (self.lines[0], self.lines[-1]))
        return range(first, last + 1)


def check_length(lines: int, sheet_name: str = "") -> None:
    """Refuse a text or a sheet of too many lines. The caller puts the file's name in front."""
    if lines > MOST_LINES:
        has = f"has a sheet '{sheet_name}' of" if sheet_name else "has"
        raise InputError(
            f"{has} over {MOST_LINES:,} lines; the limit for a table is {MOST_ROWS} rows"
        )


def find_on_sheet(sheet: Sheet, hints: Hints) -> list[Found]:
    """The tables of one sheet, from the top down and then from the left."""
    check_length(len(sheet.lines), sheet.name)
    found: list[Found] = []
    for strip in strips(sheet):
        free = 0
        for count, block in enumerate(blocks_of(sheet, strip)):
            for each in _tables_of(block, free, hints):
                found.append(each)
                last = each.below[-1].number if each.below else each.lines[-1]
                free = bisect_right(strip, last, key=lambda line: line.number)
            if len(found) > 2 * MOST_TABLES or (count > MOST_BLOCKS and not sheet.is_spaced):
                raise InputError(f"is over the limit of {MOST_TABLES} tables")
    return found


def latex_tables(text: str) -> tuple[list[Found], str]:
    """A refusal of any tables in LaTeX, and the text without them. Their `&` would be results."""
    lines = text.split("\n")
    marked = [number for number, line in enumerate(lines) if _LATEX.search(line)]
    if not marked:
        return [], text
    table = _refused(marked[0], marked[0], 0, LATEX)
    rest = "\n".join("" if _LATEX.search(line) else line for line in lines)
    return [Found(Sheet([], lettered=False), table.lines, 0, table, Standing.SURE, "")], rest


def find_in_text(sheets: Iterable[Sheet], hints: Hints) -> list[Found]:
    """The best reading of each part of a text, out of all the ways to cut it."""
    candidates: list[Found] = []
    for sheet in sheets:
        found = find_on_sheet(sheet, hints)
        sure = [each for each in found if each.standing >= Standing.LIKELY]
        lines = {number for each in sure for number in (each.title_line, *each.lines)}
        is_first = sure and not (sheet.is_spaced or candidates)
        if is_first and all(line.number in lines for line in sheet.lines):
            return sure
        candidates += found
    chosen: list[Found] = []
    owners: dict[int, Sheet] = {}
    for each in sorted(candidates, key=_merit, reverse=True):
        if all(owners.get(line, each.sheet) is each.sheet for line in each.text_lines):
            owners |= dict.fromkeys(each.text_lines, each.sheet)
            chosen.append(each)
    # Prose has spaces too, so among plainer tables one divided by spaces must name its roll.
    if any(each.standing >= Standing.LIKELY and not each.sheet.is_spaced for each in chosen):
        for each in chosen:
            if each.sheet.is_spaced and each.standing == Standing.LIKELY:
                each.standing, each.doubt = Standing.DOUBTFUL, "it names no dice"
    chosen.sort(key=lambda each: (each.text_lines.start, each.left))
    # What looked like text about a table may be part of one that is cut in another way.
    for upper, lower in pairwise(chosen):
        if upper.sheet is not lower.sheet:
            starts, end = lower.sheet.text_lines, upper.text_lines.stop
            lower.above = [b for b in lower.above if starts.get(b.number, b.number) >= end]
            upper.below = []
            lower.describe()
            upper.describe()
    return chosen


def _merit(found: Found) -> tuple[int, ...]:
    table = found.table
    if table is None:
        return (0, not found.sheet.is_spaced, len(found.lines))
    is_delimited = not found.sheet.is_spaced
    # A look-up that is plainly divided must not be read again as a table of something else.
    is_plain = is_delimited and bool(table.columns) and len(table.rolls) > 1
    return (
        1 + (found.standing >= Standing.LIKELY or is_plain),
        is_delimited,
        is_delimited or not table.problems,
        len(table.rolls),
        found.standing,
        len(table.cells[0]),
    )


def _tables_of(block: Block, free: int, hints: Hints) -> Iterator[Found]:
    """The block's tables. Lines from `free` on are not part of an earlier one."""
    sheet, lines, columns = block.sheet, block.lines, block.columns
    above = block.strip[max(free, block.start - MOST_LINES_ABOVE) : block.start]
    shorter, longer = sorted((len(lines) - SPARE_LINES, len(columns) - SPARE_LINES))
    if shorter > MOST_COLUMNS or longer > MOST_ROWS:
        tables = _too_large(block)
    else:
        about = [text_of(line, sheet) for line in caption(above, sheet, columns[0])[1]]
        tables = explain(block.rows(), hints._replace(text=tuple(about)))
    for table in tables:
        found = Found(sheet, table.lines, min(table.corner.column, table.cells[0][0].column), table)
        found.above = above + [line for line in lines if line.number < found.lines.start]
        rest = block.strip[block.start : block.end + MOST_LINES_ABOVE]
        below = [line for line in rest if line.number >= found.lines.stop]
        _check_next_line(table, sheet, below)
        # Between two tables, a line that stands apart may as well belong to the next.
        is_last = block.end + 3 >= len(block.strip) and all(len(b.cells) < 3 for b in below)
        found.below = below if is_last else footnotes(rest[-len(below) - 1], below, sheet)
        found.describe()
        found.standing, found.doubt = standing_of(table, found.title, found.text)
        if sheet.is_spaced and _hides_columns(table):
            table.problems[:] = [(table.corner, UNHEADED)]
            yield found
        elif not sheet.is_spaced or _is_even(table):
            yield found
        elif names_roll(table.corner.text, 12) and len(table.rolls) > 2:
            table.problems[:] = [(table.corner, UNEVEN)]
            yield found
    if not tables and not sheet.is_spaced and _is_table_of_words(block):
        found = Found(sheet, range(lines[0].number, lines[-1].number + 1), columns[0])
        found.above = above
        found.describe()
        yield found


def _too_large(block: Block) -> list[Table]:
    """A refusal, if a block too large to lay out has rolls."""
    lines, first = block.lines, block.lines[0]
    sides = ([line.first for line in lines], list(first.cells.values()))
    if not any(2 * sum(map(is_label, side[:100])) > len(side[:100]) for side in sides):
        return []
    size = f"a table of {len(block.columns) - 1} by {len(lines) - 1}"
    problem = f"{size} is over the limit of {MOST_COLUMNS} columns by {MOST_ROWS} rows"
    return [_refused(first.number, lines[-1].number, first.start, problem)]


def _refused(first: int, last: int, column: int, problem: str) -> Table:
    """A stand-in for a table on these lines that cannot be read."""
    corner, end = Cell("roll", first, column), Cell("1", last, column)
    return Table(corner, [end], [], [[end]], problems=[(corner, problem)])


def _check_next_line(table: Table, sheet: Sheet, below: list[Line]) -> None:
    """A last row whose cells are divided in another way would otherwise be lost."""
    last = table.rolls[-1]
    if below and below[0].number == last.line + 1 and len(below[0].cells) == 1:
        line = below[0]
        if not table.is_turned and follows(last.text, re.split("[ ,;|]", line.first)[0]):
            cell = Cell(line.first, line.number, line.start)
            table.problems.append((cell, f"'{line.first[:60]}' {NOT_A_ROLL}"))


def _is_even(table: Table) -> bool:
    """Spaces also stand inside cells, so only an even block shows that they divide cells."""
    widths = {len(filled(row)) for row in table.cells}
    later = [text for row in table.cells for text in texts(row[1:])]
    # In `1 Heavy rain`, the second word is not a second column.
    is_prose = 2 * sum(text.islower() and len(text) > 2 for text in later) > len(later) and all(
        row[0].text[:1].isupper() for row in table.cells
    )
    is_ragged = any("under no column" in problem for _, problem in table.problems)
    return widths == {len(table.columns) or 1} and not is_ragged and not is_prose


def _hides_columns(table: Table) -> bool:
    """Whether rows that lack headings hold several results each.

    Such rows hold several pairs of losses, or else the same words turn up in different places,
    as they seldom do in phrases.
    """
    if len(table.columns) > 1:
        return False
    rows = [" ".join(texts(row)).split() for row in table.cells]
    if 2 * sum(len(row) > 1 and all(map(_PAIR.fullmatch, row)) for row in rows) > len(rows):
        return True
    width = mode(map(len, rows))
    even = [row for row in rows if len(row) == width]
    is_one_heading = any(" " not in heading for heading in texts(table.columns))
    if is_one_heading or len(even) < 3 or 3 * len(even) < 2 * len(rows):
        return False
    places = Counter(word for column in zip(*even, strict=True) for word in set(column))
    return 2 * sum(places[word] > 1 for row in even for word in row) > width * len(even)


def _is_table_of_words(block: Block) -> bool:
    """Whether a block without rolls is a table all the same, and not prose with commas."""
    lines = block.lines
    widths = [len(line.cells) for line in lines]
    is_even = 3 * widths.count(widths[len(widths) // 2]) >= 2 * len(widths)
    is_prose = any(text_of(line, block.sheet).endswith(".") for line in lines[:2])
    return is_even and not is_prose and (len(lines) > 2 or widths[0] > 2)
