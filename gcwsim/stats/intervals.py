"""Estimates with 95% intervals. The game is always the unit of sampling."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, float]:
        return {name: float(number) for name, number in self._asdict().items()}

    def percent(self) -> str:
        """A rate, as in `52.1% (51.4 to 52.8)`."""
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"

    def points(self) -> str:
        """A difference of rates, as in `+2.0 points (+1.1 to +2.9)`."""
        value, low, high = (100 * number for number in self)
        return f"{value:+.1f} points ({low:+.1f} to {high:+.1f})"

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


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


def mean_of_sums(total: float, squares: float, count: int, z: float = Z95) -> Estimate:
    """A mean, from the sum of the values and the sum of their squares."""
    mean = float(total / count)
    variance = max(0.0, float(squares - total * mean)) / max(1, count - 1)
    half = z * sqrt(variance / count)
    return Estimate(mean, mean - half, mean + half)
