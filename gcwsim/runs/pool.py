"""The workers that play chunks: threads here, or a Dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.errors import InputError
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.chunk import Chunk, Task, play_chunk, prepare
from gcwsim.runs.job import Job, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.progress import Progress

CHUNK_GAMES = 1000
CHUNK_TURNS = 200_000
"""A chunk whose rows are kept has fewer games if they could last longer than this together."""
MAX_WORKERS = 1024
COMPILER = "gcwsim-compiler"


class Backend(Protocol):
    workers: int

    def prepare(self, job: Job, progress: Progress) -> None: ...
    def submit(self, task: Task) -> Any:
        """A future of the task's `Chunk`, which has a `cancel`."""

    def result(self, future: Any) -> Any: ...
    def close(self) -> None: ...


class Threads:
    """Kernels release the GIL, so threads use every core and still answer Ctrl-C."""

    def __init__(self, workers: int | None) -> None:
        self.workers = thread_count(workers)
        self._executor = ThreadPoolExecutor(self.workers, thread_name_prefix="gcwsim")
        self._stop = np.zeros(1, np.int64)

    def prepare(self, job: Job, progress: Progress) -> None:
        # LLVM is deaf to Ctrl-C for many seconds at a time, so it gets a thread that can be left.
        ready: Future[None] = Future()

        def load_or_compile() -> None:
            try:
                prepare(job, lambda: progress.compiling(job.game.title))
                ready.set_result(None)
            except BaseException as error:
                ready.set_exception(error)

        compiler = threading.Thread(target=load_or_compile, name=COMPILER, daemon=True)
        compiler.start()
        self.result(ready)
        compiler.join()

    def submit(self, task: Task) -> Future[Chunk]:
        return self._executor.submit(play_chunk, task, self._stop)

    def result(self, future: Future[Any]) -> Any:
        # A wait without end misses Ctrl-C on Windows, or if another thread gets the signal.
        while not wait([future], timeout=0.2).done:
            pass
        return future.result()

    def close(self) -> None:
        self._stop[0] = 1
        self._executor.shutdown(cancel_futures=True)


def is_compiling() -> bool:
    """Whether an interrupted pool left its compiler running."""
    return any(thread.name == COMPILER for thread in threading.enumerate())


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(workers: int | None) -> int:
    """Threads far beyond the number of cores add no speed, and each holds a game's memory."""
    asked = whole_number("workers", cores() if workers is None else workers, 1, MAX_WORKERS)
    return min(asked, max(8, 2 * cores()))


def chunk_games(job: Job, keep: Keep) -> int:
    return min(CHUNK_GAMES, CHUNK_TURNS // job.rules.values.turn_limit if keep else CHUNK_GAMES)


def split(numbers: Sequence[int], most: int = CHUNK_GAMES) -> Iterator[Sequence[int]]:
    return (numbers[start : start + most] for start in range(0, len(numbers), most))


class Pool:
    def __init__(self, backend: Backend, progress: Progress) -> None:
        self.backend, self.progress = backend, progress
        self._prepared: set[str] = set()

    def prepare(self, job: Job) -> None:
        if job.game.name not in self._prepared:
            self.backend.prepare(job.playable(), self.progress)
            self._prepared.add(job.game.name)

    def stream(self, tasks: Iterable[Task]) -> Iterator[Chunk]:
        """The tasks' chunks, in order. Only a few are held at once, however many there are."""
        pending: deque[Any] = deque()
        try:
            for task in tasks:
                self.prepare(task.job)
                pending.append(self.backend.submit(task))
                if len(pending) > 2 * self.backend.workers:
                    yield self._collect(pending.popleft())
            while pending:
                yield self._collect(pending.popleft())
        finally:
            for future in pending:
                future.cancel()

    def chunks(
        self,
        job: Job,
        numbers: Sequence[int],
        keep: Keep = Keep.NOTHING,
        keep_below: int = MAX_GAMES,
    ) -> Iterator[Chunk]:
        """Play the games with these numbers. `keep` says which rows their chunks hold."""
        self.prepare(job)
        self.progress.expect(len(numbers))
        parts = split(numbers, chunk_games(job, keep))
        return self.stream(Task(job, part, keep, keep_below) for part in parts)

    def outcomes(self, jobs: Sequence[Job], numbers: Sequence[int]) -> list[Outcomes]:
        """Play the same games under each job. Jobs with one seed meet the same dice."""
        parts = list(split(numbers))
        self.progress.expect(len(jobs) * len(numbers))
        # A job packs its state when first played; a copy lets that memory go with its tasks.
        copies = (replace(job.playable()) for job in jobs)
        chunks = self.stream(Task(job, part) for job in copies for part in parts)
        return [
            Outcomes(job, np.concatenate([next(chunks).games for _ in parts], dtype=np.int32))
            for job in jobs
        ]

    def _collect(self, future: Any) -> Chunk:
        chunk: Chunk = self.backend.result(future)
        self.progress.advance(len(chunk.games))
        return chunk


Workers = int | Pool | None
"""How many threads to play on (by default one for each core), or a pool that is already open."""


@contextmanager
def open_pool(workers: Workers = None, scheduler: Any = None) -> Iterator[Pool]:
    """`scheduler`, a Dask client or a scheduler's address, sends the chunks to that cluster."""
    if isinstance(workers, Pool):
        yield workers
        return
    pool = Pool(_backend(workers, scheduler), Progress())
    try:
        yield pool
    finally:
        pool.progress.close()
        pool.backend.close()


def _backend(workers: int | None, scheduler: Any) -> Backend:
    if scheduler is None:
        return Threads(workers)
    if workers is not None:
        raise InputError("give workers or a scheduler, not both: a cluster uses all of its workers")
    from gcwsim.runs.cluster import Cluster

    return Cluster(scheduler)
