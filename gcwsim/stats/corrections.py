"""Corrections for many comparisons at once. Both hold however the comparisons depend."""

from collections.abc import Sequence
from math import erfc, sqrt
from statistics import NormalDist

from gcwsim.stats.intervals import Z95, Estimate
from gcwsim.stats.paired import Tested

ALPHA = 0.05


def joint_z(comparisons: int, alpha: float = ALPHA) -> float:
    """The z at which this many intervals all hold together (Bonferroni).

    >>> round(joint_z(1), 2), round(joint_z(10), 2)
    (1.96, 2.81)
    """
    return NormalDist().inv_cdf(1 - alpha / (2 * max(1, comparisons)))


def clear_of_zero(estimates: Sequence[Estimate], alpha: float = ALPHA) -> list[bool]:
    """Which 95% estimates differ from zero, with a chance of `alpha` that any is wrong (Holm)."""
    chances = [_p_value(estimate) for estimate in estimates]
    clear = [False] * len(chances)
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        if chances[index] > alpha / (len(chances) - rank):
            break
        clear[index] = True
    return clear


def _p_value(estimate: Estimate) -> float:
    """Never less than the interval implies, so nothing is clear whose interval holds zero."""
    value, low, high = estimate
    towards_zero = value - low if value > 0 else high - value
    if towards_zero <= 0:
        normal = float(value == 0)
    else:
        normal = erfc(abs(value) / towards_zero * Z95 / sqrt(2))
    return max(normal, estimate.p_value) if isinstance(estimate, Tested) else normal
