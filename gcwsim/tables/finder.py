"""Find the blocks of a sheet that are dice tables, among titles, notes and other tables."""

import re
from dataclasses import dataclass, field

from gcwsim.tables.dates import best_readings
from gcwsim.tables.dice import fitting_dice, named_dice
from gcwsim.tables.grid import MOST_ROWS
from gcwsim.tables.labels import are_consecutive, code_key, parse_span
from gcwsim.tables.layout import MOST_TABLES, is_label, names_roll, strips
from gcwsim.tables.sheet import Line, Sheet

LONGEST_TITLE = 200


@dataclass
class Block:
    """The lines of one table. Row labels stand in column `left`, and may yet be the columns."""

    sheet: Sheet
    left: int
    body: list[Line]
    header: Line | None = None
    title: str = ""
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def corner(self) -> str:
        return self.header.cells.get(self.left, "") if self.header else ""

    @property
    def labels(self) -> list[str]:
        return [line.cells.get(self.left, "") for line in self.body]

    @property
    def headings(self) -> list[str]:
        cells = self.header.cells if self.header else {}
        return [text for column, text in cells.items() if column > self.left]

    @property
    def is_evident(self) -> bool:
        """Whether this is plainly a dice table, and not a list or a table of something else."""
        if len(self.body) > 1 and all(map(is_label, self.labels)):
            axes = (best_readings(self.labels)[0], best_readings(self.headings)[0])
            if any(map(fitting_dice, axes)):
                return True
            if self.header and any(len(axis) > 2 and are_consecutive(axis) for axis in axes):
                return True
        return names_roll(self.corner)


def find_blocks(sheet: Sheet) -> list[Block]:
    """Every block that may be a dice table, from the top down. It stops past MOST_TABLES."""
    blocks: list[Block] = []
    for lines in strips(sheet.lines):
        at = free = 0
        while at < len(lines) and len(blocks) <= MOST_TABLES:
            block, end = _upright(sheet, lines, at, free) or _sideways(sheet, lines, at, free)
            if block:
                blocks.append(block)
                free = end
            at = end
    return blocks


def _upright(sheet: Sheet, lines: list[Line], at: int, free: int) -> tuple[Block, int] | None:
    """The table whose first row is line `at`, and the next line. Lines before `free` are taken."""
    line = lines[at]
    if not is_label(line.first) or _heads_next_line(lines, at):
        return None
    block = Block(sheet, line.start, [line])
    top = _take_header(block, lines, at, free)
    if len(line.cells) < 2 and not (block.header and names_roll(block.corner)):
        return None
    end = _take_rows(block, lines, at + 1)
    if len(block.body) < 2 and not block.header:
        return None
    block.title = _title(lines[max(free, top - 3) : top], block)
    return block, end


def _heads_next_line(lines: list[Line], at: int) -> bool:
    """Whether a line of labels is a header without a corner, and not a row of numbers."""
    line, below = lines[at], lines[at + 1 : at + 3]
    if not below or len(line.cells) < 2 or not all(map(is_label, line.cells.values())):
        return False
    if below[0].start < line.start:
        return len(below[0].cells) > 1
    one_short = all(len(each.cells) == len(line.cells) + 1 for each in below)
    return one_short and not are_consecutive([line.first, below[0].first])


def _take_header(block: Block, lines: list[Line], at: int, free: int) -> int:
    """Give the block its header, if it has one, and return the block's top line."""
    if at == free:
        return at
    header, higher = lines[at - 1], lines[at - 2] if at - 2 >= free else None
    is_corner_alone = list(header.cells) == [block.left] and names_roll(header.first)
    if is_corner_alone and higher and higher.start > block.left:
        block.header = Line(higher.number, header.cells | higher.cells)
        return at - 2
    lacks_corner = header.start == block.left and is_label(header.first)
    if lacks_corner and max(header.cells) == max(block.body[0].cells) - 1:
        header = Line(header.number, {column + 1: text for column, text in header.cells.items()})
    if max(header.cells) <= block.left:
        # A subheading may stand between the header and the first row.
        is_above = (
            higher and len(higher.cells) > 1 and higher.cells.keys() == lines[at].cells.keys()
        )
        if higher and is_above and names_roll(higher.first):
            block.header = higher
            _skip(block, header)
            return at - 2
        return at
    block.header = header
    if not higher or names_roll(header.first):
        return at - 1
    if higher.cells.keys() - {block.left} != header.cells.keys() - {block.left}:
        return at - 1
    # A first row with a mistyped label, or a line of units, would otherwise pass for the header.
    results = {text for line in lines[at : at + MOST_ROWS] for text in line.cells.values()}
    is_familiar = 2 * sum(text in results for text in block.headings) > len(block.headings)
    if is_familiar or (names_roll(higher.first) and block.corner[:1].isalnum()):
        _not_a_roll(block, header)
    elif names_roll(higher.first) and not all(map(is_label, block.headings)):
        block.header = higher
        _skip(block, header)
        return at - 2
    return at - 1


def _take_rows(block: Block, lines: list[Line], at: int) -> int:
    """Give the block its rows from line `at` on, and return the line after them."""
    while at < len(lines):
        line, last = lines[at], block.body[-1]
        adjoins = line.number == last.number + 1
        after = lines[at + 1] if at + 1 < len(lines) else None
        row_follows = after and _is_row(block, after) and len(after.cells) > 1
        if _is_row(block, line):
            if not adjoins and not _resumes(block, line):
                break
            block.body.append(line)
        elif after and row_follows and _is_inside(block, line, after):
            _interrupted(block, line)
        else:
            if not row_follows and _looks_like_row(block, line, adjoins):
                _not_a_roll(block, line)
            break
        at += 1
    return at


def _is_row(block: Block, line: Line) -> bool:
    return line.start == block.left and is_label(line.first)


def _resumes(block: Block, line: Line) -> bool:
    """Whether a row after an empty line is this table's, and not a footnote or the next table."""
    last = block.body[-1]
    if len(line.cells) < 2 or (line.first == block.body[0].first and len(block.body) > 1):
        return False
    return len(line.cells) == len(last.cells) or _is_next(last, line)


def _is_next(row: Line, next_row: Line) -> bool:
    return are_consecutive(best_readings([row.first, next_row.first])[0])


def _is_inside(block: Block, line: Line, after: Line) -> bool:
    """Whether the rows go on after a line that is not one."""
    last = block.body[-1]
    before, following = parse_span(last.first), parse_span(after.first)
    if not (before and following and following.ends[0] > before.ends[-1]):
        return False
    is_like_row = len(line.cells) > 1 or line.first[0].isdigit()
    is_bad_row = is_like_row and not names_roll(line.first) and len(after.cells) == len(last.cells)
    return is_bad_row or _is_next(last, after)


def _interrupted(block: Block, line: Line) -> None:
    """Deal with a line in the midst of the rows that is not a row."""
    if block.header and line.cells == block.header.cells:
        return
    if len(line.cells) > 1 or line.first[0].isdigit():
        _not_a_roll(block, line)
    else:
        _skip(block, line)


def _skip(block: Block, line: Line) -> None:
    place = block.sheet.place(line.number, line.start)
    block.notes.append(f"{place}: the line that begins '{line.first}' was left out as a remark")


def _looks_like_row(block: Block, line: Line, adjoins: bool) -> bool:
    """Whether the line under a table is a row with a mistyped label, and not a note."""
    results = [text for column, text in line.cells.items() if column > block.left]
    if not results:
        # A row whose cells are divided in another way than the rest.
        roll = re.split("[ ,;|]", line.first)[0]
        return adjoins and are_consecutive([block.body[-1].first, roll])
    if len(results) != len(block.body[-1].cells) - 1:
        return False
    if re.match(r"total|sum|mean|average|note", line.first, re.IGNORECASE):
        _skip(block, line)
        return False
    known = {code_key(text) for row in block.body for text in row.cells.values()}
    familiar = 2 * sum(code_key(text) in known for text in results) > len(results)
    return familiar or (adjoins and line.first[0].isdigit())


def _not_a_roll(block: Block, line: Line) -> None:
    place, label = block.sheet.place(line.number, block.left), line.cells.get(block.left)
    what = f"'{label}' is not a roll" if label else "this row has no roll"
    block.problems.append(f"{place}: {what}; write one such as 3, 2-4 or 10+")


def _sideways(sheet: Sheet, lines: list[Line], at: int, free: int) -> tuple[Block | None, int]:
    """The table whose rolls run along line `at`, above rows that are named in words."""
    header = lines[at]
    rolls = [column for column, text in header.cells.items() if is_label(text)]
    below = lines[at + 1 : at + 3]
    if len(rolls) < max(2, len(header.cells) - 1) or not below:
        return None, at + 1
    if any(is_label(line.first) and line.start == below[0].start for line in below):
        return None, at + 1
    left = below[0].start
    body: list[Line] = []
    for line in lines[at + 1 : at + 2 + MOST_ROWS]:
        fills = 2 * sum(column in line.cells for column in rolls) > len(rolls)
        if line.start != left or left >= rolls[0] or not fills or line.cells == header.cells:
            break
        body.append(line)
    block = Block(sheet, left, body, header)
    if not body or not are_consecutive(best_readings(block.headings)[0]):
        return None, at + 1
    block.title = _title(lines[max(free, at - 3) : at], block)
    return block, at + 1 + len(body)


def _title(above: list[Line], block: Block) -> str:
    """The nearest line above that reads as a title, without its remarks in brackets."""
    for line in reversed(above):
        text = (", " if block.sheet.lettered else " ").join(line.cells.values()).strip("#*_` ")
        is_caption = line.start > block.left and len(above) > 1 and line is above[-1]
        if is_caption or len(text) > LONGEST_TITLE or text.lower().startswith("sep="):
            continue
        short = re.split(r" [(\[]", text)[0]
        if short:
            return text if named_dice(text) and not named_dice(block.corner) else short
    return ""
