"""Rules come back whole from a workbook."""

import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gcwsim import InputError, load, read_run, simulate
from gcwsim.games.algeria.spec import checks
from gcwsim.rules.workbook.writer import to_rules_workbook
from tests.rules.books import Editor

IN_BOTH = {
    "modifiers": [{"terrain": "remote", "die": -1}],
    "position.terror": [],
    "position.control.government": [],
}
FILLED = {
    "greece": IN_BOTH
    | {
        "setup.units": [{"region": "Athens", "type": "lok"}],
        "position.units": [{"region": "Athens", "type": "police"}],
        "position.resettled": ["Epirus"],
        "position.free_numbers": [7],
    },
    "algeria": IN_BOTH
    | {
        "scenarios.1954.forces": [{"area": "Constantine", "division": 1}],
        "scenarios.1960.forces": [{"area": "Constantine", "brigade": 1}],
        "scenarios.1958.past_events": ["suez"],
        "independence.countries.morocco": ["Morocco"],
        "position.units": [{"area": "Constantine", "type": "division"}],
        "position.past_events": ["suez"],
        "position.disbanded": ["elite"],
    },
}


def through_a_workbook(rules, extends, folder):
    path = folder / "mine.xlsx"
    path.write_bytes(to_rules_workbook(rules, str(extends)))
    return load(path)


@pytest.mark.slow
@pytest.mark.parametrize("game", FILLED)
@settings(max_examples=6, deadline=None, derandomize=True, phases=[Phase.generate])
@given(data=st.data())
def test_a_list_comes_back_empty_filled_or_left_out(tmp_path_factory, game, data):
    def some_lists():
        choices = {key: st.sampled_from([[], items]) for key, items in FILLED[game].items()}
        return data.draw(st.fixed_dictionaries({}, optional=choices))

    folder = tmp_path_factory.mktemp("books")
    parent = folder / "parent.xlsx"
    first = load(game, {"position.units": [], **some_lists()})
    parent.write_bytes(to_rules_workbook(first, game))
    second = load(first, some_lists())
    assert load(parent) == first
    again = through_a_workbook(second, parent, folder)
    assert (again, again.notes) == (second, ())


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("game", FILLED)
@pytest.mark.parametrize("lists", ["all empty", "none given"])
def test_an_empty_list_is_not_one_that_was_left_out(tmp_path, game, lists):
    empty = {key: [] for key in FILLED[game]} if lists == "all empty" else {}
    rules = load(game, {"position.turn": 3, **empty})
    again = through_a_workbook(rules, game, tmp_path)
    assert (again, again.notes) == (rules, ())


def test_deleting_every_unit_of_a_position_leaves_none(tmp_path):
    mine = Editor(tmp_path / "mine.xlsx", "--set", 'position.units=[{region="Athens",type="lok"}]')
    mine.clear("position")
    assert load(mine.save())["position.units"] == []


def test_an_empty_sheet_without_its_setting_is_left_out_with_a_note(tmp_path):
    mine = Editor(tmp_path / "mine.xlsx", "--set", "position.turn=3")
    mine.book["settings"].delete_rows(mine.cell("settings", "position.units", "key").row)
    rules = load(mine.save())
    assert rules.values.position.units is None
    assert "add the setting position.units with the value 'on its sheet'" in rules.notes[0]


@pytest.mark.parametrize("name", ["late war", "1954 ", "01954", "19/54", "10000", "-1", "١٩٥٤"])
def test_a_scenario_that_cannot_be_chosen_is_refused(name):
    with pytest.raises(InputError, match="could never be chosen"):
        load("algeria", {"scenarios": {name: {"government": 50, "fln": 50, "forces": []}}})


def test_a_run_stored_with_such_a_scenario_opens_and_replays(tmp_path, monkeypatch):
    scenarios = {"late war": {"government": 50, "fln": 50, "forces": []}}
    with monkeypatch.context() as any_name:
        any_name.setattr(checks, "YEAR", re.compile(".*"))
        played = simulate(
            load("algeria", {"turn_limit": 2, "scenarios": scenarios}), 3, out=tmp_path
        )
        story = played.replay(1).to_json()["events"]
    stored = read_run(tmp_path)
    assert stored.digest == played.digest and stored.rules["scenarios.late war.fln"] == 50
    assert stored.can_replay and stored.replay(1).to_json()["events"] == story


def test_scenarios_keep_their_own_sheets(tmp_path):
    scenarios = {
        name: {"government": 50, "fln": 50, "forces": [{"area": "Constantine", "division": count}]}
        for count, name in enumerate(["0", "19", "195", "9999"], 1)
    }
    rules = load("algeria", {"scenarios": scenarios, "scenario": 0})
    assert through_a_workbook(rules, "algeria", tmp_path) == rules
