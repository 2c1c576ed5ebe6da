"""Each side's chance of winning one game, as each turn ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.reduced import ForRows
from gcwsim.runs.totals import WINNERS
from gcwsim.stats.intervals import Z95, Estimate, wilson

PRECISION = 0.025
UNLIKE = 0.03
"""Within this, one side's chance is told as all that the other lacks."""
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

    def told(self, side: int, turn: int) -> float:
        """For words: until the game ends, no number of games shows that it is certain."""
        value = self.of(side, turn).value
        return value if turn == self.last_turn else float(np.clip(value, 0.001, 0.999))

    def change(self, side: int, turn: int) -> float:
        return self.of(side, turn).value - self.of(side, turn - 1).value

    def side_moved(self, turn: int) -> int:
        """The first, unless games can end undecided and the second's chance moved much more."""
        return int(abs(self.change(1, turn)) > abs(self.change(0, turn)) + UNLIKE)

    @property
    def may_be_undecided(self) -> bool:
        return any(won[UNDECIDED] > UNLIKE * won.sum() for won in self.winners.values())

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
