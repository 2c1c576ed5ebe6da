"""A few games played to learn from: the unit of training's work, for a thread or a cluster."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gcwsim.experiments.shared.matches import score
from gcwsim.players.mind import JUDGE, MATCHUP, MOST_FEATURES, Mode, by_network
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.work import Games

FADING = (0.88, 0.9)
"""The share of its credit that a choice keeps from turn to turn, and that a judgement keeps.

Lower is less noisy, but leans on the judge being right: at 0.55, Greek players barely learned.
"""


class Learnt(NamedTuple):
    gradient: np.ndarray
    score: float
    """The first side's mean, with an undecided game as a half."""


@dataclass(frozen=True)
class Lesson(Games):
    weights: np.ndarray
    modes: tuple[Mode, ...]
    """How each side uses `weights`. One that is absent plays the job's own policy."""
    matchup: int = 0
    """Tells the judge who is playing. 0 is the learners against each other."""
    fixture: str = ""
    """Names this meeting in the league's records."""

    def run(self, stop: np.ndarray) -> Learnt:
        from gcwsim.runs.seats import new_mind

        minds, count = new_mind(self.job), len(self.weights)
        mind = minds[0]
        weights = by_network(mind.weights)[:count]
        weights[JUDGE], mind.fading[:] = self.weights[JUDGE], FADING
        for side, mode in enumerate(self.modes):
            if mode != Mode.ABSENT:
                weights[1 + side :: 2], mind.modes[side] = self.weights[1 + side :: 2], mode
        if 0 < self.matchup <= MOST_FEATURES:
            mind.features[MATCHUP, self.matchup - 1] = 1
            mind.feature_counts[MATCHUP] = self.matchup
        rows = play_chunk(Task(self.job, self.numbers), stop, minds=minds).games
        scores = score(Outcomes(self.job, rows), self.job.game.sides[0])
        return Learnt(by_network(mind.gradient)[:count].copy(), float(scores.mean()))
