"""McNemar's exact test. When few games differ, the normal curve makes too much of them."""

from math import erfc, exp, lgamma, log, sqrt

import numpy as np

from gcwsim.stats.intervals import Estimate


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
