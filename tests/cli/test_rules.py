"""The `rules` and `new` commands."""

import re
from pathlib import Path

import openpyxl
import pytest

from gcwsim import load
from gcwsim.games import LOADER
from tests.cli.test_tables import run, run_json

FORMULA = ["--set", "results.@SUM(1).points=attacker", "--set", "tables.kinetic.1-1.1=@SUM(1)"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_values_are_listed_with_their_marks(capsys):
    _, out, _ = run(capsys, "rules", "--set", "costs.brigade=3", "--set", "tables.civic.1-1.1=EA")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"edited costs.brigade = 3", "printed costs.lok = 5"} <= set(lines)
    assert "tables.civic: Civic Action CRT (edited)" in lines
    assert "tables.kinetic: Kinetic CRT (printed)" in lines


def test_only_the_changes(capsys):
    arguments = ["rules", "--changes", "--set", "costs.brigade=3"]
    assert run(capsys, *arguments)[1].splitlines()[1:] == ["  costs.brigade: 4 → 3"]
    data = run_json(capsys, *arguments)
    assert data["values"] == {"costs.brigade": {"value": 3, "mark": "edited"}}
    assert data["changes"] == [{"key": "costs.brigade", "before": 4, "after": 3}]


def test_one_mark_in_one_section(capsys):
    values = run_json(capsys, "rules", "--mark", "assumed", "--key", "airstrike")["values"]
    assert list(values) == ["airstrike.cap", "airstrike.defends_boxes"]
    assert values["airstrike.cap"]["alternatives"] == [3]


@pytest.mark.parametrize("file", ["k.csv", "k.tsv", "k.md", "k.xlsx"])
def test_an_exported_table_reads_back(capsys, file):
    assert run(capsys, "rules", *FORMULA, "--table", "kinetic", "--out", file)[0] == 0
    rules = load("greece", {"results.@SUM(1).points": "attacker", "tables.kinetic": file})
    assert [str(c) for c in rules.changes() if "tables" in c.key] == [
        "tables.kinetic.1-1.1: MD+ → @SUM(1)"
    ]


def test_a_table_is_printed_as_csv_with_no_formula(capsys):
    lines = run(capsys, "rules", *FORMULA, "--table", "kinetic")[1].splitlines()
    assert lines[1] == "1,MD+,'@SUM(1),MD+,OK+,OK+"


@pytest.mark.parametrize("name", LOADER.schemas)
def test_a_new_file_is_its_base_with_or_without_its_comment_signs(capsys, name):
    assert run(capsys, "new", "v.toml", "--extends", name)[0] == 0
    assert load("v.toml") == load(name)
    text = re.sub(r"(?m)^# ", "", Path("v.toml").read_text(encoding="utf-8"))
    Path("v.toml").write_text(text, encoding="utf-8")
    assert "\nturn_limit = " in text
    assert load("v.toml") == load(name)


@pytest.mark.parametrize("name", LOADER.schemas)
def test_a_new_workbook_is_text_and_its_edits_count(capsys, name):
    assert run(capsys, "new", "sub/v.toml", "--extends", name, "--workbook")[0] == 0
    assert load("sub/v.toml") == load(name)
    book = openpyxl.load_workbook("sub/v.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    book.worksheets[0]["B2"] = book.worksheets[0]["B7"].value
    book.save("sub/v.xlsx")
    assert len(load("sub/v.toml").changes()) == 1


def test_a_new_file_keeps_its_overrides_and_may_extend_a_file(capsys):
    sets = ["--set", "units.police.fragile=false", "--set", "map.regions.Athens.dse=9", *FORMULA]
    assert run(capsys, "new", "a.toml", *sets)[0] == 0
    assert run(capsys, "new", "sub/b.toml", "--extends", "a.toml", "--set", "turn_limit=9")[0] == 0
    keys = ["units.police.fragile", "map.regions.Athens.dse", "tables.kinetic.1-1.1", "turn_limit"]
    assert [load("sub/b.toml")[key] for key in keys] == [False, 9, "@SUM(1)", 9]


@pytest.mark.parametrize(
    ("mine", "arguments"),
    [
        ("v.toml", ["new", "v.toml"]),
        ("v.xlsx", ["new", "v.toml", "--workbook"]),
        ("k.csv", ["rules", "--table", "kinetic", "--out", "k.csv"]),
    ],
)
def test_nothing_is_overwritten_unasked(capsys, mine, arguments):
    Path(mine).write_text("mine")
    code, _, error = run(capsys, *arguments)
    assert (code, "already exists" in error) == (2, True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(mine, "mine")]
    assert run(capsys, *arguments, "--force")[0] == 0
    assert Path(mine).read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rules", "--mark", "asumed"], "did you mean 'assumed'?"),
        (["rules", "--key", "cost"], "did you mean 'costs'?"),
        (["rules", "--table", "kinetc"], "did you mean 'kinetic'?"),
        (["rules", "--out", "all.csv"], "use .xlsx for several"),
        (["rules", "--table", "civic", "--changes"], "export whole tables"),
        (["new", "v.csv"], "ends in .toml"),
        (["new", "v.toml", "--set", "costs.brigde=3"], "unknown key"),
    ],
)
def test_bad_input(capsys, arguments, message):
    code, _, error = run(capsys, *arguments)
    assert (code, message in error, list(Path().iterdir())) == (2, True, [])
