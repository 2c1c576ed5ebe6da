"""A `git:` baseline is the user's own file as it was, or the verdict says what stood in."""

import shlex
from pathlib import Path

import pytest

import gcwsim
from gcwsim.rules.git import Commit
from tests.cli.test_tables import run
from tests.report.test_gate import gate, git
from tests.rules.books import Editor

MINE = 'extends = "greece"\nturn_limit = 30\n'


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    (tmp_path / "repository" / "rules").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repository")
    Path("rules/mine.toml").write_text(MINE)
    git("init")
    commit()
    git("tag", "begun")


def commit():
    git("add", ".")
    git("commit", "-m", "Save")


def checked(rules, revision="begun"):
    return gcwsim.check(
        gate(f'[[check]]\nrules="{rules}"\nbaseline="git:{revision}"\nnew_warnings=0')
    )


@pytest.mark.parametrize("steps", [[], [("add", ".")], [("add", "."), ("commit", "-m", "Move")]])
@pytest.mark.parametrize("edit_first", [False, True])
def test_a_renamed_file_is_measured_against_its_former_self(steps, edit_first):
    new = Path("rules/mine.toml").rename("new name.toml")
    edited = 'extends="greece"\ncosts.cadre=7'
    new.write_text(edited if edit_first else MINE)
    for step in steps:
        git(*step)
    new.write_text(edited)
    result = checked(new)
    assert result.checks[0].baseline["turn_limit"] == 30
    assert "called rules/mine.toml in begun" in result.verdict_line


def test_a_new_file_has_the_built_in_baseline_and_every_verdict_says_so():
    Path("other.toml").write_text(MINE)
    result, note = checked("other.toml"), "its baseline is the built-in greece"
    assert result.checks[0].baseline == gcwsim.load()
    assert note in result.verdict_line and note in result.to_junit()
    assert note in result.to_json()["checks"][0]["baseline_notes"][0]


def test_the_variables_of_a_git_hook_are_ignored(monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(Path(".git").resolve()))
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    (check,) = checked("rules/mine.toml").checks
    assert check.baseline == check.job.rules and not check.fallbacks


def test_only_the_files_that_it_names_are_read_even_through_a_link(monkeypatch):
    Path("rules/top.toml").write_text('extends = "link.toml"\ntables.civic = "..\\\\civic.txt"')
    Path("rules/link.toml").symlink_to("mine.toml")
    Path("civic.txt").write_text(gcwsim.load().tables["civic"].to_text())
    Path("scan.pdf").write_text("large")
    commit()
    Path("rules/mine.toml").write_text('extends = "greece"')
    read, real = [], Commit.read
    monkeypatch.setattr(Commit, "read", lambda *call: read.append(call[1].name) or real(*call))
    assert checked("rules/top.toml", "HEAD").checks[0].baseline["turn_limit"] == 30
    assert sorted(read) == ["civic.txt", "link.toml", "top.toml"]


@pytest.mark.parametrize("parent", ["../outside.toml", "{here}/rules/mine.toml"])
def test_a_file_that_git_cannot_give_is_named_in_the_verdict(parent):
    Path("../outside.toml").write_text(MINE)
    Path("top.toml").write_text(f"extends = '{parent.format(here=Path.cwd())}'")
    commit()
    assert f"{Path(parent).name} as it is today" in checked("top.toml", "HEAD").verdict_line


@pytest.mark.slow
def test_a_revision_serves_as_rules_and_its_replays_run(capsys):
    editor = Editor(Path("my book.xlsx"), "--extends", "rules/mine.toml")
    commit()
    editor.cell("settings", "turn_limit", "value").value = 2
    file = editor.save()
    capsys.readouterr()
    code, out, _ = run(capsys, "compare", "git:HEAD", file, "--games", 20)
    assert code == 0 and "my book at HEAD" in out
    replays = [line for line in out.splitlines() if "gcwsim replay" in line and "git:" in line]
    assert run(capsys, *shlex.split(replays[0].partition("gcwsim")[2]))[0] == 0
    assert gcwsim.compare("git:HEAD", file, games=5).job.rules["turn_limit"] == 30
    file.unlink()
    assert gcwsim.load(f"git:HEAD:{file}", {"costs.band": 1}).edits.keys() == {
        "turn_limit",
        "costs.band",
    }
    assert "name a rules file too" in run(capsys, "run", "git:HEAD")[2]
