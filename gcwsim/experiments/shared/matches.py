"""Playing many short matches on common dice, and scoring them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.mixes import Mix
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.chunk import Task, tasks
from gcwsim.runs.job import Job, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool
from gcwsim.stats.intervals import Estimate, wilson


def score(outcomes: Outcomes, side: str) -> np.ndarray:
    """For each game, 1 for a win, 0 for a loss and a half if it is undecided."""
    return np.asarray(outcomes.won(side) + 0.5 * outcomes.undecided)


def mean_score(scores: np.ndarray) -> Estimate:
    """Wilson's interval, which halves only make safer: they vary less than wins and losses."""
    return wilson(float(scores.sum(dtype=float)), len(scores))


def share_of(games: Any, parts: int, what: str, least: int = 1) -> int:
    """The games for each of `parts`, out of a budget."""
    games = whole_number("games", games, 1, MAX_GAMES)
    if games < parts * least:
        raise InputError(
            f"games is the whole budget, and {parts:,} {what} need at least {parts * least:,}, "
            f"not {games:,}"
        )
    return int(games // parts)


@dataclass(frozen=True)
class Match:
    outcomes: Outcomes
    visits: np.ndarray
    """Rolls by table, side, column and row."""


def play_mixes(
    pool: Pool, rules: Rules, pairs: Sequence[Sequence[Mix]], seed: int, games: int
) -> list[Match]:
    """Games 0 to `games` - 1 for each pair of mixes, given in the order of the sides.

    A game has the same dice in every match, and the same policy wherever the mix is the same.
    """
    plans = [mixed_tasks(rules, pair, seed, games) for pair in pairs]
    pool.progress.expect(len(pairs) * games)
    matches = []
    for plan, played in zip(plans, map(list, pool.map_groups(plans)), strict=True):
        rows = np.concatenate([chunk.games for chunk in played], dtype=np.int32)
        order = np.argsort(np.concatenate([task.numbers for task in plan]))
        visits = np.sum([chunk.totals.visits for chunk in played], axis=0)
        matches.append(Match(Outcomes(plan[0].job, rows[order]), visits))
    return matches


def mixed_tasks(rules: Rules, pair: Sequence[Mix], seed: int, games: int) -> list[Task]:
    draws = np.random.default_rng(seed).random((2, games))
    first, second = (mix.pick(draw) for mix, draw in zip(pair, draws, strict=True))
    plan: list[Task] = []
    for (i, one), (j, other) in product(*(enumerate(mix.policies) for mix in pair)):
        numbers = np.flatnonzero((first == i) & (second == j)).tolist()
        plan += tasks(Job(rules, (one, other), seed), numbers)
    return plan
