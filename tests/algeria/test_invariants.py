"""Whole games under random valid rules, in plain Python so that every index is checked."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from gcwsim.engine.codes import SharedEvent
from gcwsim.engine.output import Keep
from gcwsim.games.algeria import batch
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, MAX_POINTS, Box, Kind
from gcwsim.games.algeria.play.turn import play_turn
from gcwsim.games.algeria.state import NEUTRALIZED
from gcwsim.runs.chunk import Task, play_chunk
from tests.algeria.random_rules import random_job

KINDS = len(Kind)
EVERYTHING = Keep.TURNS | Keep.ROLLS | Keep.EVENTS


def check_access(part, is_write):
    module = sys._getframe(2).f_globals["__name__"]
    if ".algeria.players." in module:
        assert part != "journal", f"{module} read the journal"
        assert part.endswith(("notes", "memos")) or not is_write, (
            f"{module} wrote outside its notes"
        )
    elif ".algeria." in module:
        assert part in ("position", "journal") or not is_write, f"{module} wrote to {part}"
        assert not part.endswith("notes"), f"{module} read a player's notes"


class Watched:
    """A part of the state that refuses negative indexes, as kernels do, and others' business."""

    def __init__(self, whole, part=""):
        vars(self).update(_whole=whole, _part=part)

    def __len__(self):
        return len(self._whole)

    def __getitem__(self, key):
        assert isinstance(key, str) or (min(key) if isinstance(key, tuple) else key) >= 0
        found, part = self._whole[key], self._part or key
        if not self._part:
            check_access(part, is_write=False)
        return Watched(found, part) if isinstance(found, np.ndarray | np.void) else found

    def __setitem__(self, key, value):
        assert isinstance(key, str) or (min(key) if isinstance(key, tuple) else key) >= 0
        check_access(self._part, is_write=True)
        self._whole[key] = value

    __getattr__, __setattr__ = __getitem__, __setitem__


def counts(game, forces):
    """By the code of each type."""
    return (np.asarray(forces)[..., None] & game.rules.all_of) >> game.rules.first_bit


def by_like(game, forces):
    """By built-in kind, with the types that are like it."""
    return counts(game, forces) @ (game.rules.like[:, None] == np.arange(KINDS))


def members(bits):
    return np.asarray(bits)[..., None] >> np.arange(64) & 1 == 1


def as_counters(by_kind):
    return np.r_[by_kind[:2].sum(), by_kind[2:]]


def check_totals(game):
    now, units = game.position, counts(game, game.position.units)
    active = units[:, :NEUTRALIZED].sum(axis=1)
    assert (counts(game, now.force) == [active, units[:, NEUTRALIZED:].sum(axis=1)]).all()
    assert (counts(game, now.in_play) == units.sum(axis=(0, 1))).all()
    assert (counts(game, now.in_pile) == units.sum(axis=0)).all()
    police = units[:, [Box.PTL, Box.PTL + NEUTRALIZED]][:, :, game.rules.like == Kind.POLICE]
    assert (members(now.policed) == police.any(axis=2).T).all()
    is_fln = game.rules.like >= Kind.CADRE
    for side, kinds in ((GOVERNMENT, ~is_fln), (FLN, is_fln)):
        assert (now.strength[side] == active[:, kinds] @ game.rules.control_count[kinds]).all()
        assert (members(now.occupied[side]) == units[:, :, kinds].any(axis=2).T).all()
    away = counts(game, now.with_nato) + counts(game, now.at_suez).sum(axis=(0, 1))
    accounted = counts(game, now.pool) + counts(game, now.in_play) + away
    missing = as_counters(counts(game, game.rules.scenario.counters) - accounted)
    is_elite = game.rules.like[1:] == Kind.ELITE
    assert not missing[~is_elite].any() and (missing[is_elite] >= 0).all()


def check_position(game):
    now = game.position
    units = by_like(game, now.units)
    present, algeria = units.sum(axis=1), members(game.rules.map.algeria)
    assert not present[~algeria, : Kind.CADRE].any()
    assert (present[:, Kind.FRONT] <= ~members(now.remote)).all()
    closed = present[~algeria & ~members(now.independent)]
    assert closed.sum() == closed[:, Kind.CADRE].sum() <= 1
    by_box = units.sum(axis=0).reshape(2, NEUTRALIZED, KINDS).sum(axis=0)
    assert by_box[Box.PTL, Kind.POLICE] == by_box[:, Kind.POLICE].sum()
    assert not by_box[Box.PTL, Kind.CADRE :].any() and not by_box[Box.UG, : Kind.CADRE].any()
    assert not now.control[0] & now.control[1]
    assert not (now.control[0] | now.control[1] | now.terror) & ~game.rules.map.algeria
    assert 0 <= now.stock.min() <= now.stock.max() <= MAX_POINTS
    acts = game.journal.house_acts[: game.rules.house_rules.count]
    by_house_rules = acts @ game.rules.house_rules.rules["points"][: len(acts)]
    gained = game.journal.ledger.sum(axis=1) + by_house_rules
    assert (now.score == game.rules.scenario.psl + gained).all()
    assert int(not now.over) <= now.score.min() <= now.score.max() <= game.rules.max_score


def checked_turn(game):
    play_turn(Watched(game))
    check_totals(game)
    check_position(game)


@pytest.mark.slow(after=4)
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


@pytest.mark.slow(after=8)
@pytest.mark.parametrize("seed", range(30, 60))
def test_no_policy_chooses_illegally_and_no_game_leaks_into_the_next(seed):
    job = random_job(seed)
    forwards = play_chunk(Task(job, range(100))).games
    backwards = play_chunk(Task(job, range(99, -1, -1))).games
    assert np.array_equal(forwards, backwards[::-1])


@pytest.mark.slow
def test_the_referee_accepts_compiled_play_under_house_rules_with_bounds_checked():
    # numba reads the flag once, so it takes a process of its own.
    done = subprocess.run(
        [sys.executable, "-m", "tests.algeria.invariants", "60"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{done.stdout.splitlines()[-1:]}\n{done.stderr}"
