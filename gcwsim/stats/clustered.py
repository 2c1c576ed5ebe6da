"""Ratios of sums over games, such as an effect per visit. Visits within a game are dependent."""

from typing import Any

import numpy as np

from gcwsim.stats.intervals import Z95, Estimate
from gcwsim.stats.paired import Tested, sign_test_of


class Ratios:
    """Many ratios at once, each with a linearized standard error that is clustered by game."""

    def __init__(self, size: int) -> None:
        self.tops, self.bottoms = np.zeros(size), np.zeros(size)
        self._products = np.zeros((3, size))

    def add(self, tops: Any, bottoms: Any) -> None:
        """More games: sparse arrays with a row for each game and a column for each ratio."""
        self.tops += tops.sum(axis=0)
        self.bottoms += bottoms.sum(axis=0)
        self._products += [
            (left * right).sum(axis=0)
            for left, right in ((tops, tops), (tops, bottoms), (bottoms, bottoms))
        ]

    def estimates(self, z: float = Z95) -> np.ndarray:
        """Rows of value, low and high, for ratios that lie within ±1. NaN where nothing was seen.

        The spread is padded by z² / 2 visits at the extreme, as in Agresti and Coull's interval,
        so that a few visits that happen to agree do not pass for certainty.
        """
        bottoms = np.where(self.bottoms > 0, self.bottoms, np.nan)
        values = self.tops / bottoms
        squares, crossed, bottom_squares = self._products
        spread = np.maximum(0, squares - 2 * values * crossed + values**2 * bottom_squares)
        half = z * np.sqrt(spread + z * z / 2) / bottoms
        return np.asarray(np.clip(np.stack([values, values - half, values + half], axis=1), -1, 1))


def ratio_change(before: np.ndarray, after: np.ndarray, z: float = Z95) -> Estimate:
    """The change in a ratio of sums. Each array has a row of tops and one of bottoms, by game.

    The same games stand in both. The spread is padded as in `Ratios.estimates`.

    >>> str(ratio_change(np.array([[1, 3] * 50, [4] * 100]), np.array([[3, 3] * 50, [4] * 100])))
    '0.25 (0.20 to 0.30)'
    """
    ratios = [tops.sum() / bottoms.sum() for tops, bottoms in (before, after)]
    old, new = (
        (tops - ratio * bottoms) / bottoms.sum()
        for ratio, (tops, bottoms) in zip(ratios, (before, after), strict=True)
    )
    padding = z * z / 2 / min(before[1].sum(), after[1].sum()) ** 2
    change, half = ratios[1] - ratios[0], z * np.sqrt(((new - old) ** 2).sum() + padding)
    pooled = (before[0].sum() + after[0].sum()) / (before[1].sum() + after[1].sum())
    was, now = ((tops - pooled * bottoms) / bottoms.sum() for tops, bottoms in (before, after))
    estimate = Estimate(float(change), float(change - half), float(change + half))
    return Tested.of(estimate, sign_test_of(now - was), z)
