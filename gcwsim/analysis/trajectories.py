"""The course of both scores through a run's games."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from gcwsim.analysis.result import Result
from gcwsim.charts.style import Chart
from gcwsim.charts.trajectories import trajectories_chart
from gcwsim.runs.run import Run


@dataclass(frozen=True, eq=False, repr=False)
class Trajectories(Result):
    name = "trajectories"
    run: Run

    @property
    def frame(self) -> pd.DataFrame:
        return self.run.trajectories

    @property
    def summary(self) -> str:
        game, turn = self.run.game, max(1, self.run.median_length // 2)
        medians = self.frame.set_index(["side", "turn"])
        courses = [
            f"the {name}'s goes from {medians.at[(side, 0), 'median']} to "
            f"{medians.at[(side, turn), 'median']} (half of all games lie from "
            f"{medians.at[(side, turn), 'q25']} to {medians.at[(side, turn), 'q75']})"
            for side, name in zip(game.sides, game.side_names, strict=True)
        ]
        running = medians.at[(game.sides[0], turn), "running"] / len(self.run)
        return (
            f"By turn {turn}, which {running:.0%} of games reach, of the two median "
            f"{game.score_name}s {courses[0]}, and {courses[1]}. A finished game stays in the "
            "figures at its final scores."
        )

    def plot(self) -> Chart:
        alt = f"Median and bands of each side's score by turn. {self.summary}"
        return trajectories_chart(self.frame, self.run.game, alt)

    def to_json(self) -> dict[str, Any]:
        return {"games": len(self.run), "turns": self.frame.to_dict("records")}


def trajectories(run: Run) -> Trajectories:
    """Median and bands of each side's score by turn, with final scores carried forward."""
    return Trajectories(run)
