"""One table's exact odds, as listings and JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.tables.dice import Dice, FoundDice, rows_for_rolls
from gcwsim.tables.exact import ColumnChances
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import shortened
from gcwsim.tables.losses import LossKey
from gcwsim.tables.meaning import Chance, Figure, Meaning, Study, figure_text
from gcwsim.tables.odds import Odds

COLUMNS_A_LISTING = 8
RESULTS_A_LISTING = 120
LONGEST_RESULT = 60
EXCHANGE_RATIO = "exchange ratio (defender's to attacker's)"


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
        if rows := self._expectations():
            for part in parts:
                yield Listing(
                    f"{self.title}: what to expect" + (" (continued)" if part.start else ""),
                    ["", *self._headings(part, "expected")],
                    [[name, *map(figure_text, row[part])] for name, row in rows.items()],
                    f"{self.meaning.note} {self.why_no_mean}".strip() if part is parts[-1] else "",
                )

    def _expectations(self) -> dict[str, Sequence[Figure]]:
        rows: dict[str, Sequence[Figure]] = {}
        if any(column.mean is not None for column in self.columns):
            rows[self.measure] = [column.mean for column in self.columns]
            rows["  its standard deviation"] = list(map(_spread, self.columns))
        if rows or self.losses:
            rows |= self.figures
        if self.losses:
            rows[EXCHANGE_RATIO] = [each.exchange_ratio for each in self.losses]
        return rows

    @property
    def rows_for_modifiers(self) -> list[str]:
        """The rows of a file's table that only a modified roll reaches."""
        if not self.meaning.has_unknown_modifiers:
            return []
        reached = {row for rows in rows_for_rolls(self.grid, self.dice).values() for row in rows}
        return [label for row, label in enumerate(self.grid.rows) if row not in reached]

    @property
    def reading(self) -> list[str]:
        """How the table was read from its file, in sentences; none for a rule set's table."""
        if not self.dice_source:
            return []
        how = self.grid.reading
        lines = [
            f"Read '{self.title}' at {how.place}: {how.layout}. "
            f"It is rolled on {self.dice.name}, {self.dice_source}."
        ]
        if rows := self.rows_for_modifiers:
            lines.append(
                f"Only a modified roll reaches these rows: {shortened(', '.join(rows), 80)}."
            )
        if how.headers:
            first, *others = (
                f"{name} ({', '.join(label or '-' for label in labels)})"
                for name, labels in how.headers
            )
            lines.append(
                f"The columns are named by the header row {first}. "
                f"The same columns, in order, serve {'; '.join(others)}."
            )
        if losses := self.meaning.losses:
            lines.append(f"Losses: {losses.how}.")
        return lines

    def _chances(self, part: slice, results: Sequence[str]) -> Listing:
        """Some columns' chances, for the results that those columns can give."""
        columns = self.columns[part]
        found = set[str]().union(*(column.outcomes for column in columns))
        listed = [result for result in results if result in found][:RESULTS_A_LISTING]
        rest = len(found) - len(listed)
        # Sixths need no percentage beside them.
        show = Fraction if self.dice.is_sum and self.dice.count * self.dice.sides <= 6 else Chance
        return Listing(
            f"{self.title}: chances on {self.dice.name}" + (" (continued)" if part.start else ""),
            ["result", *self._headings(part, "chance")],
            [
                [
                    shortened(result, LONGEST_RESULT),
                    *(figure_text(show(c.outcomes.get(result, 0)) or "·") for c in columns),
                ]
                for result in listed
            ],
            f"{rest:,} more results are not shown; --json and --out give them all." if rest else "",
        )

    def _headings(self, part: slice, if_unnamed: str) -> list[str]:
        labels = [
            c.label if c.read_on == c.label else f"{c.label} on {c.read_on}" for c in self.columns
        ]
        return [if_unnamed] if labels == ["result"] else labels[part]

    def to_json(self) -> dict[str, Any]:
        figures, losses = self.figures, self.losses
        columns = [
            {
                "label": column.label,
                "read_on": column.read_on,
                "outcomes": column.outcomes,
                "expected": column.mean,
                "variance": column.variance,
                "figures": {name: values[index] for name, values in figures.items()},
                "losses": losses[index]._asdict() if losses else None,
                "exchange_ratio": losses[index].exchange_ratio if losses else None,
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
            "skipped_checks": list(map(str, self.skipped)),
            "why_no_mean": self.why_no_mean or None,
            "reading": self._reading_json(),
        }

    def _reading_json(self) -> dict[str, Any] | None:
        how, losses = self.grid.reading, self.meaning.losses
        facts = {
            "place": how.place,
            "layout": how.layout,
            "dice_from": self.dice_source,
            "rows_for_modifiers": self.rows_for_modifiers,
            "headers": dict(how.headers),
            "losses": losses.how if losses else None,
        }
        return facts if self.dice_source else None


@dataclass(frozen=True)
class Asked:
    """How the user wants the tables read, where that is not as they stand."""

    dice: Dice | None
    modifier: int
    shift: int
    legend: Meaning | None
    plain: bool
    losses: LossKey | None
    swap_sides: bool

    def odds(self, title: str, grid: Grid, dice: FoundDice, meaning: Meaning) -> TableOdds:
        odds = TableOdds.of(title, grid, dice.dice, meaning, self.modifier, self.shift)
        return replace(odds, dice_source=dice.source)


def study_listing(study: Study) -> Listing:
    rows = [list(map(figure_text, row)) for row in study.rows]
    return Listing(study.title, study.columns, rows, study.note)


def _spread(column: ColumnChances) -> str:
    return "" if column.spread is None else f"{column.spread:.2f}"
