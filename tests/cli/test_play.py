"""The `run` and `replay` commands."""

import json
import os
from pathlib import Path

import pytest

from gcwsim import read_run, simulate
from gcwsim.games import GAMES
from tests.cli.test_tables import run, run_json
from tests.runs.helpers import PATIENCE, python, short

SHORT = ["--set", "turn_limit=6"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", GAMES)
def test_run_as_json(capsys, game):
    told, played = run_json(capsys, "run", game, "--games", "40", *SHORT), simulate(short(game), 40)
    assert (told["digest"], told["wins"]) == (played.digest, played.wins)
    assert sum(told["wins"].values()) + told["undecided"] == told["games"] == 40
    assert told["win_rate"]["government"].keys() == {"value", "low", "high"}
    assert told["changes"] == {"turn_limit": 6}
    assert told["feel"]["length"]["value"] == told["turns_played"] / 40


@pytest.mark.parametrize("game", GAMES)
def test_run_for_a_reader(capsys, game):
    code, out, error = run(capsys, "run", game, "--games", "40", *SHORT)
    played = simulate(short(game), 40)
    assert (code, error) == (0, "")
    for text in (played.win_rate["government"].percent(), played.digest, "undecided", "→ 6"):
        assert text in out
    assert any(sentence in out for sentence in played.game.caveat.split(". "))


def test_a_stored_run_is_extended_and_replayed(capsys):
    chosen = [*SHORT, "--seed", "9", "--policy", "dse=random"]
    run_json(capsys, "run", *chosen, "--games", "10", "--out", "my run", "--detail", "all")
    told = run_json(capsys, "run", *chosen, "--games", "30", "--out", "my run")
    assert told["digest"] == run_json(capsys, "run", *chosen, "--games", "30")["digest"]
    assert read_run("my run").turns["game"].nunique() == 30
    code, out, _ = run(capsys, "replay", "my run", "--game", "17")
    assert (code, out) == run(capsys, "replay", *chosen, "--game", "17")[:2]
    assert "game 17 of seed 9" in out and "DSE plays random" in out and "→ 6" in out
    assert run_json(capsys, "replay", "my run")["events"][-1]["event"] == "game_over"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run grece", "did you mean 'greece'"),
        ("run --games 0", "games must be"),
        ("run --games 1000000001", "1,000,000,000"),
        ("run --workers 0", "workers must be"),
        ("run --seed -1", "seed must be"),
        ("run --policy random", "SIDE=NAME_OR_FILE"),
        ("run --policy fln=random", "no side 'fln'"),
        ("run --set costs.brigde=3", "brigade"),
        ("run --detail 5", "needs --out"),
        ("run --detail most --out new", "'all'"),
        ("run --out file", "a file, not a folder"),
        ("run --out file/run", "cannot write"),
        ("run --out .", "holds other files"),
        ("run --out stored", "different run"),
        ("run stored", "--out stored"),
        ("replay --game -1", "game must be"),
        ("replay stored --game 3", "from 0 to 2"),
        ("replay stored --seed 1", "leave out --seed"),
        ("replay .", "no manifest.json"),
        ("bench --set turn_limit=3", "needs the rules"),
        ("bench --out file", "a file, not a folder"),
    ],
)
def test_bad_input_gets_one_message(capsys, command, cause):
    Path("file").touch()
    if "stored" in command:
        simulate(short(), 3, out="stored")
    code, out, error = run(capsys, *command.split())
    assert (code, out) == (2, "")
    assert error.startswith("gcwsim: error: ") and error.count("\n") == 1
    assert cause in error


def test_run_starts_without_the_libraries_that_it_does_not_need():
    digest = simulate("greece", 100).digest
    with python("-X", "importtime", "-m", "gcwsim", "run", "--games", 100, "--json") as process:
        out, imports = process.communicate(timeout=PATIENCE)
    assert json.loads(out)["digest"] == digest
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "numpy" in imported
    assert not imported & {"pandas", "pyarrow", "matplotlib", "distributed", "scipy", "numba"}


def test_leaving_a_pager_early_is_not_an_error():
    reading, writing = os.pipe()
    os.close(reading)
    with python("-m", "gcwsim", "replay", stdout=writing) as process:
        os.close(writing)
        _, error = process.communicate(timeout=PATIENCE)
    assert (process.returncode, error) == (0, "")
