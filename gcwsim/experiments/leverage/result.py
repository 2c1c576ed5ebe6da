"""What `leverage` found, as a frame, sentences, tables, charts and JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from gcwsim.analysis.records import Column, Records
from gcwsim.analysis.result import Chart, Listing
from gcwsim.errors import InputError, suggest
from gcwsim.experiments.shared.experiment import Experiment, cell_key, in_points, signed
from gcwsim.experiments.shared.roll_effects import WHOLE_GAME, sway_json
from gcwsim.experiments.shared.settings import Flips, understated
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate

STRONGEST_LISTED = 12
MANY_UNDECIDED = 0.1


class CellEdit(NamedTuple):
    """A cell really edited, beside what its sway alone would predict."""

    key: str
    before: str
    after: str
    predicted: float
    difference: Estimate
    games: int


EDITS = [
    Column("key", heading="cell"),
    Column("", lambda edit: f"{edit.before} → {edit.after}", "edit"),
    Column("predicted", None, "predicted by sway", lambda change: f"{100 * change:+.1f}"),
    Column("difference", None, "measured", lambda change: signed(change, 100, 1)),
    Column("games", None, "games", "{:,}".format),
]


@dataclass(frozen=True, eq=False, repr=False)
class Leverage(Experiment):
    name = "leverage"
    staged: pd.DataFrame
    """Like `frame`, but for each stage of the game as well as the whole."""
    edits: Sequence[CellEdit]
    size: float
    games: int
    flips: Sequence[Flips]
    """Behind each of `edits`."""

    @property
    def strongest_edits(self) -> list[CellEdit]:
        """By their effect when played, which is surer than the estimate that picked them."""
        return sorted(self.edits, key=lambda edit: -abs(edit.difference.value))

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each cell and each side that rolls on its table."""
        whole = self.staged[self.staged["stage"] == WHOLE_GAME].drop(columns="stage")
        return whole.assign(negligible=whole["bound"] < self.size).reset_index(drop=True)

    @property
    def tables(self) -> list[str]:
        return list(self.frame["table"].cat.categories)

    @property
    def strongest(self) -> pd.DataFrame:
        """The cells with a clear sway, by their sway times how often they come up."""
        clear = self.frame[self.frame["clear"]]
        return clear.loc[(-(clear["sway"] * clear["per_game"]).abs()).sort_values().index]

    @cached_property
    def never_reached(self) -> list[tuple[str, str, str]]:
        """Cells, as table, column and row."""
        return self._cells_where(self.frame["visits"] == 0)

    @cached_property
    def negligible(self) -> list[tuple[str, str, str]]:
        """Cells that came up, and whose sway is below `size` for each side that rolled them."""
        slight = self._cells_where(self.frame["negligible"] | (self.frame["visits"] == 0))
        return [cell for cell in slight if cell not in self.never_reached]

    @property
    def summary(self) -> str:
        told = [self._on_sway]
        for index in understated(self.flips)[:1]:
            edit, flips = self.edits[index], self.flips[index]
            told.append(
                f"With {edit.key}={edit.after}, {flips.others_in_words(self.game, self.side)}."
            )
        if self.flips and (undecided := self.flips[0].others[-1].before) > MANY_UNDECIDED:
            other = self.game.sides[1 - self.game.side_index(self.side)]
            told.append(
                f"As {percent(undecided, 0)} of games are undecided, other cells may sway the "
                f"{self.game.side_name(other)} win rate: see them with --side {other}."
            )
        return " ".join(told)

    @property
    def _on_sway(self) -> str:
        cells = self.frame.groupby(["table", "column", "row"], observed=True)["clear"].any()
        clear = f"{cells.sum()} of {len(cells)} cells"
        counts = f"In {self.games:,} games, {clear} clearly sway the {self.win_rate_name}."
        if self.negligible:
            counts += (
                f" For {len(self.negligible)} of the cells, a roll moves the win rate by less than "
                f"{in_points(self.size)}."
            )
        if self.never_reached:
            counts += f" Another {len(self.never_reached)} never came up."
        for top in self.strongest.head(1).itertuples():
            return (
                f"{counts} The strongest is {top.result} on the {self._title(top.table)} "
                f"({self.place(top)}, rolled by the {self.game.side_name(top.roller)}): "
                f"it comes up {top.per_game:.2f} times a game, and each time moves the "
                f"{self.win_rate_name} by {Estimate(top.sway, top.low, top.high).points()}."
            )
        return counts

    def place(self, cell: Any) -> str:
        """Where a row of the frame lies on its table. A lone column goes unnamed."""
        has_columns = len(self.job.rules.tables[cell.table].columns) > 1
        return f"column {cell.column}, roll {cell.row}" if has_columns else f"roll {cell.row}"

    def listings(self) -> list[Listing]:
        slight = (
            f"Cells that sway the {self.win_rate_name} by less than {in_points(self.size)} a roll"
        )
        listings = [
            self._strongest_listing(),
            self._edits_listing(),
            self._cells_listing(f"Cells never reached in {self.games:,} games", self.never_reached),
            self._cells_listing(slight, self.negligible),
        ]
        return [listing for listing in listings if listing.rows]

    def plot(self, table: str | None = None) -> Chart:
        """One table as printed; by default the one that holds the strongest cell."""
        from gcwsim.charts.leverage import leverage_chart

        table = table or [*self.strongest["table"], self.tables[0]][0]
        if table not in self.tables:
            raise InputError(f"no table '{table}' was studied{suggest(table, self.tables)}")
        title = f"{self._title(table)}: how often each cell comes up, and how it sways the winner"
        cells = self.frame[self.frame["table"] == table]
        return leverage_chart(cells, self.job.rules.tables[table], self.game, self.side, title)

    def plot_edits(self) -> Chart:
        from gcwsim.charts.leverage import edits_chart

        if not self.edits:
            raise InputError("no cell was edited, so there is nothing to draw")
        return edits_chart(pd.DataFrame(self.edits), self.win_rate_name)

    def charts(self) -> dict[str, Chart]:
        charts = {f"leverage-{table}": self.plot(table) for table in self.tables}
        return charts | ({"leverage-edits": self.plot_edits()} if self.edits else {})

    def json_fields(self) -> dict[str, Any]:
        found = {
            "games": self.games,
            "size": self.size,
            "cells": sway_json(self.frame),
            "never_reached": [cell_key(*cell) for cell in self.never_reached],
            "negligible": [cell_key(*cell) for cell in self.negligible],
            "edits": [
                edit._asdict() | flips.others_json()
                for edit, flips in zip(self.edits, self.flips, strict=True)
            ],
        }
        return self.setting() | found

    def _title(self, table: str) -> str:
        return self.game.schema.tables[table].title

    def _cells_where(self, holds: pd.Series) -> list[tuple[str, str, str]]:
        keys = [self.frame[name] for name in ("table", "column", "row")]
        for_all_rollers = holds.groupby(keys, observed=True, sort=False).all()
        return list(for_all_rollers.index[for_all_rollers])

    def _strongest_listing(self) -> Listing:
        rows = [
            [
                *(cell.table, cell.column, cell.row, cell.result),
                self.game.side_name(cell.roller),
                str(Estimate(cell.per_game, cell.per_game_low, cell.per_game_high)),
                signed(Estimate(cell.sway, cell.low, cell.high), 100, 1),
            ]
            for cell in self.strongest.head(STRONGEST_LISTED).itertuples()
        ]
        columns = ["table", "column", "roll", "result", "rolled by", "times a game", "sway"]
        note = (
            f"Sway is what one such roll adds to the {self.win_rate_name}, in percentage points, "
            "against the average roll in its column. Intervals are 95%. A cell is listed only "
            "if its sway is more than chance, even allowing for how many cells there are."
        )
        return Listing("The cells that matter most", columns, rows, note)

    def _edits_listing(self) -> Listing:
        note = (
            f"Changes in the {self.win_rate_name}, in percentage points, on fresh dice. Players "
            "choose differently after an edit, so trust the measured figure over the prediction."
        )
        return Records(self.edits, EDITS).listing("The strongest cells, really edited", note)

    def _cells_listing(self, title: str, cells: Sequence[tuple[str, str, str]]) -> Listing:
        rolls: dict[tuple[str, str], list[str]] = {}
        for table, column, row in cells:
            rolls.setdefault((table, column), []).append(row)
        tables = self.job.rules.tables
        rows = [
            [table, column, "all" if len(found) == len(tables[table].rows) else ", ".join(found)]
            for (table, column), found in rolls.items()
        ]
        return Listing(title, ["table", "column", "rolls"], rows)
