"""Intervals that stay valid however often they are looked at, and the rule for stopping.

Each has a chance of at most `alpha` of ever missing the truth, over all sample sizes together.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import log, sqrt

import numpy as np
from numpy.typing import ArrayLike

from gcwsim.stats.corrections import ALPHA
from gcwsim.stats.intervals import Estimate, Limits, mean_of_sums

# Bold bets settle a question in hundreds of games, and timid ones narrow it over millions.
BETS = 0.75 * 0.5 ** np.arange(14)
STAKES = 0.85 ** np.arange(14) / (0.85 ** np.arange(14)).sum()
HALVINGS = 26

NARROWEST_AT = 10_000
"""The number of games at which `anytime_z` is least."""
FIRST_LOOK = 2000
LOOK_STEP = 1000
LOOK_GROWTH = 0.2


class Verdict(StrEnum):
    EQUIVALENT = "equivalent"
    HIGHER = "higher"
    LOWER = "lower"
    INCONCLUSIVE = "inconclusive"


def verdict(difference: Estimate, margin: float) -> Verdict:
    """Stop at any verdict but `INCONCLUSIVE`, provided that the interval is an anytime one."""
    if -margin <= difference.low and difference.high <= margin:
        return Verdict.EQUIVALENT
    if difference.low > 0:
        return Verdict.HIGHER
    return Verdict.LOWER if difference.high < 0 else Verdict.INCONCLUSIVE


def looks(cap: int, first: int = FIRST_LOOK) -> Iterator[range]:
    """The numbers of the games to play before each look, up to `cap` games in all.

    >>> list(looks(3500))
    [range(0, 2000), range(2000, 3000), range(3000, 3500)]
    """
    played, step = 0, first
    while played < cap:
        yield range(played, min(cap, played + step))
        played += step
        step = LOOK_STEP * max(1, round(played * LOOK_GROWTH / LOOK_STEP))


def anytime_rate(successes: int, trials: int, alpha: float = ALPHA) -> Estimate:
    """A rate. Its guarantee is exact at every sample size."""
    return _by_betting((0, 1), (trials - successes, successes), alpha)


def anytime_paired(gained: int, lost: int, games: int, alpha: float = ALPHA) -> Estimate:
    """A change of rate, from the games that flipped each way. Its guarantee is exact too."""
    return _by_betting((-1, 0, 1), (lost, games - gained - lost, gained), alpha)


def anytime_mean(
    total: float, squares: float, count: int, limits: Limits, alpha: float = ALPHA
) -> Estimate:
    """A mean, from sums. It leans on the central limit theorem: first look at hundreds of games."""
    return mean_of_sums(total, squares, count, limits, anytime_z(count, alpha))


def anytime_z(count: int, alpha: float = ALPHA) -> float:
    """What stands for 1.96 under repeated looks: Robbins's normal mixture boundary."""
    best = -2 * log(alpha) + log(1 - 2 * log(alpha))
    time = best * count / NARROWEST_AT
    return sqrt((1 + 1 / time) * log((1 + time) / alpha**2))


def betting_limits(values: ArrayLike, counts: ArrayLike, alpha: float = ALPHA) -> np.ndarray:
    """The low and high limits for a mean of `values`, each seen `counts` times.

    `counts` may hold many samples, a row each.
    """
    outcomes, seen = np.asarray(values, float), np.asarray(counts, float)
    return np.array(
        [_least_mean(outcomes, seen, alpha / 2), -_least_mean(-outcomes, seen, alpha / 2)]
    )


def _by_betting(values: Sequence[int], counts: Sequence[int], alpha: float) -> Estimate:
    if not sum(counts):
        return Estimate(0.0, min(values), max(values))
    low, high = betting_limits(values, counts, alpha).tolist()
    return Estimate(float(np.dot(values, counts) / sum(counts)), low, high)


def _least_mean(outcomes: np.ndarray, seen: np.ndarray, alpha: float) -> np.ndarray:
    """A mean is ruled out once betting on more than it has multiplied a stake by 1 / `alpha`.

    Were it the true mean, the bets would be fair, and by Ville's inequality the chance of ever
    growing so rich would be at most `alpha`.
    """
    floor, mean = outcomes.min(), seen @ outcomes / seen.sum(axis=-1)
    ruled_out, allowed = np.full_like(mean, floor), np.maximum(mean, floor + 1e-6)
    for _ in range(HALVINGS):
        supposed = (ruled_out + allowed)[..., None] / 2
        gains = (outcomes - supposed) / (supposed - floor)
        growth = np.einsum("...v,...vb->...b", seen, np.log1p(gains[..., None] * BETS))
        rich = np.exp(np.minimum(growth, 100)) @ STAKES >= 1 / alpha
        ruled_out = np.where(rich, supposed[..., 0], ruled_out)
        allowed = np.where(rich, allowed, supposed[..., 0])
    return ruled_out
