"""The one job runner. `Pool.map` spreads work over threads or a cluster; the rest builds on it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby, tee
from math import ceil
from typing import Any

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.errors import InputError
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.chunk import CHUNK_GAMES, Chunk, tasks
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.progress import Progress
from gcwsim.runs.reduced import ForRows
from gcwsim.runs.threads import Threads
from gcwsim.runs.work import BLOCK_GAMES, Backend, Done, Work


class Pool:
    """Whoever hands it work says first, by `progress.expect`, how many games that will be."""

    def __init__(self, backend: Backend, progress: Progress) -> None:
        self.backend, self.progress = backend, progress
        self._prepared: set[tuple[object, bool]] = set()

    def prepare(self, job: Job) -> None:
        if (programs := (job.rules.schema, job.has_learned_player)) not in self._prepared:
            if job.has_learned_player:
                self.compile_ahead(job, "respond")
            self.backend.prepare(job.playable(), self.progress)
            self._prepared.add(programs)

    def compile_ahead(self, job: Job, *programs: str) -> None:
        """Let spare cores compile these of the game's programs, which will be needed later."""
        if isinstance(self.backend, Threads) and self.backend.workers > 1:
            for name in programs:
                job.game.program(name).compile_ahead()

    def map(self, work: Iterable[Work[Done]]) -> Iterator[Done]:
        """The results, in order. Only a few pieces are taken and held at once, of any number."""
        pending: deque[tuple[int, Any]] = deque()

        def oldest() -> Any:
            games, future = pending[0]
            result = self.backend.result(future)
            pending.popleft()
            self.progress.advance(games)
            return result

        try:
            for piece in work:
                self.prepare(piece.job)
                pending.append((piece.games, self.backend.submit(piece)))
                while len(pending) > self.backend.backlog:
                    yield oldest()
            while pending:
                yield oldest()
        finally:
            for _, future in pending:
                future.cancel()

    def map_groups(self, groups: Iterable[Iterable[Work[Done]]]) -> Iterator[Iterator[Done]]:
        """`map`, with the results in the same groups as the work. No group may be empty.

        The workers go on to the next group without a pause. Read each group before the next.
        """
        owners: deque[int] = deque()

        def pieces() -> Iterator[Work[Done]]:
            for index, group in enumerate(groups):
                for piece in group:
                    owners.append(index)
                    yield piece

        return (results for _, results in groupby(self.map(pieces()), lambda _: owners.popleft()))

    def spans(self, job: Job, numbers: range, plays: int = 1) -> Iterator[range]:
        """These games in pieces sized by time, for work that plays each game `plays` times.

        The cuts differ from one pool to another, so only exact sums may be taken over them.
        """
        share = ceil(len(numbers) / self.backend.workers / BLOCK_GAMES)
        while numbers:
            if isinstance(self.backend, Threads):  # pieces shrink, so that all threads end together
                share = ceil(len(numbers) / self.backend.workers / BLOCK_GAMES / 2)
            most = self.backend.games_at_once(job) // plays // BLOCK_GAMES
            size = BLOCK_GAMES * max(1, min(most, share))
            yield numbers[:size]
            numbers = numbers[size:]

    def chunks(
        self,
        job: Job,
        numbers: Sequence[int],
        keep: Keep = Keep.NOTHING,
        keep_below: int = MAX_GAMES,
    ) -> Iterator[Chunk]:
        """Play the games with these numbers. `keep` says which rows their chunks hold."""
        self._expect(job, len(numbers))
        return self.map(tasks(job, numbers, keep, keep_below))

    def side_by_side(
        self, jobs: Sequence[Job], numbers: Sequence[int], keep: Keep = Keep.NOTHING
    ) -> Iterator[list[Outcomes]]:
        """For each short batch of these games, how it went under every job.

        Jobs with one seed meet the same dice. To keep rows, they must have one turn limit too.
        """
        self._expect(jobs[0], len(jobs) * len(numbers))
        for chunks in self.map_groups(
            zip(*(tasks(job, numbers, keep) for job in jobs), strict=True)
        ):
            yield [
                Outcomes(job, each.games, each.turns)
                for job, each in zip(jobs, chunks, strict=True)
            ]

    def in_turn(self, jobs: Iterable[Job], numbers: range, count: int) -> Iterator[Outcomes]:
        """How all these games went, under each of `count` jobs in turn.

        Jobs are taken only as they are needed, so loading one's rules overlaps playing the last.
        """
        self.progress.expect(count * len(numbers))
        return self.play_each(ForRows(job, numbers) for job in jobs)

    def play_each(self, plans: Iterable[ForRows]) -> Iterator[Outcomes]:
        """Like `in_turn`, with games of its own for each job."""

        def pieces(plan: ForRows) -> Iterator[ForRows]:
            # A job packs its state when first played; a copy lets that memory go with its work.
            job, size = replace(plan.job.playable()), CHUNK_GAMES
            for start in range(0, plan.games, size):
                yield replace(plan, job=job, numbers=plan.numbers[start : start + size])

        to_play, to_name = tee(plans)
        for plan, rows in zip(to_name, self.map_groups(map(pieces, to_play)), strict=True):
            yield Outcomes(plan.job, np.concatenate(list(rows)))

    def outcomes(self, jobs: Sequence[Job], numbers: range) -> list[Outcomes]:
        return list(self.in_turn(jobs, numbers, len(jobs)))

    def _expect(self, job: Job, games: int) -> None:
        """The notice of compiling comes before the progress bar."""
        self.prepare(job)
        self.progress.expect(games)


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
