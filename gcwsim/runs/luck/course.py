"""How games went, by their chances of winning: turning points, comebacks, the deciding turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.runs.job import Job
from gcwsim.runs.luck.judge import Judge, Judged
from gcwsim.runs.luck.watching import LENGTH, joined, watch
from gcwsim.runs.pool import Pool
from gcwsim.stats.figures import percent

DECIDED = 0.9
"""A game is decided once its winner's chance is at least this, and never again falls below it."""
COMEBACK = 0.2
"""A winner whose chance was once no more than this has truly come back."""
LEAST_SWING, MOST_SWINGS = 0.05, 3
FICKLE = (
    "a game went differently when it was played again, so its luck cannot be told; a Python "
    "policy must give the same answer whenever it meets the same decision"
)


class Swing(NamedTuple):
    turn: int
    text: str


def rough_chance(chance: float) -> str:
    """A forecast is too rough for decimals."""
    return percent(chance, 0, most_digits=0)


@dataclass(frozen=True)
class Courses(Judged):
    job: Job

    @classmethod
    def of(cls, pool: Pool, job: Job, numbers: Sequence[int], judge: Judge) -> "Courses":
        whole = joined(list(watch(pool, job, numbers, judge.judged)))
        return cls(whole.games, whole.turns, whole.chances, whole.luck, job)

    @cached_property
    def changes(self) -> np.ndarray:
        """How far each turn moved the first side's chance."""
        return np.where(np.roll(self.goes_on, 1), self.chances - np.roll(self.chances, 1), 0)

    @cached_property
    def winners_chances(self) -> np.ndarray:
        """For the second side this includes the chance of no result, so it is never too low."""
        return np.where(self.winners[self.owners] == 0, self.chances, 1 - self.chances)

    @property
    def lowest_chances(self) -> np.ndarray:
        """For each game, the worst that things ever looked for its winner."""
        return np.minimum.reduceat(self.winners_chances, self.starts)

    @property
    def decided_turns(self) -> np.ndarray:
        """For each game, the turn at whose end it was decided. The set-up may be enough."""
        settled = np.where(self.winners_chances < DECIDED, self.turns + 1, self.turns[0])
        return np.maximum.reduceat(settled, self.starts)

    @cached_property
    def turning_rows(self) -> np.ndarray:
        """The rows of each game's few largest swings, game by game and the largest first."""
        order = np.lexsort((-abs(self.changes), self.owners))
        is_among_largest = np.arange(len(order)) - self.starts[self.owners] < MOST_SWINGS
        return order[is_among_largest & (abs(self.changes[order]) >= LEAST_SWING)]

    def turning_points(self, index: int) -> list[Swing]:
        """Of the game with this index in `games`."""
        return [
            Swing(
                int(self.turns[row]),
                f"{rough_chance(self.chances[row - 1])} to {rough_chance(self.chances[row])} "
                f"(luck {100 * self.luck[row]:+z.0f})".replace("-", "−"),
            )
            for row in self.turning_rows[self.owners[self.turning_rows] == index]
        ]

    def story(self, index: int) -> str:
        """That game in two or three sentences."""
        names, winner = self.job.game.side_names, self.winners[index]
        length, luck = self.games[index, LENGTH], self.total_luck[index]
        dice = (
            f"In all, the dice were worth {100 * abs(luck):.0f} percentage points to the "
            f"{names[int(luck < 0)]}'s chance of winning."
            if abs(luck) >= LEAST_SWING
            else "In all, the dice made little difference."
        )
        if winner == UNDECIDED:
            return f"Nobody has won when the game ends on turn {length}. {dice}"
        turn, lowest = self.decided_turns[index], self.lowest_chances[index]
        back = f", after its chance had been {rough_chance(lowest)}" * int(lowest <= COMEBACK)
        when = "from the start" if turn == self.turns[0] else f"on turn {turn}"
        when = "only on the last turn" if turn == length else when
        won = f"The {names[winner]} wins on turn {length}{back}."
        return f"{won} The game was decided {when}. {dice}"
