"""Work that sends back only what its caller needs, however many games it plays."""

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from gcwsim.runs.chunk import play_rows, tasks
from gcwsim.runs.job import Job
from gcwsim.runs.remembered import remembered_rows
from gcwsim.runs.totals import Totals


@dataclass(frozen=True)
class Games:
    job: Job
    numbers: range

    @property
    def games(self) -> int:
        return len(self.numbers)


@dataclass(frozen=True)
class ForTotals(Games):
    def run(self, stop: np.ndarray) -> Totals:
        return reduce(add, (task.run(stop).totals for task in tasks(self.job, self.numbers)))


@dataclass(frozen=True)
class ForRows(Games):
    is_baseline: bool = False
    """A baseline's games are likely to be wanted again, and so go through the cache."""

    def run(self, stop: np.ndarray) -> np.ndarray:
        if self.is_baseline:
            return remembered_rows(self.job, self.numbers, stop)
        return np.concatenate([play_rows(task, stop) for task in tasks(self.job, self.numbers)])
