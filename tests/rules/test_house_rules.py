"""House rules in a workbook, and warnings of what can change no game."""

import pytest

import gcwsim
from gcwsim import InputError, load
from tests.cli.test_tables import run
from tests.rules.books import Editor

SHEET = "house rules"
GAIN = {"points": {"government": 1}}
RULES = {
    "greece": {
        **{"name": "All", "turns": "4-6, 12", "every": 2, "once": True, "table": "events"},
        **{"dice": "2d6", "roll": "2-3", "score": {"dse": "10+"}, "leads": "dse"},
        **{"controls": {"dse": ["Vitsi", "Grammos"]}, "doctrine": "tight", "points": {"dse": -2}},
        "units": [
            {"region": "Western Macedonia", "type": "band", "count": 2, "level": 2, "box": 1}
        ],
        "units_leave": [{"type": "cadre"}, {"region": "Athens", "type": "lok"}],
        **{"place_terror": ["Athens"], "remove_terror": ["Elis"]},
    },
    "algeria": {"turns": 3, "units": [{"area": "Algiers", "police": 1, "cadre": 2}]},
}


@pytest.fixture
def mine(tmp_path, capsys):
    return Editor(tmp_path / "mine.xlsx")


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("suffix", ["xlsx", "toml"])
def test_every_key_survives_a_file(name, suffix, tmp_path):
    whole = gcwsim.replay(load(name, {"house_rules": [RULES[name]]}))
    saved = load(whole.save(tmp_path / f"saved.{suffix}", 1))
    assert saved.values.house_rules == whole.rules_at(1).values.house_rules != []


@pytest.mark.parametrize(
    "text",
    [
        "2 brigade in Western Macedonia, level 2; 1 lok in Athens",
        "2 Brigades in western macedonia (level 2)\na LOK at Athens",
        "2x brigade in Western Macedonia level 2; lok in Athens;",
        "2 brigade in Western Macedonia, level 2, 1 lok in Athens",
        "2 brigade in Western Macedonia at level 2 and 1 lok in Athens",
    ],
)
def test_units_are_read_as_people_type_them(mine, text):
    mine.add(SHEET, turns=4, units=text)
    units = [
        {"region": "Western Macedonia", "type": "brigade", "count": 2, "level": 2},
        {"region": "Athens", "type": "lok"},
    ]
    assert load(mine.save()) == load("greece", {"house_rules": [{"turns": 4, "units": units}]})


@pytest.mark.parametrize(
    ("heading", "text", "message"),
    [
        ("turns", "soon", "such as 3, 4-6"),
        ("units", "2 brigade", "does not say where"),
        ("units", "2 brigade in Athns", "did you mean 'Athens'"),
        ("units", "2 tanks in Athens", "no type of unit"),
        ("controls dse", "Albania", "abroad"),
        ("points dse", "many", "number"),
        ("doctrine", "loose", "tight"),
    ],
)
def test_a_bad_cell_is_named(mine, heading, text, message):
    mine.add(SHEET, name="Mine", **{heading: text})
    cell = mine.cell(SHEET, "Mine", heading).coordinate
    with pytest.raises(InputError, match=f"cell {cell} of sheet '{SHEET}'.*{message}"):
        load(mine.save())


def test_a_rules_name_is_its_own_and_a_regions_may_be_in_any_case(mine):
    mine.add(SHEET, name="athens", place_terror="ATHENS")
    mine.add("modifiers", name="Band", region="athens", unit="band", die=1)
    values = load(mine.save()).values
    assert (values.house_rules[0].name, values.house_rules[0].place_terror) == (
        "athens",
        ["Athens"],
    )
    assert (values.modifiers[0].region, values.modifiers[0].unit) == ("Athens", "band")


def test_a_rule_is_added_and_changed_by_its_name():
    added = load("greece", {"house_rules.Aid": {"every": 2} | GAIN})
    changed = load(added, {"house_rules.Aid.points.government": 3})
    assert changed == load(
        "greece", {"house_rules": [{"name": "Aid", "every": 2, "points": {"government": 3}}]}
    )


@pytest.mark.parametrize(
    ("name", "edits", "warning"),
    [
        ("greece", {"house_rules": [{"turns": 61} | GAIN]}, "the last turn is 60"),
        ("greece", {"house_rules": [{"every": 2, "turns": 3} | GAIN]}, "can never act"),
        ("algeria", {"house_rules": [{"roll": 7} | GAIN]}, "d6 never rolls 7"),
        ("greece", {"house_rules": [{"score": {"dse": "100+"}} | GAIN]}, "from 1 to 99"),
        ("greece", {"house_rules": [{"leads": "dse", "score": {"dse": 1}} | GAIN]}, "cannot lead"),
        ("greece", {"house_rules": [{"turns": 1, "doctrine": "area"} | GAIN]}, "no doctrine yet"),
        ("greece", {"house_rules": [{"turns": 2}]}, "it does nothing"),
        ("greece", {"modifiers": [{"turns": "70+", "die": 1}]}, "never applies"),
        ("greece", {"modifiers": [{"region": "Vitsi", "terrain": "urban", "die": 1}]}, "never app"),
        ("greece", {"stalin.closes_at": 5}, "optional.stalin_score is off"),
        ("greece", {"units.cadre.fragile": True}, "unconventional_at_risk"),
        ("greece", {"stacking.limit": 99}, "no rule reads this"),
        ("algeria-2000", {"costs.raid": 9}, "intimidation.replaces_raid is true"),
    ],
)
def test_what_draws_a_warning_changes_no_game(name, edits, warning):
    rules = load(name, edits)
    assert [warning in each for each in rules.warnings] == [True]
    assert gcwsim.simulate(rules, 30).digest == gcwsim.simulate(name, 30).digest


@pytest.mark.parametrize(
    ("rule", "warning"),
    [({"roll": "5-8"}, "d6 never rolls 8"), ({"table": "Event", "roll": 4}, "mean 'Events'")],
)
def test_a_likely_slip_draws_a_warning(rule, warning):
    rules = [{"table": "Events", "dice": "2d6", "roll": 2} | GAIN, rule | GAIN]
    assert [warning in each for each in load("greece", {"house_rules": rules}).warnings] == [True]


def test_an_edit_that_is_read_draws_none():
    assert not load("greece", {"stalin.closes_at": 5, "optional.stalin_score": True}).warnings
    assert not load("greece", {"house_rules": [RULES["greece"]]}).warnings


@pytest.mark.parametrize(
    "command",
    [
        ["run", "--set", "stalin.closes_at=5"],
        ["compare", "--quick", "--change", "stalin.closes_at=5"],
        ["sweep", "--vary", "stalin.closes_at=5,70"],
    ],
)
def test_commands_print_the_warning_once(capsys, command):
    code, out, error = run(capsys, *command, "--games", "20")
    assert not code and (out + error).count("no rule reads this") == 1
