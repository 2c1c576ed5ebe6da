"""One row for each game played: the raw material of experiments."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.runs.columns import game_fields
from gcwsim.runs.job import Job


@dataclass(frozen=True)
class Outcomes:
    """`outcomes["length"]` is a column. `winner` is a side's index, or `UNDECIDED`."""

    job: Job
    rows: np.ndarray
    turns: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.int64))
    """The rows of their turns, if those were kept."""

    @cached_property
    def columns(self) -> list[str]:
        return [each.name for each in game_fields(self.job.game, self.job.rules)]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, column: str) -> np.ndarray:
        return self.rows[:, self.columns.index(column)]

    def count(self, column: str) -> np.ndarray:
        """A column, or zeros if it is that of a house rule which these games lack."""
        return self[column] if column in self.columns else np.zeros(len(self), self.rows.dtype)

    @property
    def turns_played(self) -> np.ndarray:
        """Less than `length`, the number of the last turn, if play went on from a position."""
        return np.asarray(self["length"] - self.job.rules.first_turn + 1)

    def won(self, side: str) -> np.ndarray:
        return np.asarray(self["winner"] == self.job.game.side_index(side))

    @property
    def undecided(self) -> np.ndarray:
        return np.asarray(self["winner"] == UNDECIDED)

    def changed(self, before: "Outcomes") -> int:
        """How many of these games went differently, in any count, from those of `before`."""
        counts = slice(len(game_fields(self.job.game)))
        return int(np.any(self.rows[:, counts] != before.rows[:, counts], axis=1).sum())
