"""Work that sends back only what its caller needs, however many games it plays."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce
from hashlib import sha256
from operator import add
from typing import Any, Protocol

import numpy as np

from gcwsim.runs.chunk import Chunk, Task, play_rows, tasks
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.totals import Totals
from gcwsim.runs.work import BLOCK_GAMES, Games
from gcwsim.stats.precision import LUCK_UNITS


class LuckJudge(Protocol):
    """A `Judge` of `runs/luck/`, which builds on the pool and so cannot be imported here."""

    def play(self, task: Task, stop: np.ndarray) -> tuple[Chunk, Any]: ...


@dataclass(frozen=True)
class ForTotals(Games):
    def run(self, stop: np.ndarray) -> Totals:
        return reduce(add, (task.run(stop).totals for task in tasks(self.job, self.numbers)))


@dataclass(frozen=True)
class ForRows(Games):
    is_baseline: bool = False
    """A baseline's games are likely to be wanted again, and so go through the cache."""

    judge: LuckJudge | None = None
    """With one, each row gains a last column: the first side's luck, in `LUCK_UNITS`."""

    def run(self, stop: np.ndarray) -> np.ndarray:
        # A Python policy's code may have changed, and no key would show it.
        if not self.is_baseline or any(policy.choosers for policy in self.job.policies):
            return self._play(self.numbers, stop)
        from gcwsim.runs.remembered import remembered_rows  # a plain run does without it

        key = sha256(self.job.fingerprint.encode())
        for part in vars(self.judge).values() if self.judge else ():
            key.update(np.asarray(part).tobytes())
        return remembered_rows(key.hexdigest()[:32], self.numbers, partial(self._play, stop=stop))

    def _play(self, numbers: range, stop: np.ndarray) -> np.ndarray:
        if not self.judge:
            return np.concatenate([play_rows(task, stop) for task in tasks(self.job, numbers)])
        judged = (_judged(self.judge, task, stop) for task in _blocks(self.job, numbers))
        return np.concatenate(
            [np.column_stack([chunk.games, luck]) for chunk, luck in judged], dtype=np.int32
        )


@dataclass(frozen=True)
class WithLuck:
    """What `work` gives, and for each side the sum and the sum of squares of wins less luck."""

    work: Task | ForTotals
    judge: LuckJudge

    @property
    def job(self) -> Job:
        return self.work.job

    @property
    def games(self) -> int:
        return self.work.games

    def run(self, stop: np.ndarray) -> tuple[Chunk | Totals, np.ndarray]:
        work, sums, totals = self.work, np.zeros((2, 2)), None
        for task in [work] if isinstance(work, Task) else _blocks(work.job, work.numbers):
            chunk, luck = _judged(self.judge, task, stop)
            winners = Outcomes(self.job, chunk.games)["winner"]
            values = np.array([less_luck(winners == side, luck, side) for side in range(2)])
            sums += np.column_stack([values.sum(axis=1), (values**2).sum(axis=1)])
            totals = totals + chunk.totals if totals else chunk.totals
        assert totals
        return chunk if isinstance(work, Task) else totals, sums


def less_luck(won: np.ndarray, luck: np.ndarray, side: int) -> np.ndarray:
    """In `LUCK_UNITS`. What is good luck for the first side is bad luck for the second."""
    return np.asarray(LUCK_UNITS * won + (luck if side else -luck), float)


def _blocks(job: Job, numbers: range) -> Iterator[Task]:
    """Always cut alike, since the last digits of a game's luck may depend on its batch."""
    return (Task(job, numbers[n : n + BLOCK_GAMES]) for n in range(0, len(numbers), BLOCK_GAMES))


def _judged(judge: LuckJudge, task: Task, stop: np.ndarray) -> tuple[Chunk, np.ndarray]:
    chunk, judged = judge.play(task, stop)
    return chunk, np.rint(LUCK_UNITS * judged.total_luck).astype(np.int64)
