"""Differences between variants that played the same games on the same dice."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt

import numpy as np
from numpy.typing import ArrayLike

from gcwsim.stats.intervals import RATE, Z95, Estimate, Limits, mean_of_sums

NO_DIFFERENCE = Estimate(0.0, 0.0, 0.0)
"""Between identical rules, which play identical games."""
EVEN_WITHIN = 0.1
"""Of the decided games: the lead of a side that wins 55% of them."""


class Tested(Estimate):
    """A change on the same dice, with its p-value from the games that differed."""

    p_value: float

    @classmethod
    def of(cls, change: Estimate, p_value: float, z: float | None = None) -> "Tested":
        """Given the interval's `z`, it is stretched to zero unless the test rules zero out."""
        value, low, high = change
        if z is not None and p_value > erfc(z / sqrt(2)):
            low, high = min(low, 0.0), max(high, 0.0)
        tested = cls(value, low, high)
        tested.p_value = p_value
        return tested


def mcnemar(gained: float, lost: float) -> float:
    """The chance of so uneven a split, either way, if each flipped game were a toss of a coin.

    >>> round(mcnemar(8, 0), 4), round(mcnemar(5, 15), 4), mcnemar(0, 0)
    (0.0078, 0.0414, 1.0)
    """
    fewer, more = sorted((gained, lost))
    flips, tail = fewer + more, 0.0
    term = exp(lgamma(flips + 1) - lgamma(fewer + 1) - lgamma(more + 1) - flips * log(2))
    # Summing by hand spares every comparison the import of scipy.
    while term > 1e-12 * tail:
        tail += term
        fewer, more, term = fewer - 1, more + 1, term * fewer / (more + 1)
    return min(1.0, 2 * tail)


def sign_test(total: float, squares: float, sizes: float) -> float:
    """`mcnemar` for changes of any size, from their sum, sum of squares and sum of sizes.

    They count as that number of equal changes which has the same three sums.
    """
    if squares <= 0 or sizes <= 0:
        return 1.0
    step = squares / sizes
    return mcnemar((sizes + total) / 2 / step, (sizes - total) / 2 / step)


def sign_test_of(changes: np.ndarray) -> float:
    """`sign_test`, from the change in each game."""
    return sign_test(float(changes.sum()), float((changes**2).sum()), float(abs(changes).sum()))


def paired_rates(gained: int, lost: int, games: int, z: float = Z95) -> Estimate:
    """A change of rate, from the games that flipped each way: Tango's score interval.

    Like Wilson's, it has some width even if no game flipped. It leaves out zero only if McNemar's
    exact test does.

    >>> paired_rates(0, 0, 1000).points()
    '+0.0 percentage points (-0.4 to +0.4)'
    """
    if not games:
        return Estimate(0.0, -1.0, 1.0)
    low, high = -_score_limit(lost, gained, games, z), _score_limit(gained, lost, games, z)
    return Tested.of(Estimate(float((gained - lost) / games), low, high), mcnemar(gained, lost), z)


def _score_limit(gained: int, lost: int, games: int, z: float) -> float:
    up, down = gained / games, lost / games

    def excess(change: float) -> float:
        # The likeliest chance of a lost game, if the true difference were `change`.
        linear = (2 - up + down) * change - up - down
        loss = (sqrt(max(0.0, linear**2 + 8 * down * change * (1 - change))) - linear) / 4
        variance = max(0.0, 2 * loss + change * (1 - change)) / games
        return change - (up - down) - z * sqrt(variance)

    # Just above the estimate, where the variance cannot be zero.
    low, high = min(1.0, up - down + 1e-3 / games), 1.0
    # Halving by hand spares every comparison the import of scipy.optimize.
    while high - low > 1e-13:
        middle = (low + high) / 2
        low, high = (middle, high) if excess(middle) < 0 else (low, middle)
    return float(high)


def paired_difference(before: ArrayLike, after: ArrayLike, z: float = Z95) -> Estimate:
    """`paired_rates`, from whether each game was won under each variant."""
    was, now = np.asarray(before, bool), np.asarray(after, bool)
    return paired_rates(int((now & ~was).sum()), int((was & ~now).sum()), len(was), z)


def is_even(lead: Estimate, decided: float) -> bool:
    """Whether a lead in win rate may be none, and is surely small for that share of `decided`."""
    return -EVEN_WITHIN * decided <= lead.low <= 0 <= lead.high <= EVEN_WITHIN * decided


class Moments:
    """Sums and cross products over games, from which any contrast of variants has its interval."""

    def __init__(self, limits: Sequence[Limits], variants: int) -> None:
        """`limits` has an entry for each measure."""
        self.limits, self.games = limits, 0
        self.sums = np.zeros((len(limits), variants))
        self.products = np.zeros((len(limits), variants, variants))

    def add(self, values: np.ndarray) -> None:
        """More games, as an array by measure, variant and game."""
        values = values.astype(np.float64, copy=False)
        self.games += values.shape[2]
        self.sums += values.sum(axis=2)
        self.products += np.einsum("mag,mbg->mab", values, values)

    def absorb(self, other: "Moments") -> None:
        self.games += other.games
        self.sums += other.sums
        self.products += other.products

    def contrast(self, measure: int, weights: ArrayLike, z: float = Z95) -> Estimate:
        """The mean over games of the weighted sum of the variants' values."""
        total, squares = self._sums(measure, np.asarray(weights, float))
        return mean_of_sums(total, squares, self.games, self.limits[measure].weighted(weights), z)

    def effect(self, measure: int, weights: ArrayLike, z: float = Z95) -> Tested:
        """A contrast that may be called clear. It is tested as if few games had made all of it."""
        total, squares = self._sums(measure, np.asarray(weights, float))
        low, high, _ = self.limits[measure].weighted(weights)
        least_sizes = max(abs(total), squares / max(-low, high)) if high > low else 0
        return Tested.of(self.contrast(measure, weights, z), sign_test(total, squares, least_sizes))

    def _sums(self, measure: int, weights: np.ndarray) -> tuple[float, float]:
        return self.sums[measure] @ weights, weights @ self.products[measure] @ weights

    def flips(self, measure: int, before: int, after: int) -> tuple[int, int]:
        """For a measure that is 0 or 1, the games gained and the games lost."""
        both = self.products[measure, before, after]
        return round(self.sums[measure, after] - both), round(self.sums[measure, before] - both)


def lead(after: np.ndarray, before: np.ndarray, z: float = Z95, limits: Limits = RATE) -> Estimate:
    """The mean difference between two measures of the same games, each within `limits`."""
    moments = Moments([limits], 2)
    moments.add(np.array([[after, before]]))
    return Tested.of(
        moments.contrast(0, [1, -1], z), sign_test_of(np.subtract(after, before, dtype=float)), z
    )
