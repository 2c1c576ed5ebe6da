"""Who wins a run's games, and on which turn."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.analysis.result import Listing, Result
from gcwsim.charts.outcomes import outcomes_chart, winner_names
from gcwsim.charts.style import Chart
from gcwsim.runs.columns import UNDECIDED_LABEL
from gcwsim.runs.run import Run
from gcwsim.stats.intervals import Estimate, wilson


@dataclass(frozen=True, eq=False, repr=False)
class Endings(Result):
    name = "outcomes"
    run: Run

    @property
    def rates(self) -> dict[str, Estimate]:
        return self.run.win_rate | {UNDECIDED_LABEL: wilson(self.run.undecided, len(self.run))}

    @property
    def frame(self) -> pd.DataFrame:
        """Each winner's share of all games."""
        frame = pd.DataFrame(self.rates.values())
        frame.insert(0, "winner", pd.Categorical(list(self.rates), categories=list(self.rates)))
        return frame.assign(games=len(self.run))

    @property
    def lengths(self) -> pd.DataFrame:
        """Games by winner and length."""
        counts = self.run.totals.endings.sum(axis=1)
        winner, length = np.nonzero(counts)
        winners = pd.Categorical.from_codes(winner, list(self.rates))
        return pd.DataFrame({"winner": winners, "length": length, "games": counts[winner, length]})

    @property
    def summary(self) -> str:
        return self.run.summary

    def listings(self) -> list[Listing]:
        counts = (*self.run.wins.values(), self.run.undecided)
        lines = zip(winner_names(self.run.game), counts, self.rates.values(), strict=True)
        rows = [(name, f"{count:,}", rate.percent()) for name, count, rate in lines]
        return [Listing("Outcomes", ("", "games", "share (95% interval)"), rows)]

    def plot(self) -> Chart:
        alt = f"Win rates, and a histogram of game length by winner. {self.summary}"
        return outcomes_chart(self.frame, self.lengths, self.run.game, alt)

    def json_fields(self) -> dict[str, Any]:
        return {"games": len(self.run), "rates": self.rates}


def outcomes(run: Run) -> Endings:
    """Show who wins, and on which turn.

    Parameters
    ----------
    run
        What `simulate` or `read_run` returned.

    Returns
    -------
    Endings
        `.frame` has each winner's share of all games, and `.lengths` the games by winner and
        length.

    Examples
    --------
    >>> run = gcwsim.simulate("greece", games=50)
    >>> list(outcomes(run).frame["winner"])
    ['government', 'dse', 'undecided']
    """
    return Endings(run)
