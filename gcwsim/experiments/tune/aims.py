"""What a search aims at: bands for the means of things that are read from each game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes

UNDECIDED_INSET, LENGTH_INSET = 0.01, 0.02

Read = Callable[[Outcomes], np.ndarray]


@dataclass(frozen=True)
class Aim:
    read: Read
    low: float
    high: float
    margin: float
    """The search aims this far inside the band, since fresh dice will differ."""
    weight: float = 1
    """What it costs to miss by 1, in units of win rate."""
    check: int = 0
    """Whose games it is read from, where each set of edits is played in several ways."""
    is_win_rate: bool = False
    is_change: bool = False
    """Whether the band is for the change from the unedited rules."""

    def shortfall(self, mean: float) -> float:
        return max(0.0, self.low + self.margin - mean, mean - self.high + self.margin)


@dataclass(frozen=True)
class Brief:
    """All that a search is told, whether by a target or by a gate file."""

    side: str
    """Guesses are made for this side's win rate in the first check."""
    tolerance: float
    most_edits: int
    aims: Sequence[Aim]
    jobs: Callable[[Rules], list[list[Job]]]
    """What is played to try a rule set: for each check, a job on each of its boards."""
    excess_warnings: Callable[[Rules], int] = lambda _: 0


@dataclass(frozen=True)
class Goal:
    """A target for a win rate, with limits on what else may change."""

    side: str
    target: float
    tolerance: float
    length: tuple[float, float] | None
    """The band for the mean number of turns."""
    more_undecided: float
    most_edits: int

    def brief(self, jobs: Callable[[Rules], list[list[Job]]]) -> Brief:
        band = self.target - self.tolerance, self.target + self.tolerance
        inset = min(self.more_undecided / 2, UNDECIDED_INSET)
        aims = [
            Aim(lambda games: games.won(self.side), *band, self.tolerance, is_win_rate=True),
            Aim(lambda games: games.undecided, -inf, self.more_undecided, inset, 2, is_change=True),
        ]
        if self.length:
            low, high = self.length
            inset = min((high - low) / 4, LENGTH_INSET * high)
            aims.append(Aim(lambda games: games["length"], low, high, inset, 1 / max(1.0, high)))
        return Brief(self.side, self.tolerance, self.most_edits, aims, jobs)
