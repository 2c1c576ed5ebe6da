"""One table's exact odds, as listings and JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.tables.exact import ColumnChances
from gcwsim.tables.labels import shortened
from gcwsim.tables.meaning import Chance, Figure, Study, figure_text
from gcwsim.tables.odds import Odds

COLUMNS_A_LISTING = 8
RESULTS_A_LISTING = 120
LONGEST_RESULT = 60


class TableOdds(Odds):
    def listings(self) -> Iterator[Listing]:
        """The chances, and then the expectations. A wide table comes in several parts."""
        parts = [
            slice(start, start + COLUMNS_A_LISTING)
            for start in range(0, len(self.columns), COLUMNS_A_LISTING)
        ]
        results = self.results
        for part in parts:
            yield self._chances(part, results)
        if any(column.mean is not None for column in self.columns):
            rows: dict[str, Sequence[Figure]] = {
                self.measure: [column.mean for column in self.columns],
                "  its standard deviation": list(map(_spread, self.columns)),
                **self.figures,
            }
            for part in parts:
                yield Listing(
                    f"{self.title}: what to expect" + " (continued)" * bool(part.start),
                    ["", *self._headings(part, "expected")],
                    [[name, *map(figure_text, row[part])] for name, row in rows.items()],
                    self.meaning.note if part is parts[-1] else "",
                )

    def _chances(self, part: slice, results: Sequence[str]) -> Listing:
        """Some columns' chances, for the results that those columns can give."""
        columns = self.columns[part]
        found = set[str]().union(*(column.outcomes for column in columns))
        listed = [result for result in results if result in found][:RESULTS_A_LISTING]
        rest = len(found) - len(listed)
        # Sixths need no percentage beside them.
        show = Fraction if self.dice.is_sum and self.dice.count * self.dice.sides <= 6 else Chance
        return Listing(
            f"{self.title}: chances on {self.dice.name}" + " (continued)" * bool(part.start),
            ["result", *self._headings(part, "chance")],
            [
                [
                    shortened(result, LONGEST_RESULT),
                    *(figure_text(show(c.outcomes.get(result, 0)) or "·") for c in columns),
                ]
                for result in listed
            ],
            f"{rest:,} more results are not shown; --json and --out give them all." * bool(rest),
        )

    def _headings(self, part: slice, if_unnamed: str) -> list[str]:
        labels = [
            c.label if c.read_on == c.label else f"{c.label} on {c.read_on}" for c in self.columns
        ]
        return [if_unnamed] if labels == ["result"] else labels[part]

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
