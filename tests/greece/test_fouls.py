"""Logs forged to be consistent in every figure, yet illegal. The referee must name each foul."""

import pytest

from tests.greece.referee import Foul
from tests.greece.referee.conflict import conflict_phase
from tests.greece.referee.mobilization import mobilization_phase
from tests.greece.referee.movement import movement_phase
from tests.greece.referee.position import Position, Unit
from tests.greece.scene import SMALL, parse

RULES = SMALL.to_data()["values"]


def judge(phase, units, events, **state):
    """The phasing side is that of the first unit."""
    units = [parse(unit) for unit in units.split(", ")]
    side = Position(RULES, []).owner(units[0]["type"])
    position = Position(RULES, [{"turn": 0, "side": side, **event} for event in events])
    position.units = {
        n: Unit(n, position.owner(unit["type"]), **unit) for n, unit in enumerate(units)
    }
    vars(position).update(state)
    phase(position, side)


def move(region, box=0, unit=0, cause="movement", **more):
    return {"event": "move", "unit": unit, "region": region, "box": box, "cause": cause, **more}


@pytest.mark.parametrize(
    ("units", "events", "complaint"),
    [
        ("brigade Athens", [move("Vitsi")], "cannot get there"),
        ("brigade Athens", [move("Macedonia", 1)], "cannot get there"),
        ("brigade Athens, band Boeotia", [move("Thessaly")], "cannot get there"),
        ("brigade Athens, band Boeotia/1", [move("Boeotia", 1)], "cannot get there"),
        ("brigade Vitsi", [move("Albania")], "cannot get there"),
        ("police Athens", [move("Boeotia")], "cannot get there"),
        ("brigade Athens", [move("Boeotia"), move("Thessaly")], "moves once"),
        ("brigade Athens, band Athens", [move("Boeotia", unit=1)], "no such unit"),
    ],
)
def test_forged_moves(units, events, complaint):
    with pytest.raises(Foul, match=complaint):
        judge(movement_phase, units, events)


def attack(table, box=0, defence=1, then=()):
    """Unit 0, of one factor, attacks in Athens."""
    odds = {"attack": 1, "defence": defence, "column": int(defence == 1)}
    declared = {"event": "attack", "region": "Athens", "box": box, "table": table, **odds}
    return [{"event": "join", "unit": 0}, declared, *then]


def lost(unit, cause="conflict"):
    return {"event": "leave", "side": "dse", "unit": unit, "cause": cause}


AIRSTRIKE = [{"event": "airstrike", "shift": 1, "column": 2}]
EFFECTIVE = {"event": "result", "modifier": 0, "roll": 6, "row": 5}
THREE_BANDS = "brigade Athens, band Athens, band Athens, band Athens"


def effective(*then):
    return attack("kinetic", defence=3, then=[EFFECTIVE, *then])


@pytest.mark.parametrize(
    ("units", "events", "complaint"),
    [
        ("brigade Athens, band Athens", [], "must be attacked"),
        ("brigade Athens, police Athens, band Athens", attack("civic"), "all units must attack"),
        ("brigade Athens/1, band Athens", attack("civic"), "Underground units may not"),
        ("brigade Boeotia, band Athens", attack("civic"), "in another Region"),
        ("commando Athens, band Athens, band Athens/1", attack("civic", 1), "come first"),
        ("brigade Athens, band Athens/1", attack("kinetic", 1), "no Kinetic CRT"),
        ("front Athens, police Athens", attack("kinetic"), "no Kinetic for Fronts"),
        ("brigade Athens, band Athens", attack("civic", then=AIRSTRIKE), "in Civic Action"),
        ("brigade Athens, band Athens/1", attack("guerrilla", 1, then=AIRSTRIKE), "against a box"),
        (THREE_BANDS, effective(lost(1)), "expected leave"),
        (THREE_BANDS, effective(lost(1), lost(2)), "must retreat"),
        (THREE_BANDS, effective(lost(1), lost(2), lost(3, "retreat")), "a way to survive"),
        (
            THREE_BANDS,
            effective(lost(1), lost(2), move("Vitsi", 0, 3, "retreat", side="dse")),
            "no refuge",
        ),
    ],
)
def test_forged_conflicts(units, events, complaint):
    with pytest.raises(Foul, match=complaint):
        judge(conflict_phase, units, events, airstrikes=1)


def buy(kind, cost, pi, aid=0):
    paid = {"event": "score", "source": "mobilization", "points": aid - cost, "score": pi}
    return [{"event": "buy", "type": kind, "cost": cost, "aid": aid}, paid]


def new(unit):
    return {"event": "enter", "unit": 9, "cause": "mobilization", **parse(unit)}


def improved(level):
    return {"event": "level", "unit": 0, "level": level, "cause": "mobilization"}


BUDGET = {"event": "budget", "limit": 5, "aid": 4}
RESETTLE = {"event": "resettle", "region": "Athens", "dse_roll": 1, "government_roll": 1}


@pytest.mark.parametrize(
    ("units", "events", "complaint"),
    [
        ("cadre Vitsi", [*buy("band", 2, 38), new("band Vitsi")], "Conditions"),
        ("band Athens", [*buy("front", 3, 37), new("front Athens")], "Conditions"),
        ("band Vitsi", [*buy("band", 2, 38), new("band Vitsi/1")], "Open box or a held one"),
        ("front Athens", [*buy("partisan", 4, 36), new("partisan Athens")], "not declared"),
        (
            "band Vitsi",
            [*buy("band", 2, 38), improved(2), *buy("band", 2, 36), improved(3)],
            "once",
        ),
        ("band-3 Vitsi", [*buy("band", 2, 38), improved(4)], "no such level"),
        ("lok Vitsi", [BUDGET, *buy("lok", 5, 49, aid=4), improved(2)], "Conditions"),
        ("lok Athens", [BUDGET, *buy("division", 12, 42, aid=4)], "over the spending limit"),
        ("lok Athens", [BUDGET, RESETTLE], "only a Rural Region"),
    ],
)
def test_forged_mobilizations(units, events, complaint):
    with pytest.raises(Foul, match=complaint):
        judge(mobilization_phase, units, events, limit=10)
