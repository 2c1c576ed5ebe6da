"""The judge of a job's games: the chance of winning after a turn, and the luck in that turn.

A turn's luck is its surprises, each times a worth that depends only on the position before the
turn. The judge was fitted on other games. So luck averages zero, however poor the judge may be.
"""

from dataclasses import dataclass

import numpy as np

from gcwsim.runs.chunk import Chunk, Task
from gcwsim.runs.luck.watching import GameTurns, Watched, batches, joined, watch_batch
from gcwsim.stats.logistic import logistic

BENDS = np.array([-4, -2, -1, 0, 1, 2, 4], np.float32)
"""The log odds at which the scale may bend, so that every part of it is calibrated."""
SUREST = 1e-4
"""A game that goes on is never called certain."""


@dataclass(frozen=True)
class Judged(GameTurns):
    chances: np.ndarray
    """The first side's chance of winning. An undecided game is not a win."""
    luck: np.ndarray
    """What the turn's dice added to that chance."""

    @property
    def total_luck(self) -> np.ndarray:
        """For each game."""
        return np.add.reduceat(self.luck, self.starts)


@dataclass(frozen=True)
class Judge:
    """A few hundred numbers. It can judge the same game under any rules, if less well."""

    of_totals: np.ndarray
    """From the totals of a position, and 1, to its rough log odds."""
    of_bends: np.ndarray
    """From `bent` rough log odds to calibrated ones."""
    worths: np.ndarray
    """By `stakes` and surprise."""
    games: int
    """How many it was fitted on."""

    @classmethod
    def of_numbers(cls, numbers: np.ndarray) -> "Judge":
        (games, totals, stakes), rest = numbers[:3].astype(int).tolist(), numbers[3:]
        of_totals, of_bends, worths = np.split(rest, [totals, totals + 2 + len(BENDS)])
        return cls(of_totals, of_bends, worths.reshape(stakes, -1), games)

    @property
    def numbers(self) -> np.ndarray:
        sizes = [self.games, len(self.of_totals), len(self.worths)]
        return np.concatenate([sizes, self.of_totals, self.of_bends, self.worths.ravel()])

    def chances(self, watched: Watched) -> np.ndarray:
        # `@` would wake the threads of BLAS, which then spin on the cores that play the games.
        rough = np.einsum("ij,j", watched.totals, self.of_totals[:-1]) + self.of_totals[-1]
        log_odds = np.einsum("ij,j", bent(rough), self.of_bends)
        chances = logistic(log_odds).astype(float).clip(SUREST, 1 - SUREST)
        chances[watched.ends] = watched.winners == 0
        return chances

    def judged(self, watched: Watched) -> Judged:
        chances = self.chances(watched)
        by_stake = np.einsum("ij,kj", watched.surprises, self.worths)
        luck = np.einsum("ik,ik->i", by_stake, stakes(watched, chances))
        return Judged(watched.games, watched.turns, chances, luck.astype(float))

    def play(self, task: Task, stop: np.ndarray) -> tuple[Chunk, Judged]:
        """What `play_chunk` gives, and every turn of those games judged."""
        played = (watch_batch(batch, stop) for batch in batches(task))
        chunks, judged = zip(*((chunk, self.judged(seen)) for chunk, seen in played), strict=True)
        return joined(chunks), joined(judged)


def bent(log_odds: np.ndarray) -> np.ndarray:
    """Columns of which a weighted sum is a line that bends at `BENDS`."""
    return np.column_stack([np.ones_like(log_odds), log_odds, abs(log_odds[:, None] - BENDS)])


def stakes(watched: Watched, chances: np.ndarray) -> np.ndarray:
    """For each turn, four measures of how much hung on it, all as they stood before it began.

    Dice matter most in an even game. Points matter more near a collapse, and units early on.
    """
    doubt, turns = chances * (1 - chances), watched.turns
    after = np.column_stack([np.ones(len(turns)), 20 / (watched.scores + 10), turns / (turns + 8)])
    # No doubt is left once a game has ended, so the set-up that follows it has no stakes.
    return np.roll((after * doubt[:, None]).astype(np.float32), 1, axis=0)
