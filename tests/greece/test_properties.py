"""Invariants over random valid rules, with every index checked."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gcwsim.games.greece.batch import play
from tests.greece.invariants import check_game
from tests.greece.random_rules import random_job


class Guarded:
    """Part of the state. It refuses negative indices, which numpy and numba would wrap round."""

    def __init__(self, inner):
        vars(self)["inner"] = inner

    def __getattr__(self, name):
        return guard(getattr(self.inner, name))

    def __setattr__(self, name, value):
        setattr(self.inner, name, value)

    def __getitem__(self, index):
        return guard(self.inner[checked(index)])

    def __setitem__(self, index, value):
        self.inner[checked(index)] = value

    def __len__(self):
        return len(self.inner)


def guard(value):
    return Guarded(value) if isinstance(value, np.ndarray | np.void) else value


def checked(index):
    for part in index if isinstance(index, tuple) else [index]:
        assert isinstance(part, slice) or part >= 0, "negative index"
    return index


def test_the_guard_catches_a_negative_index():
    game = Guarded(random_job(0).packed)[0]
    with pytest.raises(AssertionError, match="negative index"):
        game.position.score[-1]


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("seed", range(1000, 1012))
def test_uncompiled_play_stays_in_bounds_and_matches_compiled(seed, monkeypatch):
    job = random_job(seed, regions=5, counters=4, turns=5)
    compiled, loop = check_game(job, 0, compiled=True), play.function
    monkeypatch.setattr(play, "function", lambda states, out: loop(Guarded(states), out))
    assert check_game(job, 0, compiled=False) == compiled


@pytest.mark.slow
def test_compiled_play_stays_in_bounds_up_to_the_engines_limits():
    # numba reads the flag once, so it takes a process of its own.
    done = subprocess.run(
        [sys.executable, "-m", "tests.greece.invariants", "80"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{done.stdout.splitlines()[-1:]}\n{done.stderr}"
