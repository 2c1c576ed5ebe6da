"""Code is always played as it now stands, and only where the user has named it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import gcwsim
from tests.cli.test_tables import run
from tests.kit.games import RACE, with_lines, write

TRAP = 'open("ran", "w").close()\n'


def final_score(rules="race.py"):
    return gcwsim.simulate(gcwsim.load(rules, {"turn_limit": 1}), 20).games["hare"].sum()


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    ("imports", "helper", "file", "use"),
    [
        ("from extra import EXTRA", "EXTRA = {}", "extra.py", "EXTRA"),
        ("import extra", "def more():\n    return {}", "extra.py", "extra.more()"),
        ("from parts.extra import more", "def more():\n    return {}", "parts/extra.py", "more()"),
    ],
)
def test_an_edit_to_an_imported_file_is_played(imports, helper, file, use):
    write(f"{imports}\n" + with_lines(f"award(game, side, {use})"))
    scores = []
    for extra in (1, 2):
        write(helper.format(extra), file)
        os.utime(file, (0, 0))  # Python's own cache goes by the time and the size
        scores.append(final_score())
    assert scores[1] - scores[0] == 20


@pytest.mark.parametrize(
    ("file", "text", "command"),
    [
        ("variant.toml", 'extends = "race.py"', "run"),
        ("variant.toml", 'extends = "./race.py"', "rules"),
        ("variant.toml", 'extends = "race"', "run"),
        ("gate.toml", '[[check]]\nrules = "race.py"\nnew_warnings = 0', "check"),
        ("gate.toml", '[[check]]\nbaseline = "race.py"\nnew_warnings = 0', "check"),
        ("gate.toml", '[[check]]\nbaseline = "git:HEAD:race.py"\nnew_warnings = 0', "check"),
    ],
)
def test_no_data_file_loads_code(capsys, file, text, command):
    write(TRAP + RACE)
    code, _, error = run(capsys, command, write(text, file))
    assert code == 2 and "--plugin" in error
    assert not Path("ran").exists()


def test_a_stored_run_needs_its_game_to_be_named_and_unchanged(capsys, monkeypatch):
    stored = gcwsim.simulate(write(TRAP + RACE), 20, out="run")
    os.remove("ran")
    monkeypatch.setattr("gcwsim.games.PLUGINS.files", {})
    code, _, error = run(capsys, "replay", "run")
    assert code == 2 and "--plugin" in error and not Path("ran").exists()
    assert run(capsys, "replay", "run", "--plugin", "race.py")[0] == 0

    write(with_lines("award(game, side, 1)"))
    assert gcwsim.read_run("run").digest == stored.digest
    with pytest.raises(gcwsim.InputError, match="was last edited"):
        gcwsim.read_run("run").replay(0)


def test_a_data_file_reaches_a_game_that_the_same_command_names(capsys):
    write(RACE), write('extends = "race"\nbonus = 2', "fast.toml")
    code, out, _ = run(capsys, "compare", "fast.toml", "race.py", "--games", 200, "--json")
    assert code == 0 and json.loads(out)["comparisons"][0]["changes"][0]["key"] == "bonus"


def test_an_installed_game_is_known_by_name(monkeypatch, folder):
    write(RACE, "site/racing.py")
    write("Name: racing\nVersion: 1", "site/racing-1.dist-info/METADATA")
    write("[gcwsim.games]\nderby = racing", "site/racing-1.dist-info/entry_points.txt")
    monkeypatch.syspath_prepend(folder / "site")
    assert gcwsim.load(write('extends = "derby"\nbonus = 2', "fast.toml")).edits == {"bonus": 2}


@pytest.mark.slow
def test_an_edit_to_the_code_is_compared_with_its_last_commit(capsys):
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for words in (["init"], ["add", write(RACE)], ["commit", "-m", "Begin"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    write(with_lines("award(game, Side.HARE, 3)"))
    _, out, _ = run(capsys, "compare", "git:HEAD", "race.py", "--games", 2000, "--json")
    assert json.loads(out)["comparisons"][0]["difference"]["low"] > 0.1


@pytest.mark.slow
def test_another_process_never_plays_the_old_code():
    def digest(text):
        command = [sys.executable, "-m", "gcwsim", "run", write(text), "--games", "50", "--json"]
        return json.loads(subprocess.run(command, capture_output=True).stdout)["digest"]

    first, edited = (digest(with_lines(f"award(game, side, {n})")) for n in (1, 2))
    assert first != edited


def test_players_are_refused_once_the_position_has_changed():
    gcwsim.train(write(RACE), "players.json", games=64)
    write(RACE.replace("class Position:", "class Position:\n    laps: int"))
    with pytest.raises(gcwsim.InputError, match="train them again"):
        gcwsim.simulate("race.py", 1, policies="players.json")
