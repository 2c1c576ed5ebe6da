"""A file is written whole or not at all, and files that belong together stay so."""

import ast
import errno
import gc
import json
import os
import re
import stat
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import pytest

import gcwsim
from tests.cli.test_tables import run
from tests.runs.helpers import PATIENCE, contents, python, short

resource = pytest.importorskip("resource")

PACKAGE = Path(gcwsim.__file__).parent
SHORT = ["--set", "turn_limit=2"]
EXPORT = ["rules", "--table", "civic", "--force", "--out"]
PASSES = "[[check]]\nnew_warnings = 0"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def room_for(size):
    """A limit on the size of files cuts a write short, as a full disk does."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def refuse_to_replace(monkeypatch, name):
    replace = Path.replace

    def unless_named(draft, target):
        if target.name == name:
            raise OSError(errno.EIO, "Input/output error")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_named)


def is_a_write(call):
    name, text = ast.unparse(call.func), ast.unparse(call)
    if re.search(r"\b(fd)?open$|TemporaryFile$|mkstemp", name):
        return bool(re.search(r"'([wxa]|r\+)[bt+]*'|O_WRONLY|O_RDWR|NamedTemporary|mkstemp", text))
    if re.search(r"\.(to_csv|to_parquet|to_excel|tofile)$", name):
        return bool(call.args)
    return bool(re.search(r"\.write_(text|bytes)$|^shutil\.(copy(2|file|tree)?|move)$", name))


def test_one_module_does_all_the_writing():
    writers = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and is_a_write(node) and "devnull" not in ast.unparse(node)
    }
    assert writers == {"writing.py"}


@pytest.mark.slow(after=3)
@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["new", "mine.toml", "--force"], "mine.toml"),
        ([*EXPORT, "civic.csv"], "civic.csv"),
        (["replay", *SHORT, "--turn", 2, "--out", "at.toml", "--force"], "at.toml"),
        (
            [
                "tune",
                *SHORT,
                "--vary",
                "turn_limit=30:31",
                "--games",
                5000,
                "--out",
                "tuned.toml",
                "--force",
            ],
            "tuned.toml",
        ),
        (["exploit", *SHORT, "--games", 100, "--out", "reply.toml", "--force"], "reply.toml"),
        (["tables", "--table", "civic", "--out", "."], "tables.csv"),
        (["replay", *SHORT, "--out", "game.html"], "game.html"),
    ],
)
def test_a_full_disk_changes_nothing_and_the_file_is_named(capsys, arguments, name):
    assert run(capsys, *arguments)[0] == 0
    before = contents(".")
    with room_for(100):
        code, _, error = run(capsys, *arguments)
    assert code == 2 and f"cannot write to {name}: File too large" in error
    assert contents(".") == before
    assert run(capsys, *arguments)[0] == 0


@pytest.mark.slow(after=1)
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    "arguments",
    [
        ["new", "mine.xlsx", "--force"],
        ["new", "mine.toml", "--workbook", "--force"],
        [*EXPORT, "mine.xlsx"],
        ["replay", *SHORT, "--turn", 2, "--out", "mine.xlsx", "--force"],
    ],
)
def test_a_workbook_whose_sheets_are_cut_short_replaces_nothing(capsys, arguments):
    assert run(capsys, *arguments)[0] == 0
    before = contents(".")
    with ZipFile("mine.xlsx") as package:
        sizes = [each.file_size for each in package.infolist() if "worksheets" in each.filename]
    for room in (100, max(sizes) - 5):
        with room_for(room):
            code, _, error = run(capsys, *arguments)
        gc.collect()
        assert code == 2 and "no room for its temporary files" in error
        assert contents(".") == before


def test_a_full_disk_leaves_no_part_of_a_new_file(capsys):
    with room_for(2000):
        assert run(capsys, "new", "mine.toml", "--set", "turn_limit=9")[0] == 2
    assert contents(".") == {}


def test_a_new_pair_of_files_comes_together_or_not_at_all(capsys, monkeypatch):
    refuse_to_replace(monkeypatch, "mine.xlsx")
    assert run(capsys, "new", "mine.toml", "--workbook")[0] == 2
    assert contents(".") == {}


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("name", [".tables.csv.sha256", "tables.csv", "tables.json"])
def test_a_folder_is_still_gcwsim_s_own_wherever_writing_stops(capsys, monkeypatch, name):
    command = ["tables", "--out", ".", "--table"]
    assert run(capsys, *command, "civic")[0] == 0
    with monkeypatch.context() as patch:
        refuse_to_replace(patch, name)
        assert run(capsys, *command, "kinetic")[0] == 2
    assert run(capsys, *command, "kinetic")[0] == 0


@pytest.mark.parametrize("room", [0, 60, 400])
def test_a_full_disk_leaves_no_old_verdict_and_the_next_run_works(capsys, room):
    Path("gate.toml").write_text(PASSES)
    assert run(capsys, "check", "gate.toml")[0] == 0
    with room_for(room):
        code, _, error = run(capsys, "check", "gate.toml")
    assert code == 2 and "cannot write to report/check." in error
    assert contents("report") == {}
    assert run(capsys, "check", "gate.toml")[0] == 0


def test_a_file_of_the_user_s_own_does_not_keep_an_old_verdict_standing(capsys):
    Path("gate.toml").write_text(PASSES)
    assert run(capsys, "check", "gate.toml")[0] == 0
    Path("report/check.md").write_text("my notes")
    assert run(capsys, "check", "gate.toml")[0] == 2
    assert contents("report") == {"check.md": b"my notes"}


def test_ctrl_c_while_the_gate_loads_leaves_no_old_verdict(capsys, monkeypatch):
    Path("gate.toml").write_text(PASSES)
    assert run(capsys, "check", "gate.toml")[0] == 0
    real = __import__

    def interrupted(name, *more):
        if name == "gcwsim.gate.check":
            raise KeyboardInterrupt
        return real(name, *more)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.__import__", interrupted)
        assert run(capsys, "check", "gate.toml")[0] == 130
    assert json.loads(Path("report/check.json").read_text())["status"] == "error"


def test_permissions_and_links_are_kept(capsys):
    Path("usual").touch()
    assert run(capsys, *EXPORT, "civic.csv")[0] == 0
    assert Path("civic.csv").stat().st_mode == Path("usual").stat().st_mode
    Path("usual").chmod(0o640)
    Path("link.csv").symlink_to("usual")
    assert run(capsys, *EXPORT, "link.csv")[0] == 0
    assert Path("link.csv").is_symlink() and stat.S_IMODE(Path("usual").stat().st_mode) == 0o640
    assert Path("usual").read_bytes() == Path("civic.csv").read_bytes()


def test_a_read_only_file_is_kept(capsys, monkeypatch):
    Path("civic.csv").write_text("mine")
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # root may write anywhere
    assert "civic.csv: it is read-only" in run(capsys, *EXPORT, "civic.csv")[2]
    assert contents(".") == {"civic.csv": b"mine"}


def test_standard_output_can_be_written_to_as_a_pipe_or_a_file():
    Path("out.md").symlink_to("/dev/stdout")
    with python("-m", "gcwsim", *EXPORT, "out.md") as process:
        piped = process.communicate(timeout=PATIENCE)[0]
    with open("log", "a") as log, python("-m", "gcwsim", *EXPORT, "out.md", stdout=log) as process:
        process.wait(PATIENCE)
    assert "| --- |" in piped and Path("log").read_text(encoding="utf-8") == piped


def test_a_stored_run_clears_what_a_kill_left():
    Path(".unfinished-0123").touch()
    gcwsim.simulate(short(), 5, out=".")
    Path("games/.unfinished-4567").touch()
    assert len(gcwsim.simulate(short(), 10, out=".")) == 10
    assert not list(Path().rglob(".unfinished*"))
