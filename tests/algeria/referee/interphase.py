"""The Interphase, but for its coup check."""

from math import ceil, floor

from tests.algeria.referee import oas
from tests.algeria.referee.position import (
    ARMY,
    FLN,
    FLN_MOBILE,
    FORCES,
    GOVERNMENT,
    SIDES,
    Unit,
    enemy,
    owner,
)
from tests.algeria.referee.track import score, settle


def control(position):
    log, ratio = position.log, position.rules["control"]["ratio"]
    for area, holder in position.control.items():
        counts = {s: position.total(position.active(FORCES[s], area), "control") for s in SIDES}
        weaker, stronger = sorted(SIDES, key=counts.get)
        difference = counts[stronger] - counts[weaker]
        surplus = counts[stronger] - ratio * counts[weaker]
        if difference and surplus < (0 if position.rules["control"]["ratio_suffices"] else 1):
            event = log.take("control", area=area, **counts)
            successes = [s for s in SIDES if log.d6s(event[f"{s}_roll"], 1) <= difference]
            position.control[area] = successes[0] if len(successes) == 1 else None
            position.require(event["side"] == position.control[area], "a lone success controls")
        elif (side := stronger if difference else None) != holder:
            log.take("control", side=side, area=area, government_roll=0, fln_roll=0, **counts)
            position.control[area] = side


def depreciation(position):
    rule = position.rules["depreciation"]
    for side, stock in ((GOVERNMENT, "air"), (GOVERNMENT, "helicopter"), (FLN, "ap")):
        used = {"air": position.now.air_used, "helicopter": position.now.helicopters_used}
        liable = position.stocks[stock] - rule["unused_only"] * used.get(stock, 0)
        if loss := sum(liable >= step for step in rule["steps"]):
            modifier = rule["low"] * position.low(side) + rule["high"] * position.high(side)
            fields = {"side": side, "stock": stock, "loss_number": loss, "modifier": modifier}
            if (roll := position.die("depreciation", **fields)["roll"] + modifier) <= loss:
                if rule["product"]:
                    loss = max(1, roll) * position.roll(side, "depreciation", 1)
                position.stock(stock, -min(loss, liable), "depreciation")


def recovers(position, event, modifier):
    position.require(event["modifier"] == modifier, f"the modifier is {modifier}")
    recovered = event["roll"] + modifier >= position.rules["recovery"]["needs"]
    position.require(event["recovered"] == recovered, "the recovery roll is misread")
    return recovered


def recovery(position):
    rule = position.rules["recovery"]
    waiting = [unit for stack in position.stacks.values() for unit in stack if unit.neutralized]
    while waiting:
        event = position.die("recovery_roll")
        unit = Unit(
            event["type"], event["area"], event["box"], neutralized=True, own=event.get("own")
        )
        side = owner(unit.type)
        position.require(unit in waiting and event["side"] == side, "the unit has no roll to make")
        waiting.remove(unit)
        bonuses = rule["elite"] * (unit.type == "elite"), rule["high"] * position.high(side)
        bonus = sum(bonuses) if rule["cumulative"] else max(bonuses)
        if recovers(position, event, bonus + rule["low"] * position.low(side)):
            position.change_some("recover", [unit])
    for area in position.algeria:
        if area in position.terror:
            calm = rule["calm"] * (not position.active(FORCES[FLN], area))
            if recovers(position, position.die("terror_roll", area=area), calm):
                position.set_terror(GOVERNMENT, area, False)


def redeployment(position):
    """FLN units go Underground, and the army to the box where it waits."""
    rule, require = position.rules["redeployment"], position.require
    everyone = position.units([*ARMY, *FORCES[FLN]])
    out = [unit for unit in everyone if unit.box != position.first_box(unit.type)]
    while out:
        for before, after in position.change("move", cause="redeployment"):
            home = before._replace(box=position.first_box(before.type))
            require(before in out and after == home, "the unit is redeployed wrongly")
            out.remove(before)
    free = position.active(["algerian", "police"]) if rule["algerians_move"] else []
    for before, after in position.changes("move", cause="redeployment"):
        require(before in free and after.box == "ptl", "the unit is redeployed wrongly")
        free.remove(before)
    for before, after in position.changes("convert", cause="redeployment"):
        is_division = {before.name, after.name} == {"division", "dispersed"}
        require(rule["divisions_change_mode"] and is_division, "it cannot change mode here")
        require(after.type != "dispersed" or not position.slow, "slow reaction bars dispersal")


def final_adjustment(position):
    rule = position.rules["adjustment"]
    for side, points, source in adjustments(position, rule):
        score(position, side, points, source)
        if not rule["together"]:
            settle(position)
    settle(position)


def adjustments(position, rule):
    yield GOVERNMENT, -rule["oas_in_algeria"] * oas.in_algeria(position), "oas"
    yield GOVERNMENT, -rule["oas_in_france"] * oas.in_france(position), "oas"
    resettled = position.resettled if rule["resettled_costs"] else set()
    scarred = len(position.terror | resettled)
    scarred += rule["counts_twice"] * len(position.terror & resettled)
    yield GOVERNMENT, -rule["terror"] * scarred, "terror"
    if not position.active(FLN_MOBILE, *position.algeria):
        yield FLN, -position.roll(FLN, "no_presence", rule["no_presence_dice"]), "no_presence"
    abroad = [unit for area in position.independent for unit in position.units(FLN_MOBILE, area)]
    if rule["pays_abroad"]:
        yield FLN, position.total(abroad, "firepower") // rule["abroad_divisor"], "army_abroad"
    held = list(position.control.values())
    for side in SIDES:
        lead = max(0, held.count(side) - held.count(enemy(side)))
        yield (
            side,
            (ceil if rule["control_rounds_up"] else floor)(lead / rule["control_divisor"]),
            "control",
        )
