"""Each side's chance of winning one game, as each turn ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

import numpy as np

from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.reduced import ForRows
from gcwsim.runs.totals import WINNERS
from gcwsim.stats.intervals import Z95, Estimate, wilson

PRECISION = 0.025
FIRST_GAMES, MOST_GAMES, LEAST_GAMES, PYTHON_GAMES = 400, 1600, 30, 100
MOST_TURNS = 45_000_000
"""To be played in all, counted as turns between scripted players."""


@dataclass(frozen=True)
class Chances:
    winners: Mapping[int, np.ndarray]
    """By the turn just ended: the games played on from there, counted by their winner."""
    last_turn: int
    winner: int

    @property
    def turns(self) -> list[int]:
        return [*self.winners, self.last_turn]

    def of(self, side: int, turn: int) -> Estimate:
        if turn == self.last_turn:
            return Estimate(*[float(side == self.winner)] * 3)
        return wilson(self.winners[turn][side], self.winners[turn].sum())

    def games(self, turn: int) -> int:
        return int(self.winners[turn].sum()) if turn in self.winners else 0


def most_games(job: Job, turns: int) -> int:
    """For each position of a game this long."""
    if any(policy.choosers for policy in job.policies):
        return PYTHON_GAMES
    return int(np.clip(MOST_TURNS / job.cost / (turns**2 / 2), LEAST_GAMES, MOST_GAMES))


def play_on(pool: Pool, jobs: Mapping[int, Job], last_turn: int, winner: int) -> Chances:
    """`jobs` go on from the end of each turn. On one seed, they meet the same later dice."""
    most = most_games(next(iter(jobs.values())), len(jobs))
    winners = {turn: np.zeros(WINNERS, np.int64) for turn in jobs}

    def wanted(turn: int) -> range:
        played = int(winners[turn].sum())
        if not played:
            return range(min(FIRST_GAMES, most))
        rates = (wilson(won, played) for won in winners[turn][:2])
        nearest_even = (np.clip(0.5, rate.low, rate.high) for rate in rates)
        variance = max(rate * (1 - rate) for rate in nearest_even)
        return range(played, min(most, ceil(variance * (Z95 / PRECISION) ** 2)))

    pool.progress.describe("Playing on from each turn")
    for _ in range(2):
        plans = {turn: ForRows(job, wanted(turn)) for turn, job in jobs.items() if wanted(turn)}
        pool.progress.expect(sum(plan.games for plan in plans.values()))
        for turn, played in zip(plans, pool.play_each(plans.values()), strict=True):
            winners[turn] += np.bincount(played["winner"], minlength=WINNERS)
    return Chances(winners, last_turn, winner)
