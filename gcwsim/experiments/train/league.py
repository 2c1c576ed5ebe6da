"""Who the learners meet. Against one opponent alone, they would forget how to beat the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gcwsim.experiments.train.lesson import Lesson
from gcwsim.players.mind import Mode
from gcwsim.runs.job import Job

PAST = "an earlier self"
MOST_RIVALS = 8
RESPECT = 0.15
"""Even an opponent that always loses is met this often, against 1.15 for one that always wins."""
MEMORY = 0.98


@dataclass
class League:
    jobs: Sequence[Job]
    """The rules to practise on, each with a fixed opponent for either side."""
    learners: tuple[int, ...] = (0, 1)
    self_play: float = 0.0
    past_play: float = 0.0
    """The shares of lessons against each other, and against `rivals`. The rest meet `jobs`."""
    rivals: list[np.ndarray] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)
    """The learners' recent score against each opponent."""

    def __post_init__(self) -> None:
        names = {_key(side, job.policies[side].name) for job in self.jobs for side in range(2)}
        self._matchups = [_key(0, PAST), _key(1, PAST), *sorted(names)]

    def lesson(
        self, rng: np.random.Generator, weights: np.ndarray, numbers: range, imitates: bool = False
    ) -> Lesson:
        job, share = self.jobs[int(rng.integers(len(self.jobs)))], rng.random()
        if imitates or share < self.self_play:
            return Lesson(
                job, numbers, weights, (Mode.IMITATES if imitates else Mode.EXPLORES,) * 2
            )
        learner = self.learners[rng.integers(len(self.learners))]
        other, modes = 1 - learner, [Mode.EXPLORES] * 2
        if share < self.self_play + self.past_play and self.rivals:
            name, modes[other], weights = PAST, Mode.PLAYS, weights.copy()
            weights[1 + other :: 2] = self.rivals[rng.integers(len(self.rivals))][1 + other :: 2]
        else:
            job, modes[other] = self._hard_job(rng, other), Mode.ABSENT
            name = job.policies[other].name
        matchup = 1 + self._matchups.index(_key(other, name))
        return Lesson(job, numbers, weights, tuple(modes), matchup)

    def record(self, lesson: Lesson, score: float) -> None:
        if lesson.matchup:
            key = self._matchups[lesson.matchup - 1]
            own = score if lesson.modes[0] == Mode.EXPLORES else 1 - score
            self.scores[key] = MEMORY * self.scores.get(key, 0.5) + (1 - MEMORY) * own

    def remember(self, weights: np.ndarray) -> None:
        """Keep these weights as a rival. The first is kept for good."""
        self.rivals.append(weights)
        if len(self.rivals) > MOST_RIVALS:
            del self.rivals[1]

    def _hard_job(self, rng: np.random.Generator, side: int) -> Job:
        if len(self.learners) == 1:  # a best reply must meet its opponents in their own shares
            return self.jobs[int(rng.integers(len(self.jobs)))]
        keys = (_key(side, job.policies[side].name) for job in self.jobs)
        need = np.array([1 + RESPECT - self.scores.get(key, 0.5) for key in keys])
        return self.jobs[rng.choice(len(self.jobs), p=need / need.sum())]


def _key(side: int, name: str) -> str:
    return f"{side} {name}"
