"""Who is winning at a position."""

from typing import Any

from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Policies
from gcwsim.runs.pool import Workers
from gcwsim.runs.simulate import DEFAULT_GAMES, simulate
from gcwsim.stats.intervals import Estimate


def win_chance(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    workers: Workers = None,
    scheduler: Any = None,
) -> Estimate:
    """Find the first side's chance of winning from a position, by playing on from it.

    Parameters
    ----------
    rules
        Rules with a `[position]`, saved from a replay or typed in. Without one it is the set-up.
    games, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Estimate
        The chance as `.value`, with its 95% interval from `.low` to `.high`.

    Examples
    --------
    >>> turn_4 = gcwsim.replay("greece", game=3).rules_at(4)
    >>> chance = win_chance(turn_4, games=200)
    >>> 0 <= chance.low < chance.high <= 1
    True
    """
    played = simulate(
        rules, games, seed, policies, detail=0, outcomes=False, workers=workers, scheduler=scheduler
    )
    return played.win_rate[played.game.sides[0]]
