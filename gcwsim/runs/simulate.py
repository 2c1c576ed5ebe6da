"""Playing a run, in memory or into a folder."""

import os
from time import perf_counter
from typing import Any, Literal

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.run import DETAIL_GAMES, HeldRows, Run

DEFAULT_GAMES = 10_000


def simulate(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    detail: int | Literal["all"] | None = None,
    outcomes: bool = True,
    workers: Workers = None,
    scheduler: Any = None,
    out: str | os.PathLike[str] | None = None,
) -> Run:
    """Play games 0 to `games` - 1.

    The first `detail` games, by default 10,000, keep their turn and conflict rows. With
    `outcomes=False`, `Run.games` is empty and memory does not grow with the run. Summaries cover
    every game.

    `out` stores the run in that folder, or resumes or extends the one there. Every game's row is
    then on disk, and frames are read when first used.

    >>> simulate("greece", games=1000, policies={"dse": "random"}).games.shape[0]
    1000
    """
    job = Job.of(rules, policies, seed)
    games = whole_number("games", games, 1, MAX_GAMES)
    if detail not in ("all", None):
        detail = whole_number("detail, unless it is 'all',", detail, 0, MAX_GAMES)
    with open_pool(workers, scheduler) as pool:
        if out is None:
            kept = games if detail == "all" else DETAIL_GAMES if detail is None else detail
            return play_run(pool, job, games, kept, games if outcomes else 0)
        from gcwsim.runs.store import store_run
        from gcwsim.runs.stored import as_folder

        return store_run(pool, job, games, detail, as_folder(out))


def play_run(pool: Pool, job: Job, games: int, detail: int = 0, outcomes: int = 0) -> Run:
    """The first `detail` games keep their turns and rolls, and the first `outcomes` their rows."""
    pool.prepare(job)
    start = perf_counter()
    chunks = pool.chunks(job, range(games), Keep.TURNS | Keep.ROLLS, detail)
    first = next(chunks)
    totals = first.totals
    game_rows = [first.games[:outcomes].astype(np.int32)]
    turn_rows, roll_rows = [first.turns], [first.rolls]
    for chunk in chunks:
        totals += chunk.totals
        if (wanted := outcomes - chunk.games[0, 0]) > 0:
            game_rows.append(chunk.games[:wanted].astype(np.int32))
        if len(chunk.turns):
            turn_rows.append(chunk.turns)
            roll_rows.append(chunk.rolls)
    seconds = perf_counter() - start
    rows = HeldRows(job.rules, *map(np.concatenate, (game_rows, turn_rows, roll_rows)))
    return Run(job, totals, rows, seconds)
