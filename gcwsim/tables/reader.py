"""Read dice tables from text, web pages and workbooks, as people really publish them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from gcwsim.errors import InputError, suggest
from gcwsim.stats.figures import counted
from gcwsim.tables.conform import conform
from gcwsim.tables.dice import Dice
from gcwsim.tables.grid import Grid, same_label
from gcwsim.tables.labels import code_key, shortened
from gcwsim.tables.reading.build import build_grid
from gcwsim.tables.reading.captions import text_of
from gcwsim.tables.reading.cuts import sheets_of
from gcwsim.tables.reading.finder import Found, find_in_text, find_on_sheet, latex_tables
from gcwsim.tables.reading.hints import Hints
from gcwsim.tables.reading.mending import MOST_TABLES
from gcwsim.tables.reading.standing import Standing
from gcwsim.tables.text import decode, read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES, PASSED_OVER, Workbook, is_workbook

MOST_PROBLEMS = 20
Source = Path | str | bytes


class Unread(NamedTuple):
    """A dice table that could not be read. `name` tells where it is."""

    title: str
    name: str
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Contents:
    """All that a file holds. `left_out` tells of tables without dice, `other_text` of the rest."""

    origin: str
    grids: list[Grid]
    unread: list[Unread]
    left_out: list[str]
    other_text: str

    def error(self, unread: list[Unread]) -> InputError:
        """The problems of these tables, as one error."""
        problems = [f"{self.origin}: {problem}" for each in unread for problem in each.problems]
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS:] = [f"{self.origin}: and {len(problems) - MOST_PROBLEMS} more"]
        return InputError(*problems)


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
    origin, hints = _origin(source, name), Hints(like)
    everything, passed_over = _find(source, origin, sheet, hints, name)
    rolled = _rolled(everything, origin, is_told=bool(like or name))
    found = _choose(rolled, like, name, origin)
    contents = _contents(origin, [found], [], hints)
    if not contents.grids:
        raise contents.error(contents.unread)
    grid = replace(contents.grids[0], notes=(*passed_over, *contents.grids[0].notes))
    if len(rolled) > 1:
        grid = replace(grid, notes=(f"of {len(rolled)} tables, read {found.name}", *grid.notes))
    return conform(grid, like) if like else grid


def read_tables(source: Source, *, sheet: str | None = None) -> list[Grid]:
    """Every dice table in a file, a text, or the bytes of standard input, with its title.

    A table that cannot be read is an InputError. `read_contents` goes on past one.
    """
    contents = read_contents(source, sheet=sheet)
    if contents.unread:
        raise contents.error(contents.unread)
    return contents.grids


def read_contents(
    source: Source, *, sheet: str | None = None, dice: Dice | None = None, title: str | None = None
) -> Contents:
    """The dice tables of a file, and an account of all else in it.

    Parameters
    ----------
    source : Path, str or bytes
        A file, a text, or the bytes of standard input.
    sheet : str, optional
        Only this sheet of a workbook, or only the tables with this in their titles.
    dice : Dice, optional
        The dice that the user gave. With them, a table that looks like a look-up can be read.
    title : str, optional
        Part of the title of a table that is wanted, even if it would be left out.

    Returns
    -------
    Contents
        A file with no dice table at all is an InputError.

    Examples
    --------
    >>> contents = read_contents("Turn,Supply\\n1,3\\n2,5\\n\\nd6,Fire\\n1-4,Miss\\n5-6,Hit")
    >>> [grid.columns for grid in contents.grids], len(contents.left_out)
    ([('Fire',)], 1)
    """
    origin, hints = _origin(source, ""), Hints(dice=dice)
    found, passed_over = _find(source, origin, sheet, hints)
    wanted = [
        f for f in found if title and title.casefold() in (f.title or f.sheet.name).casefold()
    ]
    rolled = _rolled(wanted, origin, is_told=bool(dice)) if wanted else []
    if not rolled or rolled[0].standing >= Standing.LIKELY:
        rolled = _rolled(found, origin, is_told=bool(dice))
    contents = _contents(origin, rolled, found, hints)
    return replace(contents, left_out=[*passed_over, *contents.left_out])


def _origin(source: Source, name: str) -> str:
    if isinstance(source, str):
        return f"table '{name}'" if name else "the text"
    return "standard input" if isinstance(source, bytes) else str(source)


def _find(
    source: Source, origin: str, wanted: str | None, hints: Hints, name: str = ""
) -> tuple[list[Found], list[str]]:
    """The tables, and a note of each sheet that could not be searched."""
    if isinstance(source, str):
        data = source.encode(errors="replace")
    else:
        data = source if isinstance(source, bytes) else read_bytes(source, MOST_WORKBOOK_BYTES)
    if is_workbook(data):
        return _find_in_workbook(Workbook(data, origin), wanted, hints, name)
    text = decode(data, origin)
    try:
        refused, text = latex_tables(text)
        found = find_in_text(sheets_of(text), hints) + refused
    except InputError as error:
        raise InputError(f"{origin} {error}") from None
    titled = [each for each in found if code_key(wanted or "") in code_key(each.title)]
    if wanted and found and not titled:
        titles = [each.title for each in found if each.title]
        raise InputError(f"{origin} has no sheet or table '{wanted}'" + suggest(wanted, titles))
    return titled, []


def _find_in_workbook(
    book: Workbook, wanted: str | None, hints: Hints, name: str
) -> tuple[list[Found], list[str]]:
    """If there is a sheet with the table's `name`, no other sheet is read."""
    keys = {code_key(wanted)} if wanted else {code_key(name), code_key(f"{name} table")}
    titles = [each for each in book.titles if (wanted or name) and code_key(each) in keys]
    if wanted and not titles:
        raise InputError(f"{book.name} has no sheet '{wanted}'" + suggest(wanted, book.titles))
    sheets, problems = book.search(titles, name)
    try:
        found = [each for sheet in sheets for each in find_on_sheet(sheet, hints)]
    except InputError as error:
        raise InputError(f"{book.name} {error}") from None
    if problems and not any(each.table and each.standing >= Standing.LIKELY for each in found):
        raise InputError(*problems)
    return found, list(map(PASSED_OVER.format, problems))


def _rolled(found: list[Found], origin: str, is_told: bool) -> list[Found]:
    """The tables that are most surely rolled on. `is_told` says that the user knows one is."""
    for least in (Standing.LIKELY, Standing.DOUBTFUL, *([Standing.LOOK_UP] if is_told else [])):
        rolled = [each for each in found if each.table and each.standing >= least]
        if len(rolled) > MOST_TABLES:
            raise InputError(f"{origin} is over the limit of {MOST_TABLES} tables")
        if rolled:
            return rolled
    if look_up := next((each for each in found if each.table), None):
        raise InputError(
            f"{origin} holds no dice table: {look_up.name} gets no odds, as {look_up.doubt}; "
            "if it is rolled on, name the dice with --dice"
        )
    raise InputError(
        f"{origin} holds no dice table: it needs a header, and under it rows that each begin "
        "with a roll such as 3, 2-4 or 10+, with tabs, commas, semicolons or | between cells"
    )


def _contents(origin: str, rolled: list[Found], found: list[Found], hints: Hints) -> Contents:
    grids, unread = [], []
    for each in rolled:
        assert each.table
        try:
            grid = build_grid(each, each.table, hints)
        except InputError as error:
            unread.append(Unread(each.title or each.sheet.name, each.name, error.problems))
            continue
        if each.table.corner.text and "headed" in each.doubt and not (hints.dice or hints.like):
            grid = replace(grid, notes=(f"{each.doubt}; they were taken as rolls", *grid.notes))
        grids.append(grid)
    others = [each for each in found if not any(each is table for table in rolled)]
    left_out = [f"{each.name} was left out, as {each.doubt}" for each in others[:MOST_PROBLEMS]]
    if len(others) > MOST_PROBLEMS:
        left_out.append(f"{len(others) - MOST_PROBLEMS} more tables without dice were left out")
    return Contents(origin, grids, unread, left_out, _other_text(found))


def _other_text(found: list[Found]) -> str:
    """The lines that are in no table and are no table's title, in a few words."""
    # A text is one sheet without a name, however many ways it was cut.
    sheets = {each.sheet.name: each.sheet for each in reversed(found)}
    used = {(each.sheet.name, line) for each in found for line in each.text_lines}
    for each in found:
        if each.title_line is not None:
            used.add((each.sheet.name, each.sheet.text_lines.get(each.title_line, each.title_line)))
    lines = [
        (sheet, line)
        for name, sheet in reversed(sheets.items())
        for line in sheet.lines
        if (name, sheet.text_lines.get(line.number, line.number)) not in used
    ]
    if not lines:
        return ""
    sheet, line = lines[0]
    more = f", and {counted(len(lines) - 1, 'more line')}" if len(lines) > 1 else ""
    return (
        f"'{shortened(text_of(line, sheet), 50)}' at {sheet.place(line.number, line.start)}{more}"
    )


def _choose(tables: list[Found], like: Grid | None, name: str, origin: str) -> Found:
    """The table that is named as the one replaced is, or else the only one with its columns."""
    names = [each for each in (name, like.title if like else "") if each]
    tests: list[Callable[[Found], bool]] = [
        lambda found: code_key(found.sheet.name) in map(code_key, names),
        lambda found: code_key(found.title) in map(code_key, names),
        lambda found: any(_words(n) <= _words(f"{found.sheet.name} {found.title}") for n in names),
        lambda found: like is not None and _has_columns(found, like),
    ]
    for test in tests:
        if len(tables) > 1:
            tables = list(filter(test, tables)) or tables
    if len(tables) > 1:
        listed = ", ".join(each.name for each in tables[:MOST_PROBLEMS])
        remedy = f"name one's sheet or title '{name}'" if name else "choose one by sheet or title"
        raise InputError(f"{origin} holds {len(tables)} tables ({listed}); {remedy}")
    return tables[0]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold())}


def _has_columns(found: Found, like: Grid) -> bool:
    headings = found.table.columns if found.table else []
    return 2 * sum(bool(same_label(cell.text, like.columns)) for cell in headings) > len(
        like.columns
    )
