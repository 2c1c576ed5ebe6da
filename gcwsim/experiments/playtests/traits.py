"""A game's record in a few numbers, and simulated games recorded as patchily as the real ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gcwsim.engine.codes import UNDECIDED

OPENING_TURNS = 3
SIDE_TRAITS = ("opening", "middle", "average", "pace", "movement")
TRAITS = (
    ("length", None),
    ("finish", None),
    *((name, side) for name in SIDE_TRAITS for side in range(2)),
)
"""Each one's name, and the side whose score it is about."""


class Course(NamedTuple):
    turns: np.ndarray
    """Those that were recorded, counted from the start of play, which is 0 and comes first."""
    scores: np.ndarray
    """By turn and side."""
    winner: int | None
    """None if the game was left unfinished."""

    @property
    def length(self) -> int:
        return int(self.turns[-1])

    @property
    def traits(self) -> list[float]:
        """In the order of `TRAITS`."""
        turns, length = self.turns, self.length
        every, steps = np.arange(1, length + 1), np.diff(turns)
        lines = np.array([np.interp(every, turns, own) for own in self.scores.T])
        opening, middle = lines[:, min(OPENING_TURNS, length) - 1], lines[:, (length - 1) // 2]
        pace = (self.scores[-1] - self.scores[0]) / length
        movement = np.abs(np.diff(self.scores, axis=0)).T @ (1 / steps) / len(steps)
        finish = 0 if self.winner in (None, UNDECIDED) else 1 if self.winner == 0 else -1
        return [length, finish, *opening, *middle, *lines.mean(axis=1), *pace, *movement]


def as_recorded(
    games: Sequence[Course], real: Sequence[Course], rng: np.random.Generator
) -> list[Course]:
    """The games, stopped as often and as early as the real ones, and with turns missing alike."""
    stops = _stopping_chances(real)
    patterns = [np.isin(np.arange(1, each.length), each.turns) for each in real]
    patterns = [each for each in patterns if len(each)] or [np.ones(1, bool)]
    found = []
    for game in games:
        stopped = np.flatnonzero(rng.random(len(stops)) < stops)
        last = min(game.length, stopped[0]) if len(stopped) else game.length
        kept = np.flatnonzero(
            [True, *np.resize(patterns[rng.integers(len(patterns))], last - 1), True]
        )
        found.append(Course(kept, game.scores[kept], game.winner if last == game.length else None))
    return found


def _stopping_chances(real: Sequence[Course]) -> np.ndarray:
    """By turn, the share of the games that could have gone on but were left (Kaplan and Meier)."""
    lengths = np.array([each.length for each in real])
    is_left = np.array([each.winner is None for each in real])
    left = np.bincount(lengths[is_left], minlength=lengths.max() + 1)
    went_on = len(real) - np.bincount(lengths).cumsum()
    return np.asarray(left / np.maximum(1, left + went_on))
