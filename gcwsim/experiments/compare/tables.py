"""Two files of tables that belong to no game here: what differs in them, exactly."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.exact_table import TableOdds
from gcwsim.analysis.records import tidy
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.errors import InputError
from gcwsim.rules.wording import table_edits
from gcwsim.stats.figures import counted
from gcwsim.tables.meaning import figure_text


class Figure(NamedTuple):
    table: str
    column: str
    measure: str
    before: Fraction
    after: Fraction


@dataclass(frozen=True, eq=False, repr=False)
class TableComparison(Result):
    name = "compare"
    before: ExactOdds
    after: ExactOdds

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self._pairs:
            raise InputError(f"{self.before.source} and {self.after.source} share no table's title")

    @cached_property
    def _pairs(self) -> list[tuple[TableOdds, TableOdds]]:
        """By their titles, unless each file has just one."""
        old, new = self.before.tables, self.after.tables
        if len(old) == len(new) == 1:
            return list(zip(old.values(), new.values(), strict=True))
        return [(table, new[name]) for name, table in old.items() if name in new]

    @property
    def changes(self) -> list[str]:
        edits = (
            e
            for old, new in self._pairs
            for e in table_edits(new.title, new.title, old.grid, new.grid)
        )
        return [str(edit).removeprefix("tables.") for edit in edits]

    @cached_property
    def figures(self) -> list[Figure]:
        """The chances and the means that differ, in the columns that both have."""
        return [
            each for pair in self._pairs for each in _figures(*pair) if each.before != each.after
        ]

    @property
    def frame(self) -> Frame:
        rows = [
            (*each[:3], *map(float, (*each[3:], each.after - each.before))) for each in self.figures
        ]
        return tidy(rows, *Figure._fields[:3], columns=[*Figure._fields, "difference"])

    @property
    def summary(self) -> str:
        alone = sorted(self.before.tables.keys() ^ self.after.tables.keys())
        lines = [
            f"From {self.before.source} to {self.after.source}: "
            f"{counted(len(self.changes), 'change', 'no')}. "
            "No game here plays these tables, so there are exact odds and no win rate.",
            *(f"  {change}" for change in self.changes),
        ]
        if len(self.before.tables) + len(self.after.tables) > 2 and alone:
            lines.append(f"In only one of the files: {', '.join(alone)}.")
        warnings = (w for old, new in self._pairs for w in new.warnings if w not in old.warnings)
        return "\n".join([*lines, *(f"New warning: {each}" for each in warnings)])

    def listings(self) -> list[Listing]:
        rows = [(*each[:3], *map(figure_text, each[3:])) for each in self.figures]
        return [Listing("What differs", Figure._fields, rows)] if rows else []

    def plot(self) -> Chart:
        return self.after.plot()

    def json_fields(self) -> dict[str, Any]:
        files = {"before": self.before.source, "after": self.after.source}
        return files | {
            "changes": self.changes,
            "figures": [each._asdict() for each in self.figures],
        }


def _figures(old: TableOdds, new: TableOdds) -> Iterator[Figure]:
    earlier = {column.label: index for index, column in enumerate(old.columns)}
    for index, after in enumerate(new.columns):
        if (at := earlier.get(after.label)) is None:
            continue
        before = old.columns[at]
        means = {new.measure: (before.mean, after.mean)}
        means |= {
            k: (old.figures[k][at], own[index])
            for k, own in new.figures.items()
            if k in old.figures
        }
        for measure, (was, now) in means.items():
            if was is not None and now is not None:
                yield Figure(new.title, after.label, f"expected {measure}", was, now)
        for result in {**before.outcomes, **after.outcomes}:
            chances = (Fraction(column.outcomes.get(result, 0)) for column in (before, after))
            yield Figure(new.title, after.label, f"chance of {result}", *chances)
