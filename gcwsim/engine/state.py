"""The fields that open every game's state record, and the fixed capacities behind them."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from gcwsim.rules.limits import MAX_REGIONS, MAX_SCORE, MAX_TURNS

Record: TypeAlias = Any
"""One element of a structured array. Its fields are known only to numpy and numba."""

MAX_PURPOSES = 32
MAX_SOURCES = 32
MAX_METRICS = 48
MAX_TURN_FIELDS = 12
MAX_ROLL_FIELDS = 6
MAX_EVENT_FIELDS = 8
MAX_ROLLS_A_TURN = 4096
MAX_EVENTS_A_TURN = 16384
SCORES = MAX_SCORE + 1

# The leading columns of the rows that kernels write. A game's own columns follow them.
GAME_COLUMNS = ("game", "winner", "length", "ending", "score0", "score1", "lead_changes", "deficit")
TURN_COLUMNS = ("game", "turn", "score0", "score1", "control0", "control1", "terror")
ROLL_COLUMNS = ("game", "turn", "table", "column", "row", "roll", "side", "region")
EVENT_COLUMNS = ("turn", "event", "side")


def record(*groups: str | np.dtype, **fields: Any) -> np.dtype:
    """A structured type. Integers are all 64-bit, so that each kernel compiles only once.

    A positional string names integer fields, and a positional type lends all of its fields. A
    keyword gives an integer array's shape, another type, or a (type, shape) pair.

    >>> record("kind level", factor=(2, 4)).names
    ('kind', 'level', 'factor')
    """
    layout: list[tuple[Any, ...]] = []
    for group in groups:
        if isinstance(group, str):
            layout += [(name, np.int64) for name in group.split()]
        else:
            layout += [(name, group[name]) for name in group.names or ()]
    for name, spec in fields.items():
        is_shape = isinstance(spec, int) or (isinstance(spec, tuple) and isinstance(spec[0], int))
        layout.append((name, (np.int64, spec) if is_shape else spec))
    if hidden := [name for name, _ in layout if hasattr(np.record, name)]:
        raise ValueError(f"uncompiled, numpy's own attributes would hide the fields {hidden}")
    return np.dtype(layout, align=True)


def policy_record(weights: Iterable[str]) -> np.dtype:
    return record("style forbidden", **dict.fromkeys(weights, np.float64))


SHARED = record(
    "turn_limit max_score overflow_hurts",
    "number turn over winner ending terror",
    "check_leader checks_running",
    "epoch logging roll_count event_count",
    dice_key=np.uint64,
    score=2,
    # `control` and `terror` are sets of Regions, one bit each.
    control=2,
    ledger=(2, MAX_SOURCES),
    metrics=MAX_METRICS,
    turn_fields=MAX_TURN_FIELDS,
    leads=MAX_TURNS + 1,
    draws=(MAX_PURPOSES, 2, MAX_REGIONS),
    rolls=(MAX_ROLLS_A_TURN, len(ROLL_COLUMNS) + MAX_ROLL_FIELDS),
    events=(MAX_EVENTS_A_TURN, len(EVENT_COLUMNS) + MAX_EVENT_FIELDS),
)
"""Every game's state starts with these fields, at the same offsets."""


def blank_state(layout: np.dtype) -> tuple[np.ndarray, Record]:
    """An array of one zeroed state, as `play` takes it, and that state."""
    states = np.zeros(1, np.dtype((np.record, layout)))
    return states, states[0]
