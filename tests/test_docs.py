"""The manual's examples run, its links lead somewhere, and its reference is the code's."""

import re
import shlex
from pathlib import Path

import pytest

import gcwsim
from docs import generate
from gcwsim.cli import PANELS
from tests.cli.test_tables import run
from tests.rules.books import Editor

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE = r"(?:as `([\w.]+)`:\n\n)?```(\w+)\n(.*?)```"
SHEET = r"(In `\w+\.xlsx`, [^|]*)((?:\|[^\n]*\n)+)"


def type_into_workbook(instruction, table):
    """Do as the tutorial tells its reader."""
    file, verb, sheet = re.match(r"In `(.+?)`, (\w+).*?\*\*(.+?)\*\*", instruction, re.S).groups()
    header, _, *rows = ([c.strip() for c in line.split("|")[1:-1]] for line in table.splitlines())
    editor = Editor.open(Path(file))
    assert header == [name for name in editor.headings(sheet) if name in header]
    if verb == "replace":
        editor.clear(sheet)
    for row in rows:
        editor.add(sheet, **dict(zip(header, row, strict=True)))
    editor.save()


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/tutorial.md",
        "docs/workbench.md",
        "docs/house-rules.md",
        "docs/python.md",
        "docs/python-policies.md",
        "docs/positions.md",
        "docs/your-own-game.md",
    ],
)
def test_the_examples_run(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = 0
    for edit, table, file, language, text in re.findall(f"{SHEET}|{CODE}", read(page), re.S):
        if edit:
            type_into_workbook(edit, table)
        elif file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, {})
            ran += 1
        for line in text.splitlines() if language == "console" else ():
            code, out, error = run(capsys, *shlex.split(line, comments=True)[2:])
            assert code == line.endswith("# exits 1") and out, (line, out, error)
            ran += 1
    assert ran


def test_the_tutorials_island_is_live_and_its_edits_show(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = re.findall(SHEET, read("docs/tutorial.md"), re.S)
    run(capsys, "new", "island.xlsx")
    rates = []
    for file, these in (("island", steps[:2]), ("mine", steps[2:4]), ("mine", steps[4:])):
        if len(rates) == 1:
            run(capsys, "new", "mine.xlsx", "--extends", "island.xlsx")
        for step in these:
            type_into_workbook(*step)
        winners = gcwsim.simulate(f"{file}.xlsx", 400, detail=0).games.winner
        rates.append((winners == "government").mean())
    island, harder, paid = rates
    assert 0.25 < island < 0.75 and harder < min(island, paid) - 0.1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", read(path)) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_page_command_and_function_is_listed():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read("README.md")] == []
    commands = [command.__name__ for panel in PANELS.values() for command in panel]
    assert [name for name in commands if f"## {name}\n" not in read("docs/commands.md")] == []
    names = set(gcwsim.__all__) - {"__version__"}
    assert [name for name in names if name not in read("docs/python.md")] == []


@pytest.mark.parametrize("name", generate.PAGES)
def test_the_reference_is_up_to_date(name):
    assert read(f"docs/{name}") == generate.up_to_date(name), "run `make reference`"


@pytest.mark.parametrize(
    ("meanings", "problem"),
    [
        ({}, "run.turns.turn has no meaning"),
        ({"turn": ""}, "run.turns.turn has no meaning"),
        ({"turn": "its number", "mood": "a guess"}, "run.turns.mood is no column"),
    ],
)
def test_columns_and_their_meanings_must_match(meanings, problem):
    with pytest.raises(ValueError, match=problem):
        generate.check_meanings({"run.turns": {"turn": ["Greece"]}}, {"run.turns": meanings})
