"""Who the learners meet, and what a batch of games teaches.

Against one opponent alone, they would forget how to beat the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gcwsim.experiments.shared.matches import score
from gcwsim.players.mind import MATCHUP, MOST_FEATURES, VALUE_NETWORK, Mode, by_network
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.work import Games

LAMBDAS = (0.88, 0.9)
"""λ of the policies, and of the value network: the share of a trace that outlasts a turn.

Lower is less noisy, but leans on the value network: at 0.55, Greek players barely learned.
"""


class Learnt(NamedTuple):
    gradient: np.ndarray
    score: float
    """The first side's mean, with an undecided game as a half."""


@dataclass(frozen=True)
class TrainingBatch(Games):
    weights: np.ndarray
    modes: tuple[Mode, ...]
    """How each side uses `weights`. One that is absent plays the job's own policy."""
    matchup: int = 0
    """Tells the value network who is playing. 0 is the learners against each other."""
    fixture: str = ""
    """Names this meeting in the league's records."""

    def run(self, stop: np.ndarray) -> Learnt:
        from gcwsim.runs.seats import new_mind

        minds, count = new_mind(self.job), len(self.weights)
        mind = minds[0]
        weights = by_network(mind.weights)[:count]
        weights[VALUE_NETWORK], mind.lambdas[:] = self.weights[VALUE_NETWORK], LAMBDAS
        for side, mode in enumerate(self.modes):
            if mode != Mode.ABSENT:
                weights[1 + side :: 2], mind.modes[side] = self.weights[1 + side :: 2], mode
        if 0 < self.matchup <= MOST_FEATURES:
            mind.features[MATCHUP, self.matchup - 1] = 1
            mind.feature_counts[MATCHUP] = self.matchup
        rows = play_chunk(Task(self.job, self.numbers), stop, minds=minds).games
        scores = score(Outcomes(self.job, rows), self.job.game.sides[0])
        return Learnt(by_network(mind.gradient)[:count].copy(), float(scores.mean()))


PAST = "an earlier self"
MOST_RIVALS = 8
LEAST_INTEREST = 0.02
"""How often a foregone conclusion is played, against 0.27 for an even game."""
MEMORY = 0.6


@dataclass
class League:
    jobs: Sequence[Job]
    """The rules to practise on, each with a fixed opponent for either side."""
    learners: tuple[int, ...] = (0, 1)
    self_play: float = 0.0
    past_play: float = 0.0
    """The shares of batches against each other, and against `rivals`. The rest meet `jobs`."""
    rivals: list[np.ndarray] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)
    """The first side's recent score in each fixture."""

    def __post_init__(self) -> None:
        names = {_key(side, job.policies[side].name) for job in self.jobs for side in range(2)}
        self._matchups = [_key(0, PAST), _key(1, PAST), *sorted(names)]

    def batch(
        self, rng: np.random.Generator, weights: np.ndarray, numbers: range, imitates: bool = False
    ) -> TrainingBatch:
        share, learner = rng.random(), self.learners[rng.integers(len(self.learners))]
        other, modes, rival = 1 - learner, [Mode.IMITATES if imitates else Mode.EXPLORES] * 2, ""
        if not imitates and share >= self.self_play:
            rival, modes[other] = "fixed", Mode.ABSENT
            if share < self.self_play + self.past_play and self.rivals:
                rival, modes[other], weights = PAST, Mode.PLAYS, weights.copy()
                past = self.rivals[rng.integers(len(self.rivals))]
                weights[1 + other :: 2] = past[1 + other :: 2]
        job, fixture = self._close_game(rng, rival and _key(other, rival))
        name = PAST if rival == PAST else job.policies[other].name
        matchup = 1 + self._matchups.index(_key(other, name)) if rival else 0
        return TrainingBatch(job, numbers, weights, tuple(modes), matchup, fixture)

    def record(self, batch: TrainingBatch, score: float) -> None:
        earlier = self.scores.get(batch.fixture, 0.5)
        self.scores[batch.fixture] = MEMORY * earlier + (1 - MEMORY) * score

    def remember(self, weights: np.ndarray) -> None:
        """Keep these weights as a rival. The first is kept for good."""
        self.rivals.append(weights)
        if len(self.rivals) > MOST_RIVALS:
            del self.rivals[1]

    def _close_game(self, rng: np.random.Generator, rival: str) -> tuple[Job, str]:
        """A game that one side always wins teaches little, so close ones are played more often."""
        fixtures = [f"{index} {rival}" for index in range(len(self.jobs))]
        scores = np.array([self.scores.get(fixture, 0.5) for fixture in fixtures])
        interest = scores * (1 - scores) + LEAST_INTEREST
        if len(set(self.learners)) == 1:  # a best reply must meet its opponents in their own shares
            interest[:] = 1
        index = int(rng.choice(len(self.jobs), p=interest / interest.sum()))
        return self.jobs[index], fixtures[index]


def _key(side: int, name: str) -> str:
    return f"{side} {name}"
