"""How games went, by their chances of winning: turning points, comebacks, the deciding turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gcwsim.runs.job import Job
from gcwsim.runs.luck.judge import Judge, Judged
from gcwsim.runs.luck.watching import joined, watch
from gcwsim.runs.playing_on.swings import DECIDED
from gcwsim.runs.pool import Pool

COMEBACK = 0.2
"""A winner whose chance was once no more than this has truly come back."""
LEAST_SWING, MOST_SWINGS = 0.05, 3
FICKLE = (
    "a game went differently when it was played again, so its luck cannot be told; a Python "
    "policy must give the same answer whenever it meets the same decision"
)


@dataclass(frozen=True)
class Courses(Judged):
    job: Job

    @classmethod
    def of(cls, pool: Pool, job: Job, numbers: Sequence[int], judge: Judge) -> "Courses":
        whole = joined(list(watch(pool, job, numbers, judge.judged)))
        return cls(whole.games, whole.turns, whole.chances, whole.luck, job)

    @cached_property
    def changes(self) -> np.ndarray:
        """How far each turn moved the first side's chance."""
        return np.where(np.roll(self.goes_on, 1), self.chances - np.roll(self.chances, 1), 0)

    @cached_property
    def winners_chances(self) -> np.ndarray:
        """For the second side this includes the chance of no result, so it is never too low."""
        return np.where(self.winners[self.owners] == 0, self.chances, 1 - self.chances)

    @property
    def lowest_chances(self) -> np.ndarray:
        """For each game, the worst that things ever looked for its winner."""
        return np.minimum.reduceat(self.winners_chances, self.starts)

    @property
    def decided_turns(self) -> np.ndarray:
        """For each game, the turn at whose end it was decided. The set-up may be enough."""
        settled = np.where(self.winners_chances < DECIDED, self.turns + 1, self.turns[0])
        return np.maximum.reduceat(settled, self.starts)

    @cached_property
    def turning_rows(self) -> np.ndarray:
        """The rows of each game's few largest swings, game by game and the largest first."""
        order = np.lexsort((-abs(self.changes), self.owners))
        is_among_largest = np.arange(len(order)) - self.starts[self.owners] < MOST_SWINGS
        return order[is_among_largest & (abs(self.changes[order]) >= LEAST_SWING)]
