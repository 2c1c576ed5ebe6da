"""The Conflict Phase (11.0, 12.0): who attacks whom, on which CRT, and with what airstrike."""

import pytest

from tests.greece.scene import Refused, Scene

GOVERNMENT, DSE = "government", "dse"
OPEN = 0


def in_thessaly(*units, **settings):
    """Units are written without their Region, as in "band-2/1"."""
    parts = [unit.partition("/") for unit in units]
    return Scene(*(f"{kind} Thessaly{slash}{box}" for kind, slash, box in parts), **settings)


def allowed(scene, side, *attacks):
    try:
        scene.roll(*[3] * len(attacks)).attack(side, *attacks)
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("units", "side", "box", "attackers", "legal"),
    [
        # Against Open enemies, every conventional unit in the Open must attack.
        ("brigade police band", GOVERNMENT, OPEN, [], False),
        ("brigade police band", GOVERNMENT, OPEN, [0], False),
        ("brigade police band", GOVERNMENT, OPEN, [0, 1], True),
        ("band partisan brigade", DSE, OPEN, [0], False),
        # Unconventional units never have to.
        ("commando band", GOVERNMENT, OPEN, [], True),
        ("brigade commando band", GOVERNMENT, OPEN, [0], True),
        ("brigade commando band", GOVERNMENT, OPEN, [0, 1], True),
        ("brigade commando band", GOVERNMENT, OPEN, [1], False),
        # Underground enemies may be attacked by none, some or all.
        ("brigade lok band/1", GOVERNMENT, 1, [], True),
        ("brigade lok band/1", GOVERNMENT, 1, [1], True),
        ("brigade lok band/1", GOVERNMENT, 1, [0, 1], True),
        ("brigade band/1", GOVERNMENT, 2, [0], False),
        # Underground units neither may nor must.
        ("brigade/1 band", GOVERNMENT, OPEN, [0], False),
        ("brigade/1 band", GOVERNMENT, OPEN, [], True),
        ("brigade brigade/1 band", GOVERNMENT, OPEN, [0, 1], False),
        # Open enemies come first.
        ("commando band band/1", GOVERNMENT, 1, [0], False),
        # A Front lets the DSE attack with none, some or all, and frees nobody else.
        ("front brigade", DSE, OPEN, [], True),
        ("band band front/1 brigade", DSE, OPEN, [], True),
        ("band band front/1 brigade", DSE, OPEN, [1], True),
        ("band band front brigade", DSE, OPEN, [0, 1, 2], True),
        ("brigade front", GOVERNMENT, OPEN, [], False),
    ],
)
def test_who_must_and_may_attack(units, side, box, attackers, legal):
    attacks = [("guerrilla", box, attackers)] if attackers else []
    assert allowed(in_thessaly(*units.split()), side, *attacks) == legal


@pytest.mark.parametrize(
    ("units", "side", "box", "tables"),
    [
        ("brigade band", GOVERNMENT, OPEN, "civic guerrilla kinetic"),
        ("brigade band/1", GOVERNMENT, 1, "civic guerrilla"),
        ("commando band/1", GOVERNMENT, 1, "civic guerrilla kinetic"),
        ("commando brigade band/1", GOVERNMENT, 1, "civic guerrilla"),
        ("cadre police/1", DSE, 1, "civic guerrilla kinetic"),
        ("band front brigade", DSE, OPEN, "civic guerrilla"),
    ],
)
def test_which_crts_may_be_used(units, side, box, tables):
    attackers = range(len(units.split()) - 1)
    for table in ("civic", "guerrilla", "kinetic"):
        scene = in_thessaly(*units.split())
        assert allowed(scene, side, (table, box, attackers)) == (table in tables)


def test_a_front_that_stands_aside_does_not_bar_the_kinetic_crt():
    assert allowed(in_thessaly("band", "front", "brigade"), DSE, ("kinetic", OPEN, [0]))


@pytest.mark.parametrize(("attacker", "legal"), [("lok", True), ("commando", False)])
def test_civic_action_may_need_a_conventional_attacker(attacker, legal):
    scene = in_thessaly(attacker, "band", rules={"conflict.civic_action": "conventional"})
    assert allowed(scene, GOVERNMENT, ("civic", OPEN, [0])) == legal


def test_boxes_can_be_attacked_once_the_open_enemies_are_gone():
    units = ("division", "commando", "band", "band/1")
    assert allowed(in_thessaly(*units), GOVERNMENT, ("kinetic", OPEN, [0]), ("civic", 1, [1]))
    units = ("division", "commando", "partisan", "band/1")
    assert not allowed(in_thessaly(*units), GOVERNMENT, ("civic", OPEN, [0]), ("civic", 1, [1]))


def test_a_unit_attacks_and_a_box_is_attacked_once_a_phase():
    def two_attacks(box, attacker):
        scene = in_thessaly("brigade", "brigade", "partisan/1", "partisan/2")
        return allowed(scene, GOVERNMENT, ("civic", 1, [0]), ("civic", box, [attacker]))

    assert two_attacks(box=2, attacker=1)
    assert not two_attacks(box=2, attacker=0)
    assert not two_attacks(box=1, attacker=1)


@pytest.mark.parametrize(
    ("attacker", "odds"),
    [
        ("brigade-2", (2, 3, 0)),
        ("brigade-3", (3, 3, 1)),
        ("lok-4", (5, 3, 1)),
        ("division-2", (6, 3, 2)),
        ("division-3", (9, 3, 3)),
        ("division-4", (12, 3, 4)),
    ],
)
def test_odds_count_every_open_defender_and_round_down(attacker, odds):
    scene = in_thessaly(attacker, "band-2", "cadre", "band/1")
    scene.roll(3).attack(GOVERNMENT, ("civic", OPEN, [0]))
    assert scene.logged("attack", "attack", "defence", "column") == [odds]


def airstrike(units, side, table, box=OPEN, shift=1, roll=3, airstrikes=1, rules=None):
    scene = in_thessaly(*units.split(), airstrikes=airstrikes, rules=rules)
    return scene.choose(airstrike=shift).roll(roll).attack(side, (table, box, [0]))


@pytest.mark.parametrize(
    ("attacker", "shift", "column"),
    [("lok", 1, 3), ("lok", -1, 1), ("division-4", 1, 4), ("division-4", -1, 3)],
)
def test_an_airstrike_moves_the_odds_one_column_and_is_expended(attacker, shift, column):
    scene = airstrike(f"{attacker} band", GOVERNMENT, "guerrilla", shift=shift)
    assert (scene.logged("airstrike", "column"), scene.airstrikes) == ([column], 0)


def test_the_roll_is_read_in_the_shifted_column():
    assert airstrike("lok band", GOVERNMENT, "kinetic", shift=0, roll=5).pi == (52, 40)  # EA
    assert airstrike("lok band", GOVERNMENT, "kinetic", shift=1, roll=5).pi == (54, 40)  # VE


def test_an_airstrike_in_defence_stops_at_the_first_column():
    assert airstrike("band lok", DSE, "guerrilla", shift=-1).logged("airstrike", "column") == [0]


@pytest.mark.parametrize(
    ("units", "side", "table", "box", "defends_boxes", "used"),
    [
        ("lok band", GOVERNMENT, "civic", OPEN, False, False),
        ("lok band/1", GOVERNMENT, "guerrilla", 1, False, False),
        ("lok band/1", GOVERNMENT, "guerrilla", 1, True, False),
        ("band lok/1", DSE, "guerrilla", 1, False, False),
        ("band lok/1", DSE, "guerrilla", 1, True, True),
    ],
)
def test_no_airstrike_in_civic_action_or_against_boxes(
    units, side, table, box, defends_boxes, used
):
    scene = airstrike(units, side, table, box, rules={"airstrike.defends_boxes": defends_boxes})
    assert scene.airstrikes == 1 - used


def test_an_airstrike_must_have_been_bought():
    assert not airstrike("lok band", GOVERNMENT, "kinetic", airstrikes=0).logged(
        "airstrike", "shift"
    )


@pytest.mark.parametrize(
    ("table", "roll", "cap", "pi"),
    [
        ("guerrilla", 1, "none", (50, 46)),
        ("guerrilla", 6, "none", (52, 40)),
        ("kinetic", 1, "none", (50, 52)),
        ("kinetic", 1, 3, (50, 49)),
    ],
)
def test_an_airstrike_doubles_only_the_dses_award(table, roll, cap, pi):
    assert (
        airstrike("lok band", GOVERNMENT, table, roll=roll, rules={"airstrike.cap": cap}).pi == pi
    )
