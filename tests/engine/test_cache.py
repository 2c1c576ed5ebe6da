"""The cache of compiled code, tried on a game of a few lines."""

import importlib
import os
import subprocess
import sys
from contextlib import contextmanager

import numba
import numpy as np
import pytest

from gcwsim import InputError, locks, simulate, writing
from gcwsim.engine import kernel
from gcwsim.engine.jit import cache, plain, programs
from gcwsim.engine.jit.source import INLINING, Source
from gcwsim.games import GAMES
from gcwsim.kit.protocol import PROGRAMS
from tests.runs.helpers import short

pytestmark = pytest.mark.skipif(kernel.IS_DISABLED, reason="nothing is compiled")

TOY = """
import toy_rules
from gcwsim.engine.kernel import Entry, kernel
from gcwsim.engine.output import Line

@kernel
def gain():
    '''What a turn brings.'''
    return toy_rules.GAIN * toy_rules.times()

def play_games(scores: Line) -> int:
    if scores[0]:
        raise OverflowError("it has played already")
    scores[0] += gain()
    return 1

play = Entry(play_games, __name__)
"""
RULES = """
from gcwsim.engine.kernel import kernel
GAIN, UNUSED = 3, 7

@kernel
def times():
    return 1
"""
UNTESTED = """
import numba, numpy
from gcwsim.engine.jit import options
options.TESTED_VERSIONS[:] = [(0, 1)]
from numba.core import caching
del caching._CacheLocator
import toy
from gcwsim.engine.kernel import Entry
for _ in range(2):
    scores = numpy.zeros(1, numpy.int64)
    Entry(toy.play_games)(scores)
print(scores[0])
"""


class Toy:
    def __init__(self, folder):
        self.source, self.rules = folder / "toy.py", folder / "toy_rules.py"
        self.cache, self.announced = folder / "cache", False
        self.source.write_text(TOY)
        self.rules.write_text(RULES)

    def load(self):
        for name in ("toy", "toy_rules"):
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        return importlib.import_module("toy").play

    def play(self):
        """As a new process would: the score, and whether it had to compile."""
        entry, scores = self.load(), np.zeros(1, np.int64)
        entry.prepare(self.announcing)
        entry(scores)
        announced, self.announced = self.announced, False
        return scores[0], announced

    @contextmanager
    def announcing(self):
        self.announced = True
        yield


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def toy(tmp_path, monkeypatch):
    toy = Toy(tmp_path)
    monkeypatch.setenv("GCWSIM_CACHE_DIR", str(toy.cache))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return toy


@pytest.fixture(params=["whole", "plain"])
def either_compiler(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(programs, "TESTED_VERSIONS", [])


@pytest.mark.parametrize(("old", "new"), [("= 3,", "= 12,"), ("return 1", "return 4")])
def test_it_compiles_once_until_something_that_it_reaches_changes(toy, either_compiler, old, new):
    assert [toy.play(), toy.play()] == [(3, True), (3, False)]
    edit(toy.rules, old, new)
    assert [toy.play(), toy.play()] == [(12, True), (12, False)]


def test_what_is_not_compiled_may_change_freely(toy):
    toy.play()
    edit(toy.source, "@kernel", "# A comment.\n\n@kernel")
    edit(toy.source, "What a turn brings", "Its income")
    edit(toy.rules, "3, 7", "3, 8\ndef unused(): pass")
    assert toy.play() == (3, False)


def test_an_exception_comes_out_of_cached_code(toy, either_compiler):
    toy.play()
    with pytest.raises(OverflowError, match="played already"):
        toy.load()(np.ones(1, np.int64))


def test_machine_code_is_never_given_the_wrong_array(toy):
    with pytest.raises(TypeError, match="int32"):
        toy.load()(np.zeros(1, np.int32))


@pytest.mark.slow
def test_an_untested_numba_needs_no_private_name_and_says_once_that_it_is_slower(toy):
    paths = os.pathsep.join([str(toy.source.parent), *sys.path])
    done = subprocess.run(
        [sys.executable, "-c", UNTESTED],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "3\n", done.stderr
    assert done.stderr.count("more slowly") == 1
    assert list(toy.cache.rglob("*.nbc"))


def test_a_numba_that_would_cache_elsewhere_does_not_cache(toy, monkeypatch):
    elsewhere = str(toy.cache.with_name("elsewhere"))

    def deaf(function, cache):
        monkeypatch.setattr(numba.config, "CACHE_DIR", elsewhere)
        return numba.njit(cache=cache)(function)

    monkeypatch.setattr(programs, "TESTED_VERSIONS", [])
    monkeypatch.setattr(plain, "_dispatcher", deaf)
    assert toy.play() == (3, True)
    edit(toy.rules, "= 3,", "= 12,")
    assert toy.play() == (12, True)


@pytest.mark.slow
def test_another_process_can_compile_it(toy, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[0]
    )
    toy.load().compile_ahead()
    assert started[0].wait() == 0
    toy.load().compile_ahead()
    assert (toy.play(), len(started)) == ((3, False), 1)


def test_a_disk_that_cannot_lock_files(toy, no_locks):
    assert [toy.play(), toy.play()] == [(3, True), (3, False)]


def test_a_lock_that_is_never_freed_stops_only_a_compilation(toy, monkeypatch):
    monkeypatch.setattr(locks, "COMPILE_SECONDS", 0.1)
    toy.play()
    (folder,) = toy.cache.iterdir()
    with locks.compile_lock(folder):
        assert toy.play() == (3, False)
        (folder / cache.SEAL).unlink()
        with pytest.raises(InputError, match="set GCWSIM_CACHE_DIR"):
            toy.play()


def test_no_writable_folder(toy, either_compiler):
    toy.cache.write_text("a file in the way")
    assert [toy.play(), toy.play()] == [(3, True), (3, True)]


def test_a_disk_too_full_to_save_on(toy, either_compiler, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writing, "_write_draft", full)
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._save_data", full)
    assert [toy.play(), toy.play()] == [(3, True), (3, True)]


@pytest.mark.parametrize("spoil", [lambda b: b[: len(b) // 2], lambda b: b[:20] + b[:19:-1]])
def test_a_damaged_file_is_replaced(toy, either_compiler, spoil):
    toy.play()
    files = [path for path in toy.cache.rglob("[!.]*") if path.is_file()]
    assert len(files) >= 2
    for path in files:
        path.write_bytes(spoil(path.read_bytes()))
        assert [toy.play(), toy.play()] == [(3, True), (3, False)]


def test_every_kernel_is_followed_from_some_program():
    entries = [game.program(name) for game in GAMES.values() for name in PROGRAMS]
    followed = {kernel for entry in entries for kernel in Source(entry.function).kernels}
    # Other tests leave behind the kernels of authors' games, some of which have no module.
    own = {each for each in INLINING if (each.__module__ or "").startswith("gcwsim.games")}
    assert {each.__name__ for each in own - followed} == set()


def test_flags_and_processors_have_folders_of_their_own(toy, monkeypatch):
    function = toy.load().function
    found = {cache.fingerprint(function)}
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "2")
    found.add(cache.fingerprint(function))
    monkeypatch.setattr(cache.llvm, "get_host_cpu_name", lambda: "another")
    found.add(cache.fingerprint(function))
    assert len(found) == 3


def test_a_new_field_in_the_state_changes_the_folder(monkeypatch):
    function = GAMES["greece"].program("play").function
    before = cache.fingerprint(function)
    monkeypatch.setitem(function.__annotations__, "game", function.__annotations__["game"].__base__)
    assert cache.fingerprint(function) != before


def test_editing_a_table_or_a_policy_compiles_nothing(tmp_path, monkeypatch):
    policy = tmp_path / "mine.toml"
    policy.write_text('style = "random"')
    cells = {f"tables.kinetic.4-1.{roll}": "VE*" for roll in range(1, 7)}
    unedited = simulate(short(turn_limit=30), 50)
    monkeypatch.delattr(programs, "build")
    edited = simulate(short(turn_limit=30, **cells), 50)
    restyled = simulate(unedited.rules, 50, policies={"dse": policy})
    assert len({unedited.digest, edited.digest, restyled.digest}) == 3
