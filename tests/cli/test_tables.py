"""The `tables` command."""

import csv
import io
import json
import subprocess
import sys

import pytest

from gcwsim import exact_odds
from gcwsim.cli import main
from gcwsim.tables.writer import to_workbook
from tests.tables.fixtures import KINETIC, SIEGE

AMBUSH = "roll,1:1,2:1\n1-2,Rout,Hold\n3-4,Hold,Hold\n5+,Hold,Breach\n"


def run(capsys, *arguments):
    """The exit code, standard output and standard error."""
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return (stop.value.code or 0, *capsys.readouterr())


def run_json(capsys, *arguments):
    code, out, _ = run(capsys, *arguments, "--json")
    assert code == 0
    return json.loads(out)


def test_the_json(capsys):
    data = run_json(capsys, "tables", "greece", "--set", "tables.kinetic.4-1.3=VE*")
    assert data["schema_version"]
    assert list(data["tables"]) == ["civic", "guerrilla", "kinetic", "politics"]
    column = data["tables"]["kinetic"]["columns"][-1]
    assert column["label"] == "4-1"
    assert (column["outcomes"], column["expected"]) == ({"OK+": "1/3", "VE*": "2/3"}, "2/3")
    assert data["tables"]["politics"]["columns"][0]["expected"] is None
    assert [len(table["warnings"]) for table in data["tables"].values()] == [2, 0, 0, 0]
    assert data["studies"]["politics-shares"]["rows"][1][:2] == ["linked", "9/34"]


def test_what_a_reader_sees(capsys):
    code, out, _ = run(capsys, "tables")
    assert code == 0
    assert "Civic Action CRT: Better odds give a worse result" in out
    assert "net points for the attacker -3/2 0 1/6 1/3 1/2" in " ".join(out.split())
    assert "27 outcomes" in out


def test_a_reader_is_told_how_a_file_was_read(capsys, tmp_path):
    (path := tmp_path / "t.csv").write_text(f"{AMBUSH}\nGame turn,Supply\n1,3\n2,4\n")
    out = run(capsys, "tables", path)[1]
    assert "It is rolled on d6, guessed from its rows" in out
    assert "was left out, as its numbers are headed 'Game turn'" in out


def test_standard_input_with_dice_modifier_shift_and_legend(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(AMBUSH.encode("utf-16"))))
    options = ["--dice", "d10", "--modifier", "-1", "--shift", "1"]
    data = run_json(capsys, "tables", "-", *options, "--legend", "Rout=-1,Hold=0,Breach=3")
    column = data["tables"]["table"]["columns"][0]
    assert column["outcomes"] == {"Hold": "1/2", "Breach": "1/2"}
    assert (column["read_on"], column["expected"], column["variance"]) == ("2:1", "3/2", "9/4")


@pytest.mark.slow
@pytest.mark.parametrize(("tables", "note"), [(1, "680 more results"), (2, "too long to print")])
def test_what_is_printed_is_bounded_and_says_so(tables, note):
    rows = ([roll, *(f"r{roll}c{c}" for c in range(64))] for roll in range(1, 101))
    text = "".join(",".join(map(str, row)) + "\n" for row in [["d100", *range(64)], *rows])
    odds = exact_odds("\n".join([text] * tables), plain=True)
    listings = odds.listings()
    assert sum(len(each.rows) * len(each.columns) for each in listings) < 12_000
    assert note in listings[-1].note
    assert len(odds.to_json()["tables"]["table"]["columns"][63]["outcomes"]) == 100


def test_a_workbook_and_its_sheets(capsys, tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(to_workbook({"Siege": SIEGE, "Draft": KINETIC}))
    assert list(run_json(capsys, "tables", path)["tables"]) == ["Siege", "kinetic"]
    assert list(run_json(capsys, "tables", path, "--sheet", "siege")["tables"]) == ["Siege"]


def test_a_rules_file_is_known_by_its_content(capsys, tmp_path):
    path = tmp_path / "variant.toml.txt"
    path.write_text('extends = "algeria"\n')
    assert list(run_json(capsys, "tables", path, "--table", "coup")["tables"]) == ["coup"]


def test_names_stay_text(capsys, tmp_path):
    path, out = tmp_path / "t.csv", tmp_path / "out"
    path.write_text("../$\\frac$\nd6,$\\x$,[bold]b\n1-3,=1+1,<script>\n4-6,[/red],@X\n")
    code, shown, _ = run(capsys, "tables", path, "--out", out)
    assert code == 0
    assert "[bold]b" in shown and "[/red]" in shown
    with (out / "tables.csv").open(encoding="utf-8-sig") as file:
        results = [row["result"] for row in csv.DictReader(file)]
    assert results == ["'=1+1", "[/red]", "<script>", "'@X"]
    assert (out / "table-frac.png").read_bytes().startswith(b"\x89PNG")


def test_output_replaces_earlier_output_but_never_a_users_table(capsys, tmp_path):
    path = tmp_path / "tables.csv"
    path.write_text(AMBUSH)
    codes = [run(capsys, "tables", path, "--out", tmp_path / out)[0] for out in (".", "a", "a")]
    assert (codes, path.read_text()) == ([2, 0, 0], AMBUSH)


@pytest.mark.slow(after=3)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["grece"], "did you mean 'greece'?"),
        (["absent.csv"], "no such file"),
        (["greece", "--table", "kinetc"], "did you mean 'kinetic'?"),
        (["greece", "--sheet", "one"], "--sheet is for a table file"),
        (["greece", "--modifier", "9999"], "within ±200"),
        (["greece", "--legend", "EA"], "not RESULT=NUMBER"),
        (["t.csv"], "--dice"),
        (["t.csv", "--dice", "d0"], "2 to 100 sides"),
        (["t.csv", "--set", "turn_limit=3"], "not a table file"),
        (["greece", "--out", "t.csv"], "it is a file"),
    ],
)
def test_bad_input(capsys, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("roll,a\n<=3,x\n4+,y\n")
    code, _, error = run(capsys, "tables", *arguments)
    assert code == 2
    assert message in error


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("arguments", [["--help"], ["tables"], ["tables", "algeria"], ["rules"]])
def test_no_heavy_library_is_imported(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "gcwsim", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "pandas", "matplotlib", "scipy"}
