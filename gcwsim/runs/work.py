"""What a pool asks of a piece of work, and of the workers that do it."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np

from gcwsim.runs.job import Job
from gcwsim.runs.progress import Progress

BLOCK_GAMES = 250
"""Games that are shared out by time come in multiples of this."""

Done = TypeVar("Done", covariant=True)


class Work(Protocol[Done]):
    """A second or so of work, such as a chunk of games. For a cluster, it and its result pickle."""

    @property
    def job(self) -> Job:
        """The pool has this job's game compiled before any work on it starts."""

    @property
    def games(self) -> int:
        """How far it moves the progress bar."""

    def run(self, stop: np.ndarray) -> Done:
        """Called on a worker. Once `stop[0]` is set nobody wants the result, so leave soon."""


@dataclass(frozen=True)
class Games:
    """The usual beginning of a piece of work."""

    job: Job
    numbers: Any
    """A range, or any sequence of games' numbers."""

    @property
    def games(self) -> int:
        return len(self.numbers)


class Backend(Protocol):
    workers: int

    @property
    def backlog(self) -> int:
        """How many pieces of work to hand over ahead of the one awaited."""

    def games_at_once(self, job: Job) -> int:
        """How many of the job's games make one piece of work, if there are plenty."""

    def prepare(self, job: Job, progress: Progress) -> None: ...
    def submit(self, work: Work[Any]) -> Any:
        """A future of the work's result, which has a `cancel`."""

    def result(self, future: Any) -> Any: ...
    def close(self) -> None: ...
