"""Fitting a judge to a job's rules and players, on games with dice of their own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

import numpy as np

from gcwsim.runs.job import Job
from gcwsim.runs.luck.judge import BENDS, Judge, bent, stakes
from gcwsim.runs.luck.watching import NUMBER, Watched, watch
from gcwsim.runs.pool import Pool
from gcwsim.runs.remembered import remembered_numbers
from gcwsim.stats.logistic import fit_logistic

FIT_GAMES, LEARNED_FIT_GAMES, PYTHON_FIT_GAMES, MOST_FIT_GAMES = 100_000, 10_000, 1000, 1_000_000
FIT_TURNS = 800_000
"""Unless the number of games is given, it is cut to about this many turns, to bound the time."""
ROUGH_GAMES, ROUGH_TURNS = 8000, 100_000
"""A rough judge is fitted first, on whole games. The limit on turns bounds the memory."""
ROUGH_SAMPLE, SAMPLE = 30_000, 150_000
"""Neighbouring turns say much the same of who wins, so about this many positions will do."""
FRESH_DICE = 7777
FADING, TURNS_AHEAD = 0.7, 8
"""Some of a roll's effect shows in the chance of winning only on later turns."""
SHRINKING = 0.01
MOST_KEPT = 16

Sample = tuple[np.ndarray, np.ndarray]
"""The totals of some positions, and how their games came out for the first side."""

_kept: dict[tuple[str, int | None], Judge] = {}


def usual_fit_games(job: Job) -> int:
    if any(policy.choosers for policy in job.policies):
        return PYTHON_FIT_GAMES
    return LEARNED_FIT_GAMES if job.has_learned_player else FIT_GAMES


def fit_judge(pool: Pool, job: Job, games: int | None = None) -> Judge:
    """Judges are kept in memory and on disk, but not for a Python policy: it may have changed."""
    if any(policy.choosers for policy in job.policies):
        return _fit(pool, job, games)
    if not (judge := _kept.get((job.fingerprint, games))):
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        key = sha256(f"judge {job.fingerprint} {games}".encode()).hexdigest()[:32]
        numbers = remembered_numbers(key, lambda: _fit(pool, job, games).numbers)
        judge = _kept[job.fingerprint, games] = Judge.of_numbers(numbers)
    return judge


def _fit(pool: Pool, job: Job, asked: int | None) -> Judge:
    games = asked or usual_fit_games(job)
    pool.compile_ahead(job, "watch")
    job, seen, turns = job.on_fresh_dice(FRESH_DICE), [], 0
    for batch in watch(pool, job, range(min(games, ROUGH_GAMES)), _whole):
        seen.append(batch)
        if (turns := turns + len(batch.turns)) > ROUGH_TURNS:
            break
    played = sum(len(batch.games) for batch in seen)
    rough = _fit_chances(
        [_sample(np.full(10, ROUGH_SAMPLE / turns), None, batch) for batch in seen], None
    )
    rough = replace(rough, worths=_fit_worths(seen, rough))
    games = asked or min(games, FIT_TURNS * played // turns)
    # Each tenth of the scale gets a like share of the sample, so rare ones are fitted well too.
    met = np.concatenate([_tenths(rough.chances(batch))[batch.goes_on] for batch in seen])
    expected = (np.bincount(met, minlength=10) + 1) * games / played
    sample = partial(_sample, SAMPLE / 10 / expected, rough)
    samples = [*map(sample, seen), *watch(pool, job, range(played, games), sample)]
    return replace(_fit_chances(samples, rough), worths=rough.worths, games=games)


def _whole(batch: Watched) -> Watched:
    return batch


def _tenths(chances: np.ndarray) -> np.ndarray:
    return np.minimum((10 * chances).astype(int), 9)


def _sample(shares: np.ndarray, rough: Judge | None, batch: Watched) -> Sample:
    """Some positions: of those in each tenth of the `rough` judge's scale, one of the `shares`.

    The luck still to come is taken out of each result. That leaves its mean as it was, and removes
    much of its noise.
    """
    result, taking = 1.0 * (batch.winners[batch.owners] == 0), shares[:1]
    if rough:
        judged = rough.judged(batch)
        so_far = judged.luck.cumsum()
        result -= so_far[batch.ends[batch.owners]] - so_far
        taking = shares[_tenths(judged.chances)]
    sampler = np.random.default_rng(batch.games[0, NUMBER])
    taken = batch.goes_on & (sampler.random(len(result)) < taking)
    return batch.totals[taken], result[taken].astype(np.float32)


def _fit_chances(samples: Sequence[Sample], rough: Judge | None) -> Judge:
    positions, won = map(np.concatenate, zip(*samples, strict=True))
    totals = np.column_stack([positions, np.ones_like(won)])
    guess = rough.of_totals if rough else np.zeros(totals.shape[1])
    of_totals = fit_logistic(totals, won, guess, ridge_penalty=0.5)
    straight = np.eye(2 + len(BENDS))[1]
    of_bends = fit_logistic(bent(totals @ of_totals), won, straight, ridge_penalty=30)
    return Judge(of_totals, of_bends, np.zeros(0), 0)


def _fit_worths(seen: Sequence[Watched], judge: Judge) -> np.ndarray:
    """By least squares, from each turn's surprises to how the chance moved then and soon after."""
    squares, products = [], []
    for batch in seen:
        chances = judge.chances(batch)
        at_stake = stakes(batch, chances)
        # Turns on which almost nothing hung teach almost nothing.
        taken = at_stake[:, 0] > 0.02 * at_stake[:, 0].max()
        columns = np.einsum("ij,ik->ijk", at_stake[taken], batch.surprises[taken])
        columns = columns.reshape(len(columns), -1)
        squares.append(columns.T @ columns)
        products.append(_moves(batch, chances)[taken].astype(np.float32) @ columns)
    square = np.sum(squares, axis=0, dtype=float)
    square += np.diag(SHRINKING * square.diagonal() + 1e-3)
    worths = np.linalg.solve(square, np.sum(products, axis=0, dtype=float))
    return worths.reshape(at_stake.shape[1], -1).astype(np.float32)


def _moves(batch: Watched, chances: np.ndarray) -> np.ndarray:
    """How the chance moved on each turn, plus a fading part of its moves on the next few."""
    rows, last = np.arange(len(chances)), batch.ends[batch.owners]
    moves = chances - np.roll(chances, 1)
    return np.sum(
        [FADING**on * np.roll(moves, -on) * (rows + on <= last) for on in range(TURNS_AHEAD)],
        axis=0,
    )
