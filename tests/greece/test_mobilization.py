"""The Mobilization Phase (9.0) and the Conditions of the two Mobilization Tables."""

import pytest

from tests.greece.scene import Refused, Scene

GOVERNMENT, DSE = "government", "dse"


def allowed(scene, side, *purchases, **more):
    try:
        scene.mobilize(side, *purchases, **more)
    except Refused:
        return False
    return True


def test_aid_is_spent_first_and_outside_the_limit():
    purchases = ("division Athens", "police Athens")  # 14 PP: a limit of 10, and 4 of Aid
    scene = Scene("brigade Athens", limit=20).mobilize(GOVERNMENT, *purchases)
    assert scene.logged("buy", "cost", "aid") == [(12, 4), (2, 0)]
    assert scene.pi == (40, 40)
    assert not allowed(Scene("brigade Athens", limit=20), GOVERNMENT, *purchases, "airstrike")


def test_unspent_aid_is_lost():
    scene = Scene().mobilize(GOVERNMENT).mobilize(GOVERNMENT, "lok Athens")
    assert scene.logged("buy", "cost", "aid") == [(5, 4)]


def test_spending_may_not_bring_the_pi_to_zero():
    assert allowed(Scene(pi=(50, 3)), DSE, "cadre Albania")
    assert not allowed(Scene(pi=(50, 2)), DSE, "cadre Albania")
    assert not allowed(Scene(pi=(1, 40)), GOVERNMENT, "lok Athens")


def test_the_dse_has_no_limit_and_no_aid():
    purchases = ["partisan Albania"] * 3 + ["band Albania"] * 4 + ["cadre Albania"] * 3
    assert Scene(declared=True).mobilize(DSE, *purchases).pi == (50, 14)


@pytest.mark.parametrize("kind", ["division", "brigade", "lok"])
def test_army_and_lok_units_mobilize_in_urban_or_rural_regions(kind):
    regions = ("Athens", "Boeotia", "Vitsi", "Albania", "Thessaly")
    scenes = {region: Scene(resettled=["Thessaly"]) for region in regions}
    built = {r for r, scene in scenes.items() if allowed(scene, GOVERNMENT, f"{kind} {r}")}
    assert built == {"Athens", "Boeotia"}
    assert allowed(Scene(f"{kind} Boeotia"), GOVERNMENT, 0)
    assert not allowed(Scene(f"{kind} Vitsi"), GOVERNMENT, 0)


@pytest.mark.parametrize(
    ("present", "side", "purchase", "marks", "legal"),
    [
        ("brigade Vitsi", GOVERNMENT, "police Vitsi", {}, True),
        ("commando Athens", GOVERNMENT, "police Athens", {}, False),
        ("brigade Boeotia", GOVERNMENT, "police Athens", {}, False),
        ("band Athens/1", DSE, "cadre Athens", {}, True),
        ("band Athens", DSE, "cadre Albania", {}, True),
        ("band Athens", DSE, "cadre Boeotia", {}, False),
        ("cadre Boeotia", DSE, "front Boeotia", {}, True),
        ("band Boeotia", DSE, "front Boeotia", {}, False),
        ("cadre Boeotia", DSE, "front Boeotia", {"terror": ["Boeotia"]}, False),
        ("cadre Vitsi", DSE, "front Vitsi", {}, False),
        ("cadre Albania", DSE, "front Albania", {}, False),
        ("front Boeotia", DSE, "band Boeotia", {}, True),
        ("cadre Boeotia", DSE, "band Boeotia", {}, False),
        ("cadre Boeotia", DSE, "band Albania", {}, True),
        ("front Boeotia", DSE, "partisan Boeotia", {"declared": True}, True),
        ("front Boeotia", DSE, "partisan Albania", {"declared": True}, True),
        ("band Boeotia", DSE, "partisan Boeotia", {"declared": True}, False),
        ("front Boeotia", DSE, "partisan Boeotia", {}, False),
        ("front Boeotia", DSE, "partisan Albania", {}, False),
        ("band Boeotia", DSE, "band Boeotia", {"resettled": ["Boeotia"]}, False),
        ("band Boeotia", DSE, "cadre Boeotia", {"resettled": ["Boeotia"]}, False),
        ("band Boeotia", DSE, "brigade Boeotia", {}, False),
        ("band Athens/1", DSE, "band Athens/1", {}, True),
        ("band Athens/1", DSE, "band Athens/2", {}, False),
    ],
)
def test_conditions_for_building(present, side, purchase, marks, legal):
    scene = Scene(present, **marks)
    assert allowed(scene, side, purchase) == legal
    assert scene.board == sorted([present, purchase] if legal else [present])


def test_conditions_are_tested_as_the_phase_starts():
    assert not allowed(Scene(), GOVERNMENT, "brigade Athens", "police Athens")
    assert not allowed(Scene("band Athens"), DSE, "cadre Athens", "front Athens")


def test_improving_costs_the_same_and_needs_the_same_conditions():
    scene = Scene("front-2 Boeotia", "cadre Boeotia").mobilize(DSE, 0)
    assert (scene.board, scene.pi) == (["cadre Boeotia", "front-3 Boeotia"], (50, 37))
    assert not allowed(Scene("front-2 Boeotia"), DSE, 0)


def test_a_unit_gains_one_level_a_phase_up_to_its_highest():
    assert not allowed(Scene("band Vitsi"), DSE, 0, 0)
    assert Scene("band Vitsi").mobilize(DSE, 0).mobilize(DSE, 0).board == ["band-3 Vitsi"]
    assert not allowed(Scene("band-3 Vitsi"), DSE, 0)


def test_a_unit_is_not_improved_in_the_phase_that_made_it():
    assert not allowed(Scene(), DSE, "band Albania", "newest")
    broken = Scene("division Athens").choose(break_down=True)
    assert not allowed(broken, GOVERNMENT, "newest")
    reformed = Scene(*["brigade Athens"] * 3).choose(reform=True)
    assert not allowed(reformed, GOVERNMENT, "newest")


def test_the_counter_mix_limits_building():
    assert Scene().mobilize(GOVERNMENT, "airstrike", "airstrike").airstrikes == 2
    assert not allowed(Scene(airstrikes=2), GOVERNMENT, "airstrike")
    assert not allowed(Scene("lok Athens", "commando Athens"), GOVERNMENT, "lok Athens")


def test_a_region_holds_one_front():
    assert not allowed(Scene("front Athens", "cadre Athens"), DSE, "front Athens")


@pytest.mark.parametrize(("replaces", "left"), [(False, ["cadre Athens"]), (True, [])])
def test_the_cadre_that_founds_a_front(replaces, left):
    scene = Scene("cadre Athens", rules={"mobilization.front_replaces_cadre": replaces})
    assert scene.mobilize(DSE, "front Athens").board == [*left, "front Athens"]


@pytest.mark.parametrize("unit", ["division-3", "brigade-3", "lok-3", "brigade-2"])
def test_the_army_may_need_aid_to_reach_level_4(unit):
    def improves(rules, *before):
        return allowed(Scene(f"{unit} Athens", rules=rules), GOVERNMENT, *before, 0)

    optional, spend_the_aid = {"optional.aid_for_level_4": True}, "brigade Athens"
    assert improves(None, spend_the_aid)
    assert improves(optional)
    assert improves(optional, spend_the_aid) == (unit in ("lok-3", "brigade-2"))


def test_lok_units_change_mode_anywhere_at_no_cost():
    scene = Scene("lok-2 Vitsi", "commando Athens/1").choose(lok_mode=True)
    assert scene.mobilize(GOVERNMENT).board == ["commando-2 Vitsi", "lok Athens/1"]
    assert scene.pi == (50, 40)


def test_a_division_breaks_into_three_brigades_of_its_level():
    scene = Scene("division-2 Vitsi/1").choose(break_down=True).mobilize(GOVERNMENT)
    assert (scene.board, scene.pi) == (["brigade-2 Vitsi/1"] * 3, (50, 40))


def test_breaking_down_needs_the_counters():
    scene = Scene("division Vitsi", *["brigade Athens"] * 4).choose(break_down=True)
    assert "division Vitsi" in scene.mobilize(GOVERNMENT).board


def test_three_brigades_in_a_region_reform_at_their_lowest_level():
    pair = ["brigade Athens"] * 2
    scene = Scene("brigade-3 Vitsi", "brigade-2 Vitsi", "brigade-4 Vitsi", *pair)
    scene.choose(reform=True).mobilize(GOVERNMENT)
    assert scene.board == [*pair, "division-2 Vitsi"]


def test_resettlement_pays_the_dse_costs_the_government_and_breaks_up_the_front():
    scene = Scene("brigade Thessaly", "front-3 Thessaly/2")
    scene.roll(5, 2).mobilize(GOVERNMENT, resettle=["Thessaly"])
    assert (scene.board, scene.pi) == (["brigade Thessaly", "cadre Thessaly/2"], (48, 45))
    assert not allowed(scene, GOVERNMENT, resettle=["Thessaly"])


@pytest.mark.parametrize("unit", ["brigade Athens", "brigade Vitsi", "commando Boeotia"])
def test_resettlement_needs_a_rural_region_and_a_conventional_unit(unit):
    assert not allowed(Scene(unit), GOVERNMENT, resettle=[unit.split()[1]])


@pytest.mark.parametrize("regions", [1, 2])
def test_how_many_regions_are_resettled_in_a_phase(regions):
    scene = Scene("brigade Boeotia", "police Thessaly", rules={"resettlement.regions": regions})
    assert allowed(scene.roll(1, 1, 1, 1), GOVERNMENT, resettle=["Boeotia", "Thessaly"]) == (
        regions == 2
    )


def test_conventional_warfare_is_declared_for_good():
    scene = Scene().choose(declare=True).mobilize(DSE, "partisan Albania")
    scene.choose(declare=False).mobilize(DSE, "partisan Albania")
    assert scene.board == ["partisan Albania"] * 2


def test_the_stalin_score_adds_2d6_until_yugoslavia_closes():
    scene = Scene("band Yugoslavia", "band Albania", rules={"optional.stalin_score": True})
    assert scene.roll(6, 6).mobilize(DSE).logged("stalin", "total", "closes") == [(12, False)]
    assert scene.mobilize(GOVERNMENT).board == ["band Albania", "band Yugoslavia"]
    assert scene.roll(3, 5).mobilize(DSE).logged("stalin", "total", "closes") == [(20, True)]
    assert scene.board == ["band Albania"]
    assert "Yugoslavia" not in scene.reach(1)[0]
    assert allowed(scene, DSE, "cadre Albania")
    assert not allowed(scene, DSE, "cadre Yugoslavia")
