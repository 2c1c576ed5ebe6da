"""Pools that play made-up games, whose true chances are known, in place of the kernels."""

import os
from concurrent.futures import Future
from math import exp
from unittest.mock import patch

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.runs.chunk import Chunk
from gcwsim.runs.columns import game_fields
from gcwsim.runs.pool import Pool
from gcwsim.runs.progress import Progress
from gcwsim.runs.remembered import LIMIT_VARIABLE


def logistic(log_odds):
    return 1 / (1 + exp(-log_odds))


def uniform(seed, numbers, stream):
    """Like the real dice, it depends only on the seed and the game's number."""
    value = np.array(numbers, np.uint64) + np.uint64((seed * 7919 + stream) << 32 & 2**64 - 1)
    for factor in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        value = value * np.uint64(factor)
        value ^= value >> np.uint64(31)
    return value / 2.0**64


class Toy:
    """`truth(rules)` gives the first side's win rate, the undecided share and the length."""

    workers, backlog = 1, 2

    def __init__(self, truth):
        self.truth, self.games, self.seeds = truth, 0, []

    @property
    def pool(self):
        return Pool(self, Progress(shown=False))

    def prepare(self, job, progress):
        pass

    def games_at_once(self, job):
        return 1000

    def submit(self, work):
        """Made-up games must never reach the cache."""
        future = Future()
        with (
            patch("gcwsim.runs.chunk.play_chunk", self.play),
            patch.dict(os.environ, {LIMIT_VARIABLE: "0"}),
        ):
            future.set_result(work.run(None))
        return future

    def play(self, task, _):
        job, numbers = task.job, task.numbers
        wins, undecided, length = self.truth(job.rules)
        # Half the games follow the shared dice, and half go their own way under each rule set.
        own = uniform(job.seed, numbers, 2 + int(1e6 * wins))
        luck = np.where(uniform(job.seed, numbers, 0) < 0.5, uniform(job.seed, numbers, 1), own)
        rows = np.zeros((len(numbers), len(game_fields(job.game))), np.int64)
        rows[:, 0], rows[:, 2] = numbers, length
        rows[:, 1] = np.select([luck < wins, luck < wins + undecided], [0, UNDECIDED], 1)
        self.games += len(numbers)
        self.seeds.append(job.seed)
        return Chunk(rows, None, None, None, None)

    def result(self, future):
        return future.result()
