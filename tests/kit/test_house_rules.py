"""An author's game takes house rules as far as it has the parts."""

import pytest

import gcwsim
from gcwsim import InputError
from tests.kit.games import RACE, STARTER, write

FLOODS = STARTER.replace(
    "    holder: Array[Side] = array(Town)\n",
    "    holder: Array[Side] = array(Town)\n    flooded: Array[bool] = array(Town)\n",
)


def test_a_game_with_no_map_takes_points_and_no_units():
    rest = {"name": "Rest", "every": 2, "leads": "hare", "points": {"tortoise": 3}}
    games = gcwsim.simulate(gcwsim.load(write(RACE), {"house_rules": [rest]}), 200).games
    assert games["times_Rest"].any()
    assert (games["tortoise_from_Rest"] == 3 * games["times_Rest"]).all()
    with pytest.raises(InputError, match="units"):
        gcwsim.load("race.py", {"house_rules": [{"units": [{"region": "x", "hare": 1}]}]})


def test_units_control_and_a_marker_and_a_position_saved_under_them():
    rules = [
        {"name": "Levy", "once": True, "units": {"region": "highkeep", "crown": 40}},
        {"name": "Plague", "turns": 2, "units_leave": {"league": 99}, "place_flooded": "ford"},
        {"name": "Toll", "controls": {"crown": "highkeep"}, "roll": "4+", "points": {"crown": 1}},
    ]
    loaded = gcwsim.load(write(FLOODS, "floods.py"), {"house_rules": rules})
    whole = gcwsim.replay(loaded, 1)
    third = whole.rules_at(3)
    assert third["position.flooded.ford"] and not third["position.flooded.mill"]
    units = {key: n for key, n in third.flat.items() if key.startswith("position.units.")}
    assert sum(n for key, n in units.items() if ".crown." in key) > 35
    assert sum(n for key, n in units.items() if ".league." in key) <= loaded["muster.league"]
    assert "House rule 'Toll' acts" in whole.text and "own play begins" in whole.text
    rest = gcwsim.replay(third, 1)
    assert [e for e in rest.events if e["turn"] > 2] == [e for e in whole.events if e["turn"] > 2]
