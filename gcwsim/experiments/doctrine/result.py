"""What `doctrine` found, as frames, sentences, tables, charts and JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from gcwsim.analysis.result import Chart, Listing
from gcwsim.experiments.doctrine.effects import CONTRAST, INTERACTION, JOIN, MAIN, Trial
from gcwsim.experiments.panel.result import Panel
from gcwsim.experiments.shared.experiment import Experiment, signed
from gcwsim.experiments.shared.measures import UNDECIDED
from gcwsim.experiments.shared.roll_effects import sway_json
from gcwsim.experiments.shared.settings import WORTH_TELLING
from gcwsim.stats.intervals import Estimate

CLEAR = "* More than chance, even allowing for how many figures there are. Intervals are 95%."


@dataclass(frozen=True, eq=False, repr=False)
class Doctrine(Experiment):
    name = "doctrine"
    trial: Trial
    rolls: pd.DataFrame
    """The sway of a single roll on the table, by stage of the game."""
    panels: Mapping[str, Panel] = field(default_factory=dict)
    """If the panel was asked for: by what was compared, whether the difference holds."""

    @cached_property
    def frame(self) -> pd.DataFrame:
        """For each level or combination and each measure, its `mean` and its `effect`."""
        return self.trial.effects()

    @cached_property
    def paths(self) -> pd.DataFrame:
        """The same for each side's score, turn by turn, and the share of games still `running`."""
        return self.trial.score_paths(self.game.sides)

    @property
    def games(self) -> int:
        """In each arm."""
        return self.trial.moments.games

    @property
    def wins(self) -> pd.DataFrame:
        """The rows of `frame` for the win rate."""
        return self.frame[self.frame["measure"] == next(iter(self.trial.labels))]

    @property
    def summary(self) -> str:
        crossed = self.wins[self.wins["kind"] == INTERACTION]
        best, worst = (crossed.loc[i] for i in (crossed["mean"].idxmax(), crossed["mean"].idxmin()))
        lines = [
            f"The {self.game.side_name(self.side)} wins {_mean(best).percent()} of games if the "
            f"{self._title} always gives {best['level'].replace(JOIN, ' and ')}, and "
            f"{_mean(worst).percent()} if it always gives {worst['level'].replace(JOIN, ' and ')}. "
            f"Each result was forced for {self.games:,} games."
        ]
        for factor, rows in self._shown(self.wins).groupby("factor", observed=True, sort=False):
            clear = rows[rows["clear"]]
            if clear.empty:
                lines.append(f"{factor.capitalize()}: no clear effect on the win rate.")
                continue
            top = clear.loc[clear["effect"].abs().idxmax()]
            against = {MAIN: " against the average", INTERACTION: " beyond what its two parts give"}
            effect = _effect(top).points() + against.get(top["kind"], "")
            lines.append(f"{factor.capitalize()}: {top['level']} gives {effect}.")
        undecided = self.frame[self.frame["measure"] == UNDECIDED.name]
        arms = undecided[undecided["kind"] == INTERACTION].sort_values("mean")
        least, most = arms.iloc[0], arms.iloc[-1]
        if undecided["clear"].any() and most["mean"] - least["mean"] > WORTH_TELLING:
            lines.append(
                f"Undecided games run from {_mean(least).percent()} with "
                f"{least['level'].replace(JOIN, ' and ')} to {_mean(most).percent()} with "
                f"{most['level'].replace(JOIN, ' and ')}."
            )
        lines += self.board_notes()
        return "\n".join([*lines, *(panel.sentence(what) for what, panel in self.panels.items())])

    def listings(self) -> list[Listing]:
        names = list(self.trial.labels)
        listings = [
            self._arms_listing(),
            self._effects_listing("Effects on how the game ends", names[:3]),
            self._effects_listing("Effects on how it is played", names[3:]),
            self._rolls_listing(),
        ]
        for what, panel in self.panels.items():
            listings += [
                replace(each, title=f"{what[:-1]}. {each.title}") for each in panel.listings()
            ]
        return [listing for listing in listings if listing.rows]

    def plot(self) -> Chart:
        from gcwsim.charts.doctrine import design_chart

        crossed = self.wins[self.wins["kind"] == INTERACTION]
        levels = [arm.values() for arm in self.trial.arms if len(arm) == 2]
        crossed = crossed.assign(
            **dict(zip(("row", "column"), zip(*levels, strict=True), strict=True))
        )
        shown = self._shown(self.wins)
        title = f"The {self.win_rate_name} when the {self._title} is forced"
        main = shown[shown["kind"] != INTERACTION]
        side = self.game.side_index(self.side)
        return design_chart(crossed, main, side, self.game.side_names[0], title, self.summary)

    def plot_paths(self) -> Chart:
        from gcwsim.charts.doctrine import paths_chart

        design, paths = self.trial.design, self.paths
        factors = [factor.name for factor in (*design.crossed, *design.alone[:1])]
        wanted = (paths["kind"] == MAIN) & (paths["side"] == design.side)
        score = f"{self.game.side_name(design.side)} {self.game.score_name}"
        return paths_chart(paths[wanted & paths["factor"].isin(factors)], score)

    def plot_rolls(self) -> Chart:
        from gcwsim.charts.doctrine import rolls_chart

        return rolls_chart(self.rolls, self._title, self.win_rate_name)

    def charts(self) -> dict[str, Chart]:
        return {
            "doctrine": self.plot(),
            "doctrine-paths": self.plot_paths(),
            "doctrine-rolls": self.plot_rolls(),
            **{
                f"doctrine-panel-{n}": p.plot(what)
                for n, (what, p) in enumerate(self.panels.items(), 1)
            },
        }

    def json_fields(self, paths: bool = True) -> dict[str, Any]:
        """The `paths` are most of a megabyte, and slow to work out."""

        def figures(row: pd.Series, *names: str) -> dict[str, Any]:
            return {name: row[name] for name in names} | {
                "mean": _mean(row),
                "effect": _effect(row),
            }

        term = ("kind", "factor", "level")
        found: dict[str, Any] = {
            "table": self.trial.design.table,
            "games": self.games,
            "arms": self.trial.arms,
            "effects": [
                figures(row, *term, "measure", "clear") for _, row in self.frame.iterrows()
            ],
            "roll_games": self.rolls["games"].iloc[0],
            "rolls": sway_json(self.rolls),
            "panels": [
                {"compared": what[:-1]} | p.json_fields() for what, p in self.panels.items()
            ],
        }
        if paths:
            main = self.paths[self.paths["kind"] == MAIN].iterrows()
            found["paths"] = [figures(row, *term, "side", "turn", "running") for _, row in main]
        return self.setting() | found

    @property
    def _title(self) -> str:
        return self.game.schema.tables[self.trial.design.table].title

    def _shown(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A factor with two levels reads best as one contrast."""
        paired = rows["factor"].isin(rows["factor"][rows["kind"] == CONTRAST])
        return rows[~paired | (rows["kind"] == CONTRAST)]

    def _arms_listing(self) -> Listing:
        first, second = (factor.name for factor in self.trial.design.crossed)
        crossed = self.wins[self.wins["kind"] == INTERACTION]
        cells: dict[str, dict[str, str]] = {}
        for _, row in crossed.iterrows():
            line, column = row["level"].split(JOIN)
            cells.setdefault(line, {})[column] = _mean(row).percent()
        columns = [first, *(f"{second} {level}" for level in next(iter(cells.values())))]
        rows = [[line, *found.values()] for line, found in cells.items()]
        return Listing(f"{self.win_rate_name}, {self.games:,} games each", columns, rows)

    def _effects_listing(self, title: str, measures: list[str]) -> Listing:
        shown = self._shown(self.frame[self.frame["measure"].isin(measures)])
        rows = []
        for (kind, factor, level), term in shown.groupby(
            ["kind", "factor", "level"], observed=True, sort=False
        ):
            if kind != INTERACTION or term["clear"].any():
                cells = [
                    _starred(_effect(row), row["is_rate"], row["clear"])
                    for _, row in term.iterrows()
                ]
                rows.append([level if kind == INTERACTION else f"{factor}: {level}", *cells])
        columns = ["forced", *(self.trial.labels[name] for name in measures)]
        note = (
            "Each result is set against the average of its kind, and rates change in percentage "
            f"points. A combination is listed if it is clearly more than its two parts. {CLEAR}"
        )
        return Listing(title, columns, rows, note)

    def _rolls_listing(self) -> Listing:
        rows = [
            [
                *(column, row, result),
                *(
                    _starred(Estimate(c.sway, c.low, c.high), True, c.clear) if c.visits else ""
                    for c in cell.itertuples()
                ),
            ]
            for (column, row, result), cell in self.rolls.groupby(
                ["column", "row", "result"], observed=True
            )
            if cell["visits"].any()
        ]
        columns = ["column", "roll", "result", *self.rolls["stage"].cat.categories]
        note = (
            f"Percentage points of {self.win_rate_name} above the column's average, from "
            f"{self.rolls['games'].iloc[0]:,} games left to the dice. {CLEAR}"
        )
        return Listing("The effect of a single roll, by stage of the game", columns, rows, note)


def _mean(row: pd.Series) -> Estimate:
    return Estimate(row["mean"], row["mean_low"], row["mean_high"])


def _effect(row: pd.Series) -> Estimate:
    return Estimate(row["effect"], row["low"], row["high"])


def _starred(effect: Estimate, is_rate: bool, clear: bool) -> str:
    digits = 3 if effect.high - effect.low < 0.1 else 2
    text = signed(effect, 100, 1) if is_rate else signed(effect, 1, digits)
    return text + ("*" if clear else "\u00a0")
