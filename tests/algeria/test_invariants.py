"""Whole games under random valid rules, in plain Python so that every index is checked."""

import sys
from unittest.mock import patch

import numpy as np
import pytest

from gcwsim.engine.codes import SharedEvent
from gcwsim.engine.output import Keep
from gcwsim.games.algeria import batch
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, MAX_POINTS, Box, Kind
from gcwsim.games.algeria.play.forces import KINDS, WIDTH
from gcwsim.games.algeria.play.turn import play_turn
from gcwsim.games.algeria.state import NEUTRALIZED
from gcwsim.runs.chunk import Task, play_chunk
from tests.algeria.random_rules import random_job

EVERYTHING = Keep.TURNS | Keep.ROLLS | Keep.EVENTS


def check_writer(is_plan):
    writer = sys._getframe(2).f_globals["__name__"]
    assert is_plan or ".players." not in writer, f"{writer} wrote outside its plan"


class Cells:
    """An array that, like a kernel's, cannot be indexed from its end."""

    def __init__(self, array, is_plan):
        self.array, self.is_plan = array, is_plan

    def __len__(self):
        return len(self.array)

    def __getitem__(self, index):
        assert (min(index) if isinstance(index, tuple) else index) >= 0
        found = self.array[index]
        return Cells(found, self.is_plan) if isinstance(found, np.ndarray) else found

    def __setitem__(self, index, value):
        assert (min(index) if isinstance(index, tuple) else index) >= 0
        check_writer(self.is_plan)
        self.array[index] = value


class Watched:
    """A state that refuses negative indexes, and a policy's writes outside `plan`."""

    def __init__(self, record, is_plan=False):
        vars(self).update(_record=record, _is_plan=is_plan)

    def __getattr__(self, name):
        found = self._record[name]
        if isinstance(found, np.ndarray):
            found = Cells(found, self._is_plan)
        elif isinstance(found, np.void):
            found = Watched(found, name == "plan")
        vars(self)[name] = found
        return found

    def __setattr__(self, name, value):
        check_writer(self._is_plan)
        self._record[name] = value
        vars(self).pop(name, None)


def counts(forces):
    return np.asarray(forces)[..., None] >> WIDTH * np.arange(KINDS) & 2**WIDTH - 1


def members(bits):
    return np.asarray(bits)[..., None] >> np.arange(64) & 1 == 1


def as_counters(by_kind):
    return np.r_[by_kind[:2].sum(), by_kind[2:]]


def check_totals(game):
    units = counts(game.units)
    active = units[:, :NEUTRALIZED].sum(axis=1)
    assert (counts(game.force) == [active, units[:, NEUTRALIZED:].sum(axis=1)]).all()
    assert (counts(game.in_play) == units.sum(axis=(0, 1))).all()
    for side, kinds in ((GOVERNMENT, slice(Kind.CADRE)), (FLN, slice(Kind.CADRE, None))):
        assert (game.strength[side] == active[:, kinds] @ game.rules.control_count[kinds]).all()
        assert (members(game.occupied[side]) == units[:, :, kinds].any(axis=2).T).all()
    away = counts(game.with_nato) + counts(game.at_suez).sum(axis=(0, 1))
    accounted = counts(game.pool) + counts(game.in_play) + away
    missing = as_counters(counts(game.scenario.counters)) - as_counters(accounted)
    disbanded, missing[Kind.ELITE - 1] = missing[Kind.ELITE - 1], 0
    assert not missing.any() and disbanded >= 0


def check_position(game):
    units = counts(game.units)
    present, algeria = units.sum(axis=1), members(game.map.algeria)
    assert not present[~algeria, : Kind.CADRE].any()
    assert (present[:, Kind.FRONT] <= ~members(game.remote)).all()
    closed = present[~algeria & ~members(game.independent)]
    assert closed.sum() == closed[:, Kind.CADRE].sum() <= 1
    by_box = units.sum(axis=0).reshape(2, NEUTRALIZED, KINDS).sum(axis=0)
    assert by_box[Box.PTL, Kind.POLICE] == by_box[:, Kind.POLICE].sum()
    assert not by_box[Box.PTL, Kind.CADRE :].any() and not by_box[Box.UG, : Kind.CADRE].any()
    assert not game.control[0] & game.control[1]
    assert not (game.control[0] | game.control[1] | game.terror) & ~game.map.algeria
    assert 0 <= game.stock.min() <= game.stock.max() <= MAX_POINTS
    assert (game.score == game.scenario.psl + game.ledger.sum(axis=1)).all()
    assert int(not game.over) <= game.score.min() <= game.score.max() <= game.max_score


def checked_turn(game):
    play_turn(Watched(game))
    check_totals(game)
    check_position(game)


@pytest.mark.parametrize("seed", range(30))
def test_invariants_hold_and_the_compiled_game_agrees(seed):
    task = Task(random_job(seed), [0], EVERYTHING)
    with patch.object(batch, "play_turn", checked_turn):
        plain = play_chunk(task, compiled=False)
    compiled = play_chunk(task)
    for rows in ("games", "turns", "rolls", "events"):
        assert np.array_equal(getattr(plain, rows), getattr(compiled, rows))
    draws = plain.events[plain.events[:, 1] == SharedEvent.DRAW]
    assert len(np.unique(draws, axis=0)) == len(draws)


@pytest.mark.parametrize("seed", range(30, 60))
def test_no_policy_chooses_illegally_and_no_game_leaks_into_the_next(seed):
    job = random_job(seed)
    forwards = play_chunk(Task(job, range(100))).games
    backwards = play_chunk(Task(job, range(99, -1, -1))).games
    assert np.array_equal(forwards, backwards[::-1])
