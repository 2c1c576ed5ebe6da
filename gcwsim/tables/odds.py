"""One table's exact odds, with what its results are worth and what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from gcwsim.tables.dice import Dice
from gcwsim.tables.exact import NO_ROW, SEVERAL_ROWS, ColumnChances, analyse, result_names
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import quoted
from gcwsim.tables.meaning import NUMBERS, Meaning
from gcwsim.tables.warnings import Skipped, TableWarning, find_warnings, skipped_checks


class ColumnLosses(NamedTuple):
    """Mean losses on one column. A side's is None if a result has no number for it."""

    attacker: Fraction | None
    defender: Fraction | None

    @property
    def exchange_ratio(self) -> Fraction | None:
        """What the defender loses for each loss of the attacker's; None if there are none."""
        return (
            self.defender / self.attacker if self.attacker and self.defender is not None else None
        )


@dataclass(frozen=True)
class Odds:
    title: str
    grid: Grid
    dice: Dice
    meaning: Meaning
    columns: Sequence[ColumnChances]
    warnings: Sequence[TableWarning]
    dice_source: str = ""

    @classmethod
    def of(
        cls, title: str, grid: Grid, dice: Dice, meaning: Meaning, modifier: int = 0, shift: int = 0
    ) -> Self:
        legend = meaning.better.values if meaning.better else None
        columns = analyse(
            grid, dice, modifier=modifier, shift=shift, legend=legend, codes=meaning.codes or ()
        )
        if meaning.losses and not legend:
            columns = [replace(column, mean=None, variance=None) for column in columns]
        return cls(title, grid, dice, meaning, columns, warnings_of(grid, dice, meaning, modifier))

    @cached_property
    def skipped(self) -> list[Skipped]:
        """The checks that could not be made, so that `warnings` may not be all."""
        return skipped_checks(self.grid, self.dice, self.meaning) if self.meaning.is_ranked else []

    @property
    def why_no_mean(self) -> str:
        """What leaves a mean or an exchange ratio blank, in sentences; empty if none is."""
        rolled = {result for column in self.columns for result in column.outcomes}
        names = result_names(self.grid, self.meaning.codes or ()).values()
        lacking = [result for result in self.meaning.without_number(names) if result in rolled]
        reasons = []
        if lacking and self.meaning.is_ranked:
            reasons.append(
                f"There is no mean where {quoted(lacking)} can be rolled, for want of a "
                f"number. {self.meaning.remedy}"
            )
        if not rolled.isdisjoint((NO_ROW, SEVERAL_ROWS)):
            reasons.append("There is no mean where a roll has no result, or several.")
        if any(each.attacker == 0 for each in self.losses):
            reasons.append("There is no exchange ratio where the attacker loses nothing.")
        return " ".join(reasons)

    @property
    def measure(self) -> str:
        """What each column's `mean` is the mean of."""
        return self.meaning.better.name if self.meaning.better else "result"

    @property
    def results(self) -> list[str]:
        """Every result that can be rolled: the worst first, if all have a value."""
        found = list(dict.fromkeys(result for c in self.columns for result in c.outcomes))
        if losses := self.meaning.losses:
            sides = {r: (losses.attacker.of(r), losses.defender.of(r)) for r in found}
            net = {r: d - a for r, (a, d) in sides.items() if a is not None and d is not None}
            if not self.meaning.better:
                return sorted(found, key=lambda result: (result not in net, net.get(result, 0)))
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
        losses = self.meaning.losses
        return {
            figure.name: [figure.mean(column.outcomes) for column in self.columns]
            for figure in ((losses.attacker, losses.defender) if losses else self.meaning.figures)
        }

    @property
    def losses(self) -> list[ColumnLosses]:
        """Each column's mean losses by side; none unless the results are such losses."""
        losses = self.meaning.losses
        return [
            ColumnLosses(losses.attacker.mean(c.outcomes), losses.defender.mean(c.outcomes))
            for c in self.columns
            if losses
        ]

    @property
    def are_losses_reversed(self) -> bool:
        """Whether the losses run as if the sides had been taken the wrong way round."""
        return bool(self.meaning.losses and self.meaning.losses.are_reversed(self.columns))


def warnings_of(grid: Grid, dice: Dice, meaning: Meaning, modifier: int = 0) -> list[TableWarning]:
    low, high = meaning.modifiers
    return find_warnings(
        grid,
        dice,
        measures=[meaning.better] if meaning.better else [],
        stakes=meaning.stakes_in(grid, dice),
        is_graded=meaning.is_graded,
        codes=meaning.codes,
        modifiers=(min(low, modifier), max(high, modifier)),
        has_unknown_modifiers=meaning.has_unknown_modifiers,
    )
