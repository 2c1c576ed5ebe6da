"""What the cells of the four tables mean, and how percentages are taken."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from gcwsim.errors import InputError, suggest
from gcwsim.games.greece.codes import (
    CRT_NAMES,
    CRTS,
    DOCTRINE_NAMES,
    MAX_ROLL,
    Doctrine,
    Politics,
    Table,
    Terror,
)
from gcwsim.games.greece.spec.schema import Result, Values
from gcwsim.rules.limits import MAX_TURNS
from gcwsim.rules.modifiers import die_range
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import TableSpec
from gcwsim.stats.figures import counted
from gcwsim.tables.dice import parse_dice, rows_by_roll
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import code_key, parse_odds

TERROR_MARKS = {Terror.UNCHANGED: "", Terror.PLACE: "+", Terror.REMOVE: "*"}
LARGEST_ODDS_TERM = 10_000


class Cell(NamedTuple):
    code: str
    result: Result
    terror: Terror

    def __str__(self) -> str:
        return self.code + TERROR_MARKS[self.terror]


def crt_cell(values: Values, text: str) -> Cell:
    """A result code, perhaps followed by a Terror mark."""
    if not (code := text.strip()):
        raise InputError("this cell is empty; every cell of a CRT needs a result code")
    terror = next((t for t, mark in TERROR_MARKS.items() if code[-1:] == mark), Terror.UNCHANGED)
    code = code.removesuffix(TERROR_MARKS[terror])
    if code not in values.results:
        spellings = {code_key(known): known for known in values.results}
        if code_key(code) not in spellings:
            raise InputError(
                f"unknown result code '{text}' (a new one goes under [results], or on the sheet "
                "of result codes)" + suggest(text, values.results)
            )
        code = spellings[code_key(code)]
    return Cell(code, values.results[code], terror)


def least_odds(grid: Grid) -> list[Fraction]:
    """The lowest ratio that reaches each column. The first column takes any."""
    odds = [parse_odds(label) for label in grid.columns]
    return [Fraction(0), *(each.ratio for each in odds[1:] if each)]


def landings(rules: Rules, name: str) -> dict[int, tuple[tuple[int, int], ...]]:
    """For each total that modifiers can add on this table, every natural roll with its row."""
    grid, (low, high) = rules.tables[name], die_range(rules.values, name)
    dice = parse_dice(getattr(rules.values.dice, name))
    return {die: tuple(rows_by_roll(grid, dice, die).items()) for die in range(low, high + 1)}


def part_of(column: str) -> Politics | None:
    return next((part for part in Politics if part.label in column.lower()), None)


def politics_value(part: Politics, text: str) -> int:
    """A doctrine's code, a percentage or a number of turns, however the cell words it."""
    if part == Politics.DOCTRINE:
        for doctrine in Doctrine:
            if re.fullmatch(rf"{doctrine.label}(defen[cs]e)?", code_key(text).lower()):
                return doctrine
        raise InputError(f"unknown doctrine '{text}'{suggest(text, DOCTRINE_NAMES)}")
    if part == Politics.LIMIT:
        pattern = r"(?:\(100-.*pi\)[x×*])?(\d{1,3})(?:(?:[.,]0+)?%)?"
        found = re.fullmatch(pattern, code_key(text).lower())
        if found and int(found[1]) <= 100:
            return int(found[1])
        raise InputError(f"'{text}' is not a whole percentage from 0% to 100%")
    found = re.fullmatch(r"(\d{1,4})(?:turns?)?", code_key(text).lower())
    if found and 1 <= int(found[1]) <= MAX_TURNS:
        return int(found[1])
    raise InputError(f"'{text}' is not a number of turns from 1 to {MAX_TURNS}")


def politics_text(part: Politics, value: int) -> str:
    if part == Politics.DOCTRINE:
        return DOCTRINE_NAMES[value]
    return f"{value}%" if part == Politics.LIMIT else counted(value, "turn")


def percentage(values: Values, percent: int, number: int) -> int:
    """`percent` of `number`, by the method in force."""
    if values.percentages.method == "table":
        return approximate_percentage(values, percent, number)
    return exact_percentage(percent, number)


def exact_percentage(percent: int, number: int) -> int:
    return -(-percent * number // 100)


def approximate_percentage(values: Values, percent: int, number: int) -> int:
    """Read under the first column above `number`. A row that the table lacks is worked out."""
    columns = values.percentages.columns
    index = next((i for i, column in enumerate(columns) if column > number), len(columns) - 1)
    row = values.percentages.rows.get(str(percent))
    return row[index] if row else exact_percentage(percent, columns[index])


def _dice(table: Table, values: Values) -> str:
    name: str = getattr(values.dice, table.label)
    return name


def _check_rows(table: Table, values: Values, grid: Grid) -> Iterator[str]:
    try:
        dice = parse_dice(_dice(table, values))
        if not dice.is_sum or dice.count * dice.sides > MAX_ROLL:
            yield f"dice.{table.label} must be a sum of dice numbered from 1, of {MAX_ROLL} at most"
        rows_by_roll(grid, dice)
    except InputError as error:
        yield from (f"{problem} (see dice.{table.label})" for problem in error.problems)


def _check_crt(table: Table, values: Values, grid: Grid) -> Iterator[str]:
    yield from _check_rows(table, values, grid)
    last = (Fraction(0), False)
    for index, label in enumerate(grid.columns):
        odds = parse_odds(label)
        if odds is None or max(odds.ratio.as_integer_ratio()) > LARGEST_ODDS_TERM:
            yield f"the column '{label}' is not odds such as 2-1 or 3-2"
        elif (odds.below and index) or (odds.ratio, not odds.below) <= last:
            yield f"the column '{label}' is out of order: odds must rise from left to right"
        else:
            last = (odds.ratio, not odds.below)


def _check_politics(values: Values, grid: Grid) -> Iterator[str]:
    yield from _check_rows(Table.POLITICS, values, grid)
    if [part_of(column) for column in grid.columns] != list(Politics):
        yield "its columns must be doctrine, limit and duration, in that order"


def _read_politics(_: Values, column: str, text: str) -> str:
    part = part_of(column)
    return text if part is None else politics_text(part, politics_value(part, text))


def _crt_choices(values: Values, grid: Grid, _: int) -> list[str]:
    """The cells already on this table, and any other result of the same sort."""
    present = [crt_cell(values, cell) for line in grid.cells for cell in line]
    sorts = {_eliminates(cell.result) for cell in present}
    marked = {cell.code for cell in present}
    others = [c for c, r in values.results.items() if c not in marked and _eliminates(r) in sorts]
    return [*dict.fromkeys(map(str, present)), *others]


def _eliminates(result: Result) -> bool:
    return result.attackers.eliminated or result.defenders.eliminated


def _politics_choices(_: Values, grid: Grid, column: int) -> list[str]:
    options = (range(len(Doctrine)), range(10, 45, 5), range(1, 9))[column]
    return [politics_text(Politics(column), value) for value in options]


TABLES = {
    table.label: TableSpec(
        title=title,
        dice=partial(_dice, table),
        read_cell=lambda values, _, text: str(crt_cell(values, text)),
        check=partial(_check_crt, table),
        choices=_crt_choices,
        conflict=True,
    )
    for table, title in zip(CRTS, CRT_NAMES.values(), strict=True)
} | {
    Table.POLITICS.label: TableSpec(
        title="Politics Table",
        dice=partial(_dice, Table.POLITICS),
        read_cell=_read_politics,
        check=_check_politics,
        choices=_politics_choices,
    )
}
