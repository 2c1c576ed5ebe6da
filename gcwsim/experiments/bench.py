"""How fast this machine plays each game: on one worker, on several, and uncompiled."""

import platform
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from statistics import median
from time import perf_counter
from typing import Any

from gcwsim.analysis.records import Column, Records, with_sorted_labels
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.errors import InputError
from gcwsim.games import GAMES
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Pool, open_pool
from gcwsim.runs.simulate import play_run
from gcwsim.runs.threads import cores, thread_count
from gcwsim.runs.totals import Totals
from gcwsim.stats.figures import counted

COMPILED, UNCOMPILED, CLUSTER = "compiled", "uncompiled", "cluster"


@dataclass(frozen=True)
class Timing:
    rules: str
    engine: str
    workers: int
    games: int
    turns: int
    seconds: float
    digest: str

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds

    @property
    def turns_per_second(self) -> float:
        return self.turns / self.seconds

    @property
    def label(self) -> str:
        workers = counted(self.workers, "worker")
        return {COMPILED: workers, CLUSTER: f"cluster of {workers}"}.get(self.engine, self.engine)


@dataclass(frozen=True, eq=False, repr=False)
class Bench(Result):
    name = "bench"
    timings: Sequence[Timing]
    repeats: int
    machine: str

    def speedup(self, timing: Timing) -> float:
        """In turns a second, against the same rules on the fewest workers."""
        first = next(each for each in self.timings if each.rules == timing.rules)
        return timing.turns_per_second / first.turns_per_second

    @property
    def _records(self) -> Records:
        columns = [
            Column("rules", heading="rules", is_label=True),
            Column("", lambda timing: timing.label, "played on"),
            Column("engine", is_label=True),
            Column("workers"),
            Column("games", None, "games", "{:,}".format),
            *map(Column, ("turns", "seconds", "digest")),
            Column("games_per_second", None, "games/s", lambda n: f"{n:,.{1 if n < 100 else 0}f}"),
            Column("turns_per_second", None, "turns/s", "{:,.0f}".format),
            Column("speedup", self.speedup, "relative speed", _ratio),
        ]
        return Records(self.timings, columns)

    @property
    def frame(self) -> Frame:
        return with_sorted_labels(self._records.frame)

    @property
    def summary(self) -> str:
        by_speed = sorted(self.timings, key=lambda timing: timing.turns_per_second)
        best = {timing.rules: timing for timing in [*self.timings, *by_speed]}
        speeds = (
            f"{t.rules} plays {60 * t.games_per_second:,.0f} games a minute ({t.label})"
            for t in best.values()
        )
        return f"At best, {'; '.join(speeds)}."

    def listings(self) -> list[Listing]:
        note = f"Compiled times are medians of {self.repeats}, without loading. {self.machine}."
        return [self._records.listing("Speed", note)]

    def plot(self) -> Chart:
        from gcwsim.charts.rows import speed_chart

        labels = [f"{timing.rules}, {timing.label}" for timing in self.timings]
        return speed_chart(labels, [t.turns_per_second for t in self.timings], self.summary)

    def json_fields(self) -> dict[str, Any]:
        return {
            "machine": self.machine,
            "repeats": self.repeats,
            "timings": self._records.to_json(),
        }


def _ratio(speedup: float) -> str:
    return f"{speedup:.2f}" if speedup >= 0.1 else f"1/{1 / speedup:,.0f}"


BENCH_GAMES = 10_000
REPEATS = 3
MOST_REPEATS = 1000
UNCOMPILED_SECONDS = 1.0


def bench(
    rules: RulesSource | Sequence[RulesSource] | None = None,
    games: int = BENCH_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    workers: int | None = None,
    scheduler: Any = None,
    repeats: int = REPEATS,
) -> Bench:
    """Measure how fast this machine plays, compiled and as plain Python.

    Parameters
    ----------
    rules
        One rule set or a list of them; by default every game.
    games, repeats
        Each time is the median of `repeats` runs of `games` games.
    workers
        The most threads to try. It times 1, 2, 4 and so on, up to this.
    scheduler
        A Dask cluster to time as well.
    seed, policies
        As for `simulate`.

    Returns
    -------
    Bench
        `.frame` has games and turns a second for each way of playing.

    Examples
    --------
    >>> short = gcwsim.load("greece", {"turn_limit": 1})
    >>> list(bench(short, games=1, workers=1, repeats=1).frame["engine"])
    ['compiled', 'uncompiled']
    """
    sources: Any = list(GAMES) if rules is None else rules
    sources = sources if isinstance(sources, list | tuple) else [sources]
    jobs = [Job.of(source, policies, seed) for source in sources]
    if len({job.rules.name for job in jobs}) != len(jobs) or not jobs:
        raise InputError("give one or more rules to time, each with a name of its own")
    games = whole_number("games", games, 1, MAX_GAMES)
    repeats = whole_number("repeats", repeats, 1, MOST_REPEATS)
    most = thread_count(workers)
    counts = sorted({most, *(2**power for power in range(most.bit_length()))})
    remote: dict[str, list[Timing]] = {}
    if scheduler is not None:
        with open_pool(scheduler=scheduler) as pool:
            for job in jobs:
                rounds = [_timed(pool, job, games, CLUSTER) for _ in range(repeats)]
                remote[job.rules.name] = [_median(rounds)]
    timings = []
    for job in jobs:
        # The counts take turns, so that a busy spell on the machine slows them alike.
        table = [list(_on_threads(job, games, counts)) for _ in range(repeats)]
        timings += [_median(column) for column in zip(*table, strict=True)]
        timings += [*remote.get(job.rules.name, []), _uncompiled(job, games)]
    return Bench(timings, repeats, _machine())


def _on_threads(job: Job, games: int, counts: Sequence[int]) -> Iterator[Timing]:
    for count in counts:
        with open_pool(count) as pool:
            yield _timed(pool, job, games, COMPILED)


def _timed(pool: Pool, job: Job, games: int, engine: str) -> Timing:
    pool.progress.describe(f"Timing {job.rules.name}")
    run = play_run(pool, job, games)
    turns, workers = run.totals.turns_played, pool.backend.workers
    return Timing(job.rules.name, engine, workers, games, turns, run.seconds, run.digest)


def _median(timings: Sequence[Timing]) -> Timing:
    return replace(timings[0], seconds=median(timing.seconds for timing in timings))


def _uncompiled(job: Job, most: int) -> Timing:
    """A batch's set-up is left out: compiled, a thousand games share it, but here one or two."""

    def timed(games: int) -> tuple[float, Totals]:
        start = perf_counter()
        totals = play_chunk(Task(job, range(games)), compiled=False).totals
        return perf_counter() - start, totals

    set_up, games = timed(0)[0], 1
    seconds, totals = timed(games)
    while seconds - set_up < UNCOMPILED_SECONDS and games < most:
        games = min(2 * games, most)
        seconds, totals = timed(games)
    # Too few games to stand out from the set-up are timed with it.
    seconds -= set_up if seconds - set_up >= UNCOMPILED_SECONDS else 0
    return Timing(job.rules.name, UNCOMPILED, 1, games, totals.turns_played, seconds, totals.digest)


def _machine() -> str:
    versions = f"Python {platform.python_version()}, numba {version('numba')}"
    return f"{cores()} cores, {platform.system()} {platform.machine()}, {versions}"
