"""The combat tables in play: which columns are used, and observed results beside exact odds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.analysis.result import Listing, Result
from gcwsim.charts.style import Chart
from gcwsim.charts.table_use import table_use_chart
from gcwsim.errors import InputError, suggest
from gcwsim.rules.modifiers import die_range
from gcwsim.runs.run import Run
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import wilson
from gcwsim.tables.dice import parse_dice
from gcwsim.tables.exact import row_chances


def design_effects(rolls: pd.DataFrame, within: list[str], label: str) -> pd.Series:
    """How much the variance of each share grows because rolls come in games, not one by one.

    The shares are those of each `label` among the rolls that agree on the columns `within`.
    """
    keys = [*within, label]
    parts = rolls.groupby([*keys, "game"], observed=True).size().rename("part").reset_index()
    parts["whole"] = parts.groupby([*within, "game"], observed=True)["part"].transform("sum")
    parts = parts.assign(squared=parts["part"] ** 2, crossed=parts["part"] * parts["whole"])
    sums = parts.groupby(keys, observed=True)[["part", "squared", "crossed"]].sum()
    wholes = parts.groupby(within, observed=True)[["part", "crossed"]].sum()
    sums = sums.join(wholes.add_suffix("_all"), on=within)
    share = sums["part"] / sums["part_all"]
    clustered = sums["squared"] - 2 * share * sums["crossed"] + share**2 * sums["crossed_all"]
    return (clustered / (share * (1 - share) * sums["part_all"])).where(share < 1, 1).clip(lower=1)


def _with_intervals(frame: pd.DataFrame, count: str, out_of: Any, effects: Any) -> pd.DataFrame:
    sizes = zip(frame[count], out_of, np.nan_to_num(effects, nan=1), strict=True)
    intervals = [wilson(part / effect, whole / effect) for part, whole, effect in sizes]
    return frame.assign(low=[i.low for i in intervals], high=[i.high for i in intervals])


@dataclass(frozen=True, eq=False, repr=False)
class TableUse(Result):
    name = "table-use"
    run: Run

    @property
    def tables(self) -> list[str]:
        return [name for name, spec in self.run.rules.schema.tables.items() if spec.conflict]

    @cached_property
    def _cells(self) -> pd.DataFrame:
        cells = self.run.cell_counts
        cells = cells[cells["table"].isin(self.tables)].copy()
        rules, chances = self.run.rules, dict[tuple[str, str], float]()
        for name in self.tables:
            grid, dice = rules.tables[name], rules.schema.tables[name].dice(rules.values)
            by_row = row_chances(grid, parse_dice(dice))
            chances |= {(name, row): float(by_row.get(i, 0)) for i, row in enumerate(grid.rows)}
        # Each cell is listed once for each side that might roll it.
        rows = zip(cells["table"], cells["row"], strict=True)
        cells["exact"] = [chances[key] / len(self.run.game.sides) for key in rows]
        return cells

    def _effects(self, frame: pd.DataFrame, within: list[str], label: str) -> Any:
        if self.run.conflicts.empty:
            return np.ones(len(frame))
        effects = design_effects(self.run.conflicts, within, label).to_dict()
        return [effects.get(key, 1) for key in frame[[*within, label]].itertuples(index=False)]

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Each result of each column: its `exact` chance on bare dice, and its `observed` share."""
        keys = ["table", "column", "result"]
        groups = self._cells.groupby(keys, observed=True, sort=False)
        frame = groups[["exact", "count"]].sum().reset_index()
        rolls = frame.groupby(keys[:2], observed=True)["count"].transform("sum")
        frame = frame.assign(rolls=rolls, observed=frame["count"] / rolls.where(rolls > 0))
        return _with_intervals(frame, "count", rolls, self._effects(frame, keys[:2], "result"))

    @cached_property
    def columns(self) -> pd.DataFrame:
        """Each column: its rolls by side and in all, and its `share` of its table's rolls."""
        cells, sides = self._cells, self.run.game.sides
        cells = cells.assign(**{side: cells["count"] * (cells["side"] == side) for side in sides})
        groups = cells.groupby(["table", "column"], observed=True, sort=False)
        frame = groups[[*sides, "count"]].sum().reset_index().rename(columns={"count": "rolls"})
        total = frame.groupby("table", observed=True)["rolls"].transform("sum")
        frame["share"] = frame["rolls"] / total.clip(lower=1)
        return _with_intervals(frame, "rolls", total, self._effects(frame, ["table"], "column"))

    def results(self, table: str) -> pd.DataFrame:
        """Each result's `share` of all the rolls on a table. Empty if it was never rolled."""
        cells = self._cells[self._cells["table"] == table]
        groups = cells.groupby(["table", "result"], observed=True, sort=False)
        frame, rolls = groups["count"].sum().reset_index(), cells["count"].sum()
        frame = frame.assign(share=frame["count"] / max(1, rolls))[: None if rolls else 0]
        effects = self._effects(frame, ["table"], "result")
        return _with_intervals(frame, "count", [rolls] * len(frame), effects)

    def about(self, table: str) -> str:
        """One table's use, in a sentence."""
        rows, title = self.columns[self.columns["table"] == table], self._title(table)
        rolls = int(rows["rolls"].sum())
        if not rolls:
            return f"The {title} is never used."
        busiest, first = rows.loc[rows["rolls"].idxmax()], self.run.game.sides[0]
        column = f", and {percent(busiest['share'], 0)} of them in its {busiest['column']} column"
        return (
            f"The {title} is rolled {rolls / len(self.run):.1f} times a game, "
            f"{percent(rows[first].sum() / rolls, 0)} of them by the "
            f"{self.run.game.side_name(first)}{column if len(rows) > 1 else ''}."
        )

    @property
    def summary(self) -> str:
        return " ".join(map(self.about, self.tables))

    def _title(self, table: str) -> str:
        return self.run.rules.schema.tables[table].title

    def listings(self) -> list[Listing]:
        rows = [
            (self._title(row.table), row.column, f"{row.rolls:,}", percent(row.share))
            for row in self.columns.itertuples()
        ]
        return [Listing("Columns in play", ("table", "column", "rolls", "share"), rows)]

    def plot(self, table: str | None = None) -> Chart:
        """One table, by default the most used."""
        totals = self.columns.groupby("table", observed=True)["rolls"].sum()
        table = str(totals.idxmax()) if table is None else table
        if table not in self.tables:
            raise InputError(f"there is no combat table '{table}'{suggest(table, self.tables)}")
        rules = self.run.rules
        modified = rules.schema.tables[table].modified or any(die_range(rules.values, table))
        results, columns = (frame[frame["table"] == table] for frame in (self.frame, self.columns))
        label = "exact, unmodified" if modified else "exact chance"
        return table_use_chart(results, columns, self.run.game, self._title(table), label)

    def charts(self) -> dict[str, Chart]:
        return {f"{self.name}-{table}": self.plot(table) for table in self.tables}

    def json_fields(self) -> dict[str, Any]:
        return {
            "columns": self.columns.to_dict("records"),
            "results": self.frame.to_dict("records"),
        }


def table_use(run: Run) -> TableUse:
    """Show how often each column of the combat tables is used, and what comes up on it.

    Parameters
    ----------
    run
        What `simulate` or `read_run` returned.

    Returns
    -------
    TableUse
        `.columns` has each column's use, and `.frame` its observed results beside their exact odds.

    Examples
    --------
    >>> run = gcwsim.simulate("greece", games=50)
    >>> table_use(run).tables
    ['civic', 'guerrilla', 'kinetic']
    """
    if not run.rules.tables:
        raise InputError(f"{run.game.title} has no tables")
    return TableUse(run)
