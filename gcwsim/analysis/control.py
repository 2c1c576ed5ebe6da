"""Who controls each Region, and where markers lie, as games go on."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from gcwsim.analysis.result import Result
from gcwsim.charts.maps import map_chart
from gcwsim.charts.style import Chart
from gcwsim.errors import InputError
from gcwsim.runs.run import Run
from gcwsim.stats.figures import listed, percent


@dataclass(frozen=True, eq=False, repr=False)
class ControlMap(Result):
    name = "map"
    run: Run

    @property
    def frame(self) -> pd.DataFrame:
        return self.run.regions

    @property
    def turns(self) -> list[int]:
        """From the first turn to the median length."""
        last = min(self.run.median_length, int(self.frame["turn"].max()))
        start = self.run.rules.first_turn - 1
        played = (round((last - start) * share) for share in (0, 0.33, 0.6, 1))
        return sorted({start + max(1, turns) for turns in played})

    @property
    def summary(self) -> str:
        game, turn = self.run.game, self.turns[-1]
        shares = self.frame[self.frame["turn"] == turn].set_index("region")
        verbs = [f"the {name} controls" for name in game.side_names]
        verbs += [f"{name} lies on" for name in game.markers.values()]
        figures = shares.drop(columns=["turn", "games"])
        columns = [(verb, figures[name]) for verb, name in zip(verbs, figures, strict=False)]
        means = [f"{verb} {own.sum():.1f}" for verb, own in columns]
        likeliest = [
            f"{verb} {own.idxmax()} in {percent(own.max(), 0)} of games"
            for verb, own in columns
            if own.any()
        ]
        return (
            f"Of the {len(shares)} places on the map at the end of turn {turn}, on average "
            f"{listed(means)}. "
            + (f"The likeliest places: {'; '.join(likeliest)}. " if likeliest else "")
            + "A finished game keeps its last map."
        )

    def plot(self) -> Chart:
        game, alt = self.run.game, f"Maps of control at several turns. {self.summary}"
        return map_chart(self.frame, game.places(self.run.rules), self.turns, game, alt)

    def json_fields(self) -> dict[str, Any]:
        return {"regions": self.frame[self.frame["turn"].isin(self.turns)].to_dict("records")}


def control_map(run: Run) -> ControlMap:
    """Show who controls each Region, and where markers lie, as games go on.

    Parameters
    ----------
    run
        What `simulate` or `read_run` returned. It needs at least one game kept in detail.

    Returns
    -------
    ControlMap
        `.frame` has, by Region and turn, the share of games under each side's control and with
        the game's first marker. `.plot()` draws the maps.

    Examples
    --------
    >>> run = gcwsim.simulate("greece", games=50)
    >>> list(control_map(run).frame.columns)
    ['region', 'turn', 'games', 'government', 'dse', 'terror']
    """
    if not run.game.places(run.rules):
        raise InputError(f"{run.game.title} has no map")
    if run.regions.empty:
        raise InputError("a map needs turns in detail: simulate with detail=1 or more")
    return ControlMap(run)
