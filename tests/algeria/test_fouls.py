"""Logs forged to be consistent in every figure, yet illegal. The referee must name each foul."""

import pytest

import gcwsim
from tests.algeria.referee import Foul
from tests.algeria.referee.deployment import deployment_phase
from tests.algeria.referee.operations import operations_phase
from tests.algeria.referee.position import Position, Unit, owner
from tests.algeria.referee.reinforcement import activate, build, mobilize

RULES = gcwsim.load("algeria").to_data()["values"]
# Nothing costs anything, so that a forgery need not pay.
RULES["costs"] = dict.fromkeys(RULES["costs"], 0)


def unit(text):
    """Such as "cadre Setif ops", where a final * marks a neutralized one."""
    return Unit(*text.rstrip("*").split(), text.endswith("*"))


def judge(step, units, events, rivalry=False, rules=RULES, **state):
    position = Position(rules, [{"turn": 0, **event} for event in events])
    for each in map(unit, filter(None, units.split(", "))):
        position.stacks[each.area].append(each)
    position.stocks["helicopter"], position.now.rivalry = 2, rivalry
    vars(position).update({"independent": {"Tunisia"}} | state)
    step(position)


def change(kind, text, cause, **more):
    fields = unit(text)._asdict() | {"count": 1, "cause": cause}
    return {"event": kind, "side": owner(fields["type"]), **fields, **more}


def move(text, to, cause="deployment"):
    area, box = to.split()
    return change("move", text, cause, to_area=area, to_box=box)


def order(item, area=None, side="fln"):
    return {"event": "order", "side": side, "order": item, "area": area, "cost": 0, "free": False}


@pytest.mark.parametrize(
    ("units", "item", "area", "complaint"),
    [
        ("cadre Setif ug", "band", "Setif", "needs an active Front"),
        ("front Setif ug*", "cadre", "Setif", "needs an active Front"),
        ("", "band", "Morocco", "not independent"),
        ("cadre France ug", "band_from_cadre", "France", "nothing is built in France"),
        ("band Setif ug", "failek", "Setif", "only abroad"),
        ("cadre Tunisia ug", "front", "Tunisia", "only mobile units"),
        ("cadre Batna ug", "front", "Batna", "no Front in a Remote area"),
        ("cadre Setif ug, front Setif ug*", "front", "Setif", "holds one Front"),
        ("cadre Setif ug*", "front", "Setif", "only an active unit"),
    ],
)
def test_forged_fln_orders(units, item, area, complaint):
    if item in ("cadre", "band"):
        result = change("enter", f"{item} {area} ug", "order")
    else:
        result = change("convert", units.split(", ")[0], "order", to_type=item)
    with pytest.raises(Foul, match=complaint):
        judge(lambda position: build(position, order(item, area)), units, [result])


def buy(item, count):
    stock = {"event": "stock", "side": "government", "stock": item, "change": 1, "cause": "order"}
    paid = order(item, side="government")
    return [event for n in range(count) for event in (paid, stock | {"total": n + 1})]


ABROAD = [order("elite", "Tunisia", "government"), change("enter", "elite Tunisia ops", "order")]


@pytest.mark.parametrize(
    ("events", "state", "complaint"),
    [
        (buy("border_zone", 2), {}, "one step a turn"),
        (buy("border_zone", 1), {"independent": set()}, "needs an independent neighbour"),
        (buy("air", 2), {"slow": True}, "slow reaction"),
        (ABROAD, {}, "never leave Algeria"),
        (ABROAD, {"disbanded": [unit("elite Oran oc")] * 7}, "beyond the counter mix"),
        (ABROAD, {"with_nato": [unit("elite Oran oc")] * 7, "nato_ends": 1}, "the counter mix"),
    ],
)
def test_forged_government_orders(events, state, complaint):
    with pytest.raises(Foul, match=complaint):
        judge(mobilize, "", events, **state)


def test_a_neutralized_unit_cannot_be_activated():
    with pytest.raises(Foul, match="cannot be activated"):
        judge(activate, "elite Oran oc*", [move("elite Oran oc*", "Oran ops", "activation")])


@pytest.mark.parametrize(
    ("units", "moves", "complaint"),
    [
        ("elite Oran ops", ["Setif ptl"], "to Patrol where it is"),
        ("elite Oran ops", ["Setif ops", "Medea ops"], "deploys once"),
        ("elite Oran ops", ["France ops"], "never leave Algeria"),
        ("band Setif ug*", ["Setif ops"], "stays where it is"),
        ("cadre Setif ug", ["Medea ug"], "to France or from it"),
        ("cadre Setif ug", ["France ug"], "starts at a Front"),
        ("band Setif ug, front Setif ug", ["France ug"], "one Cadre in France"),
        ("cadre Setif ug, front Setif ug, cadre France ug", ["France ug"], "one Cadre in France"),
        ("cadre Setif ug, front Setif ug", ["France ug", "Setif ug"], "one Cadre may travel"),
        ("cadre Tunisia ug, front Tunisia ug", ["France ug"], "starts in Algeria"),
    ],
)
def test_forged_deployments(units, moves, complaint):
    first = units.split(", ")[0]
    stages = [first, *(f"{unit(first).type} {place}" for place in moves)]
    with pytest.raises(Foul, match=complaint):
        judge(deployment_phase, units, list(map(move, stages, moves)))


@pytest.mark.parametrize("idle", ["division Oran oc", "division Oran oc*"])
def test_an_idle_division_may_disperse_unless_the_switch_is_off(idle):
    events = [change("convert", idle, "deployment", to_type="dispersed")]
    judge(deployment_phase, idle, events)
    strict = RULES | {"deployment": {"idle_divisions_change_mode": False}}
    with pytest.raises(Foul, match="only an activated division"):
        judge(deployment_phase, idle, events, rules=strict)


def mission(name, area, *party, side="fln", to=None):
    fields = {"side": side, "mission": name, "area": area, "to_area": to, "cost": 0}
    return [{"event": "mission", **fields}, *(move(u, f"{area} oc", "mission") for u in party)]


@pytest.mark.parametrize(
    ("name", "units", "to", "complaint"),
    [
        ("propaganda", "band Setif ops", None, "a Cadre or Front"),
        ("propaganda", "cadre Batna ops", None, "Remote"),
        ("propaganda", "cadre Tunisia ops", None, "cannot be run abroad"),
        ("propaganda", "cadre Setif ug", None, "needs a unit"),
        ("propaganda", "cadre Setif ops*", None, "needs a unit"),
        ("strike", "front Setif ops", None, "Urban"),
        ("strike", "cadre Oran ops", None, "a Front leads"),
        ("strike", "front Oran ops, band Oran ops", None, "a Front leads"),
        ("move", "front Setif ops", "Bougie", "one mobile unit"),
        ("move", "band Setif ops, band Setif ops", "Bougie", "one mobile unit"),
        ("move", "band Setif ops", "Medea", "cannot get there"),
        ("move", "band Oran ops", "Morocco", "closed"),
        ("move", "band Setif ops", "Bougie", "rivals"),
        ("raid", "cadre Setif ops", None, "only Bands and Faileks"),
        ("raid", "band Batna ops", None, "Remote"),
        ("harass", "band Setif ops, band Setif ops", None, "one Band"),
        ("harass", "failek Setif ops, front Setif ops", None, "a Failek's group"),
        ("flush", "band Setif ops", None, "cannot be run now"),
    ],
)
def test_forged_fln_missions(name, units, to, complaint):
    party = units.split(", ")
    events = mission(name, unit(party[0]).area, *party, to=to)
    with pytest.raises(Foul, match=complaint):
        judge(operations_phase, units, events, rivalry=True)


def success(side, **more):
    """A 3, which gives 1."""
    modifiers = dict.fromkeys(
        ("patrols", "terror", "assistance", "border_zone", "amnesty", "added"), 0
    )
    return {"event": "success", "side": side, "roll": 3, "row": 4, **modifiers, **more}


def army(name, area, *party):
    return [{"event": "defer", "side": "fln"}, *mission(name, area, *party, side="government")]


def lift(text, cost):
    return [change("airlift", text, None, cost=cost), move(text, "Setif oc", "mission")]


FLUSH = army("flush", "Setif")
SUPPRESS = [*army("suppression", "Setif"), success("government")]
STALL = [{"event": "defer", "side": "fln"}, {"event": "pass", "side": "government"}]
MARCH = [*mission("move", "Setif", "cadre Setif ops", to="Bougie"), success("fln")]
MARCH.append(move("cadre Setif oc", "Bougie oc", "result"))
PAIR = ("elite Setif ops", "brigade Setif ops")


@pytest.mark.parametrize(
    ("units", "events", "complaint"),
    [
        ("elite Medea ops", army("flush", "Medea", "elite Medea ops"), "nothing to Flush"),
        ("elite Setif oc", army("flush", "Setif", "elite Setif oc"), "not ready"),
        ("elite Oran ops", army("flush", "Setif", "elite Oran ops"), "expected move"),
        (", ".join(PAIR), army("flush", "Setif", *PAIR), "only elite units combine"),
        ("division Oran ops", FLUSH + lift("division Oran ops", 2), "only brigades"),
        ("brigade Oran ops", FLUSH + lift("brigade Oran ops", 2), "only to a division"),
        ("elite Oran ops, " * 3, FLUSH + lift("elite Oran ops", 1) * 3, "too few helicopters"),
        ("police Setif ptl*", army("intelligence", "Setif"), "needs active Police"),
        ("police Batna ptl", army("civil_affairs", "Batna"), "Remote"),
        ("police Oran ptl", army("resettlement", "Oran"), "needs a Rural area"),
        ("police Setif ptl", SUPPRESS * 2, "once an area"),
        ("police Setif ptl, band Setif ug", SUPPRESS, "expected neutralize"),
        ("elite Setif ops", army("react", "Setif", "elite Setif ops"), "cannot be run now"),
        ("elite Setif ops", MARCH + mission("react", "Setif", side="government"), "where they are"),
        ("", STALL * 2, "expected pass"),
    ],
)
def test_forged_government_missions(units, events, complaint):
    with pytest.raises(Foul, match=complaint):
        judge(operations_phase, f"cadre Setif ops, {units}", events)
