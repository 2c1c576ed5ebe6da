"""Aggregates over every game of a run. They add up, in memory that does not grow with it."""

from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.engine.output import Output
from gcwsim.engine.state import GAME_COLUMNS
from gcwsim.stats.intervals import wilson
from gcwsim.stats.precision import half_width

OUTCOME_COLUMNS = GAME_COLUMNS.index("score1") + 1
WINNERS = UNDECIDED + 1


@dataclass(frozen=True)
class Totals:
    endings: np.ndarray
    """Games by winner, ending and length."""
    scores: np.ndarray
    """Games that played a turn, by turn, side and score at its end. Turn 0 is the set-up."""
    finals: np.ndarray
    """Games by length, side and final score."""
    leaders: np.ndarray
    """Games that played a turn, by turn, the side then leading (2: level) and the winner."""
    deficits: np.ndarray
    """Games by winner and the furthest that the winner ever trailed."""
    visits: np.ndarray
    """Rolls by table, side, column and row."""
    sums: np.ndarray
    """Of each column of the games' rows; `squares` likewise."""
    squares: np.ndarray
    hashes: np.ndarray
    """Sums, modulo 2**64, of two hashes of each game's outcome: the same in any order."""

    @classmethod
    def of(cls, out: Output, endings: int) -> "Totals":
        rows, (turns, _, scores) = out.games, out.scores.shape
        column = dict(zip(GAME_COLUMNS, rows.T, strict=False))
        length, winner = column["length"], column["winner"]
        finals = [_count((turns, scores), length, column[score]) for score in ("score0", "score1")]
        values = rows.astype(np.float64)
        return cls(
            endings=_count((WINNERS, endings, turns), winner, column["ending"], length),
            scores=out.scores,
            finals=np.stack(finals, axis=1),
            leaders=out.leaders,
            deficits=_count((WINNERS, scores), winner, column["deficit"]),
            visits=out.visits,
            sums=rows.sum(axis=0),
            squares=np.einsum("ij,ij->j", values, values),
            hashes=outcome_hashes(rows),
        )

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Most cells are zero, so only the others travel."""
        arrays = (getattr(self, field.name) for field in fields(self))
        return _from_cells, tuple((a.shape, np.flatnonzero(a), a[a != 0]) for a in arrays)

    @property
    def games(self) -> int:
        return int(self.endings.sum())

    @property
    def half_width(self) -> float:
        """How far the wider of the two win rates' intervals reaches."""
        return max(half_width(wilson(won.sum(), self.games)) for won in self.endings[:UNDECIDED])

    @property
    def lengths(self) -> np.ndarray:
        """Games by length."""
        return np.asarray(self.endings.sum(axis=(0, 1)))

    @property
    def first_turn(self) -> int:
        """1, unless the games went on from a position, which then stands for the set-up."""
        return int(self.scores.any(axis=(1, 2)).argmax()) + 1

    @property
    def turns_played(self) -> int:
        return int(self.lengths @ (np.arange(len(self.lengths)) - self.first_turn + 1))

    @property
    def carried_scores(self) -> np.ndarray:
        """Like `scores`, with each finished game staying at its final score."""
        return np.asarray(self.scores + self.finals.cumsum(axis=0) - self.finals)

    @property
    def digest(self) -> str:
        return sha256(self.hashes.astype("<u8").tobytes()).hexdigest()[:16]


def _from_cells(*parts: tuple[tuple[int, ...], np.ndarray, np.ndarray]) -> Totals:
    arrays = [np.zeros(shape, values.dtype) for shape, _, values in parts]
    for array, (_, cells, values) in zip(arrays, parts, strict=True):
        array.ravel()[cells] = values
    return Totals(*arrays)


def quantile(counts: np.ndarray, share: float) -> np.ndarray:
    """The least index, along the last axis, at or below which `share` of the counts lie."""
    running = counts.cumsum(axis=-1)
    return np.asarray((running < share * running[..., -1:]).sum(axis=-1))


def outcome_hashes(rows: np.ndarray) -> np.ndarray:
    lanes = np.array([[0x9E3779B97F4A7C15], [0xD6E8FEB86659FD93]], np.uint64)
    hashes = np.repeat(lanes, len(rows), axis=1)
    for column in rows[:, :OUTCOME_COLUMNS].T:
        hashes = (hashes ^ column.astype(np.uint64)) * lanes
        hashes ^= hashes >> np.uint64(29)
    return np.asarray(hashes.sum(axis=1, dtype=np.uint64))


def _count(shape: tuple[int, ...], *indices: np.ndarray) -> np.ndarray:
    flat = np.ravel_multi_index(indices, shape)
    return np.bincount(flat, minlength=int(np.prod(shape))).reshape(shape)
