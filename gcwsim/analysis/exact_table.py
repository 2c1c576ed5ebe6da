"""One table's exact odds, with what its results are worth and what is wrong with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.tables.dice import Dice
from gcwsim.tables.exact import ColumnChances, analyse
from gcwsim.tables.grid import Grid
from gcwsim.tables.meaning import Chance, Figure, Meaning, Measure, Study, figure_text
from gcwsim.tables.warnings import TableWarning, find_warnings

COLUMNS_A_LISTING = 8
LONGEST_RESULT = 60


@dataclass(frozen=True)
class TableOdds:
    title: str
    grid: Grid
    dice: Dice
    meaning: Meaning
    columns: Sequence[ColumnChances]
    warnings: Sequence[TableWarning]

    @classmethod
    def of(
        cls, title: str, grid: Grid, dice: Dice, meaning: Meaning, modifier: int = 0, shift: int = 0
    ) -> "TableOdds":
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
        return (self.meaning.better or Measure("", {})).mean({result: Fraction(1)})

    @property
    def figures(self) -> dict[str, list[Fraction | None]]:
        """The game's other expectations, with one value for each column."""
        return {
            figure.name: [figure.mean(column.outcomes) for column in self.columns]
            for figure in self.meaning.figures
        }

    def listings(self) -> Iterator[Listing]:
        """The chances, and then the expectations. A wide table comes in several parts."""
        # Sixths need no percentage beside them.
        show = Fraction if len(self.dice.chances()) <= 6 and self.dice.count == 1 else Chance
        chances: list[list[Figure]] = [
            [_brief(result), *(show(c.outcomes.get(result, 0)) or "·" for c in self.columns)]
            for result in self.results
        ]
        yield from self._parts(f"{self.title}: chances on {self.dice.name}", "result", chances)
        if any(column.mean is not None for column in self.columns):
            means: list[list[Figure]] = [
                [self.measure, *(column.mean for column in self.columns)],
                ["  its standard deviation", *map(_spread, self.columns)],
            ]
            for name, values in self.figures.items():
                means.append([name, *values])
            yield from self._parts(f"{self.title}: what to expect", "", means, self.meaning.note)

    def _parts(
        self, title: str, corner: str, rows: list[list[Figure]], note: str = ""
    ) -> Iterator[Listing]:
        labels = [
            c.label if c.read_on == c.label else f"{c.label} on {c.read_on}" for c in self.columns
        ]
        if labels == ["result"]:
            labels = ["chance" if corner else "expected"]
        for start in range(0, len(labels), COLUMNS_A_LISTING):
            end = start + COLUMNS_A_LISTING
            yield Listing(
                title + " (continued)" * bool(start),
                [corner, *labels[start:end]],
                [list(map(figure_text, [row[0], *row[1:][start:end]])) for row in rows],
                note if end >= len(labels) else "",
            )

    def to_json(self) -> dict[str, Any]:
        figures = self.figures
        columns = [
            {
                "label": column.label,
                "read_on": column.read_on,
                "outcomes": column.outcomes,
                "expected": column.mean,
                "variance": column.variance,
                "figures": {name: values[index] for name, values in figures.items()},
            }
            for index, column in enumerate(self.columns)
        ]
        return {
            "title": self.title,
            "dice": self.dice.name,
            "measure": self.measure,
            "columns": columns,
            "warnings": [warning.message for warning in self.warnings],
            "warning_kinds": [warning.kind.value for warning in self.warnings],
        }


def warnings_of(grid: Grid, dice: Dice, meaning: Meaning, modifier: int = 0) -> list[TableWarning]:
    low, high = meaning.modifiers
    return find_warnings(
        grid,
        dice,
        measures=[meaning.better] if meaning.better else [],
        codes=meaning.codes,
        modifiers=(min(low, modifier), max(high, modifier)),
    )


def study_listing(study: Study) -> Listing:
    rows = [list(map(figure_text, row)) for row in study.rows]
    return Listing(study.title, study.columns, rows, study.note)


def _spread(column: ColumnChances) -> str:
    return "" if column.spread is None else f"{column.spread:.2f}"


def _brief(result: str) -> str:
    return result if len(result) <= LONGEST_RESULT else result[: LONGEST_RESULT - 1] + "…"
