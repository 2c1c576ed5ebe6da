"""What a game says about its own tables: the worth of each result, and further studies."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from gcwsim.stats.figures import percent
from gcwsim.tables.dice import Dice
from gcwsim.tables.exact import (
    ColumnChances,
    Values,
    analyse,
    moved_chances,
    table_values,
    values_of,
    weakest_first,
)
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import code_key

LARGEST_READABLE_DENOMINATOR = 9999


class Chance(Fraction):
    """A fraction that is a probability or a share, and so reads best beside its percentage."""

    __slots__ = ()


Figure = str | int | Fraction | None


@dataclass(frozen=True)
class Measure:
    """A value for each result. `name` completes "expected ...", as in "hits".

    `in_return` is what a worse column may be buying, so that a warning can show the trade.
    `is_cost` says that less is better for the side that rolls. Measures with the same `unit`,
    such as the two sides' losses, are weighed one for one against each other. One that
    `is_closed` values only the results that it lists. One that `only_pays` draws no warning.
    """

    name: str
    values: Values
    in_return: "Measure | None" = None
    is_cost: bool = False
    unit: str = ""
    is_closed: bool = False
    only_pays: bool = False

    @cached_property
    def _by_key(self) -> dict[str, Fraction]:
        return {code_key(result): Fraction(value) for result, value in self.values.items()}

    def of(self, result: str) -> Fraction | None:
        """One result's value. A number that is not listed is its own value, and a dash is 0."""
        value = self._by_key.get(code_key(result))
        if value is None and not self.is_closed:
            return values_of([result], slashes=not self.values).get(result)
        return value

    def mean(self, outcomes: Mapping[str, Fraction]) -> Fraction | None:
        """The expected value; None if an outcome has no value."""
        total = Fraction(0)
        for result, chance in outcomes.items():
            if (value := self.of(result)) is None:
                return None
            total += value * chance
        return total


NUMBERS = Measure("result", {})
"""The measure of a table whose results are bare numbers."""


@dataclass(frozen=True)
class Losses:
    """What each result costs each side. `how` says which side was taken to be which."""

    attacker: Measure
    defender: Measure
    other_harm: Measure
    """Retreats and the like: 1 if the defender suffers one, and -1 if the attacker does."""
    how: str

    def are_reversed(self, columns: Sequence[ColumnChances]) -> bool:
        """Whether the best column is worse for the attacker than the worst, on both counts.

        A loss without a number, such as `E`, counts here as more than any that has one.
        """
        ordered, sides = weakest_first(columns), (self.attacker, self.defender)
        most = 1 + max((loss for side in sides for loss in side.values.values()), default=0)

        def rise(side: Measure) -> Fraction | int:
            moved = moved_chances(ordered[0].outcomes, ordered[-1].outcomes)
            losses = ((side.of(result), chance) for result, chance in moved.items())
            return sum(chance * (most if loss is None else loss) for loss, chance in losses)

        return bool(ordered) and rise(self.attacker) > 0 > rise(self.defender)

    def stakes(self, columns: Sequence[ColumnChances]) -> list[Measure]:
        """The measures to warn by. A table that runs the other way is judged by its own trend."""
        measures = [self.attacker, self.defender, self.other_harm]
        if self.are_reversed(columns):
            return [replace(measure, is_cost=not measure.is_cost) for measure in measures]
        return measures


@dataclass(frozen=True)
class Meaning:
    """What the results of one table are worth."""

    better: Measure | None = None
    """More of this is better for the side that rolls, so it should not fall as the odds rise."""
    figures: Sequence[Measure] = ()
    """Other things to expect from each column, each under its own name."""
    codes: Sequence[str] | None = None
    """The results that the table should use, if the game lists them."""
    modifiers: tuple[int, int] = (0, 0)
    """The lowest and highest total modifier on the roll."""
    note: str = ""
    stakes: Sequence[Measure] = ()
    """What else is won or lost, such as each side's losses. One may pay for another."""
    is_graded: bool = False
    """Whether the results are known to run in order from the worst roll to the best."""
    losses: Losses | None = None
    has_unknown_modifiers: bool = False
    """Whether any modifier may apply, so that rows past the ends of the dice are no fault."""
    is_ranked: bool = True
    """False if no result is better than another, as with events. Then no order is looked for."""

    def stakes_in(self, grid: Grid, dice: Dice) -> Sequence[Measure]:
        return self.losses.stakes(analyse(grid, dice)) if self.losses else self.stakes

    def without_number(self, results: Collection[str]) -> list[str]:
        """Which of a table's results lack a value, or a number for either side's loss."""
        numbers = table_values(results, self.better.values if self.better else None)
        sides = (self.losses.attacker, self.losses.defender) if self.losses else ()
        return [
            result
            for result in dict.fromkeys(results)
            if any(side.of(result) is None for side in sides)
            or (result not in numbers and (self.better or not sides))
        ]

    @property
    def remedy(self) -> str:
        """How to give numbers to the results that have none."""
        flags = ["--losses (such as 'EX=1/1, E=4')"] if self.losses else []
        if self.better or not self.losses:
            flags.append("--legend (such as 'AE=-2, DE=2')")
        return f"Give numbers with {' and '.join(flags)}."


@dataclass(frozen=True)
class Study:
    """A titled table of exact figures. `tables` names the dice tables that it is drawn from."""

    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Figure]]
    note: str = ""
    tables: Sequence[str] = ()


def figure_text(figure: Figure) -> str:
    """A figure for a reader: a fraction, with its decimal if that is not plain at a glance.

    >>> figure_text(Fraction(-3, 2)), figure_text(Chance(5, 12)), figure_text(Fraction(230, 9))
    ('-3/2', '5/12 (41.7%)', '230/9 (25.56)')
    """
    if not isinstance(figure, Fraction) or figure.denominator == 1:
        return "" if figure is None else str(figure)
    value = float(figure)
    if isinstance(figure, Chance):
        decimal = percent(figure) if value >= 0.001 else f"{100 * value:.2g}%"
    elif figure.denominator <= 12 and abs(figure.numerator) <= 24:
        return str(figure)
    else:
        decimal = f"{value:.2f}" if abs(value) >= 0.1 else f"{value:.2g}"
    is_short = figure.denominator <= LARGEST_READABLE_DENOMINATOR
    return f"{figure} ({decimal})" if is_short else decimal
