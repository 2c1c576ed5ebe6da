"""Read dice tables from text, CSV, Markdown and workbooks, as people really save them."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gcwsim.errors import InputError, suggest
from gcwsim.tables.build import build_grid
from gcwsim.tables.conform import conform
from gcwsim.tables.finder import Block, find_blocks
from gcwsim.tables.grid import MOST_ROWS, Grid, same_label
from gcwsim.tables.labels import code_key
from gcwsim.tables.layout import MOST_TABLES
from gcwsim.tables.sheet import Sheet
from gcwsim.tables.split import delimited_sheets, spaced_sheets
from gcwsim.tables.text import decode, read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES, is_workbook, workbook_sheets

MOST_PROBLEMS = 20
MOST_LINES = 20_000


def read_table(
    source: Path | str, *, like: Grid | None = None, sheet: str | None = None, name: str = ""
) -> Grid:
    """The one table in a file (a Path) or in a text (a str).

    `like` is the table that it replaces, and `name` that table's name. They settle dates,
    orientation, spelling and which of several tables is meant. `sheet` names a workbook's sheet,
    or a table's title.

    >>> read_table("roll | 1:1 | 2:1\\n1-3 | AE | EX\\n4-6 | EX | DE").cells
    (('AE', 'EX'), ('EX', 'DE'))
    """
    origin = _origin(source, name)
    blocks = _blocks(source, origin, sheet)
    block = _choose(blocks, like, name, origin)
    grid = _build([block], like, origin)[0]
    if len(blocks) > 1:
        grid = replace(grid, notes=(f"of {len(blocks)} tables, read {_named(block)}", *grid.notes))
    return conform(grid, like) if like else grid


def read_tables(source: Path | str | bytes, *, sheet: str | None = None) -> list[Grid]:
    """Every dice table in a file, a text, or the bytes of standard input, with its title."""
    origin = _origin(source, "")
    return _build(_blocks(source, origin, sheet), None, origin)


def _origin(source: Path | str | bytes, name: str) -> str:
    if isinstance(source, str):
        return f"table '{name}'" if name else "the text"
    return "standard input" if isinstance(source, bytes) else str(source)


def _blocks(source: Path | str | bytes, origin: str, sheet: str | None) -> list[Block]:
    if isinstance(source, str):
        data = source.encode(errors="replace")
    else:
        data = source if isinstance(source, bytes) else read_bytes(source, MOST_WORKBOOK_BYTES)
    if is_workbook(data):
        blocks = _workbook_blocks(data, origin, sheet)
    else:
        blocks = _text_blocks(decode(data, origin), origin)
        if sheet and blocks:
            blocks = _titled(blocks, sheet, origin)
    if not blocks:
        raise InputError(
            f"{origin} holds no dice table: it needs a header, and under it rows that each begin "
            "with a roll such as 3, 2-4 or 10+, with tabs, commas, semicolons or | between cells"
        )
    if len(blocks) > MOST_TABLES:
        raise InputError(f"{origin} is over the limit of {MOST_TABLES} tables")
    return blocks


def _workbook_blocks(data: bytes, origin: str, wanted: str | None) -> list[Block]:
    sheets = workbook_sheets(data, origin)
    if wanted:
        names = [sheet.name for sheet in sheets]
        sheets = [sheet for sheet in sheets if code_key(sheet.name) == code_key(wanted)]
        if not sheets:
            raise InputError(f"{origin} has no sheet '{wanted}'" + suggest(wanted, names))
    return _likeliest([block for sheet in sheets for block in _found(sheet, origin)])


def _text_blocks(text: str, origin: str) -> list[Block]:
    """The tables under whichever delimiter makes the most of the text."""
    readings = []
    for sheet in delimited_sheets(text):
        blocks = _likeliest(_found(sheet, origin))
        if len(blocks) == 1 and blocks[0].header and len(blocks[0].body) + 1 == len(sheet.lines):
            return blocks
        readings.append(blocks)
    if any(readings):
        return max(readings, key=_size)
    for sheet in spaced_sheets(text):
        # Spaces also stand inside cells, so only an even block shows that they divide cells.
        if blocks := _likeliest([block for block in _found(sheet, origin) if _is_even(block)]):
            return blocks
    return []


def _found(sheet: Sheet, origin: str) -> list[Block]:
    if len(sheet.lines) > MOST_LINES:
        where = f"{origin}: sheet '{sheet.name}'" if sheet.name else origin
        raise InputError(
            f"{where} has over {MOST_LINES:,} lines; the limit for a table is {MOST_ROWS} rows"
        )
    return find_blocks(sheet)


def _likeliest(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if block.is_evident] or blocks


def _size(blocks: list[Block]) -> tuple[int, int]:
    rows = [line for block in blocks for line in block.body]
    return len(rows), sum(len(block.headings) for block in blocks)


def _is_even(block: Block) -> bool:
    widths = {len(line.cells) - 1 for line in block.body}
    return widths == {len(block.headings) if block.header else 1}


def _titled(blocks: list[Block], title: str, origin: str) -> list[Block]:
    if found := [block for block in blocks if code_key(title) in code_key(block.title)]:
        return found
    titles = [block.title for block in blocks if block.title]
    raise InputError(f"{origin} has no sheet or table '{title}'" + suggest(title, titles))


def _choose(blocks: list[Block], like: Grid | None, name: str, origin: str) -> Block:
    """The block that is named as the table is, or else the only one with its columns."""
    names = [each for each in (name, like.title if like else "") if each]
    tests: list[Callable[[Block], bool]] = [
        lambda block: code_key(block.sheet.name) in map(code_key, names),
        lambda block: code_key(block.title) in map(code_key, names),
        lambda block: any(_words(n) <= _words(f"{block.sheet.name} {block.title}") for n in names),
        lambda block: like is not None and _has_columns(block, like),
    ]
    for test in tests:
        if len(blocks) > 1:
            blocks = list(filter(test, blocks)) or blocks
    if len(blocks) > 1:
        found = ", ".join(map(_named, blocks[:MOST_PROBLEMS]))
        remedy = f"name one's sheet or title '{name}'" if name else "choose one by sheet or title"
        raise InputError(f"{origin} holds {len(blocks)} tables ({found}); {remedy}")
    return blocks[0]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold())}


def _has_columns(block: Block, like: Grid) -> bool:
    shared = sum(bool(same_label(label, like.columns)) for label in block.headings)
    return 2 * shared > len(like.columns)


def _named(block: Block) -> str:
    place = block.sheet.place((block.header or block.body[0]).number, block.left)
    return f"'{block.title}' at {place}" if block.title else f"the one at {place}"


def _build(blocks: list[Block], like: Grid | None, origin: str) -> list[Grid]:
    grids, problems = [], []
    for block in blocks:
        try:
            grids.append(build_grid(block, like))
        except InputError as error:
            problems += [f"{origin}: {problem}" for problem in error.problems]
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"{origin}: and {len(problems) - MOST_PROBLEMS} more"]
    if problems:
        raise InputError(*problems)
    return grids
