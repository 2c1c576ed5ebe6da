import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import gcwsim
from gcwsim.gate.bounds import Evidence, MedianLength
from tests.cli.test_tables import run
from tests.experiments.toy import Toy

# Against a passive DSE the Government all but always wins, whatever the stand-in.
WALKOVER = '[[check]]\nname = "<b> & co"\npolicies = { dse = "passive" }\n'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def gate(text):
    Path("gate.toml").write_text(text, encoding="utf-8")
    return "gate.toml"


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("bounds", "games", "code", "status", "tag"),
    [
        ("win_rate.government.min = 0.7\nundecided.max = 0.2", 300, 0, "pass", None),
        ("win_rate.government.max = 0.6\nundecided.max = 0.2", 300, 1, "fail", "failure"),
        ("win_rate.government.min = 0.7", 4, 3, "inconclusive", "error"),
        ("median_length.max = 2\nmean_length.max = 2", 300, 1, "fail", "failure"),
        ("mean_length = { min = 2, max = 59 }\nnew_warnings = 0", 300, 0, "pass", None),
    ],
)
def test_exit_codes_and_files(capsys, bounds, games, code, status, tag):
    file = gate(WALKOVER + bounds)
    exit_code, out, _ = run(capsys, "check", file, "--games", games, "--out", "out")
    assert exit_code == code and (status == "pass" or f"\n{status.upper()}, " in out)
    assert json.loads(Path("out/check.json").read_text())["status"] == status
    suite = ElementTree.parse("out/check.xml").find("testsuite")
    assert suite.get("name") == "<b> & co" and len(suite) == bounds.count("\n") + 1
    assert [child.tag for child in suite[0]] == [tag] * bool(tag)
    assert "&lt;b&gt; &amp; co" in Path("out/check.md").read_text(encoding="utf-8")


def test_games_are_added_only_while_a_bound_is_in_doubt():
    mean = gcwsim.simulate(games=6000, policies={"dse": "passive"}).mean("length").value
    text = f"max_games = 6000\n{WALKOVER}win_rate.dse.max = 0.5\nmean_length.min = {mean}"
    frame = gcwsim.check(gate(text)).frame
    assert frame["status"].tolist() == ["pass", "inconclusive"]
    assert frame["games"].tolist() == [2000, 6000]


def test_a_git_baseline_is_the_whole_chain_as_it_was():
    Path("rules").mkdir()
    Path("rules/mine.toml").write_text('extends = "base.toml"\ntables.kinetic = "kinetic.txt"')
    Path("rules/base.toml").write_text('extends = "greece"\nturn_limit = 30')
    Path("rules/kinetic.txt").write_text(printed := gcwsim.load().tables["kinetic"].to_text())
    git("init")
    git("add", ".")
    git("commit", "-m", "Begin")
    file = gate(
        f'{WALKOVER}rules = "rules/mine.toml"\nbaseline = "git:HEAD"\nnew_warnings = 0\n'
        "drift = { win_rate = 0.05, length = 1 }"
    )
    same = gcwsim.check(file, games=300)
    assert same.status == "pass" and not same.frame[["value", "low", "high"]].any().any()

    Path("rules/base.toml").write_text('extends = "greece"\nturn_limit = 2')
    Path("rules/kinetic.txt").write_text(printed.replace("VE*\n", "MD+\n"))
    status = git("status", "--porcelain")
    edited = gcwsim.check(file, games=300)
    assert edited.frame["status"].tolist() == ["fail", "fail", "pass", "fail"]
    assert "turn_limit: 30 → 2" in edited.listings()[0].note and "Kinetic CRT" in edited.summary
    assert git("status", "--porcelain") == status
    assert edited.plot().to_png(30).startswith(b"\x89PNG")
    with pytest.raises(gcwsim.InputError, match="no revision 'nowhere'"):
        gcwsim.check(file, baseline="git:nowhere")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--set", "costs.brigde=1"], "brigde"), (["--games", "x"], "whole"), (["--gmes"], "gmes")],
)
def test_bad_input_replaces_the_last_verdict(capsys, arguments, cause):
    command = ["check", gate("[[check]]\nnew_warnings = 0"), "--out", "out"]
    assert run(capsys, *command)[0] == 0
    assert run(capsys, *command, *arguments)[0] == 2
    text = Path("out/check.md").read_text(encoding="utf-8")
    assert "could not be checked" in text and cause in text and "pass" not in text
    assert json.loads(Path("out/check.json").read_text())["status"] == "error"
    assert cause in ElementTree.parse("out/check.xml").find(".//error").get("message")
    assert run(capsys, *command)[0] == 0


def test_no_workflow_uses_an_action_on_a_retired_node():
    root, least = (
        Path(__file__).parents[2],
        {"checkout": 5, "setup-python": 6, "upload-artifact": 6},
    )
    for page in (".github/workflows/balance.yml", "docs/reports.md"):
        used = re.findall(r"actions/([\w-]+)@v(\d+)", (root / page).read_text(encoding="utf-8"))
        assert used and all(int(version) >= least[name] for name, version in used)


def test_the_interval_of_the_median_covers_it():
    random, bound = np.random.default_rng(5), MedianLength("median", None, None)
    evidence, covered = Evidence(gcwsim.load("greece", {"turn_limit": 41}), None), 0
    for _ in range(60):
        evidence.lengths = np.bincount(random.integers(1, 42, 300), minlength=42)
        evidence.winners[0] = 300
        _, low, high = bound.measure(evidence, 0.05)
        covered += low <= 21 <= high and high - low < 12
    assert covered >= 57


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "[[check]]"),
        ('extends = "greece"', "is a rules file"),
        ("[[check]]", "could never fail"),
        ("[[check]]\nundecidd.max = 0.1", "did you mean 'undecided'"),
        ("[[check]]\nundecided.maximum = 0.1", "did you mean 'max'"),
        ("[[check]]\nundecided.max = 15", "fractions of 1"),
        ("[[check]]\nwin_rate = { min = 0.4 }", "win_rate.SIDE = {"),
        ("[[check]]\nwin_rate.fln.min = 0.4", "no side 'fln'"),
        ("[[check]]\nmean_length = { min = 9, max = 3 }", "is above its max"),
        ("[[check]]\ndrift.length = 1", "needs a baseline"),
        ('[[check]]\nnew_warnings = 0\nbaseline = "algeria"', "is no baseline"),
        ('[[check]]\nnew_warnings = 0\nbaseline = "git:HEAD"', "name a rules file"),
        ('[[check]]\nnew_warnings = 0\nrules = "gone.toml"', "gone.toml"),
    ],
)
def test_bad_gate_files(capsys, text, cause):
    code, out, error = run(capsys, "check", gate(text))
    assert (code, out) == (2, "") and cause in error and "Traceback" not in error


def test_a_built_in_name_in_any_case_from_another_folder(tmp_path):
    file = tmp_path / "gates" / "balance.toml"
    file.parent.mkdir()
    file.write_text('[[check]]\nrules = "Greece"\nbaseline = "GREECE"\nnew_warnings = 0')
    assert gcwsim.check(file).status == "pass"


def test_a_drift_can_be_held_on_average_over_the_boards():
    def truth(rules):
        return 0.4 + 0.12 * (rules["costs.lok"] == 6 and rules["board"] > 0), 0, 20

    Path("mine.toml").write_text('extends = "greece"\ncosts.lok = 6')
    file = gate('[[check]]\nrules = "mine.toml"\nbaseline = "greece"\ndrift.win_rate = 0.05')
    own, mean = (gcwsim.check(file, all_boards=b, workers=Toy(truth).pool) for b in (False, True))
    drift = mean.rulings[0].estimate
    assert (own.status, mean.status) == ("pass", "fail") and drift.low < 0.1 < drift.high
    assert "on average over 6 made-up boards" in mean.summary
