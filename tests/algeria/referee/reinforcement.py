"""The Reinforcement Phase."""

from collections import Counter
from math import ceil, floor

from tests.algeria.referee import oas
from tests.algeria.referee.position import ARMY, FLN, FORCES, GOVERNMENT
from tests.algeria.referee.track import adjust
from tests.algeria.referee.upkeep import upkeep

POINTS = ("air", "helicopter", "naval")
CONVERSIONS = {
    "band_from_cadre": ("cadre", "band"),
    "failek": ("band", "failek"),
    "front": ("cadre", "front"),
    "cadre_from_front": ("front", "cadre"),
}


def reinforcement_phase(position):
    position.sound_alarm(is_reinforcement=True)
    oas.arrive_or_leave(position)
    return_from_suez(position)
    has_upkeep = position.rules["reinforcement"]["upkeep"]
    for step in (upkeep, mobilize) if has_upkeep else (mobilize, activate):
        step(position)
    collect(position)
    for order in position.log.each("order", side=FLN, free=False):
        build(position, order)


def return_from_suez(position):
    turn = position.log.turn
    due = [unit._replace(neutralized=False) for back, unit in position.at_suez if back == turn]
    position.at_suez = [(back, unit) for back, unit in position.at_suez if back != turn]
    position.change_some("enter", due, cause="suez")


def mobilize(position):
    rules, require, rationed, zone_steps = position.rules, position.require, 0, Counter()
    limited = (*ARMY, *POINTS, *(["police", "border_zone"] * rules["slow_reaction"]["rations_all"]))
    position.sound_alarm()
    for order in position.log.each("order", side=GOVERNMENT, free=False):
        item, own, area = order["order"], order.get("own"), order["area"]
        rationed += item in limited
        require(not position.slow or rationed <= 1, "slow reaction allows one mobile unit or point")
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
        elif item == "border_zone":
            zone_steps[area] += 1
            build_zone(position, area, zone_steps[area])
        else:
            position.stock(item, 1, "order")
            most = rules["reinforcement"].get(f"most_{item}", 99)
            require(position.stocks[item] <= most, f"the limit is {most} points")
        position.sound_alarm()


def build_zone(position, country, this_turn):
    rule, require = position.rules["border_zone"], position.require
    require(position.independent, "the Border Zone needs an independent neighbour")
    require(this_turn <= rule["steps_a_turn"], "the Border Zone grows one step a turn, or so many")
    if rule["by_country"]:
        require(country in position.independent, "each zone needs its own independent neighbour")
        position.zone(country, 1, "order")
    else:
        position.stock("border_zone", 1, "order")
    steps = position.zones[country] + position.stocks["border_zone"]
    require(steps <= len(rule["modifiers"]), "the Border Zone is complete")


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
        is_built = position.stocks["border_zone"] or any(position.zones.values())
        position.require(is_built, "there is no Border Zone to activate")
        position.now.border_zone_active = True
        hundredths += round(100 * rates["border_zone"])
    cost = ceil(hundredths / 100)
    position.require(event["cost"] == cost, f"activation costs {cost}")
    adjust(position, GOVERNMENT, -cost, "activation")


def border_modifier(position, country=None):
    if not position.now.border_zone_active:
        return 0
    by_steps = [0, *position.rules["border_zone"]["modifiers"]]
    return by_steps[position.stocks["border_zone"] + position.zones[country]]


def collect(position):
    rule, areas = position.rules["income"], 0
    for area, holder in position.control.items():
        if holder == FLN or (holder is None and position.active(FORCES[FLN], area)):
            pays = rule[f"{position.terrain(area)}_{'controlled' if holder else 'contested'}"]
            areas += max(0, pays - rule["terror_penalty"] * (area in position.terror))
    foreign = (ceil if rule["rounds_up"] else floor)(position.psl[FLN] / rule["psl_divisor"])
    patrols = position.stocks["naval"] * rule["navy_cuts_income"]
    patrols -= rule["border_zone_intercepts"] * border_modifier(position)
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
    may_convert = position.rules["reinforcement"]["bands_from_cadres"]
    require(may_convert or item != "band_from_cadre", "a Cadre becomes only a Front")
    old, new = CONVERSIONS[item]
    fields = {"type": old, "area": area, "to_type": new, "to_own": own, "cause": "order"}
    ((before, _),) = position.change("convert", **fields)
    require(not before.neutralized, "only an active unit converts")
