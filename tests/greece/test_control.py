"""The Control Phase (14.0) and the Attrition Phase (15.0)."""

import pytest

from tests.greece.scene import Scene

ATHENS_HELD = ("police Athens/1", "commando Athens/2")
GARRISONED = ("brigade Athens", "lok Boeotia", "police Thessaly/1", "brigade Macedonia")


def change(*units, dice=(), remove_terror=False, **settings):
    """Each side's change of PI. A Band in Vitsi spares the DSE its penalty."""
    scene = Scene(*units, "band Vitsi", **settings).choose(remove_terror=remove_terror)
    government, dse = scene.roll(*dice).control().pi
    return government - 50, dse - 40


def test_control_takes_every_box_and_pays_the_holders_value():
    assert change(*ATHENS_HELD, "band Athens") == (2, 0)
    assert change("cadre Athens/1", "band Athens/2", "cadre Agrafa/1") == (0, 4)
    assert change("police Athens/1", "police Athens/1", "division Athens") == (0, 0)
    assert change("police Athens/1", "cadre Athens/2") == (0, 0)


def test_foreign_regions_pay_nothing():
    assert change("band Albania") == (0, 0)


def test_a_terrorized_region_pays_nothing_and_costs_the_government_a_point():
    assert change(*ATHENS_HELD, terror=["Athens"]) == (-1, 0)


@pytest.mark.parametrize(("at_once", "first"), [(False, 50), (True, 52)])
def test_holding_every_box_may_remove_terror(at_once, first):
    rules = {"control.pays_at_once": at_once}
    scene = Scene(*ATHENS_HELD, "band Vitsi", terror=["Athens"], rules=rules)
    scene.choose(remove_terror=True).control()
    assert (scene.terror, scene.pi[0]) == (set(), first)
    assert scene.control().pi[0] == first + 2


def test_terror_stays_unless_every_box_is_held():
    assert change("police Athens/1", terror=["Athens"], remove_terror=True) == (-1, 0)


@pytest.mark.parametrize(("twice", "penalty"), [(False, -3), (True, -4)])
def test_resettled_or_terrorized_regions(twice, penalty):
    marks = {"terror": ["Athens", "Boeotia"], "resettled": ["Boeotia", "Thessaly"]}
    assert change(rules={"control.counts_twice": twice}, **marks) == (penalty, 0)


def test_a_resettled_region_still_pays_its_holder():
    assert change("cadre Boeotia/1", resettled=["Boeotia"]) == (-1, 1)


def test_aggressive_deployment_needs_no_garrisons():
    assert change(doctrine="aggressive") == (0, 0)


def test_area_defence_wants_a_conventional_unit_in_each_urban_and_rural_region():
    assert change(*GARRISONED, doctrine="area") == (0, 0)
    assert change("commando Athens", *GARRISONED[1:], doctrine="area") == (-1, 0)
    assert change(doctrine="area") == (-4, 0)
    assert change(*GARRISONED, doctrine="area", rules={"garrison.area": 2}) == (-4, 0)


def test_a_resettled_region_needs_no_garrison():
    assert change(*GARRISONED[:3], doctrine="area", resettled=["Macedonia"]) == (-1, 0)


def test_tight_defence_wants_three_brigades_worth_of_army_in_each_urban_region():
    assert change("division Athens", doctrine="tight") == (0, 0)
    assert change(*["brigade Athens"] * 3, doctrine="tight") == (0, 0)
    short = ("brigade-4 Athens", "brigade Athens", "lok Athens", "police Athens")
    assert change(*short, doctrine="tight", dice=[5]) == (-5, 0)


def test_the_garrison_die_may_belong_to_area_defence_instead():
    rules = {"garrison.die_under": "area"}
    assert change(doctrine="tight", rules=rules) == (-1, 0)
    assert change(*GARRISONED[2:], doctrine="area", rules=rules, dice=[2, 6]) == (-8, 0)


def test_the_dse_loses_2d6_with_no_conventional_unit_in_greece():
    assert Scene("cadre Athens", "partisan Albania").roll(3, 4).control().pi == (50, 33)
    assert Scene("front Athens").control().pi == (50, 40)


def test_gains_and_penalties_are_netted_before_a_side_can_collapse():
    scene = Scene(*ATHENS_HELD, "band Vitsi", pi=(1, 40), terror=["Vitsi", "Agrafa"]).control()
    assert (scene.winner, scene.pi) == (None, (1, 40))


def test_gains_and_penalties_are_netted_before_they_overflow():
    scene = Scene(*ATHENS_HELD, "band Vitsi", pi=(99, 40), terror=["Vitsi", "Agrafa"]).control()
    assert scene.pi == (99, 40)


def worn(*units, first="government", **marks):
    return Scene(*units, **marks).control().attrition(first)


def test_half_the_police_in_an_enemy_region_lose_a_level_rounding_up():
    scene = worn("band Vitsi/1", "brigade-2 Vitsi", *["police-2 Vitsi"] * 3)
    assert scene.board == [
        "band Vitsi/1",
        "brigade-2 Vitsi",
        *["police Vitsi"] * 2,
        "police-2 Vitsi",
    ]


def test_a_front_in_an_enemy_region_wears_away():
    scene = worn("lok Boeotia/1", "front Boeotia", "band-2 Boeotia")
    assert scene.board == ["band-2 Boeotia", "lok Boeotia/1"]


def test_attrition_needs_the_enemy_to_have_control():
    assert "police Athens" in worn("band Athens/1", "police Athens").board
    assert "police Vitsi" in worn("band Vitsi/1", "police Vitsi", terror=["Vitsi"]).board


@pytest.mark.parametrize("order", [["dse", "government"], ["government", "dse"]])
def test_the_second_player_conducts_attrition_first(order):
    scene = worn("band Vitsi/1", "police Vitsi", "lok Boeotia/1", "front Boeotia", first=order[1])
    assert scene.logged("leave", "side") == order
