"""What the Algerian tables give on average, in fractions."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from gcwsim.errors import InputError
from gcwsim.games.algeria.codes import Table
from gcwsim.games.algeria.spec.exact_combat import combat_studies
from gcwsim.games.algeria.spec.schema import Quantity, Values
from gcwsim.games.algeria.spec.sheet import DICE, coup_result, event_name, hits, success
from gcwsim.rules.modifiers import die_range, standing_effect
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Exact
from gcwsim.tables.dice import parse_dice
from gcwsim.tables.exact import analyse
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import row_spans
from gcwsim.tables.meaning import Chance, Figure, Meaning, Measure, Study

Cell = TypeVar("Cell")

MEAN_OF_A_DIE = Fraction(7, 2)
HORIZON = 10
MODIFIERS_SHOWN = range(-3, 4)


def _cells(grid: Grid, read: Callable[[str], Cell]) -> dict[str, Cell]:
    cells = {}
    for text in dict.fromkeys(text for line in grid.cells for text in line):
        with suppress(InputError):
            cells[text] = read(text)
    return cells


def _mean(quantity: Quantity) -> Fraction:
    return quantity.dice * MEAN_OF_A_DIE + quantity.plus


def _combat(rules: Rules, grid: Grid) -> Meaning:
    cells = _cells(grid, hits)
    any_hit = Measure("chance of any hit", {text: n > 0 for text, n in cells.items()})
    modifiers = die_range(rules.values, Table.COMBAT.label)
    return Meaning(Measure("hits", cells), [any_hit], list(cells), modifiers, is_graded=True)


def _events(rules: Rules, grid: Grid) -> Meaning:
    """An edition inherits events that its own table never had. Those are not worth a warning."""
    used = _cells(grid, lambda text: event_name(rules.values, text)).values()
    base = rules.base
    spare = set(base.values.events) - set(base.tables[Table.EVENTS.label].column(0))
    return Meaning(
        codes=[name for name in rules.values.events if name in used or name not in spare],
        is_ranked=False,
    )


def _success(rules: Rules, grid: Grid) -> Meaning:
    cells = _cells(grid, success)
    marks = [
        Measure("chance of +", {text: cell.setback for text, cell in cells.items()}, is_cost=True),
        Measure("chance of @", {text: cell.triumph for text, cell in cells.items()}),
    ]
    return Meaning(
        Measure("number", {text: cell.number for text, cell in cells.items()}),
        marks,
        list(cells),
        _mission_modifiers(rules.values, grid),
        stakes=marks,
        is_graded=True,
    )


def _mission_modifiers(values: Values, grid: Grid) -> tuple[int, int]:
    """Bounds on a mission's modifier from the counter mix, but no further than the rows go."""
    mix, missions = values.counters, values.missions
    amounts = [Quantity.of(e.amount) for e in values.events.values() if e.effect == "amnesty"]
    terms = [
        [missions.patrol * (mix.division + mix.brigade + mix.elite + mix.algerian + mix.police)],
        [missions.assistance * max(mix.cadre, mix.band + mix.failek, mix.elite)],
        [missions.terror],
        values.border_zone.modifiers,
        [6 * amount.dice + amount.plus for amount in amounts],
    ]
    low, high = (sum(pick([0, *term]) for term in terms) for pick in (min, max))
    ends = [end for span in row_spans(grid.rows) if span for end in span.ends]
    low, high = (a + b for a, b in zip((low, high), die_range(values, "success"), strict=True))
    return max(low, min(0, min(ends) - 1)), min(high, max(0, max(ends) - 6))


def _coup(rules: Rules, grid: Grid) -> Meaning:
    cells, oas = _cells(grid, coup_result), rules.values.coup.oas_in_france
    lost = {text: _mean(cell.elites_lost) for text, cell in cells.items()}
    units = [
        Measure("PSP of free units", {t: _mean(c.free_units) for t, c in cells.items()}),
        Measure("elite units disbanded", lost, is_cost=True),
    ]
    return Meaning(
        Measure("PSP for the Government", {t: c.sign * _mean(c.psp) for t, c in cells.items()}),
        units,
        list(cells),
        (min(oas, 0), max(oas, 0)),
        "Dice within a result count as their average, in the standard deviation too.",
        stakes=units,
        is_graded=True,
    )


MEANINGS = {
    Table.COMBAT.label: _combat,
    Table.EVENTS.label: _events,
    Table.SUCCESS.label: _success,
    Table.COUP.label: _coup,
}


def event_waits(rules: Rules) -> Study:
    values: Values = rules.values
    (column,) = analyse(
        rules.tables[Table.EVENTS.label], parse_dice(DICE[Table.EVENTS]), codes=values.events
    )
    rows: list[list[Figure]] = []
    for name, chance in column.outcomes.items():
        event = values.events[name]
        median = 1 if chance == 1 else math.ceil(math.log(0.5) / math.log(1 - chance))
        soon = Chance(1 - (1 - chance) ** HORIZON)
        once = "past" if name in values.set_up.past_events else "once" if event.once else ""
        rows.append([event.title, Chance(chance), 1 / chance, median, soon, once])
    return Study(
        "event-waits",
        "How long each random event takes to come up",
        ["event", "chance a turn", "mean turns", "median", f"within {HORIZON}", "happens"],
        rows,
        "Turns count up to and including the first roll of the event. One that happens once loses "
        f"its effect after that; one that is past has happened before {values.scenario}."
        + (
            " Timed independence has its own roll besides."
            if values.optional.timed_independence
            else ""
        ),
        [Table.EVENTS.label],
    )


def success_by_modifier(rules: Rules) -> Study:
    grid, dice = rules.tables[Table.SUCCESS.label], parse_dice(DICE[Table.SUCCESS])
    meaning = _success(rules, grid)
    measures = [measure for measure in (meaning.better, *meaning.figures) if measure]
    rows: list[list[Figure]] = []
    standing = standing_effect(rules.values, Table.SUCCESS.label).die
    for modifier in MODIFIERS_SHOWN:
        (column,) = analyse(grid, dice, modifier=modifier + standing)
        rows.append([f"{modifier:+}", *(measure.mean(column.outcomes) for measure in measures)])
    return Study(
        "success-by-modifier",
        "What a modifier is worth on the Mission Success Table",
        ["modifier", "mean number", "chance of +", "chance of @"],
        rows,
        f"Each unit on patrol gives the FLN {rules.values.missions.patrol:+}.",
        [Table.SUCCESS.label],
    )


def studies(rules: Rules) -> Iterator[Study]:
    yield from combat_studies(rules)
    yield event_waits(rules)
    yield success_by_modifier(rules)


EXACT = Exact(lambda rules, name, grid: MEANINGS[name](rules, grid), studies)
