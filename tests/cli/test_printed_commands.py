"""Every command that gcwsim prints runs as it is printed."""

import json
import os
import re
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import gcwsim
from gcwsim.shell import command, path_from
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, POLICIES, SHORT


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FILE, "own map.toml")
    shutil.copy(POLICIES["dse"], "my dse.toml")


def pasted(capsys, line, *more):
    code, out, error = run(capsys, *shlex.split(line)[1:], *more)
    assert code == 0, (line, error)
    return out


@pytest.mark.parametrize("file_is_gone", [False, True])
def test_the_replays_of_a_comparison_of_loaded_rules(capsys, file_is_gone):
    own = gcwsim.load("own map.toml", SHORT)
    policy = gcwsim.simulate(own, 1, policies={"dse": "my dse.toml"}).job.policies[1]
    if file_is_gone:
        os.remove("own map.toml")
    flip = gcwsim.compare("greece", own, games=20, policies={"dse": policy}).pairings[0].flip
    assert file_is_gone or len(flip.replay_after) < 300
    told = json.loads(pasted(capsys, flip.replay_after, "--json"))
    assert told["events"] == gcwsim.replay(own, flip.game, policies={"dse": policy}).events


def test_no_command_is_printed_for_a_policy_made_in_python():
    standard = gcwsim.simulate(games=1).job.policies[1]
    policies = {"dse": replace(standard, style="passive")}
    found = gcwsim.compare("greece", {"turn_limit": 1}, games=20, policies=policies)
    assert found.pairings[0].flip.replay_after == ""
    assert "To watch" not in found.listings()[-1].note


def test_hints_with_spaces_in_names(capsys):
    Path("a run").mkdir()
    _, _, error = run(capsys, "run", "a run")
    assert shlex.split(re.search("`(.*)`", error)[1]) == ["gcwsim", "report", "a run"]
    for words in (
        ("new", "Bob's  try.toml", "--extends", "own map.toml"),
        ("policies", "own map.toml"),
    ):
        hint = re.search(r": (gcwsim [^>\n]*)", run(capsys, *words)[1])[1]
        assert pasted(capsys, hint)
    rules, _, compare = re.findall(r"(?m)^## +(gcwsim .*)", Path("Bob's  try.toml").read_text())
    assert pasted(capsys, rules) and pasted(capsys, compare, "--games", 1)


def test_quoting_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    line = command("run", r"C:\a.toml", "a b\\", "x=<1*", 'y=["a"]')
    assert line == r'''gcwsim run C:\a.toml "a b\\" "x=<1*" "y=[""a""]"'''


def test_a_parent_on_another_drive_is_named_in_full(capsys, monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    tuned = gcwsim.tune("own map.toml", vary="costs.brigade=2,3", games=10)
    assert path_from(Path("out"), Path("own map.toml")) == "../own map.toml"
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        tuned.write("out/tuned.toml", "own map.toml")
        assert run(capsys, "new", "out/new.toml", "--extends", "own map.toml")[0] == 0
    assert gcwsim.load("out/tuned.toml") == tuned.rules
    assert gcwsim.load("out/new.toml") == gcwsim.load("own map.toml")


def test_a_run_on_the_user_s_own_map_is_not_called_our_stand_in(capsys):
    own = run(capsys, "run", "own map.toml", "--games", 1)[1]
    assert "your own map" in own and "built-in map" not in own
    edited = run(capsys, "run", "--set", "map.regions.Athens.dse=1", "--games", 1)[1]
    assert "built-in map" in edited and "your own" not in edited


def test_every_count_may_have_commas(capsys):
    for name in ("report", "check", "exploit", "sensitivity", "tune", "leverage", "bench"):
        assert "<int" not in run(capsys, name, "--help")[1].lower()
    told = run_json(capsys, "replay", "--game", "20,000", "--seed", "1,000")
    assert told == gcwsim.replay(game=20_000, seed=1000).to_json()
    run_json(capsys, "run", "--games", 1, "--detail", "20,000", "--out", "stored")
    assert json.loads(Path("stored/manifest.json").read_text())["detail"] == 20_000


def test_too_many_variants():
    with pytest.raises(gcwsim.InputError, match="at most 64 variants at once, not 65"):
        gcwsim.compare("greece", *[{"costs.brigade": 3}] * 65)
