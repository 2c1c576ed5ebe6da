"""Each change is said once, in the game's words, wherever changes are printed."""

import json
from xml.etree import ElementTree

import pytest

import gcwsim
from tests.algeria.random_rules import random_job as algerian_job
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE
from tests.greece.random_rules import random_job as greek_job
from tests.rules.edits import lists_of, values_of, with_name, with_row, without_region, write

GREECE, ALGERIA = values_of("greece"), values_of("algeria")
ROUT = {"results.R": {"points": "attacker", "defenders": {"share": "half", "eliminated": True}}}
MILITIA = {"units.militia": {"like": "police"}, "costs.militia": 1, "counters.militia": 3}
POSITION = {"turn": 4, "units": GREECE["setup"]["units"]}
FORCES = ALGERIA["scenarios"]["1954"]["forces"]
NEW_MAP = lists_of(values_of(FILE))


@pytest.mark.parametrize(
    ("game", "edit", "lines"),
    [
        ("greece", with_row(7, count=3), ["Set-up, Thrace: 1 brigade → 3"]),
        ("greece", with_row(0, level=3), ["Set-up, Athens: 1 division, level 2 → 3"]),
        ("greece", with_row(0, region="Elis"), ["Set-up, Athens: 1 division, moved to Elis"]),
        (
            "greece",
            {"setup.units": [*POSITION["units"], {"region": "Elis", "type": "lok", "count": 2}]},
            ["Set-up, Elis: 0 lok → 2 (level 1)"],
        ),
        (
            "greece",
            ROUT,
            ["Result R: added (points attacker, times 1, defenders (share half, eliminated))"],
        ),
        ("greece", MILITIA, ["Unit type militia: added (like police), costs 1, counters 3"]),
        (
            "greece",
            lists_of(with_name(GREECE, "Epirus", "Ipiros")),
            ["Region Epirus: renamed Ipiros"],
        ),
        (
            "greece",
            without_region(GREECE, "Elis"),
            ["Region Elis: removed", "Set-up, Elis: 1 police → 0"],
        ),
        (
            "greece",
            {"map.regions.Athens.neighbours": ["Arcadia"]}
            | {"map.regions.Boeotia.neighbours": ["Phthiotis", "Parnassus"]},
            ["Border of Athens and Boeotia: removed"],
        ),
        (
            "greece",
            {"map.regions": GREECE["map"]["regions"][::-1]},
            ["Map: listed in another order"],
        ),
        (
            "greece",
            {"modifiers": [{"die": -1, "region": "Athens"}]},
            ["Modifiers: added -1 to the die in Athens"],
        ),
        (
            "greece",
            {"percentages.rows.20": [2, *range(2, 20)]},
            ["percentages.rows.20: item 1, 1 → 2"],
        ),
        ("greece", {"board": 3, "costs.lok": 4}, ["board: 0 → 3", "costs.lok: 5 → 4"]),
        (
            "greece",
            {"position": POSITION},
            ["Position: play goes on from the start of turn 4, with 30 units"],
        ),
        (
            "algeria",
            {"scenarios.1954.forces": [FORCES[0] | {"cadre": 2}, *FORCES[1:]]},
            ["placement: auto → fixed", "Set-up of 1954, Tebessa: 1 cadre → 2"],
        ),
        (
            "algeria",
            lists_of(with_name(ALGERIA, "Medea", "Titteri")) | {"placement": "auto"},
            ["Area Medea: renamed Titteri"],
        ),
        (
            "algeria",
            with_name({"map": ALGERIA["map"]}, "VI", "Sahara"),
            ["Map, wilaya of Sidi Aissa, Ain Oussera: VI → Sahara"],
        ),
    ],
)
def test_a_change_is_said_once(game, edit, lines, tmp_path, capsys):
    path = write(tmp_path / "mine.toml", game, edit)
    printed = run(capsys, "rules", path, "--changes")[1].splitlines()
    assert [line.strip() for line in printed[1:]] == lines
    assert run_json(capsys, "rules", path)["changes_in_words"] == lines
    rules = gcwsim.load(path)
    assert [line.strip() for line in rules.changes_in_brief()[1:]] == lines
    for text in map(str, rules.changes()):
        assert "a list of" not in text and "none → none" not in text and not text.endswith(" ")


def test_a_new_map_and_set_up_are_a_line_each():
    the_map, set_up = map(str, gcwsim.load("greece", NEW_MAP).changes_in_words())
    assert the_map.startswith("Map: 1 added (Macedonia), 16 removed (Salonika, ")
    assert set_up.startswith("Set-up: replaced, 30 units → 11 (4 divisions → 2, ")


def test_positions_and_new_types_are_compared_with_each_other():
    before = gcwsim.load("greece", {"position": POSITION} | MILITIA)
    later = {"turn": 5, "terror": ["Elis"], "units": POSITION["units"][1:]}
    guards = {key.replace("militia", "guard"): value for key, value in MILITIA.items()}
    after = gcwsim.load("greece", {"position": later} | guards)
    assert [*map(str, after.changes_in_words(before))] == [
        "Unit type militia: renamed guard",
        "position.turn: 4 → 5",
        "position.terror: added Elis",
        "Position, Athens: 1 division → 0",
    ]


def test_a_position_emptied_of_units_has_changed():
    before = gcwsim.load("greece", {"position": {"turn": 4}})
    (edit,) = gcwsim.load(before, {"position.units": []}).changes_in_words(before)
    assert str(edit) == "position.units: not set → []"


def test_compare_says_them_and_keeps_its_keys():
    found = gcwsim.compare("greece", with_row(7, count=3) | ROUT, games=2)
    assert [row[0] for row in found.listings()[0].rows] == ["Result R", "Set-up, Thrace"]
    (told,) = found.to_json()["comparisons"]
    assert len(told["changes_in_words"]) == 2
    assert {"key": "results.R.times", "before": None, "after": 1} in told["changes"]


def test_the_gate_names_the_cell_and_gives_its_notes_in_every_file(tmp_path):
    costs = {f"costs.{name}": cost + 1 for name, cost in GREECE["costs"].items()}
    edit = NEW_MAP | costs | {"units.militia": {"like": "police"}, "tables.kinetic.4-1.6": "MD"}
    write(tmp_path / "mine.toml", "greece", edit)
    (path := tmp_path / "gate.toml").write_text(
        '[[check]]\nrules = "mine.toml"\nbaseline = "greece"\nnew_warnings = 0'
    )
    gate = gcwsim.check(path)
    note = gate.listings()[0].note
    assert gate.status == "fail" and "tables.kinetic.4-1.6: VE* → MD" in note
    assert "Map: " in note and "Set-up: " in note and "and 2 more, which check.json lists" in note
    _, data, junit = gate.save(tmp_path / "out")
    (check,) = json.loads(data.read_text("utf-8"))["checks"]
    assert len(check["changes_in_words"]) == 13
    assert "units.militia has no counters" in check["notes"][0]
    assert check["notes"][0] in ElementTree.parse(junit).findtext("testsuite/system-out")


@pytest.mark.slow(after=4)
@pytest.mark.parametrize("random_job", [greek_job, algerian_job], ids=["greece", "algeria"])
@pytest.mark.parametrize("seed", range(8))
def test_any_two_rule_sets_are_told_apart_with_no_line_repeated(random_job, seed):
    one, other = (random_job(seed + more).rules for more in (0, 100))
    for before, after in [(one, other), (one.base, one), (one, one.base)]:
        edits = after.changes_in_words(before)
        assert 0 < len({*map(str, edits)}) == len(edits)
        assert all(edit.shift for edit in edits) and all(c.shift for c in after.changes(before))
        assert sum(edit.keys[0].startswith("map.") for edit in edits) <= 10
    assert one.changes_in_words(one) == []
