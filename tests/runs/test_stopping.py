"""Real processes meet Ctrl-C, a kill, a full disk and a second writer."""

import json
import signal
import sys

import pytest

from gcwsim import InputError, read_run, simulate
from gcwsim.locks import LOCK
from tests.runs.helpers import PATIENCE, python, short, wait_until

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits"),
    pytest.mark.slow,
]

# A shell starts its background jobs deaf to Ctrl-C, and their children inherit that.
GCWSIM = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
{before}
from gcwsim.cli import main
main()
"""
SMALL_PARTS = "from gcwsim.runs.store import write; write.PART_BYTES = 1"
RULES = short(turn_limit=2)


def storing(folder, games, before=SMALL_PARTS):
    arguments = ["run", "--set", "turn_limit=2", "--games", games, "--detail", 5, "--workers", 1]
    return python("-c", GCWSIM.format(before=before), *arguments, "--out", folder)


def games_held(folder):
    manifest = folder / "manifest.json"
    return json.loads(manifest.read_text())["games"] if manifest.exists() else 0


def assert_resumes(folder):
    games = games_held(folder) + 500
    resumed, unbroken = (simulate(RULES, games, detail=5, out=out) for out in (folder, None))
    assert resumed.digest == unbroken.digest
    assert resumed.games.equals(unbroken.games)


def test_ctrl_c(tmp_path):
    with storing(tmp_path, 10**9) as process:
        wait_until(lambda: games_held(tmp_path), process)
        process.send_signal(signal.SIGINT)
        out, error = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out) == (130, "")
    assert "the same command resumes" in error and "Traceback" not in error
    assert "unfinished" in read_run(tmp_path).notes[0]
    assert_resumes(tmp_path)


def test_a_second_writer_and_then_a_kill(tmp_path):
    with storing(tmp_path, 10**9) as process:
        wait_until(lambda: games_held(tmp_path), process)
        with pytest.raises(InputError, match="another gcwsim is writing"):
            simulate(RULES, 10**9, out=tmp_path)
        assert len(read_run(tmp_path)) >= 1000
    assert process.returncode == -signal.SIGKILL
    assert_resumes(tmp_path)


def test_a_full_disk(tmp_path):
    """A limit on the size of files cuts a write short, as a full disk does."""
    simulate(RULES, 10, detail=5, out=tmp_path)
    room = (tmp_path / "manifest.json").stat().st_size + 100
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    with storing(tmp_path, 10**9, f"{SMALL_PARTS}; {limit}") as process:
        _, error = process.communicate(timeout=PATIENCE)
    assert process.returncode == 2
    assert error.startswith("gcwsim: error: cannot write to") and error.count("\n") == 1
    assert not list(tmp_path.rglob(".unfinished*"))
    assert len(read_run(tmp_path)) == 10
    assert_resumes(tmp_path)


def test_ctrl_c_while_compiling_does_not_wait_for_the_compiler(tmp_path):
    cold = {"GCWSIM_CACHE_DIR": str(tmp_path), "NUMBA_DISABLE_JIT": "0"}
    with python("-c", GCWSIM.format(before=""), "run", environment=cold) as process:
        wait_until(lambda: any(tmp_path.glob(f"*/{LOCK}")), process)
        process.send_signal(signal.SIGINT)
        _, error = process.communicate(timeout=PATIENCE)
    assert (process.returncode, error) == (130, "gcwsim: interrupted\n")
    assert not list(tmp_path.glob("*/*.o"))
