"""The Reinforcement Phase."""

from math import ceil

from tests.algeria.referee import oas
from tests.algeria.referee.position import ARMY, FLN, FORCES, GOVERNMENT
from tests.algeria.referee.track import adjust

POINTS = ("air", "helicopter", "naval")
CONVERSIONS = {
    "band_from_cadre": ("cadre", "band"),
    "failek": ("band", "failek"),
    "front": ("cadre", "front"),
    "cadre_from_front": ("front", "cadre"),
}


def reinforcement_phase(position):
    if position.slow and position.psl[FLN] > position.psl[GOVERNMENT]:
        position.log.take("alarm", side=GOVERNMENT)
        position.slow = False
    oas.arrive_or_leave(position)
    return_from_suez(position)
    mobilize(position)
    activate(position)
    collect(position)
    for order in position.log.each("order", side=FLN, free=False):
        build(position, order)


def return_from_suez(position):
    turn = position.log.turn
    due = [unit._replace(neutralized=False) for back, unit in position.at_suez if back == turn]
    position.at_suez = [(back, unit) for back, unit in position.at_suez if back != turn]
    position.change_some("enter", due, cause="suez")


def mobilize(position):
    rules, require, ordered = position.rules, position.require, []
    for order in position.log.each("order", side=GOVERNMENT, free=False):
        item, own, area = order["order"], order.get("own"), order["area"]
        ordered.append(item)
        known = (*FORCES[GOVERNMENT], *POINTS, "border_zone", "lift_police")
        require(item in known and (own or item != "dispersed"), "the Government has no such order")
        cost = 0 if item == "lift_police" else position.price("costs", item, own)
        require(order["cost"] == cost, f"the order costs {cost}")
        adjust(position, GOVERNMENT, -cost, "mobilization")
        if item == "lift_police":
            position.change("leave", type="police", count=1, area=area, cause="order")
        elif item in FORCES[GOVERNMENT]:
            box = "ptl" if item == "police" else "ops"
            position.change("enter", type=item, own=own, count=1, area=area, box=box, cause="order")
        else:
            position.stock(item, 1, "order")
    if steps := ordered.count("border_zone"):
        require(position.independent, "the Border Zone needs an independent neighbour")
        require(steps == 1, "the Border Zone grows one step a turn")
        last = len(rules["border_zone"]["modifiers"])
        require(position.stocks["border_zone"] <= last, "the Border Zone is complete")
    limited = sum(item in (*ARMY, *POINTS) for item in ordered)
    require(not position.slow or limited <= 1, "slow reaction allows one mobile unit or point")


def activate(position):
    rates, hundredths = position.rules["activation"], 0
    woken = list(position.changes("move", box="oc", to_box="ops", cause="activation"))
    for before, after in woken:
        position.require(before.type in ARMY and not before.neutralized, "it cannot be activated")
        position.require(after.area == before.area, "activation moves no unit")
        hundredths += round(100 * position.price("activation", before.type, before.own))
    if not woken and not position.log.comes("activation", border_zone=True):
        return
    event = position.log.take("activation", side=GOVERNMENT)
    if event["border_zone"]:
        position.require(position.stocks["border_zone"], "there is no Border Zone to activate")
        position.now.border_zone_active = True
        hundredths += round(100 * rates["border_zone"])
    cost = ceil(hundredths / 100)
    position.require(event["cost"] == cost, f"activation costs {cost}")
    adjust(position, GOVERNMENT, -cost, "activation")


def border_modifier(position):
    if not position.now.border_zone_active:
        return 0
    return position.rules["border_zone"]["modifiers"][position.stocks["border_zone"] - 1]


def collect(position):
    rule, areas = position.rules["income"], 0
    for area, holder in position.control.items():
        if holder == FLN or (holder is None and position.active(FORCES[FLN], area)):
            pays = rule[f"{position.terrain(area)}_{'controlled' if holder else 'contested'}"]
            areas += max(0, pays - rule["terror_penalty"] * (area in position.terror))
    foreign = ceil(position.psl[FLN] / rule["psl_divisor"])
    patrols = position.stocks["naval"] - rule["border_zone_intercepts"] * border_modifier(position)
    lost = min(patrols, foreign + areas * rule["navy_cuts_all"])
    position.log.take("income", side=FLN, areas=areas, foreign=foreign, intercepted=lost)
    position.stock("ap", areas + foreign - lost, "income")


def build(position, order):
    item, area, require = order["order"], order["area"], position.require
    require(item in ("cadre", "band", *CONVERSIONS), "the FLN has no such order")
    require(position.terrain(area) != "france", "nothing is built in France")
    abroad = position.terrain(area) == "foreign"
    price = f"{item}_abroad" if abroad and item not in CONVERSIONS else item
    cost = 0 if item == "cadre_from_front" else position.rules["costs"][price]
    if own := order.get("own"):
        cost = max(0, cost + position.price("costs", item, own) - position.rules["costs"][item])
    require(order["cost"] == cost, f"the order costs {cost}")
    position.stock("ap", -cost, "order")
    if item not in CONVERSIONS:
        require(abroad or position.active(["front"], area), "building needs an active Front")
        position.change("enter", type=item, own=own, count=1, area=area, box="ug", cause="order")
        return
    require(abroad or item != "failek", "a Failek is formed only abroad")
    require(not abroad or item != "front", "only mobile units are raised abroad")
    old, new = CONVERSIONS[item]
    fields = {"type": old, "area": area, "to_type": new, "to_own": own, "cause": "order"}
    ((before, _),) = position.change("convert", **fields)
    require(not before.neutralized, "only an active unit converts")
