"""The arrays that a batch of games fills."""

from enum import IntFlag
from typing import Annotated, NamedTuple

import numpy as np

from gcwsim.engine.codes import Code

Line = Annotated[np.ndarray, np.int64, 1]
Table = Annotated[np.ndarray, np.int64, 2]
NarrowTable = Annotated[np.ndarray, np.int32, 2]


class Keep(IntFlag):
    """The kinds of row to keep for a game, besides its one row of outcomes."""

    NOTHING = 0
    TURNS = 1
    ROLLS = 2
    EVENTS = 4
    PURCHASES = 8
    FORCES = 16
    """Adds a column for each Region to the rows of turns."""
    DETAIL = TURNS | ROLLS | PURCHASES | FORCES
    """All that the frames of a run need."""


class Rows(Code):
    """Indexes `Output.counts`, in the order of the bits of `Keep`."""

    TURNS = 0
    ROLLS = 1
    EVENTS = 2
    PURCHASES = 3


class Output(NamedTuple):
    seed: int
    numbers: Line
    """The games to play."""
    keep: Line
    """A `Keep` for each of them."""
    stop: Line
    """Another thread sets its one element to abandon the batch."""
    sources: int
    """How many ledger entries a side has."""
    regions: int
    """How many of the last columns of `turns` hold forces."""
    games: Table
    scores: Annotated[np.ndarray, np.int64, 3]
    """Games by turn, side and score at the end of that turn. Turn 0 is the set-up."""
    leaders: Annotated[np.ndarray, np.int64, 3]
    """Games by turn, the side then leading (2: level) and the final winner."""
    visits: Annotated[np.ndarray, np.int64, 4]
    """Rolls by table, side, column and row."""
    turns: Table
    rolls: NarrowTable
    events: Table
    purchases: NarrowTable
    counts: Line
    """Rows offered to the four arrays above. Rows past an array's end are counted, not kept."""
