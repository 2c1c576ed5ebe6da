"""Playing a run, in memory or into a folder, and fitting a judge of who is winning from one."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import Any, Literal, cast

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.games import DEFAULT_RULES, load
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.chunk import Chunk, Task, tasks
from gcwsim.runs.house_notes import house_notes
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, checked_precision, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.reduced import ForTotals, LuckJudge, WithLuck
from gcwsim.runs.run import DETAIL_GAMES, HeldRows, Run
from gcwsim.runs.totals import Totals
from gcwsim.runs.work import Work
from gcwsim.stats.intervals import RATE, Estimate, wilson
from gcwsim.stats.precision import LUCK_PAYS_BELOW, half_width, looks_for, without_luck

DEFAULT_GAMES = 10_000
JUDGE_GAMES = 1000
DETAIL_BYTES = 400_000_000
"""The most memory for turns and rolls, unless the user says how many games keep them."""


def simulate(
    rules: RulesSource = DEFAULT_RULES,
    games: int | None = None,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    overrides: Mapping[str, Any] | None = None,
    precision: float | None = None,
    detail: int | Literal["all"] | None = None,
    outcomes: bool = True,
    workers: Workers = None,
    scheduler: Any = None,
    out: str | os.PathLike[str] | None = None,
) -> Run:
    """Play a batch of games, numbered from 0.

    Parameters
    ----------
    rules
        A built-in name, the path of a rules file, or what `load` returns.
    games
        How many games to play; by default 10,000. With `precision`, the most to play.
    seed
        Fixes the dice. The same seed gives the same games on any machine.
    policies
        How each side plays, as {side: name or file}. A side left out plays `standard`.
    overrides
        Changes to the rules, as for `load`.
    precision
        Play until each side's win rate is known to within this fraction, such as 0.005. Unless
        the run is stored, a fine precision takes the luck of the dice out of `win_rate`.
    detail
        How many games keep their turns and rolls, or "all". By default it is the first 10,000, or
        fewer if they would take over 400 MB of memory. Summaries cover every game.
    outcomes
        If false, `Run.games` is empty, and memory does not grow with the run.
    workers
        How many threads to play on; by default one for each core.
    scheduler
        A Dask client or a scheduler's address, to play on that cluster instead.
    out
        A folder to store the run in. A run that is there already is resumed or extended.

    Returns
    -------
    Run
        `.win_rate` and `.summary` say who won. `.games`, `.turns` and `.conflicts` are frames.

    Examples
    --------
    >>> len(simulate("greece", games=100, policies={"dse": "random"}).games)
    100
    """
    job = Job.of(load(rules, overrides) if overrides else rules, policies, seed)
    precision = None if precision is None else checked_precision(precision)
    unasked = MAX_GAMES if precision else DEFAULT_GAMES
    games = whole_number("games", unasked if games is None else games, 1, MAX_GAMES)
    if detail not in ("all", None):
        detail = whole_number("detail, unless it is 'all',", detail, 0, MAX_GAMES)
    with open_pool(workers, scheduler) as pool:
        if out is None:
            kept = games if detail == "all" else DETAIL_GAMES if detail is None else detail
            room = DETAIL_BYTES if detail is None else inf
            run = play_run(pool, job, games, kept, games if outcomes else 0, room, precision)
        else:
            from gcwsim.runs.store.read import as_folder
            from gcwsim.runs.store.write import store_run

            run = store_run(pool, job, games, detail, as_folder(out), precision)
    notes = list(house_notes(job.rules, len(run), lambda column: run.mean(column).value))
    if precision and max(map(half_width, run.win_rate.values())) > precision:
        note = f"{games:,} games were too few to reach ±{100 * precision:g} percentage points"
        notes.append(note)
    return replace(run, notes=(*run.notes, *notes)) if notes else run


def play_run(
    pool: Pool,
    job: Job,
    games: int,
    detail: int = 0,
    outcomes: int = 0,
    room: float = DETAIL_BYTES,
    precision: float | None = None,
) -> Run:
    """The first `detail` games keep their turns and rolls, as far as they fit in `room` bytes.

    The first `outcomes` games keep their row of outcomes. With `precision`, `games` is the cap.
    """
    pool.prepare(job)
    judge = judge_for(pool, job, precision) if games > 2 * JUDGE_GAMES else None
    start, held, sums = perf_counter(), _Held(detail, outcomes, room), np.zeros((2, 2))

    def rates() -> list[Estimate]:
        count = held.totals.games
        plain = [wilson(won.sum(), count) for won in held.totals.endings[:2]]
        both = zip(plain, sums, strict=True)
        return [without_luck(p, s[0], s[1], count, RATE) for p, s in both] if judge else plain

    looks: Iterable[range] = [range(games)]
    if precision:
        looks = looks_for(precision, lambda: max(map(half_width, rates())), games)
    for numbers in looks:
        pool.progress.expect(len(numbers))
        work = held.work(pool, job, numbers)
        if judge:
            for result, more in pool.map(WithLuck(each, judge) for each in work):
                held.add(result)
                sums += more
        else:
            for result in pool.map(cast(Iterator[Work[Chunk | Totals]], work)):
                held.add(result)
    seconds = perf_counter() - start
    rows = HeldRows(job.rules, *map(_joined, (held.games, held.turns, held.rolls, held.purchases)))
    return Run(job, held.totals, rows, seconds, held.notes, tuple(rates()) if judge else ())


class _Held:
    """What a run in memory keeps of its games as they come in."""

    totals: Totals

    def __init__(self, detail: int, outcomes: int, room: float) -> None:
        self.detail, self.outcomes, self.room = detail, outcomes, room
        self.games, self.turns, self.rolls, self.purchases = (list[np.ndarray]() for _ in range(4))
        self.notes: tuple[str, ...] = ()

    def work(self, pool: Pool, job: Job, numbers: range) -> Iterator[Task | ForTotals]:
        """Games with rows to keep come back whole, as does the first chunk, for its columns."""
        for task in tasks(job, numbers, Keep.DETAIL):
            first = task.numbers[0]
            if first >= max(1, self.detail, self.outcomes):
                rest = range(first, numbers.stop)
                yield from (ForTotals(task.job, span) for span in pool.spans(job, rest))
                return
            yield replace(task, keep_below=self.detail)

    def add(self, result: Chunk | Totals) -> None:
        totals = result if isinstance(result, Totals) else result.totals
        self.totals = self.totals + totals if self.games else totals
        if isinstance(result, Totals):
            return
        number = int(result.games[0, 0])
        self.room -= result.detail_bytes
        if 0 < number < self.detail and self.room < 0:
            self.detail = number
            self.notes = (
                f"these games are long, so only the first {number:,} keep their turns and rolls; "
                "in Python, simulate's detail asks for more",
            )
        if number < max(1, self.outcomes):
            self.games.append(result.games[: self.outcomes - number].astype(np.int32))
        if number < max(1, self.detail):
            self.turns.append(result.turns)
            self.rolls.append(result.rolls)
            self.purchases.append(result.purchases)


def _joined(parts: list[np.ndarray]) -> np.ndarray:
    """Like `np.concatenate`, but it empties `parts` as it goes, so that no row is held twice."""
    end = sum(map(len, parts))
    whole = np.empty((end, parts[0].shape[1]), parts[0].dtype)
    while parts:
        part = parts.pop()
        whole[end - len(part) : end] = part
        end -= len(part)
    return whole


def judge_for(pool: Pool, job: Job, precision: float | None) -> LuckJudge | None:
    """A judge of the job's luck, if the answer is to be precise enough for one to pay."""
    if precision is None or precision >= LUCK_PAYS_BELOW:
        return None
    from gcwsim.runs.luck.fitting import fit_judge

    return fit_judge(pool, job, JUDGE_GAMES)


def win_chance(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    workers: Workers = None,
    scheduler: Any = None,
) -> Estimate:
    """Find the first side's chance of winning from a position, by playing on from it.

    Parameters
    ----------
    rules
        Rules with a `[position]`, saved from a replay or typed in. Without one it is the set-up.
    games, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Estimate
        The chance as `.value`, with its 95% interval from `.low` to `.high`.

    Examples
    --------
    >>> turn_4 = gcwsim.replay("greece", game=3).rules_at(4)
    >>> chance = win_chance(turn_4, games=200)
    >>> 0 <= chance.low < chance.high <= 1
    True
    """
    played = simulate(
        rules, games, seed, policies, detail=0, outcomes=False, workers=workers, scheduler=scheduler
    )
    return played.win_rate[played.game.sides[0]]
