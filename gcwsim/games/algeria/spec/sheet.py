"""What the cells, columns and rows of the four tables mean."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gcwsim.errors import InputError, suggest
from gcwsim.games.algeria.codes import HIGHEST_ROLL, LOWEST_ROLL, MAX_FIREPOWER, Table
from gcwsim.games.algeria.spec.schema import Quantity, Values
from gcwsim.rules.schema import TableSpec
from gcwsim.tables.dice import parse_dice, rows_by_roll
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import code_key, parse_span, row_spans

DICE = {Table.COMBAT: "d6", Table.EVENTS: "d66", Table.SUCCESS: "d6", Table.COUP: "2d6"}
NO_HITS = "-"


def hits(text: str) -> int:
    """A cell of the Combat Results Table."""
    key = code_key(text)
    if key == NO_HITS:
        return 0
    if not re.fullmatch("[0-9]{1,2}", key):
        raise InputError(f"'{text}' is not a number of hits from 0 to 99, or {NO_HITS} for none")
    return int(key)


def combat_column(grid: Grid, firepower: int) -> int:
    """The index of the column for a total firepower. The last column takes all above it."""
    return combat_columns(grid, [firepower])[0]


def combat_columns(grid: Grid, firepowers: Iterable[int]) -> list[int]:
    starts = [span.low or 0 for span in map(parse_span, grid.columns[1:]) if span]
    return [bisect_right(starts, firepower) for firepower in firepowers]


class Success(NamedTuple):
    """A cell of the Mission Success Table."""

    number: int
    setback: bool
    """It bears a +."""
    triumph: bool
    """It bears an @."""

    def __str__(self) -> str:
        return f"{self.number}{'+' if self.setback else ''}{'@' if self.triumph else ''}"


def success(text: str) -> Success:
    found = re.fullmatch(r"([0-9]{1,2})(\+?@?|@\+)", code_key(text))
    if not found:
        raise InputError(f"'{text}' is not a number from 0 to 99, perhaps followed by + or @")
    return Success(int(found[1]), "+" in found[2], "@" in found[2])


class CoupResult(NamedTuple):
    sign: int
    psp: Quantity
    free_units: Quantity
    """Their worth in PSP."""
    elites_lost: Quantity

    def __str__(self) -> str:
        words = [f"{'+' if self.sign > 0 else '-'}{self.psp} PSP"]
        if any(self.free_units):
            words.append(f"mobilize {self.free_units}")
        if any(self.elites_lost):
            words.append(f"disband {self.elites_lost}")
        return " and ".join(words)


def coup_result(text: str) -> CoupResult:
    amount = r"([0-9d+]+?)"
    pattern = rf"([+-]?){amount}(?:psp)?(?:andmobilize{amount})?(?:anddisband{amount})?"
    if found := re.fullmatch(pattern, re.sub("[,;]", "and", code_key(text))):
        try:
            amounts = [Quantity.of(part or 0) for part in found.groups()[1:]]
            return CoupResult(-1 if found[1] == "-" else 1, *amounts)
        except ValueError:
            pass
    raise InputError(
        f"'{text}' is not a coup result such as '-1d6 PSP', '+2d6 PSP and mobilize 1d6' or "
        "'-2d6 PSP and disband 1'"
    )


def event_name(values: Values, text: str) -> str:
    """The key under [events] that a cell names, or whose title opens it as on the sheet."""
    key = _words(text)
    named = [name for name in values.events if _words(name) == key]
    titled = [name for name, event in values.events.items() if key.startswith(_words(event.title))]
    if named or titled:
        return named[0] if named else max(titled, key=lambda name: len(values.events[name].title))
    raise InputError(
        f"unknown event '{text}' (new ones are defined under [events])"
        + suggest(text, values.events)
    )


def _words(text: str) -> str:
    return code_key(text).replace("_", "")


def modified_rows(grid: Grid, totals: Iterable[int]) -> list[int]:
    """Each total's row. One past either end counts as that end; 17 on d66 has none, so -1."""
    spans = [span for span in row_spans(grid.rows) if span]
    ends = [end for span in spans for end in span.ends]
    held = (min(max(total, min(ends)), max(ends)) for total in totals)
    return [next((row for row, span in enumerate(spans) if roll in span), -1) for roll in held]


def _check_rows(table: Table, grid: Grid) -> Iterator[str]:
    try:
        rows_by_roll(grid, parse_dice(DICE[table]))
    except InputError as error:
        yield from error.problems
        return
    spans = [span for span in row_spans(grid.rows) if span]
    ends = [end for span in spans for end in span.ends]
    if min(ends) < LOWEST_ROLL or max(ends) > HIGHEST_ROLL:
        yield f"its rows must lie between {LOWEST_ROLL} and {HIGHEST_ROLL}"
    elif table in (Table.SUCCESS, Table.COUP):
        for total in range(min(ends), max(ends) + 1):
            if (rows := sum(total in span for span in spans)) != 1:
                yield f"a modified roll of {total} has {rows or 'no'} rows"


def _check_combat(grid: Grid) -> Iterator[str]:
    yield from _check_rows(Table.COMBAT, grid)
    expected: int | None = 1
    for label in grid.columns:
        span = parse_span(label)
        if span is None or max(span.ends) > MAX_FIREPOWER:
            yield f"the column '{label}' is not a firepower such as 2-4, up to {MAX_FIREPOWER}"
            return
        if expected not in span if expected == 1 else span.low != expected or expected is None:
            yield f"the column '{label}' is out of step: firepower must run up from 1 with no gap"
            return
        expected = None if span.high is None else span.high + 1


def _check_list(table: Table, grid: Grid) -> Iterator[str]:
    yield from _check_rows(table, grid)
    if len(grid.columns) != 1:
        yield f"it has one column of results, not {len(grid.columns)}"


def _hit_choices(grid: Grid) -> list[str]:
    most = max(hits(cell) for row in grid.cells for cell in row)
    none = NO_HITS if any(NO_HITS in row for row in grid.cells) else "0"
    return [none, *map(str, range(1, min(most + 1, 99) + 1))]


def _success_choices(grid: Grid) -> list[str]:
    most = max(success(cell).number for cell in grid.column(0))
    return [f"{number}{mark}" for number in range(most + 1) for mark in ("+", "", "@")]


TABLES = {
    Table.COMBAT.label: TableSpec(
        title="Combat Results Table",
        dice=lambda _: DICE[Table.COMBAT],
        read_cell=lambda _, __, text: NO_HITS if code_key(text) == NO_HITS else str(hits(text)),
        check=lambda _, grid: _check_combat(grid),
        choices=lambda _, grid, __: _hit_choices(grid),
        conflict=True,
    ),
    Table.EVENTS.label: TableSpec(
        title="Random Events Table",
        dice=lambda _: DICE[Table.EVENTS],
        read_cell=lambda values, _, text: event_name(values, text),
        check=lambda _, grid: _check_list(Table.EVENTS, grid),
        choices=lambda values, _, __: list(values.events),
    ),
    Table.SUCCESS.label: TableSpec(
        title="Mission Success Table",
        dice=lambda _: DICE[Table.SUCCESS],
        read_cell=lambda _, __, text: str(success(text)),
        check=lambda _, grid: _check_list(Table.SUCCESS, grid),
        choices=lambda _, grid, __: _success_choices(grid),
        conflict=True,
        modified=True,
    ),
    Table.COUP.label: TableSpec(
        title="Coup Table",
        dice=lambda _: DICE[Table.COUP],
        read_cell=lambda _, __, text: str(coup_result(text)),
        check=lambda _, grid: _check_list(Table.COUP, grid),
        choices=lambda _, grid, __: list(dict.fromkeys(grid.column(0))),
        modified=True,
    ),
}
