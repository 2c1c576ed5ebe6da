"""One table's exact odds, as listings and JSON."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.tables.exact import ColumnChances
from gcwsim.tables.labels import shortened
from gcwsim.tables.meaning import Chance, Figure, Study, figure_text
from gcwsim.tables.odds import Odds

COLUMNS_A_LISTING = 8
LONGEST_RESULT = 60


class TableOdds(Odds):
    def listings(self) -> Iterator[Listing]:
        """The chances, and then the expectations. A wide table comes in several parts."""
        # Sixths need no percentage beside them.
        show = Fraction if len(self.dice.chances()) <= 6 and self.dice.count == 1 else Chance
        chances: list[list[Figure]] = [
            [
                shortened(result, LONGEST_RESULT),
                *(show(c.outcomes.get(result, 0)) or "·" for c in self.columns),
            ]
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


def study_listing(study: Study) -> Listing:
    rows = [list(map(figure_text, row)) for row in study.rows]
    return Listing(study.title, study.columns, rows, study.note)


def _spread(column: ColumnChances) -> str:
    return "" if column.spread is None else f"{column.spread:.2f}"
