"""Doing a pool's work on the threads of this process."""

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

import numpy as np

from gcwsim.runs.chunk import CHUNK_GAMES, prepare
from gcwsim.runs.job import Job, whole_number
from gcwsim.runs.progress import Progress
from gcwsim.runs.work import Work

MAX_WORKERS = 1024
COMPILER = "gcwsim-compiler"


class Threads:
    """Kernels release the GIL, so threads use every core and still answer Ctrl-C."""

    def __init__(self, workers: int | None) -> None:
        self.workers = thread_count(workers)
        self.backlog = 2 * self.workers
        self._executor = ThreadPoolExecutor(self.workers, thread_name_prefix="gcwsim")
        self._stop = np.zeros(1, np.int64)

    def games_at_once(self, job: Job) -> int:
        return int(CHUNK_GAMES / job.cost)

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

    def submit(self, work: Work[Any]) -> Future[Any]:
        return self._executor.submit(work.run, self._stop)

    def result(self, future: Future[Any]) -> Any:
        # A wait without end misses Ctrl-C on Windows, or if another thread gets the signal.
        while not wait([future], timeout=0.2).done:
            pass
        return future.result()

    def abandon(self) -> None:
        """From any thread. The games in hand, and all that follow, raise `Abandoned`."""
        self._stop[0] = 1

    @property
    def is_abandoned(self) -> bool:
        return bool(self._stop[0])

    def close(self) -> None:
        self.abandon()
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
