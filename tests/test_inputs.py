"""No command or call replaces a file that its input is read from."""

import os
import shlex
from pathlib import Path

import pytest

import gcwsim
from gcwsim.experiments.mixes import load_mixes
from gcwsim.games import GAMES
from gcwsim.rules.variant import write_variant
from gcwsim.runs.pool import Pool
from gcwsim.tables.writer import write_tables
from tests.cli.test_tables import run
from tests.runs.helpers import contents

GREECE = GAMES["greece"]
POLICY = "# my notes\n[weights]\nreserve = 77\n"
TEXTS = {
    "middle.toml": 'extends = "book.xlsx"\ntables.civic = "civic.csv"',
    "top.toml": 'extends = "middle.toml"\ntables.kinetic = "sheets.xlsx#kinetic"\nturn_limit = 2',
    "old.toml": 'extends = "greece"',
    "base.toml": POLICY,
    "mine.toml": 'extends = "base.toml"',
    "dse/mine.toml": POLICY,
    "heir/mine.toml": 'extends = "../dse/mine.toml"\nforbid = ["kinetic"]',
    "learned.toml": 'extends = "players.json"',
    "mix.toml": '[dse]\n"mine.toml" = 1',
    "gate.toml": '[[check]]\nrules = "top.toml"\nbaseline = "old.toml"\nnew_warnings = 0\n'
    'policies.dse = "mine.toml"',
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder, rules = tmp_path_factory.mktemp("inputs"), gcwsim.load()
    write_variant(folder / "book.xlsx", rules, rules, "greece", workbook=False, overwrite=False)
    write_tables(rules.tables, folder / "sheets.xlsx")
    write_tables({"civic": rules.tables["civic"]}, folder / "civic.csv")
    files = {name: text.encode() for name, text in TEXTS.items()}
    files["modifiers.csv"] = b"table,die\ncivic,1\n"
    return contents(folder) | files | {"players.json": GREECE.players[0].expert_file().read_bytes()}


@pytest.fixture(autouse=True)
def in_a_designer_s_folder(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in made.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content)
    Path("soft.xlsx").symlink_to("book.xlsx")
    Path("page.html").symlink_to("middle.toml")
    os.link("book.xlsx", "hard.xlsx")


@pytest.mark.slow(after=8)
@pytest.mark.parametrize("force", [[], ["--force"]], ids=["plain", "forced"])
@pytest.mark.parametrize(
    "line",
    [
        "rules book.xlsx --out book.xlsx",
        "rules top.toml --out book.xlsx",
        "rules top.toml --out soft.xlsx",
        "rules soft.xlsx --out hard.xlsx",
        "rules top.toml --out dse/../sheets.xlsx",
        "rules top.toml --table civic --out civic.csv",
        "rules --set tables.civic=civic.csv --table civic --out civic.csv",
        "rules --set modifiers=modifiers.csv --table civic --out modifiers.csv",
        "new book.toml --extends book.xlsx --workbook",
        "new sheets.toml --extends top.toml --workbook",
        "new middle.toml --extends top.toml",
        "new sheets.xlsx --set tables.civic=sheets.xlsx#civic",
        "replay top.toml --turn 2 --out book.xlsx",
        "replay top.toml --turn 2 --out top.toml",
        "replay top.toml --out page.html",
        "replay --policy dse=mine.toml --turn 2 --out base.toml",
        "tune top.toml --out sheets.xlsx",
        "tune --policy dse=mine.toml --out base.toml",
        "tune --gate gate.toml --out gate.toml",
        "tune --gate gate.toml --out old.toml",
        "tune --gate gate.toml --out base.toml",
        "exploit top.toml --out middle.toml",
        "exploit --side dse --policy dse=mine.toml --out mine.toml",
        "exploit --mix mix.toml --out mix.toml",
        "exploit --mix mix.toml --out base.toml",
        "exploit --policy government=learned.toml --out players.json",
        "exploit --policy government=players.json --out players.toml",
        "tournament top.toml --write-mix middle.toml",
        "tournament --policy dse=mine.toml --write-mix base.toml",
        "tournament --policy dse=heir/mine.toml --write-mix mix.toml",
    ],
)
def test_a_command_refuses_before_its_work_and_advises_no_force(capsys, monkeypatch, line, force):
    monkeypatch.setattr(Pool, "map", lambda *_: pytest.fail("games were played"))
    before = contents(".")
    code, _, error = run(capsys, *shlex.split(line), *force)
    assert code == 2 and "is an input" in error and "--force" not in error
    assert contents(".") == before


def test_the_gate_keeps_a_verdict_that_is_given_as_its_file(capsys):
    assert run(capsys, "check", "gate.toml")[0] == 0
    verdict = Path("report/check.json").read_bytes()
    assert "is an input" in run(capsys, "check", "report/check.json")[2]
    assert Path("report/check.json").read_bytes() == verdict


@pytest.mark.slow
@pytest.mark.parametrize("name", ["top.toml", "book.xlsx", "sheets.xlsx", "base.toml"])
def test_a_result_remembers_its_inputs_in_another_folder(tmp_path, monkeypatch, name):
    rules, policies = gcwsim.load(gcwsim.load("top.toml"), {"costs.lok": 2}), {"dse": "mine.toml"}
    told = gcwsim.simulate(rules, 1, policies=policies).replay(0)
    writers = [
        lambda path, overwrite: told.save(path, 2, overwrite=overwrite),
        gcwsim.tune(rules, games=500, policies=policies).write,
        gcwsim.tune_to_gate(tmp_path / "gate.toml").write,
        gcwsim.exploit(rules, games=100, policies=policies).write_policy,
        gcwsim.tournament(rules, 50, policies=policies, only=True, experts=False).write_mix,
    ]
    before = contents(tmp_path)
    monkeypatch.chdir("dse")
    for write in writers:
        with pytest.raises(gcwsim.InputError, match="is an input"):
            write(f"../{name}", overwrite=True)
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "base"),
    [
        ("mine.toml", "base.toml"),
        ("heir/mine.toml", "dse/mine.toml"),
        ("learned.toml", "players.json"),
    ],
)
def test_a_policy_object_remembers_the_files_that_it_extends(tmp_path, monkeypatch, file, base):
    rules, before = gcwsim.load("top.toml"), contents(tmp_path)
    policies = {"dse": gcwsim.simulate(rules, 1, policies={"dse": file}).job.policies[1]}
    monkeypatch.chdir("heir")
    ranked = gcwsim.tournament(rules, 50, policies=policies, only=True, experts=False)
    for write in (ranked.write_mix, gcwsim.tune(rules, games=500, policies=policies).write):
        with pytest.raises(gcwsim.InputError, match="is an input"):
            write(f"../{base}", overwrite=True)
    assert contents(tmp_path) == before


def test_a_file_that_only_another_call_read_may_be_replaced():
    gcwsim.load("old.toml")
    gcwsim.replay("top.toml").save("old.toml", 2, overwrite=True)
    assert gcwsim.load("old.toml").first_turn == 2


def test_tuning_may_replace_the_file_that_its_gate_is_meant_for(capsys):
    Path("aim.toml").write_text('[[check]]\nrules = "old.toml"\nnew_warnings = 0')
    words = ["tune", "top.toml", "--gate", "aim.toml", "--out", "old.toml", "--force"]
    assert run(capsys, *words)[0] == 0
    assert gcwsim.load("old.toml")["turn_limit"] == 2


def test_a_member_that_is_already_beside_its_mix_is_left_as_it_is(capsys):
    words = ["--policy", "dse=dse/mine.toml", "--only", "--no-experts", "--games", 50]
    assert run(capsys, "tournament", "top.toml", *words, "--write-mix", "m.toml", "--force")[0] == 0
    assert Path("dse/mine.toml").read_text() == POLICY
    assert load_mixes(GREECE, "m.toml")[1].policies[0].weights["reserve"] == 77
