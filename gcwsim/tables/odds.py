"""One table's exact odds, with what its results are worth and what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from gcwsim.tables.dice import Dice
from gcwsim.tables.exact import ColumnChances, analyse
from gcwsim.tables.grid import Grid
from gcwsim.tables.meaning import NUMBERS, Meaning
from gcwsim.tables.warnings import TableWarning, find_warnings


@dataclass(frozen=True)
class Odds:
    title: str
    grid: Grid
    dice: Dice
    meaning: Meaning
    columns: Sequence[ColumnChances]
    warnings: Sequence[TableWarning]

    @classmethod
    def of(
        cls, title: str, grid: Grid, dice: Dice, meaning: Meaning, modifier: int = 0, shift: int = 0
    ) -> Self:
        legend = meaning.better.values if meaning.better else None
        columns = analyse(
            grid, dice, modifier=modifier, shift=shift, legend=legend, codes=meaning.codes or ()
        )
        return cls(title, grid, dice, meaning, columns, warnings_of(grid, dice, meaning, modifier))

    @property
    def measure(self) -> str:
        """What each column's `mean` is the mean of."""
        return self.meaning.better.name if self.meaning.better else "result"

    @property
    def results(self) -> list[str]:
        """Every result that can be rolled: the worst first, if all have a value."""
        found = list(dict.fromkeys(result for c in self.columns for result in c.outcomes))
        worth = {result: self.worth(result) for result in found}
        if None in worth.values() or not self.is_ranked:
            return found
        return sorted(found, key=lambda result: worth[result] or 0)

    @property
    def is_ranked(self) -> bool:
        """Whether all columns have a mean, so that they and their results can be compared."""
        return all(column.mean is not None for column in self.columns)

    def worth(self, result: str) -> Fraction | None:
        return (self.meaning.better or NUMBERS).of(result)

    @property
    def figures(self) -> dict[str, list[Fraction | None]]:
        """The game's other expectations, with one value for each column."""
        return {
            figure.name: [figure.mean(column.outcomes) for column in self.columns]
            for figure in self.meaning.figures
        }


def warnings_of(grid: Grid, dice: Dice, meaning: Meaning, modifier: int = 0) -> list[TableWarning]:
    low, high = meaning.modifiers
    return find_warnings(
        grid,
        dice,
        measures=[meaning.better] if meaning.better else [],
        stakes=meaning.stakes,
        is_graded=meaning.is_graded,
        codes=meaning.codes,
        modifiers=(min(low, modifier), max(high, modifier)),
    )
