"""A workbook as a rules file."""

import datetime
import shutil
import subprocess
from pathlib import Path

import pytest

from gcwsim import InputError, load
from gcwsim.games import LOADER
from gcwsim.rules.entries import toml_text
from gcwsim.rules.workbook.book import Book
from gcwsim.rules.workbook.reader import read_changes
from tests.cli.test_tables import run, run_json
from tests.rules.books import Editor


@pytest.fixture
def mine(tmp_path, capsys):
    editor = Editor(tmp_path / "mine.xlsx")
    capsys.readouterr()
    return editor


@pytest.mark.parametrize("name", LOADER.schemas)
def test_untouched_it_changes_nothing(name, tmp_path):
    path, built_in = Editor(tmp_path / "mine.xlsx", "--extends", name).path, load(name)
    assert (load(path), load(path).notes) == (built_in, ())
    data = built_in.values.model_dump()
    assert read_changes(Book.open(path), built_in.schema, data, built_in.tables)[0] == {}


@pytest.mark.parametrize("name", ["greece", "algeria"])
def test_it_survives_what_people_do_to_every_sheet(name, tmp_path):
    editor = Editor(tmp_path / "mine.xlsx", "--extends", name)
    for sheet in editor.book.worksheets[:-1]:
        top, *rows = [editor.header(sheet.title), *editor.rows(sheet.title)]
        lines = sorted(([c.value for c in row] for row in rows), key=lambda r: str(r[1:]))
        lines = [[*line, "check this"] for line in lines]
        header = [*(cell.value for cell in top), "My comments"]
        sheet.delete_rows(1, sheet.max_row)
        # A careless sort leaves the header among the rows.
        body = [*lines[:1], header, [], *lines[1:2], [], *lines[2:]]
        for number, line in enumerate([["Second draft"], ["Author", "Kim Lee"], [], *body], 2):
            for column, value in enumerate(line, 2):
                cell = sheet.cell(number, column, value)
                cell.data_type = "s" if isinstance(value, str) else "n"
        sheet.title = sheet.title.upper() + " "
    editor.book.create_sheet("scratch", 0)["A1"] = "=1/0"
    assert load(editor.save()) == load(name)


def test_edits_on_each_sheet_are_those_of_the_same_keys(mine):
    mine.cell("settings", "turn_limit", "value").value = "30"
    mine.cell("settings", "optional.victory_check", "value").value = True
    mine.cell("settings", "politics.limit", "value").value = "25%"
    mine.cell("settings", "start.dse", "value").value = None
    mine.add("settings", key="cells.civic.1-1.3", value="D(-1)")
    mine.cell("units and costs", "band", "factors").value = "1 2 4"
    mine.cell("units and costs", "band", "fragile").value = "No"
    mine.cell("units and costs", "airstrike", "cost").value = 3
    mine.cell("result codes", "MD", "attackers retreat").value = None
    mine.add("result codes", name="NE", points="Attacker", times=0)
    mine.cell("map", "Athens", "neighbours").value = "Boeotia; Arcadia; Crete"
    mine.add("map", name="Crete", terrain="Remote", boxes=1, neighbours="Athens")
    mine.add("set-up", region="Crete", type="police")
    mine.cell("kinetic table", "3", "4-1").value = "ne"
    crete = {"terrain": "remote", "boxes": 1, "neighbours": ["Athens"]}
    assert load(mine.save()) == load(
        "greece",
        {
            **{"turn_limit": 30, "optional.victory_check": True, "politics.limit": 25},
            **{"units.band.factors": [1, 2, 4], "units.band.fragile": False, "costs.airstrike": 3},
            "results.MD.attackers.retreat": False,
            "results.NE": {"points": "attacker", "times": 0},
            "map.regions": {"Crete": crete},
            "map.regions.Athens.neighbours": ["Boeotia", "Arcadia", "Crete"],
            "setup.units": [*load()["setup.units"], {"region": "Crete", "type": "police"}],
            **{"tables.kinetic.4-1.3": "NE", "tables.civic.1-1.3": "D(-1)"},
        },
    )


def test_a_new_type_and_a_modifier_are_rows_and_come_back(mine, tmp_path):
    mine.add("units and costs", name="Mountain", like="Brigade", movement=4, cost=5, counters=3)
    mine.add("set-up", region="Epirus", type="mountain")
    mine.add("modifiers", table="Kinetic", terrain="Remote", die=-1)
    mine.add("modifiers", unit="mountain", die="+1", terror="no", name="highlanders")
    expected = {
        "units.Mountain": {"like": "brigade", "movement": 4},
        **{"costs.Mountain": 5, "counters.Mountain": 3},
        "setup.units": [*load()["setup.units"], {"region": "Epirus", "type": "Mountain"}],
        "modifiers": [
            {"table": "kinetic", "terrain": "remote", "die": -1},
            {"unit": "Mountain", "die": 1, "terror": False, "name": "highlanders"},
        ],
    }
    assert load(mine.save()) == load("greece", expected)
    again = Editor(tmp_path / "again.xlsx", "--extends", str(mine.path))
    assert load(again.path) == load(mine.path)


@pytest.mark.parametrize("units", ["", 'units = [{ region = "Athens", type = "lok", level = 2 }]'])
def test_a_position_has_its_settings_and_a_sheet(tmp_path, units):
    file = tmp_path / "friday.toml"
    file.write_text(f'extends = "greece"\n[position]\nturn = 6\nterror = ["Thessaly"]\n{units}')
    editor = Editor(tmp_path / "mine.xlsx", "--extends", str(file))
    assert load(editor.path) == load(file)
    editor.cell("settings", "position.scores.dse", "value").value = 55
    assert load(editor.save()) == load(file, {"position.scores.dse": 55})
    editor.add("position", region="Vitsi", type="band")
    assert load(editor.save()).values.position.units[-1].region == "Vitsi"


def test_a_position_can_be_typed_into_any_workbook(mine):
    mine.add("settings", key="position.turn", value=6)
    mine.book.copy_worksheet(mine.book["set-up"]).title = "position"
    position = load(mine.save()).values.position
    assert (position.turn, len(position.units)) == (6, len(load()["setup.units"]))


def test_a_copied_sheet_makes_a_new_scenario(tmp_path):
    editor = Editor(tmp_path / "mine.xlsx", "--extends", "algeria")
    editor.add("scenarios", name=1956, government=55, fln=55)
    editor.book.copy_worksheet(editor.book["set-up 1954"]).title = "set-up 1956"
    editor.cell("settings", "scenario", "value").value = 1956
    rules = load(editor.save())
    assert rules.values.set_up.forces == load("algeria").values.set_up.forces
    assert rules.values.set_up.government == 55


@pytest.mark.slow(after=4)
@pytest.mark.parametrize(
    ("where", "value", "cause"),
    [
        (("settings", "turn_limit", "value"), 0, "at least 1"),
        (("settings", "turn_limit", "value"), "=10*3", "no stored value"),
        (("settings", "turn_limit", "value"), "#REF!", "ends in an error, #REF!"),
        (("settings", "start.dse", "key"), "turn_limit", "keep one"),
        (("units and costs", "band", "factors"), datetime.date(2026, 1, 2), "into the date"),
        (("units and costs", "band", "cost"), 2.5, "whole number"),
        (("units and costs", "division", "counters"), 0, "the set-up uses"),
        (("units and costs", "band", "name"), None, "needs a name"),
        (("result codes", "MD", "points"), "atacker", "did you mean 'attacker'"),
        (("map", "Athens", "terrain"), "city", "should be 'urban'"),
        (("map", "Athens", "terrain"), None, "'terrain' is missing"),
        (("map", "Athens", "neighbours"), "Boeotia, Arcadia, Elis", "one-way"),
        (("map", "Athens", "dse"), "=1+1", "no stored value"),
        (("set-up", "Patras", "region"), "Patra", "did you mean 'Patras'"),
        (("set-up", "Patras", "count"), "two", "whole number"),
        (("kinetic table", "3", "4-1"), "XX", "XX"),
        (("kinetic table", "3", "4-1"), "=B4", "no stored value"),
    ],
)
def test_an_error_names_the_sheet_and_cell(mine, where, value, cause):
    cell = mine.cell(*where)
    cell.value = value
    with pytest.raises(InputError) as caught:
        load(mine.save())
    place = f"mine.xlsx: cell {cell.coordinate} of sheet '{where[0]}'"
    assert [p for p in caught.value.problems if place in p and cause in p], caught.value


def test_an_override_is_not_blamed_on_the_workbook(mine):
    with pytest.raises(InputError, match=r"^turn_limit should"):
        load(mine.path, {"turn_limit": 0})


def test_whatever_is_left_out_or_guessed_is_noted(mine):
    mine.cell("map", "Athens", "boxes").offset(-1).value = "Box"
    mine.book["map"].cell(mine.header("map")[0].row, 20, "population")
    mine.add("map", name="The islands come later")
    mine.book["set-up"].title = "set-up (old)"
    mine.book["result codes"].delete_rows(mine.cell("result codes", "VE", "name").row)
    rules = load(mine.save())
    assert rules == load()
    for text in ("read as 'boxes'", "'population' was left", "islands", "no sheet 'set-up'", "VE"):
        assert [note for note in rules.notes if text in note], text


def test_a_sheet_past_the_limit_is_refused(mine):
    for _ in range(2000):
        mine.book["set-up"].append([None, "Athens"])
    with pytest.raises(InputError, match="sheet 'set-up' is over the limit of 2,000 rows"):
        load(mine.save())


def test_users_text_stays_text_and_comes_back(tmp_path):
    names = ["=1+1", 'Crete, "east"', "none", "1-2"]
    regions = {
        name: {"terrain": "foreign", "neighbours": [other for other in names if other != name]}
        for name in names
    }
    editor = Editor(tmp_path / "mine.xlsx", "--set", f"map.regions={toml_text(regions)}")
    assert not [c for s in editor.book for row in s.rows for c in row if c.data_type == "f"]
    assert load(editor.path) == load("greece", {"map.regions": regions})


def test_choices_are_offered_and_odds_stay_text(mine):
    def offered(*where):
        cell = mine.cell(*where)
        (rule,) = (r for r in cell.parent.data_validations.dataValidation if cell.coordinate in r)
        sheet, cells = rule.formula1.split("!")
        return [row[0].value for row in mine.book[sheet.strip("'")][cells] if row[0].value]

    assert offered("settings", "pi.overflow", "value") == ["opponent", "lost"]
    assert "remote" in offered("map", "Athens", "terrain")
    assert "Vitsi" in offered("set-up", "Athens", "region")
    assert "VE*" in offered("kinetic table", "3", "4-1")
    assert {cell.number_format for cell in mine.header("kinetic table")} == {"@"}


def test_it_extends_and_is_extended(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "greece"\nturn_limit = 9')
    Editor(tmp_path / "books" / "mine.xlsx", "--extends", str(tmp_path / "base.toml"))
    (tmp_path / "top.toml").write_text('extends = "books/mine.xlsx"\ncosts.band = 1')
    assert load(tmp_path / "top.toml").edits == {"turn_limit": 9, "costs.band": 1}


def test_commands_take_it_as_rules_and_keep_it(mine, capsys):
    assert run_json(capsys, "tables", mine.path)["tables"] == run_json(capsys, "tables")["tables"]
    code, _, error = run(capsys, "new", mine.path)
    assert code == 2 and "already exists" in error
    mine.path.write_bytes(mine.path.read_bytes()[:3000])
    assert "is damaged" in run(capsys, "rules", mine.path)[2]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("kind", ["ods", "xlsx"])
def test_a_save_from_libreoffice_works_out_formulas(mine, tmp_path, tmp_path_factory, kind):
    limit = mine.cell("settings", "turn_limit", "value")
    limit.value = "=10*3"
    aid = mine.cell("settings", "mobilization.aid_percent", "value")
    aid.value, aid.number_format = "=1/5", "0.0%"
    mine.save().rename(tmp_path / "good.xlsx")
    limit.value = "=1/0"
    profile = (tmp_path_factory.getbasetemp() / "office").as_uri()
    convert = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", kind]
    files = ["--outdir", tmp_path / "saved", tmp_path / "good.xlsx", mine.save()]
    subprocess.run([*convert, *files], check=True, capture_output=True)
    saved = load(Path(tmp_path, "saved", f"good.{kind}"))
    assert (saved.edits, saved.notes) == ({"turn_limit": 30, "mobilization.aid_percent": 20}, ())
    with pytest.raises(InputError, match=f"cell {limit.coordinate} .* error, #DIV/0!"):
        load(Path(tmp_path, "saved", f"mine.{kind}"))


@pytest.mark.parametrize("title", ["kinetic table (2)", "kinetic table_2", "Copy of kinetic table"])
def test_a_copied_sheet_is_said_not_to_count(mine, title):
    mine.book.copy_worksheet(mine.book["kinetic table"]).title = title
    mine.save()
    (note,) = load(mine.path).notes
    assert f"sheet '{title}' is not read" in note
