"""Fixtures that the tests of several parts share."""

import errno
import os

import pytest


@pytest.fixture(params=[errno.ENOLCK, errno.ENOSYS, errno.EAGAIN], ids=errno.errorcode.get)
def no_locks(request, monkeypatch):
    """A network disk on which `flock` fails, in each way that one does."""

    def fail(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", fail)


# Tests neither read nor fill the user's cache of games, unless they turn it on for themselves.
os.environ["GCWSIM_GAME_CACHE_MB"] = "0"
