"""Two-sided, constant-sum matrix games. A cell is the row player's score, from 0 to 1."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from gcwsim.stats.intervals import RATE, Estimate, around, widened

RESAMPLES = 400
DOMINANCE_MARGIN = 0.01


class Equilibrium(NamedTuple):
    value: float
    rows: np.ndarray
    columns: np.ndarray


def solve(matrix: np.ndarray) -> Equilibrium:
    """The mixes that neither player can improve on, and the row player's score under them.

    >>> solve(np.array([[1, 0], [0, 1]])).rows.tolist()
    [0.5, 0.5]
    """
    matrix = np.asarray(matrix, float)
    rows, columns = matrix.shape
    # The unknowns are the row shares, then the score that they secure against every column.
    found = linprog(
        c=[*[0] * rows, -1],
        A_ub=np.column_stack([-matrix.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[*[1] * rows, 0]],
        b_eq=[1],
        bounds=[*[(0, None)] * rows, (None, None)],
    )
    mixes = (np.where(mix > 1e-9, mix, 0.0) for mix in (found.x[:-1], -found.ineqlin.marginals))
    return Equilibrium(float(found.x[-1]) + 0.0, *(mix / mix.sum() for mix in mixes))


class SampledEquilibrium(NamedTuple):
    value: Estimate
    shares: tuple[list[Estimate], list[Estimate]]
    """Of each row, and of each column."""


def bootstrap(scores: np.ndarray, seed: int, resamples: int = RESAMPLES) -> SampledEquilibrium:
    """The equilibrium of `scores[row, column, game]`, with percentile intervals.

    A game is drawn for all cells at once, since they played it on the same dice.
    """
    rng, games = np.random.default_rng(seed), scores.shape[-1]
    found = solve(scores.mean(axis=-1, dtype=float))
    counts = (
        np.bincount(rng.integers(games, size=games), minlength=games) for _ in range(resamples)
    )
    # Games that all end alike resample alike, which is no proof that they always would. So each
    # cell of a draw also gets two made-up games, both won or both lost.
    totals = (np.einsum("rcg,g->rc", scores, count.astype(float)) for count in counts)
    drawn = [solve((won + 2 * rng.integers(2, size=won.shape)) / (games + 2)) for won in totals]
    value = widened(around(found.value, [draw.value for draw in drawn]), games, RATE)
    rows = zip(found.rows, np.transpose([draw.rows for draw in drawn]), strict=True)
    columns = zip(found.columns, np.transpose([draw.columns for draw in drawn]), strict=True)
    return SampledEquilibrium(value, ([around(*r) for r in rows], [around(*c) for c in columns]))


def dominance(scores: np.ndarray, margin: float = DOMINANCE_MARGIN) -> np.ndarray:
    """`[a, b]` is true if row a of `scores[row, column, game]` dominates row b.

    Beyond noise, it must be nowhere worse by `margin`, and somewhere better by `margin`. The
    second test looks at many cells for one success, so it is corrected for their number.
    """
    rows, columns, games = scores.shape
    strict = NormalDist().inv_cdf(1 - 0.025 / max(1, rows * (rows - 1) * columns))
    plain = NormalDist().inv_cdf(0.975)
    found = np.zeros((rows, rows), bool)
    for row in range(rows):
        lead = scores[row] - scores
        mean = lead.mean(axis=-1)
        # One more game of the widest difference keeps a few like games from looking certain.
        error = np.sqrt((lead.var(axis=-1) + 1 / games) / games)
        never_worse = (mean - plain * error > -margin).all(axis=1)
        found[row] = never_worse & (mean - strict * error > margin).any(axis=1)
    return found
