"""What a game says about its own tables: the worth of each result, and further studies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from gcwsim.tables.exact import Values, values_of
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
    such as the two sides' losses, are weighed one for one against each other.
    """

    name: str
    values: Values
    in_return: "Measure | None" = None
    is_cost: bool = False
    unit: str = ""

    @cached_property
    def _by_key(self) -> dict[str, Fraction]:
        return {code_key(result): Fraction(value) for result, value in self.values.items()}

    def of(self, result: str) -> Fraction | None:
        """One result's value. A number that is not listed is its own value, and a dash is 0."""
        value = self._by_key.get(code_key(result))
        return values_of([result]).get(result) if value is None else value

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
        decimal = f"{value:.1%}" if value >= 0.001 else f"{100 * value:.2g}%"
    elif figure.denominator <= 12 and abs(figure.numerator) <= 24:
        return str(figure)
    else:
        decimal = f"{value:.2f}" if abs(value) >= 0.1 else f"{value:.2g}"
    is_short = figure.denominator <= LARGEST_READABLE_DENOMINATOR
    return f"{figure} ({decimal})" if is_short else decimal
