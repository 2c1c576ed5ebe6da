"""Sobol's shares of the variance, for win rates that are themselves measured with dice."""

import numpy as np

from gcwsim.stats.intervals import RATE, Estimate, around, widened

RESAMPLES = 400
MOST_BLOCKS = 64


def sobol_shares(won: np.ndarray, design: np.ndarray, seed: int) -> list[tuple[Estimate, Estimate]]:
    """Each factor's share of the variance: alone, and together with the other factors.

    `won[point, game]` says who won, with every point playing the same dice. Each row of `design`
    is one sample of points: A, then A with each factor in turn taken from B, and then B.
    The intervals come of drawing again both the samples and the games.
    """
    rng, games = np.random.default_rng(seed), won.shape[1]
    parts = np.array_split(won, min(MOST_BLOCKS, games), axis=1)
    blocks = np.array([part.mean(axis=1) for part in parts])
    halves = blocks[::2], blocks[1::2]

    def again(rows: np.ndarray) -> np.ndarray:
        return rows[rng.integers(len(rows), size=len(rows))]

    def drawn() -> np.ndarray:
        samples = again(design)
        return _shares(*(again(half).mean(axis=0)[samples] for half in halves))

    found = _shares(*(half.mean(axis=0)[design] for half in halves))
    draws = np.array([drawn() for _ in range(RESAMPLES)])
    # One game is the least change of rate that can show, and a share goes by its square.
    evidence = min(len(design), games**2)

    def estimate(factor: int, kind: int) -> Estimate:
        value, own = np.nan_to_num(found[kind, factor]), draws[:, kind, factor]
        # With no variance beyond the dice, a share could be anything.
        low, high = (around(value, np.nan_to_num(own, nan=end)) for end in (0, 1))
        return widened(Estimate(low.value, low.low, high.high), evidence, RATE)

    return [(estimate(factor, 0), estimate(factor, 1)) for factor in range(design.shape[1] - 2)]


def _shares(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Saltelli's first-order and Jansen's total index, from the rates in two halves of the games.

    Each square is taken as one half times the other, so that the luck of the dice cancels and
    does not pass for variance.
    """
    one, other = (rates - rates[:, [0, -1]].mean() for rates in (one, other))
    variance = (one * other)[:, [0, -1]].mean()
    step, other_step = (rates[:, 1:-1] - rates[:, :1] for rates in (one, other))
    parts = np.array([one[:, -1:] * other_step + other[:, -1:] * step, step * other_step])
    return np.asarray(
        np.clip(parts.mean(axis=1) / 2 / (variance if variance > 1e-12 else np.nan), 0, 1)
    )
