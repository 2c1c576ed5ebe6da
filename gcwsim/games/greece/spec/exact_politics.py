"""The Politics Table's outcomes and long-run shares, and the approximation table's error."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

from gcwsim.errors import InputError
from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine, Politics, Table
from gcwsim.games.greece.spec.schema import Values
from gcwsim.games.greece.spec.sheet import (
    approximate_percentage,
    exact_percentage,
    part_of,
    politics_text,
    politics_value,
)
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.figures import counted
from gcwsim.tables.dice import parse_dice, rows_by_roll
from gcwsim.tables.grid import Grid
from gcwsim.tables.meaning import Chance, Figure, Meaning, Measure, Study

POLITICS = Table.POLITICS.label
MOST_OUTCOMES_LISTED = 250

Outcomes = dict[tuple[int, ...], Fraction]
"""The chance of each doctrine, limit and duration together."""


def politics_meaning(grid: Grid) -> Meaning:
    values = {}
    for index, label in enumerate(grid.columns):
        if (part := part_of(label)) in (Politics.LIMIT, Politics.DURATION):
            for text in grid.column(index):
                with suppress(InputError):
                    values[text] = politics_value(part, text)
    return Meaning(better=Measure("percentage or turns", values), is_ranked=False)


def outcomes(rules: Rules, linked: bool) -> Outcomes:
    """What one consultation of the table gives, with any forced parts in force."""
    grid, politics = rules.tables[POLITICS], rules.values.politics
    dice = parse_dice(rules.values.dice.politics)
    forced = [politics.doctrine, politics.limit, politics.duration]
    if politics.doctrine != "rolled":
        forced[Politics.DOCTRINE] = Doctrine[politics.doctrine.upper()]
    chances, rows = dice.chances(), Outcomes()
    for roll, row in rows_by_roll(grid, dice).items():
        read = tuple(
            politics_value(part, grid.cells[row][part])
            if forced[part] == "rolled"
            else forced[part]
            for part in Politics
        )
        rows[read] = rows.get(read, 0) + chances[roll]
    if linked:
        return rows
    return {
        tuple(value for value, _ in parts): prod((chance for _, chance in parts), start=Fraction(1))
        for parts in product(*(_by_part(rows, part).items() for part in Politics))
    }


def _by_part(chances: Outcomes, part: Politics) -> dict[int, Fraction]:
    totals: dict[int, Fraction] = {}
    for outcome, chance in chances.items():
        totals[outcome[part]] = totals.get(outcome[part], 0) + chance
    return totals


def _mean(chances: Outcomes, part: Politics) -> Fraction:
    return sum((outcome[part] * chance for outcome, chance in chances.items()), Fraction(0))


def shares_of_turns(chances: Outcomes) -> Outcomes:
    """An outcome holds for its duration, so in the long run it counts that many times."""
    length = _mean(chances, Politics.DURATION)
    return {each: chance * each[Politics.DURATION] / length for each, chance in chances.items()}


def politics_outcomes(rules: Rules) -> Study:
    chances = outcomes(rules, linked=rules.values.politics.rolls == "linked")
    shares = shares_of_turns(chances)
    listed, note = list(chances), f"With {rules.values.politics.rolls} rolls."
    if len(listed) > MOST_OUTCOMES_LISTED:
        listed = sorted(listed, key=chances.__getitem__, reverse=True)[:MOST_OUTCOMES_LISTED]
        note += f" Only the likeliest {MOST_OUTCOMES_LISTED} are listed."
    return Study(
        "politics-outcomes",
        f"The Politics Table's {counted(len(chances), 'outcome')}",
        ["doctrine", "limit", "duration", "chance", "share of turns"],
        [[*map(politics_text, Politics, o), Chance(chances[o]), Chance(shares[o])] for o in listed],
        note,
        [POLITICS],
    )


def politics_shares(rules: Rules) -> Study:
    rows: list[list[Figure]] = []
    for rolls in ("independent", "linked"):
        chances = outcomes(rules, linked=rolls == "linked")
        shares = shares_of_turns(chances)
        by_doctrine = _by_part(shares, Politics.DOCTRINE)
        doctrines = [Chance(by_doctrine.get(doctrine, 0)) for doctrine in Doctrine]
        rows.append(
            [rolls, *doctrines, _mean(shares, Politics.LIMIT), _mean(chances, Politics.DURATION)]
        )
    return Study(
        "politics-shares",
        "Share of turns under each doctrine, in the long run",
        ["rolls", *DOCTRINE_NAMES, "mean limit, %", "turns between rolls"],
        rows,
        "One linked roll ties each doctrine to the duration on its row. "
        f"These rules use {rules.values.politics.rolls} rolls.",
        [POLITICS],
    )


def approximation_error(values: Values) -> Study:
    """The sheet's method needs a column above the number, so larger numbers are told apart."""
    last, highest = values.percentages.columns[-1], 99
    ranges = [range(1, min(last, highest + 1)), range(last, highest + 1)]
    rows: list[list[Figure]] = []
    for numbers, percent in product(filter(None, ranges), map(int, values.percentages.rows)):
        errors = [
            approximate_percentage(values, percent, number) - exact_percentage(percent, number)
            for number in numbers
        ]
        right, mean = Chance(errors.count(0), len(errors)), Fraction(sum(errors), len(errors))
        span = f"{numbers[0]} to {numbers[-1]}"
        rows.append([f"{percent}%", span, right, max(0, *errors), -min(0, *errors), mean])
    return Study(
        "approximation-error",
        "The Percentage Approximation Table against exact percentages",
        ["row", "numbers", "right", "most over", "most under", "mean error"],
        rows,
        f"Both round up. Numbers from {last} have no column above them; they are assumed to use "
        "the last.",
    )


def politics_studies(rules: Rules) -> Iterator[Study]:
    if rules.values.politics.doctrine != "chosen":  # a choice has no odds
        yield politics_outcomes(rules)
        yield politics_shares(rules)
    yield approximation_error(rules.values)
