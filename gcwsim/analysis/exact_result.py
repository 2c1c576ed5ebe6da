"""The exact analysis of some tables, as frames, listings, charts and JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gcwsim.analysis.exact_table import TableOdds, study_listing
from gcwsim.analysis.records import tidy
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.errors import InputError, suggest
from gcwsim.stats.figures import counted
from gcwsim.tables.meaning import Study
from gcwsim.tables.warnings import Skipped, TableWarning

FRAME = ["table", "column", "result", "chance", "fraction"]
EXPECTED = ["table", "column", "measure", "expected", "fraction"]
MOST_CELLS_LISTED = 10_000
MOST_WARNINGS_LISTED = 30
TOO_LONG = "The rest is too long to print: choose a table with --table, or use --json or --out."


@dataclass(frozen=True, eq=False, repr=False)
class ExactOdds(Result):
    """Made by `gcwsim.exact_odds`."""

    name = "tables"

    source: str
    tables: Mapping[str, TableOdds]
    studies: Sequence[Study]
    notes: Sequence[str]
    """What was interpreted in reading the user's tables."""
    modifier: int = 0
    shift: int = 0
    unread: Sequence[str] = ()
    """The dice tables of the file that could not be read, and why. The notes have them too."""
    other_text: str = ""
    """The lines of the file that are in no table."""

    @property
    def warnings(self) -> dict[str, list[TableWarning]]:
        return {name: list(table.warnings) for name, table in self.tables.items()}

    @property
    def skipped_checks(self) -> dict[str, list[Skipped]]:
        """The checks that could not be made on each table, and why. They are not warnings."""
        return {name: list(table.skipped) for name, table in self.tables.items()}

    @property
    def frame(self) -> Frame:
        """A row for each result of each column: its `chance`, and the same as a `fraction`."""
        rows = [
            (name, column.label, result, float(chance), str(chance))
            for name, table in self.tables.items()
            for column in table.columns
            for result, chance in column.outcomes.items()
        ]
        return tidy(rows, *FRAME[:3], columns=FRAME)

    @property
    def expectations(self) -> Frame:
        """A row for each thing that a column gives on average, such as net points."""
        rows = [
            (name, column.label, measure, float(value), str(value))
            for name, table in self.tables.items()
            for measure, values in (
                {table.measure: [column.mean for column in table.columns]} | table.figures
            ).items()
            for column, value in zip(table.columns, values, strict=True)
            if value is not None
        ]
        return tidy(rows, *EXPECTED[:3], columns=EXPECTED)

    @property
    def _counts(self) -> str:
        count = sum(len(table.warnings) for table in self.tables.values())
        how = f", with {self.modifier:+} on the roll" if self.modifier else ""
        way = "right" if self.shift > 0 else "left"
        if self.shift:
            how += f", shifted {counted(abs(self.shift), 'column')} {way}"
        tables, warnings = counted(len(self.tables), "table", "no"), counted(count, "warning", "no")
        if skipped := sum(len(table.skipped) for table in self.tables.values()):
            warnings += f"; {counted(skipped, 'check')} not made in full"
        unread = f"; {counted(len(self.unread), 'table')} not read" if self.unread else ""
        return f"{self.source}: exact odds of {tables}{how}; {warnings}{unread}."

    @property
    def summary(self) -> str:
        lines = [self._counts, *(line for t in self.tables.values() for line in t.reading)]
        if self.other_text:
            lines.append(f"Not part of any table: {self.other_text}.")
        lines += [f"Note: {note}." for note in self.notes]
        for table in self.tables.values():
            lines += [f"{table.title}: {each}" for each in table.warnings[:MOST_WARNINGS_LISTED]]
            if (rest := len(table.warnings) - MOST_WARNINGS_LISTED) > 0:
                lines.append(f"{table.title}: {rest:,} more warnings, which --json gives.")
        for table in self.tables.values():
            lines += [f"{table.title}: {each}" for each in table.skipped]
        return "\n".join(lines)

    def listings(self) -> list[Listing]:
        own, room = list[Listing](), MOST_CELLS_LISTED
        for listing in (each for table in self.tables.values() for each in table.listings()):
            if room < 0:
                own[-1] = replace(own[-1], note=f"{own[-1].note} {TOO_LONG}".strip())
                break
            own.append(listing)
            room -= (len(listing.rows) + 1) * len(listing.columns)
        return own + self.study_listings()

    def study_listings(self) -> list[Listing]:
        """The studies alone, ready to print."""
        return list(map(study_listing, self.studies))

    def plot(self, table: str | None = None) -> Chart:
        """One table's chances and expectations; by default, every table's means side by side."""
        from gcwsim.charts.tables import means_chart, table_chart

        if table is not None and table not in self.tables:
            raise InputError(f"there is no table '{table}'{suggest(table, self.tables)}")
        if table is None and len(self._comparable) > 1:
            return means_chart(self._comparable)
        return table_chart(self.tables[table or next(iter(self.tables))])

    @property
    def _comparable(self) -> list[TableOdds]:
        """The tables that have the same columns and measure as the first that has means."""
        ranked = [t for t in self.tables.values() if t.is_ranked and len(t.columns) > 1]
        keys = [(table.measure, table.grid.columns) for table in ranked]
        return [table for table, key in zip(ranked, keys, strict=True) if key == keys[0]]

    def charts(self) -> dict[str, Chart]:
        charts = {self.name: self.plot()} if len(self._comparable) > 1 else {}
        for index, name in enumerate(self.tables):
            file = "table-" + re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-")
            charts[f"{file}-{index + 1}" if file in charts else file] = self.plot(name)
        return charts

    def json_fields(self) -> dict[str, Any]:
        studies = {
            s.name: {"title": s.title, "columns": s.columns, "rows": s.rows, "note": s.note}
            for s in self.studies
        }
        return {
            "source": self.source,
            "modifier": self.modifier,
            "shift": self.shift,
            "tables": {name: table.to_json() for name, table in self.tables.items()},
            "studies": studies,
            "notes": list(self.notes),
            "unread": list(self.unread),
            "other_text": self.other_text,
        }
