"""The course of both scores through a run's games."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from gcwsim.analysis.result import Result
from gcwsim.charts.style import Chart
from gcwsim.charts.trajectories import trajectories_chart
from gcwsim.runs.run import Run
from gcwsim.stats.figures import percent


@dataclass(frozen=True, eq=False, repr=False)
class Trajectories(Result):
    name = "trajectories"
    run: Run

    @property
    def frame(self) -> pd.DataFrame:
        return self.run.trajectories

    @property
    def summary(self) -> str:
        game, start = self.run.game, self.run.rules.first_turn - 1
        turn = start + max(1, (self.run.median_length - start) // 2)
        rows = self.frame.set_index(["turn", "side"])
        courses = [
            f"The {name}'s {game.score_name} starts at {rows.at[(start, side), 'median']}. After "
            f"turn {turn} its median is {rows.at[(turn, side), 'median']}, and half of all games "
            f"lie between {rows.at[(turn, side), 'q25']} and {rows.at[(turn, side), 'q75']}."
            for side, name in zip(game.sides, game.side_names, strict=True)
        ]
        running = rows.at[(turn, game.sides[0]), "running"] / len(self.run)
        return (
            f"{' '.join(courses)} Of all games, {percent(running, 0)} reach that turn; a "
            "finished one stays in the figures at its final scores."
        )

    def plot(self) -> Chart:
        alt = f"Median and bands of each side's score by turn. {self.summary}"
        return trajectories_chart(self.frame, self.run.game, self.run.job.top_score, alt)

    def json_fields(self) -> dict[str, Any]:
        return {"games": len(self.run), "turns": self.frame.to_dict("records")}


def trajectories(run: Run) -> Trajectories:
    """Follow both sides' scores from turn to turn.

    Parameters
    ----------
    run
        What `simulate` or `read_run` returned.

    Returns
    -------
    Trajectories
        `.frame` has each side's mean, median and bands by turn. A finished game stays in the
        figures at its final scores.

    Examples
    --------
    >>> rules = gcwsim.load("greece", {"start.government": 50, "start.dse": 40})
    >>> run = gcwsim.simulate(rules, games=50)
    >>> trajectories(run).frame.query("turn == 0")["median"].tolist()
    [50, 40]
    """
    return Trajectories(run)
