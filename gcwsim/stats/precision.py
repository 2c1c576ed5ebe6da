"""Playing until an interval is as narrow as was asked.

Play stops on the interval's width and not on where it lies, so an ordinary interval stays honest.
"""

from collections.abc import Callable, Iterator
from math import ceil

from gcwsim.stats.intervals import Z95, Estimate, Limits, mean_of_sums

STEP = 250
FIRST_LOOK = 1000
MOST_GROWTH = 8
"""An early guess at the games needed is rough, so they grow by no more than this at a look."""
FINEST = 0.0001
LUCK_PAYS_BELOW = 0.0151
"""A rougher answer takes too few games to repay fitting a judge of luck."""
LUCK_UNITS = 10_000
"""To a win. Luck is rounded to whole units, so that its sums do not depend on their order."""


def half_width(estimate: Estimate) -> float:
    return max(estimate.value - estimate.low, estimate.high - estimate.value)


def without_luck(
    plain: Estimate, total: float, squares: float, games: int, limits: Limits, z: float = Z95
) -> Estimate:
    """The mean of each game's result less its luck, from their sums in `LUCK_UNITS`.

    Luck averages zero, so this estimates the same rate as `plain` does. Where the judge of luck
    is so poor that it adds noise, `plain` is kept.
    """
    mean = total / LUCK_UNITS / games
    if not limits.low < mean < limits.high:
        return plain
    found = mean_of_sums(total / LUCK_UNITS, squares / LUCK_UNITS**2, games, limits, z)
    return min(plain, found, key=half_width)


def looks_for(
    precision: float, width: Callable[[], float], cap: int, played: int = 0
) -> Iterator[range]:
    """The games to play before each look. `width` gives the half-width of the games so far."""
    wanted = FIRST_LOOK
    while played < cap:
        if played >= FIRST_LOOK:
            if (ratio := width() / precision) <= 1:
                return
            # Aiming a little short costs one more look, and aiming long costs games.
            share = 0.9 if ratio**2 > 1.5 else 1
            wanted = STEP * ceil(played * min(MOST_GROWTH, share * ratio**2) / STEP)
        yield range(played, played := min(cap, wanted))
