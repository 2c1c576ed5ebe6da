"""Playing a run, in memory or into a folder."""

import os
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import Any, Literal

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.chunk import tasks
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.run import DETAIL_GAMES, HeldRows, Run

DEFAULT_GAMES = 10_000
DETAIL_BYTES = 400_000_000
"""The most memory for turns and rolls, unless the user says how many games keep them."""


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
    """Play a batch of games, numbered from 0.

    Parameters
    ----------
    rules
        A built-in name, the path of a rules file, or what `load` returns.
    games
        How many games to play.
    seed
        Fixes the dice. The same seed gives the same games on any machine.
    policies
        How each side plays, as {side: name or file}. A side left out plays `standard`.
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
    job = Job.of(rules, policies, seed)
    games = whole_number("games", games, 1, MAX_GAMES)
    if detail not in ("all", None):
        detail = whole_number("detail, unless it is 'all',", detail, 0, MAX_GAMES)
    with open_pool(workers, scheduler) as pool:
        if out is None:
            kept = games if detail == "all" else DETAIL_GAMES if detail is None else detail
            room = DETAIL_BYTES if detail is None else inf
            return play_run(pool, job, games, kept, games if outcomes else 0, room)
        from gcwsim.runs.store.read import as_folder
        from gcwsim.runs.store.write import store_run

        return store_run(pool, job, games, detail, as_folder(out))


def play_run(
    pool: Pool, job: Job, games: int, detail: int = 0, outcomes: int = 0, room: float = DETAIL_BYTES
) -> Run:
    """The first `detail` games keep their turns and rolls, as far as they fit in `room` bytes.

    The first `outcomes` games keep their row of outcomes.
    """
    pool.prepare(job)
    start, keep, notes = perf_counter(), Keep.DETAIL, []
    pool.progress.expect(games)
    # Each task is made when it is needed, and so sees `detail` fall once the room is full.
    chunks = pool.map(replace(task, keep_below=detail) for task in tasks(job, range(games), keep))
    first = next(chunks)
    totals = first.totals
    game_rows = [first.games[:outcomes].astype(np.int32)]
    turn_rows, roll_rows, purchase_rows = [first.turns], [first.rolls], [first.purchases]
    room -= first.detail_bytes
    for chunk in chunks:
        totals += chunk.totals
        number = int(chunk.games[0, 0])
        if number < outcomes:
            game_rows.append(chunk.games[: outcomes - number].astype(np.int32))
        room -= chunk.detail_bytes
        if number < detail and room < 0:
            detail = number
            notes.append(
                f"these games are long, so only the first {detail:,} keep their turns and rolls; "
                "in Python, simulate's detail asks for more"
            )
        elif number < detail:
            turn_rows.append(chunk.turns)
            roll_rows.append(chunk.rolls)
            purchase_rows.append(chunk.purchases)
    seconds = perf_counter() - start
    rows = HeldRows(job.rules, *map(_joined, (game_rows, turn_rows, roll_rows, purchase_rows)))
    return Run(job, totals, rows, seconds, tuple(notes))


def _joined(parts: list[np.ndarray]) -> np.ndarray:
    """Like `np.concatenate`, but it empties `parts` as it goes, so that no row is held twice."""
    end = sum(map(len, parts))
    whole = np.empty((end, parts[0].shape[1]), parts[0].dtype)
    while parts:
        part = parts.pop()
        whole[end - len(part) : end] = part
        end -= len(part)
    return whole
