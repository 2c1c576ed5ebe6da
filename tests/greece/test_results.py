"""Levels, retreats, Terror and points after a conflict (12.3, 12.4, 16.3)."""

import pytest

from tests.greece.scene import Refused, Scene

GOVERNMENT, DSE = "government", "dse"


def fight(cell, *units, table="guerrilla", side=GOVERNMENT, box=0, rules=None, **settings):
    """The first unit attacks the others, and the die comes up `cell` whatever the odds."""
    cells = {f"tables.{table}.{column}.1": cell for column in ("<1-1", "1-1", "2-1", "3-1", "4-1")}
    retreat, choices = settings.pop("retreat", None), settings.pop("choices", {})
    scene = Scene(*units, rules=cells | (rules or {}), **settings).choose(**choices)
    if retreat:
        scene.retreat_to(retreat)
    return scene.roll(1).attack(side, (table, box, [0]))


def test_each_side_collects_its_own_value_of_the_region():
    assert fight("A(+1)", "band Athens", "lok Athens", side=DSE).pi == (50, 43)
    assert fight("D(+1)", "band Athens", "lok Athens", side=DSE).pi == (52, 40)


def test_points_may_come_off_the_loser_instead():
    rules = {"conflict.points": "deducted"}
    assert fight("A(+1)", "band Athens", "lok Athens", side=DSE, rules=rules).pi == (47, 40)


def test_levels_have_no_effect_on_unconventional_units():
    scene = fight("A(-1)", "commando-2 Athens", "band Athens")
    assert (scene.board, scene.pi) == (["band Athens", "commando-2 Athens"], (52, 40))


def test_only_conventional_units_count_towards_half_of_a_level_result():
    scene = fight("½ D(+1)", "lok Athens", "band Athens", "band Athens", "cadre Athens")
    assert scene.board == ["band Athens", "band-2 Athens", "cadre Athens", "lok Athens"]


def test_levels_stop_at_the_highest():
    assert "band-3 Athens" in fight("½ D(+2)", "lok Athens", "band-2 Athens").board


@pytest.mark.parametrize(("rule", "left"), [("by_type", ["partisan Athens"]), ("eliminated", [])])
def test_units_pushed_below_level_one(rule, left):
    units = ("lok Athens", "band Athens", "front Athens", "partisan Athens")
    scene = fight("D(-1)", *units, rules={"conflict.below_level_one": rule})
    assert scene.board == ["lok Athens", *left]


def test_kinetic_losses_fall_on_unconventional_units_too():
    scene = fight("EA", "lok Athens", *["cadre Athens"] * 3, table="kinetic")
    assert scene.board == ["cadre Boeotia", "lok Athens"]


def test_a_result_touches_only_the_box_attacked():
    scene = fight(
        "VE*", "commando Athens", "band Athens/1", "band Athens/2", table="kinetic", box=1
    )
    assert scene.board == ["band Athens/2", "commando Athens"]


def test_attackers_may_enter_a_box_that_they_clear():
    units, advance = ("lok Athens", "band Athens/1"), {"advance": True}
    assert fight("D(-1)", *units, box=1, choices=advance).board == ["lok Athens/1"]
    assert fight("A(-1)", *units, box=1, choices=advance).board == sorted(units)


PAIR = ("lok Thessaly", "band Thessaly", "band Thessaly")


def test_a_retreat_goes_to_an_adjacent_region_with_no_open_enemy():
    assert "band Agrafa" in fight("EA", *PAIR, "police Agrafa/1", retreat="Agrafa").board
    for region in ("Agrafa", "Athens", "Thessaly"):
        with pytest.raises(Refused):
            fight("EA", *PAIR, "police Agrafa", retreat=region)


def test_a_unit_with_nowhere_to_retreat_is_eliminated():
    scene = fight("EA", "lok Athens", "band Athens", "band Athens", "police Boeotia")
    assert scene.board == ["lok Athens", "police Boeotia"]


def test_the_government_cannot_retreat_abroad():
    units = ("band Vitsi", "lok Vitsi", "lok Vitsi", "cadre Macedonia")
    assert fight("EA", *units, side=DSE).board == ["band Vitsi", "cadre Macedonia"]


def test_police_stay_put():
    scene = fight("EA", "band Athens", "police Athens", "police Athens", side=DSE)
    assert scene.board == ["band Athens", "police Athens"]


def test_fronts_do_not_retreat():
    rules = {"results.EA.defenders.share": "none", "results.EA.defenders.eliminated": False}
    scene = fight("EA", "lok Athens", "front Athens", "band Athens", rules=rules, retreat="Boeotia")
    assert scene.board == ["band Boeotia", "front Athens", "lok Athens"]


@pytest.mark.parametrize("region", ["Thessaly", "Agrafa"])
def test_units_beside_a_front_choose_whether_to_retreat(region):
    assert f"band {region}" in fight("EA", *PAIR, "front Thessaly/1", retreat=region).board


@pytest.mark.parametrize(
    ("table", "cell", "kept"), [("civic", "½ D(-2)*", True), ("kinetic", "VE*", False)]
)
def test_removing_terror_is_a_choice_only_in_civic_action(table, cell, kept):
    decline = {"remove_terror": False}
    scene = fight(
        cell, "lok Athens", "band Athens", table=table, terror=["Athens"], choices=decline
    )
    assert bool(scene.terror) == kept
