"""The cache of compiled code, tried on a game of a few lines."""

import importlib.util
import shutil
import sys
from contextlib import contextmanager

import numba
import numpy as np
import pytest

from gcwsim import InputError, locks, simulate
from gcwsim.engine.jit import cache
from gcwsim.games import GAMES
from tests.runs.helpers import short

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

TOY = """
from gcwsim.engine.kernel import Entry, kernel

@kernel
def gain():
    return {gain}

def play_games(scores):
    scores[0] += gain()
"""


class Toy:
    def __init__(self, folder):
        self.source, self.cache = folder / "toy" / "batch.py", folder / "cache"
        self.source.parent.mkdir()
        self.source.write_text(TOY.format(gain=3))

    def play(self):
        """As a new process would: the score, and whether it had to compile."""
        spec = importlib.util.spec_from_file_location("toy", self.source)
        module = sys.modules["toy"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        entry, scores = module.Entry(module.play_games), np.zeros(1, np.int64)
        with numba.core.event.install_recorder("numba:compile") as compilations:
            entry.prepare((scores,), self.announcing)
        entry(scores)
        assert self.announced == bool(compilations.buffer)
        announced, self.announced = self.announced, False
        return scores[0], announced

    announced = False

    @contextmanager
    def announcing(self):
        self.announced = True
        yield


@pytest.fixture
def toy(tmp_path, monkeypatch):
    toy = Toy(tmp_path)
    monkeypatch.setenv("GCWSIM_CACHE_DIR", str(toy.cache))
    return toy


def test_it_compiles_once_until_a_kernel_changes(toy):
    assert [toy.play(), toy.play()] == [(3, True), (3, False)]
    toy.source.write_text(TOY.format(gain=40))
    assert [toy.play(), toy.play()] == [(40, True), (40, False)]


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


def test_no_writable_folder(toy):
    toy.cache.write_text("a file in the way")
    assert [toy.play(), toy.play()] == [(3, True), (3, True)]


def test_a_disk_too_full_to_save_on(toy, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(cache.caching.IndexDataCacheFile, "_save_data", full)
    assert [toy.play(), toy.play()] == [(3, True), (3, True)]


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi", cache.SEAL])
@pytest.mark.parametrize("spoil", [lambda b: b[: len(b) // 2], lambda b: b[:20] + b[:19:-1]])
def test_a_damaged_file_is_replaced(toy, pattern, spoil):
    toy.play()
    (path,) = toy.cache.glob(f"*/{pattern}")
    path.write_bytes(spoil(path.read_bytes()))
    assert [toy.play(), toy.play()] == [(3, True), (3, False)]


@pytest.mark.parametrize("game", GAMES)
def test_any_source_changes_the_folder_and_no_data_file_does(game, tmp_path, monkeypatch):
    package = tmp_path / "gcwsim"
    for part in ("engine", "players", "rules", f"games/{game}"):
        shutil.copytree(cache.PACKAGE / part, package / part)
    monkeypatch.setattr(cache, "PACKAGE", package)
    folder = package / "games" / game

    def after_editing(path):
        path.write_bytes(path.read_bytes() + b"\n")
        return cache.fingerprint(folder / "batch.py")

    first = cache.fingerprint(folder / "batch.py")
    assert {after_editing(path) for path in folder.rglob("*.toml")} == {first}
    sources = [folder / "play/turn.py", package / "engine/dice.py", package / "rules/limits.py"]
    assert len({first, *map(after_editing, sources)}) == len(sources) + 1


def test_no_kernel_lives_where_the_cache_does_not_look():
    texts = {path: path.read_text(encoding="utf-8") for path in cache.PACKAGE.rglob("*.py")}
    programs = [path for path, text in texts.items() if "= Entry(" in text]
    watched = {source for path in programs for source in cache.sources(path)}
    marks = ("\n@kernel", "\n@inlined", "\n@apart", "\n@script_for")
    assert {path for path, text in texts.items() if any(m in text for m in marks)} <= watched


def test_bounds_checking_has_a_folder_of_its_own(monkeypatch):
    batch = cache.PACKAGE / "games" / "greece" / "batch.py"
    plain = cache.fingerprint(batch)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    assert cache.fingerprint(batch) != plain


def test_editing_a_table_or_a_policy_compiles_nothing(tmp_path):
    policy = tmp_path / "mine.toml"
    policy.write_text('style = "random"')
    cells = {f"tables.kinetic.4-1.{roll}": "VE*" for roll in range(1, 7)}
    plain = simulate(short(turn_limit=30), 50)
    with numba.core.event.install_recorder("numba:compile") as compilations:
        edited = simulate(short(turn_limit=30, **cells), 50)
        restyled = simulate(plain.rules, 50, policies={"dse": policy})
    assert len({plain.digest, edited.digest, restyled.digest}) == 3
    assert not compilations.buffer
