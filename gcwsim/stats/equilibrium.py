"""Two-sided, constant-sum matrix games. A cell is the row player's score, from 0 to 1."""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from gcwsim.stats.corrections import joint_z
from gcwsim.stats.intervals import RATE, Estimate, around, widened
from gcwsim.stats.paired import lead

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
    rows, columns, _ = scores.shape
    strict = joint_z(max(1, rows * (rows - 1) * columns))
    found = np.zeros((rows, rows), bool)
    for a, b in permutations(range(rows), 2):
        cells = list(zip(scores[a].astype(float), scores[b].astype(float), strict=True))
        never_worse = all(lead(*cell).low > -margin for cell in cells)
        found[a, b] = never_worse and any(lead(*cell, strict).low > margin for cell in cells)
    return found
