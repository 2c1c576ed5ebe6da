"""A cell means what it shows."""

import pytest

from gcwsim import InputError, load
from gcwsim.gate.schema import parse_gate
from tests.rules.books import Editor

AID = "mobilization.aid_percent"
SAVES = pytest.mark.parametrize("save", [Editor.save, Editor.save_ods])


def show(cell, value, number_format="0%"):
    cell.value, cell.number_format = value, number_format
    return cell


@pytest.mark.slow(after=2)
@SAVES
@pytest.mark.parametrize(("value", "percent"), [(1, 100), (0.2, 20), (0.07, 7), (0, 0)])
def test_a_percentage_counts_in_hundredths(tmp_path, save, value, percent):
    mine = Editor(tmp_path / "mine.xlsx", "--set", "position.turn=2")
    keys = [AID, "politics.limit"]
    for key in keys:
        show(mine.cell("settings", key, "value"), value)
    show(mine.cell("politics table", "2-4", "limit"), value)
    rules = load(save(mine))
    assert [rules[key] for key in keys] == [percent, percent]
    assert rules["tables.politics.limit.2-4"] == f"{percent}%"


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("value", "number_format", "percent"),
    [
        (1, "0.00%", 100),
        (1, '[Blue]#,##0.0\\ %;-0%;"-"', 100),
        (1, '0"%"', 1),
        (1, "0\\%", 1),
        (1, "0_%", 1),
        (1, "General", 1),
    ],
)
def test_only_a_format_that_multiplies_is_multiplied(tmp_path, value, number_format, percent):
    mine = Editor(tmp_path / "mine.xlsx")
    show(mine.cell("settings", AID, "value"), value, number_format)
    assert load(mine.save())[AID] == percent


@SAVES
def test_a_percentage_of_a_key_that_takes_fractions_is_that_fraction(tmp_path, save):
    mine = Editor(tmp_path / "mine.xlsx", "--extends", "algeria")
    show(mine.cell("settings", "activation.division", "value"), 0.75)
    assert load(save(mine)).edits == {"activation.division": 0.75}


@pytest.mark.slow(after=2)
@SAVES
@pytest.mark.parametrize(
    ("where", "value", "shown"),
    [
        (("settings", AID, "value"), 0.125, "12.5%"),
        (("settings", "turn_limit", "value"), 1, "100%"),
        (("settings", "optional.victory_check", "value"), 1, "100%"),
        (("units and costs", "band", "cost"), 3, "300%"),
        (("units and costs", "band", "factors"), 1, "100%"),
        (("set-up", "Patras", "count"), 1, "100%"),
        (("politics table", "2-4", "duration"), 1, "100%"),
    ],
)
def test_any_other_percentage_is_refused_as_it_shows(tmp_path, save, where, value, shown):
    mine = Editor(tmp_path / "mine.xlsx")
    cell = show(mine.cell(*where), value)
    with pytest.raises(InputError, match=f"cell {cell.coordinate} of sheet .*'{shown}'"):
        load(save(mine))


@pytest.mark.parametrize("text", ["20%", "20 %", "20.00%", "20,0 %"])
def test_a_percentage_may_be_text(text):
    rules = load("greece", {AID: text, "tables.politics.limit.5": text})
    assert rules.edits == {AID: 20, "tables.politics.limit.5-8": "20%"}
    assert load("algeria", {"activation.division": text})["activation.division"] == 0.2
    with pytest.raises(InputError, match=f"should be a whole number, not '{text}'"):
        load("greece", {"turn_limit": text})


def test_a_percentage_in_toml_needs_quotes(write):
    with pytest.raises(InputError, match="put a percentage in quotes"):
        load(write(f'extends = "greece"\n{AID} = 20%'))
    assert parse_gate(write('[[check]]\nundecided.max = "5%"')).check[0].undecided.max == 0.05
