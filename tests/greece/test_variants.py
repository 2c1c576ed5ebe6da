"""House rules on the Greek board, and the Greek keys that limit stacks, attacks and moves."""

import pytest

import gcwsim
from tests.greece.scene import SMALL, Scene
from tests.scripting import Refused


def first_turn(*rules, **others):
    """The events that the house rules cause on turn 1."""
    loaded = gcwsim.load(SMALL, {"house_rules": list(rules), **others})
    events = [e for e in gcwsim.replay(loaded, policies="passive").events if e["turn"] == 1]
    return events[[e["event"] for e in events].index("house_rule") :]


def entered(events):
    return [(e["type"], e["region"], e["level"], e["box"]) for e in events if e["event"] == "enter"]


def test_units_arrive_as_far_as_the_counters_and_the_stacking_limit_allow():
    rule = {"units": {"region": "Boeotia", "type": "brigade", "count": 9, "level": 2, "box": 1}}
    alone = {"setup.units": [{"region": "Athens", "type": "brigade"}]}
    assert entered(first_turn(rule, **alone)) == [("brigade", "Boeotia", 2, 1)] * 5
    assert len(entered(first_turn(rule, **alone, **{"stacking.limit": 2}))) == 2


def test_units_arrive_in_the_open_if_the_enemy_holds_their_box():
    rule = {"units": {"region": "Boeotia", "type": "brigade", "box": 1}}
    enemy = {"setup.units": [{"region": "Boeotia", "type": "band", "box": 1}]}
    assert entered(first_turn(rule, **enemy)) == [("brigade", "Boeotia", 1, 0)]


def test_a_full_region_may_be_passed_but_not_entered():
    units = ("brigade Athens", "brigade Boeotia")
    assert (
        "brigade Thessaly" in Scene(*units, rules={"stacking.limit": 1}).move(0, "Thessaly").board
    )
    assert Scene(*units).move(0, "Boeotia").board == ["brigade Boeotia"] * 2
    with pytest.raises(Refused):
        Scene(*units, rules={"stacking.limit": 1}).move(0, "Boeotia")


def test_terrain_has_its_cost_and_a_resettled_region_is_remote():
    slow = {"movement.terrain.remote": 2}
    assert "Agrafa" in Scene("brigade Athens").reach(0)[0]
    assert "Agrafa" not in Scene("brigade Athens", rules=slow).reach(0)[0]
    assert "Macedonia" in Scene("brigade Athens", rules=slow).reach(0)[0]
    assert "Macedonia" not in Scene("brigade Athens", rules=slow, resettled=["Boeotia"]).reach(0)[0]


def test_an_attack_past_the_limit_is_not_offered():
    units = ("band Vitsi", "brigade Vitsi/1", "band Agrafa", "brigade Agrafa/1")
    attacks = ("guerrilla", 1, [2]), ("guerrilla", 1, [0])
    assert len(Scene(*units).roll(1, 1).attack("dse", *attacks).logged("result", "roll")) == 2
    with pytest.raises(Refused):
        Scene(*units, rules={"conflict.attacks_a_phase": 1}).roll(1).attack("dse", *attacks)


@pytest.mark.parametrize("players", ["standard", "expert", "random"])
def test_no_player_passes_the_limit_on_attacks(players):
    rules = gcwsim.load("greece", {"conflict.attacks_a_phase": 2})
    conflicts = gcwsim.simulate(rules, 10, policies=players).conflicts
    assert conflicts.groupby(["game", "turn", "attacker"], observed=True).size().max() == 2


@pytest.mark.parametrize(
    ("risk", "survives"), [("never", True), ("defending", True), ("attacking", False)]
)
def test_a_cadres_attack_can_be_given_a_risk(risk, survives):
    rules = {"conflict.unconventional_at_risk": risk}
    scene = Scene("cadre Vitsi", "division Vitsi/1", rules=rules)
    scene.roll(3).attack("dse", ("civic", 1, [0]))
    assert ("cadre Vitsi" in scene.board) == survives


@pytest.mark.parametrize("players", ["standard", "expert"])
def test_the_government_chooses_the_doctrine_that_pays(players):
    def doctrines(*house_rules):
        rules = {"politics.doctrine": "chosen", "house_rules": list(house_rules), "turn_limit": 5}
        turns = gcwsim.simulate(gcwsim.load("greece", rules), 20, policies=players).turns
        return set(turns["doctrine"].dropna())

    assert doctrines() == {"aggressive"}
    assert "aggressive" not in doctrines({"doctrine": "aggressive", "points": {"government": -20}})


@pytest.mark.parametrize("players", ["standard", "expert"])
def test_players_go_for_a_region_that_a_rule_pays_for(players):
    def turns_held(points):
        rule = {"name": "x", "controls": {"government": "Thessaly"}}
        rule["points"] = {"government": points}
        rules = gcwsim.load("greece", {"house_rules": [rule], "turn_limit": 12})
        return gcwsim.simulate(rules, 150, policies=players, detail=0).games["times_x"].mean()

    assert turns_held(4) > 1.5 * turns_held(0)


@pytest.mark.parametrize("players", ["standard", "expert"])
def test_nothing_is_paid_for_just_before_the_higher_score_wins(players):
    def paid(ending):
        rules = gcwsim.load("greece", {"at_turn_limit": ending, "turn_limit": 4})
        games = gcwsim.simulate(rules, 200, policies=players, detail=0).games
        return games.filter(regex="_from_(mobilization|resettlement)").abs().sum().sum()

    assert paid("higher_score") == 0 < paid("undecided")


def test_a_game_that_a_rule_ends_has_no_first_player_on_that_turn():
    rules = gcwsim.load("greece", {"house_rules": [{"turns": 2, "points": {"dse": -999}}]})
    last = gcwsim.simulate(rules, 5).turns.query("turn == 2")
    assert len(last) == 5 and last[["first", "doctrine"]].isna().all(axis=None)


def test_a_modifier_applies_only_on_its_turns():
    rules = gcwsim.load("greece", {"modifiers": [{"every": 4, "turns": "1-9", "shift": -1}]})
    conflicts = gcwsim.simulate(rules, 20).conflicts
    assert set(conflicts.loc[conflicts["shift"] == -1, "turn"]) == {4, 8}
    assert set(conflicts.loc[conflicts["turn"].isin([4, 8]), "shift"]) == {-1}


def test_scripted_units_of_a_new_type_go_where_their_modifier_helps():
    def in_the_hills(shift):
        skill = {"unit": "ski", "attacker": "government", "terrain": "remote", "shift": shift}
        skis = {"region": "Thessaly", "type": "ski", "count": 4, "level": 2}
        units = [*gcwsim.load("greece").values.setup.model_dump()["units"], skis]
        edits = {"units.ski.like": "brigade", "counters.ski": 4, "setup.units": units}
        rules = gcwsim.load("greece", edits | {"modifiers": [skill], "turn_limit": 1})
        hills = {region.name for region in rules.values.map.regions if region.terrain == "remote"}
        places = gcwsim.simulate(rules, 20).positions
        return places.loc[places["region"].isin(hills), "government_units"].sum()

    assert in_the_hills(3) > in_the_hills(-3)
