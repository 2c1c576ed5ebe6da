"""The Sequence of Play, initiative, the Politics Table and the ways in which a game ends."""

import pytest

from tests.greece.scene import Scene

CALM = {"politics.doctrine": "aggressive", "politics.limit": 30, "politics.duration": 99}
TIGHT, AREA, AGGRESSIVE = (1, 1), (3, 3), (6, 6)
MOBILIZE, FIGHT = ["mobilization"], ["movement", "conflict"]


@pytest.mark.parametrize(
    ("turn", "each_side", "ending"),
    [
        (1, FIGHT, ["control"]),
        (2, FIGHT, ["control", "attrition"]),
        (3, MOBILIZE + FIGHT, ["control"]),
        (4, FIGHT, ["control", "attrition"]),
    ],
)
def test_phases_of_odd_and_even_turns(turn, each_side, ending):
    scene = Scene("band Vitsi", rules=CALM | {"initiative.first": "dse"}).turn(turn)
    assert scene.logged("phase", "side", "phase") == [
        (None, "initiative"),
        *((side, phase) for side in ("dse", "government") for phase in each_side),
        *((None, phase) for phase in ending),
    ]


@pytest.mark.parametrize(
    ("pi", "chooser", "other"),
    [
        ((41, 40), "government", "dse"),
        ((40, 41), "dse", "government"),
        ((40, 40), "dse", "government"),
    ],
)
def test_the_higher_pi_chooses_the_first_player_and_the_dse_wins_ties(pi, chooser, other):
    for goes_first, first in ((True, chooser), (False, other)):
        scene = Scene(pi=pi).choose(go_first=goes_first).initiative(turn=2)
        assert scene.logged("initiative", "side", "first") == [(chooser, first)]


def politics(scene):
    return scene.logged("politics", "doctrine", "limit", "duration")


def test_three_independent_rolls_hold_until_the_duration_is_up():
    scene = Scene().roll(*TIGHT, *AGGRESSIVE, *AREA).initiative(turn=1)
    assert politics(scene) == [("tight", 30, 4)]
    assert [politics(scene.initiative(turn)) for turn in (2, 3, 4)] == [[], [], []]
    assert politics(scene.roll(*AREA, *TIGHT, *AGGRESSIVE).initiative(turn=5)) == [("area", 20, 2)]


def test_one_linked_roll():
    scene = Scene(rules={"politics.rolls": "linked"}).roll(*TIGHT).initiative(turn=1)
    assert politics(scene) == [("tight", 20, 6)]


def test_a_forced_part_is_not_rolled():
    scene = Scene(rules={"politics.doctrine": "area"}).roll(*TIGHT, *TIGHT).initiative(turn=1)
    assert politics(scene) == [("area", 20, 6)]


def test_a_side_that_touches_zero_loses_at_once():
    rules = CALM | {"conflict.points": "deducted", "initiative.first": "government"}
    scene = Scene("division Thessaly", "band Thessaly", rules=rules, pi=(50, 2))
    scene.choose(remove_terror=False).roll(6).turn(2)
    assert (scene.winner, scene.pi) == ("government", (50, 0))
    assert scene.logged("phase", "side", "phase")[-1] == ("government", "conflict")


@pytest.mark.parametrize(("overflow", "dse"), [("opponent", 39), ("lost", 40)])
def test_points_above_the_maximum(overflow, dse):
    units = ("brigade Athens/1", "brigade Athens/2", "band Vitsi")
    assert Scene(*units, rules={"pi.overflow": overflow}, pi=(98, 40)).control().pi == (99, dse)


def test_both_sides_at_zero_is_undecided():
    scene = Scene(pi=(1, 2), terror=["Athens"]).roll(1, 1).control()
    assert (scene.winner, scene.pi) == ("nobody", (0, 0))


CHECKED = CALM | {"optional.victory_check": True}


def test_the_victory_check_is_optional_and_on_turns_divisible_by_five():
    for rules, expected in ((CHECKED, [5, 10]), (CALM, [])):
        scene = Scene("band Vitsi", rules=rules)
        turns = [turn for turn in range(1, 12) if scene.turn(turn).logged("victory_check", "lead")]
        assert turns == expected


@pytest.mark.parametrize(
    ("pi", "winner"), [((66, 40), "government"), ((65, 40), None), ((14, 40), "dse")]
)
def test_a_lead_held_at_two_checks_running_wins(pi, winner):
    scene = Scene("band Vitsi", rules=CHECKED, pi=pi)
    assert scene.turn(5).winner is None
    assert scene.turn(10).winner == winner


def test_a_lead_that_lapses_starts_again():
    scene = Scene("band Vitsi/1", rules=CHECKED, pi=(67, 40))
    assert scene.turn(5).logged("victory_check", "lead", "running") == [(26, 1)]
    assert scene.turn(10).logged("victory_check", "lead", "running") == [(25, 0)]
