"""The Movement Phase (10.0). The road runs Athens, Boeotia, Thessaly, Macedonia, Vitsi."""

import pytest

import gcwsim
from tests.greece.scene import SMALL, Refused, Scene

SOUTH = {"Athens", "Boeotia", "Thessaly"}
THREE_STEPS = SOUTH | {"Agrafa", "Macedonia"}


def test_entering_a_box_costs_one_more():
    assert Scene("brigade Athens").reach(0) == (THREE_STEPS, SOUTH)


def test_leaving_a_box_costs_one_more():
    assert Scene("brigade Athens/1").reach(0) == (SOUTH, {"Athens", "Boeotia"})


def test_the_cost_of_a_region():
    near = {"Athens", "Boeotia"}
    assert Scene("brigade Athens", rules={"movement.region": 2}).reach(0) == (near, near)


def test_open_enemies_stop_a_unit_which_may_still_enter_a_box():
    near = {"Athens", "Boeotia"}
    assert Scene("brigade Athens", "cadre Boeotia").reach(0) == (near, near)


def test_underground_enemies_stop_nobody():
    assert Scene("brigade Athens", "band Boeotia/1").reach(0)[0] == THREE_STEPS


def test_a_unit_that_starts_beside_open_enemies_may_leave():
    assert Scene("brigade Athens", "band Athens").reach(0)[0] == THREE_STEPS


@pytest.mark.parametrize(
    ("mover", "enemy", "passes"),
    [
        ("commando", "band", True),
        ("lok", "band", False),
        ("cadre", "police", True),
        ("band", "police", True),
        ("partisan", "police", False),
    ],
)
def test_infiltration(mover, enemy, passes):
    assert ("Thessaly" in Scene(f"{mover} Athens", f"{enemy} Boeotia").reach(0)[0]) == passes


@pytest.mark.parametrize("kept", [False, True])
def test_bands_infiltrating_under_conventional_warfare(kept):
    rules = {"conventional_warfare.bands_infiltrate": kept}
    scene = Scene("band Athens", "cadre Athens", "police Boeotia", rules=rules, declared=True)
    assert ("Thessaly" in scene.reach(0)[0]) == kept
    assert "Thessaly" in scene.reach(1)[0]


def test_only_the_dse_goes_abroad_where_there_are_no_boxes():
    scene = Scene("brigade Vitsi/1", "band Macedonia")
    assert scene.reach(0)[0] == {"Vitsi", "Macedonia"}
    to_open, to_boxes = scene.reach(1)
    assert {"Albania", "Yugoslavia"} <= to_open - to_boxes


@pytest.mark.parametrize("kind", ["police", "front"])
def test_police_and_fronts_keep_to_their_region(kind):
    assert Scene(f"{kind} Athens").reach(0) == ({"Athens"}, {"Athens"})
    assert Scene(f"{kind} Athens/1").reach(0) == ({"Athens"}, set())


def test_a_box_holds_one_side():
    units = ("brigade Athens", "band Thessaly/1", "police Thessaly/2")
    assert "brigade Thessaly/2" in Scene(*units).move(0, "Thessaly/2").board
    with pytest.raises(Refused):
        Scene(*units).move(0, "Thessaly/1")


@pytest.mark.parametrize("to", ["Vitsi", "Macedonia/1", "Boeotia/2"])
def test_a_move_beyond_reach_is_refused(to):
    with pytest.raises(Refused):
        Scene("brigade Athens").move(0, to)


def test_rules_cannot_set_fronts_moving():
    with pytest.raises(gcwsim.InputError, match=r"units\.front\.static"):
        gcwsim.load(SMALL, {"units.front.static": False})
