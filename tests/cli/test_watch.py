"""`--watch`, with the designer's saves played in place of its pauses."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from gcwsim.cli import watch
from tests.cli.test_tables import run
from tests.kit.pig import SOURCE
from tests.rules.books import Editor


@pytest.fixture
def saving(tmp_path, monkeypatch):
    """Each save is followed by a quiet pause, and the last by Ctrl-C."""
    monkeypatch.chdir(tmp_path)

    def saving(*saves):
        steps = iter([step for save in saves for step in (save, None, None)])

        def pause(_):
            if (step := next(steps, KeyboardInterrupt)) is KeyboardInterrupt:
                raise step
            if step:
                Path(step[0]).write_bytes(step[1])

        monkeypatch.setattr(watch, "time", SimpleNamespace(sleep=pause, strftime=str))

    return saving


@pytest.mark.slow
def test_it_runs_again_for_each_file_named_and_outlives_errors(saving, capsys):
    whole = Editor(Path("base.xlsx"), "--set", "turn_limit=1").path.read_bytes()
    Path("mine.toml").write_text('extends = "base.xlsx"\ncosts.band = 1')
    capsys.readouterr()
    saving(
        ("base.xlsx", whole[:2000]),
        ("base.xlsx", whole),
        ("unrelated.txt", b"no run for this"),
        ("mine.toml", b'extends = "base.xlsx"\ntables.civic = "civic.csv"'),
        ("civic.csv", b"roll,<1-1,1-1\n1-3,A(-1),A(-1)\n4-6,D(-1),D(-1)"),
    )
    command = ["compare", "greece", "mine.toml", "--set", "turn_limit=1", "--games", 5]
    code, out, error = run(capsys, *command, "--json", "--watch")
    assert code == 130 and error.count(" changed") == 4
    assert len(json.loads("[" + out.replace("}\n{", "},{") + "]")) == 3
    assert "base.xlsx is damaged" in error and "civic.csv: no such file" in error
    assert "watching base.xlsx, civic.csv, mine.toml" in error


def test_a_table_file_is_watched(saving, capsys):
    Path("crt.csv").write_text("roll,1:1\n1-3,Rout\n4-6,Hold")
    saving(("crt.csv", b"roll,1:1\n1-3,Rout\n4-6,Breach"))
    out = run(capsys, "tables", "crt.csv", "--watch")[1]
    assert out.index("Hold") < out.index("Breach")


def test_a_game_s_own_file_is_watched(saving, capsys):
    Path("watched.py").write_text(SOURCE)
    edited = SOURCE.replace("6    | 6", "6    | 77").encode()
    saving(("watched.py", b"def broken(:"), ("watched.py", edited))
    _, out, error = run(capsys, "tables", "watched.py", "--watch")
    assert "watched.py, line 1" in error and out.count("77") == 1


@pytest.mark.parametrize("command", ["tables", "compare", "report"])
def test_there_must_be_a_file(saving, capsys, command):
    code, _, error = run(capsys, command, "greece", "--watch")
    assert code == 2 and "needs a file" in error
