"""Estimates with 95% intervals. The game is always the unit of sampling."""

from functools import lru_cache
from math import hypot, inf, isfinite, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gcwsim.stats.figures import decimal, percent, span

Z95 = NormalDist().inv_cdf(0.975)
FEW_VALUES = 40
AS_GOOD_AS_NORMAL = 500


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, float]:
        return {name: float(number) for name, number in self._asdict().items()}

    def percent(self) -> str:
        """A rate, as in `52.1% (51.4 to 52.8)`."""
        return f"{percent(self.value)} ({span(self.low, self.high, self._digits(100, 1))})"

    def points(self) -> str:
        """A difference of rates, as in `+2.0 percentage points (+1.1 to +2.9)`."""
        low, high = (decimal(100 * end, self._digits(100, 1), sign="+") for end in self[1:])
        return f"{decimal(100 * self.value, 1, sign='+')} percentage points ({low} to {high})"

    def size(self) -> str:
        """A clear difference without its sign, as in `2.0 percentage points (1.1 to 2.9)`."""
        low, high = (decimal(100 * end, self._digits(100, 1)) for end in sorted(map(abs, self[1:])))
        return f"{decimal(100 * abs(self.value), 1)} percentage points ({low} to {high})"

    def __str__(self) -> str:
        digits = self._digits(1, 2)
        return f"{self.value:.2f} ({self.low:.{digits}f} to {self.high:.{digits}f})"

    def _digits(self, scale: float, least: int) -> int:
        """Enough to tell the two ends apart, so that rounding does not make a figure look sure."""
        low, high = scale * self.low, scale * self.high
        return next((n for n in range(least, 7) if round(low, n) != round(high, n)), least)


class Limits(NamedTuple):
    """The least and the most that a figure can be in one game."""

    low: float = -inf
    high: float = inf
    scale: float = 1
    """On a side with no limit, how far from the mean an unusual game is taken to lie."""

    def weighted(self, weights: ArrayLike) -> "Limits":
        """The limits of a weighted sum of such figures. A difference has the weights 1 and -1."""
        used = [float(weight) for weight in np.ravel(weights) if weight]
        ends = [sorted((weight * self.low, weight * self.high)) for weight in used]
        return Limits(sum(low for low, _ in ends), sum(high for _, high in ends), self.scale)


RATE, CHANGE_OF_RATE = Limits(0, 1), Limits(-1, 1)


def wilson(successes: float, trials: float, z: float = Z95) -> Estimate:
    """A rate. With no trials it could be anything."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    rate = float(successes / trials)
    shrink = 1 + z * z / trials
    centre = (rate + z * z / (2 * trials)) / shrink
    half = z * sqrt(rate * (1 - rate) / trials + (z / (2 * trials)) ** 2) / shrink
    low = 0.0 if successes == 0 else float(centre - half)
    high = 1.0 if successes == trials else float(centre + half)
    return Estimate(rate, low, high)


def mean_of_sums(
    total: float, squares: float, count: int, limits: Limits, z: float = Z95, games: int = 0
) -> Estimate:
    """A mean, from the sum of the values and the sum of their squares.

    This is Student's interval, widened for games of a kind too rare to have been seen, and cut
    off at `limits`. Give `games` if each value is itself the mean of several games.

    >>> str(mean_of_sums(40, 1600, 1, Limits(1, 60)))
    '40.00 (9.06 to 55.87)'
    """
    mean = float(total / count)
    freedom = max(1, count - 1)
    variance = max(0.0, float(squares - total * mean)) / freedom
    half = _student(z, freedom) * sqrt(variance / count)
    return widened(Estimate(mean, mean - half, mean + half), games or count, limits, z)


def mean_of(values: np.ndarray, games: int, limits: Limits, z: float = Z95) -> Estimate:
    """The mean of a few independent values, which rest on `games` games between them."""
    return mean_of_sums(values.sum(), values @ values, len(values), limits, z, games)


def around(value: float, draws: ArrayLike) -> Estimate:
    """A value with the middle 95% of its bootstrap draws."""
    low, high = np.quantile(np.asarray(draws), [0.025, 0.975])
    return Estimate(float(value), float(min(low, value)), float(max(high, value)))


def widened(estimate: Estimate, games: float, limits: Limits, z: float = Z95) -> Estimate:
    """An interval that also allows for what has not been seen yet, and keeps within `limits`.

    Games that all agree show no spread. Yet by Wilson's interval a share z² / (games + z²) of
    all games may still differ from them, by as much as the limits allow.
    """
    value, low, high = estimate
    unseen, far = z * z / (games + z * z), max(limits.scale, abs(value))
    down, up = (abs(end - value) if isfinite(end) else far for end in (limits.low, limits.high))
    low = max(limits.low, value - hypot(value - low, unseen * down))
    high = min(limits.high, value + hypot(high - value, unseen * up))
    return Estimate(value, float(min(low, value)), float(max(high, value)))


@lru_cache(maxsize=1024)
def _student(z: float, freedom: int) -> float:
    """What stands for `z` when the spread is itself estimated from few values."""
    if freedom >= AS_GOOD_AS_NORMAL:
        return z
    if freedom >= FEW_VALUES:  # The Cornish-Fisher series spares a short run the import of scipy.
        terms = (
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    from scipy.special import ndtr, stdtrit

    return float(-stdtrit(freedom, ndtr(-z)))
