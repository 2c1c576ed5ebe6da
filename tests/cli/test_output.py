"""Output is not lost to a reader who leaves, and never costs the user a file."""

import io
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

import gcwsim
from gcwsim.folders import is_own
from tests.cli.test_tables import run

SHORT = ["--set", "turn_limit=1"]
SWEEP = ["sweep", *SHORT, "--vary", "costs.cadre=1,2", "--games", 10]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    ("arguments", "code", "file"),
    [
        (["check", "passes.toml"], 0, "report/check.md"),
        (["check", "fails.toml", "--json"], 1, "report/check.xml"),
        ([*SWEEP, "--out", "."], 0, "sweep.png"),
        (
            ["tune", *SHORT, "--vary", "turn_limit=30:31", "--games", 5000, "--out", "tuned.toml"],
            0,
            "tuned.toml",
        ),
        (["replay", *SHORT], 0, "."),
    ],
)
def test_a_reader_who_leaves_changes_neither_files_nor_exit_code(capsys, arguments, code, file):
    Path("passes.toml").write_text("[[check]]\nnew_warnings = 0")
    Path("fails.toml").write_text("[[check]]\nset.turn_limit = 1\nundecided.max = 0.1")
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w", encoding="utf-8") as pipe, redirect_stdout(pipe):
        assert run(capsys, *arguments)[0] == code
    assert Path(file).exists()


@pytest.mark.parametrize(
    ("platform", "shift"), [("linux", b"4 -> 3"), ("win32", "4 → 3".encode())], ids=str
)
def test_a_pipe_in_a_windows_code_page(capsys, monkeypatch, platform, shift):
    pipe, was = io.TextIOWrapper(io.BytesIO(), "cp1252"), gcwsim.load()["costs.brigade"]
    monkeypatch.setattr("gcwsim.cli.streams.sys", type("sys", (), vars(sys) | {"stdout": pipe}))
    monkeypatch.setattr("gcwsim.cli.streams.sys.platform", platform)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    run(capsys, "rules", "--changes", "--set", "costs.brigade=3")
    assert shift.replace(b"4", b"%d" % was) in pipe.buffer.getvalue()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("sweep", f"sweep.{suffix}") for suffix in ("csv", "json", "png")),
        *((name, f"{name}.csv") for name in ("compare", "doctrine", "leverage", "restrict")),
        *((name, f"{name}.json") for name in ("sensitivity", "tournament", "exploit", "bench")),
        ("check", "check.md"),
    ],
)
def test_a_file_of_the_user_s_own_is_kept_and_no_game_is_played(capsys, command, name):
    Path(name).write_text("my,own\n")
    code, out, error = run(capsys, command, *["gate.toml"] * (command == "check"), "--out", ".")
    assert (code, out) == (2, "") and f"{name} is not gcwsim's own" in error
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "my,own\n"}


def test_earlier_output_is_replaced_until_the_user_adds_to_it(capsys):
    result = gcwsim.sweep(gcwsim.load("greece", {"turn_limit": 1}), ["costs.cadre=1,2"], games=10)
    table, *others = result.save(".")
    assert all(map(is_own, [table, *others]))
    Path(".sweep.csv.sha256").unlink()  # as the first release left it
    assert run(capsys, *SWEEP, "--out", ".")[0] == 0
    table.write_bytes(annotated := table.read_bytes() + b"my note\n")
    with pytest.raises(gcwsim.InputError, match="has been edited"):
        result.save(".")
    assert table.read_bytes() == annotated


def test_a_result_that_cannot_be_saved_is_still_printed(capsys):
    Path("table-civic.png").write_bytes(b"\x89PNG my scan of the table")
    code, out, error = run(capsys, "tables", "--table", "civic", "--out", ".")
    assert code == 2 and "Civic" in out and "table-civic.png" in error
    assert [path.name for path in Path().iterdir()] == ["table-civic.png"]
