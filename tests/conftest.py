"""Fixtures that the tests of several parts share, and how the suite is started."""

import errno
import gc
import os
from collections import Counter

import pytest


@pytest.fixture(params=[errno.ENOLCK, errno.ENOSYS, errno.EAGAIN], ids=errno.errorcode.get)
def no_locks(request, monkeypatch):
    """A network disk on which `flock` fails, in each way that one does."""

    def fail(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", fail)


# Tests neither read nor fill the user's cache of games, unless they turn it on for themselves.
os.environ["GCWSIM_GAME_CACHE_MB"] = "0"
os.environ["GCWSIM_HISTORY"] = "off"


def pytest_configure(config):
    """Compile the games once, side by side, before any worker waits for one."""
    if getattr(config.option, "numprocesses", None) and not hasattr(config, "workerinput"):
        from gcwsim.games import GAMES
        from gcwsim.kit.protocol import PROGRAMS

        programs = [game.program(name) for name in PROGRAMS for game in GAMES.values()]
        for program in programs[1:]:
            program.compile_ahead()
        for program in programs:
            program.prepare()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`slow(after=2)` leaves a test's first two cases in the quick suite."""
    cases = Counter()
    for item in items:
        for mark in item.own_markers.copy():
            if mark.name == "slow" and "after" in mark.kwargs:
                cases[item.function] += 1
                if cases[item.function] <= mark.kwargs["after"]:
                    item.own_markers.remove(mark)
    # The libraries' objects stay in use, and Python would scan them over and over.
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)
