"""Government missions, and the one that the OAS runs."""

from tests.algeria.referee.combat import combat, take_hits
from tests.algeria.referee.position import (
    ARMY,
    BRIGADES,
    DIVISIONS,
    FIGHTERS,
    FLN,
    FORCES,
    GOVERNMENT,
    POLICE,
)
from tests.algeria.referee.rolls import assistance, contact_rolls, shift, success_roll
from tests.algeria.referee.track import adjust, score, settle

JOINS = {"side": GOVERNMENT, "to_box": "oc", "neutralized": False, "cause": "mission"}


def muster(position, area):
    """The units of a Flush or React; the names of the airmobile ones; and where all came from."""
    log, require, force, lifted, origins = position.log, position.require, [], [], []
    needs_division = position.rules["flush"]["groups_need_division"]
    any_combine = bool(position.units(DIVISIONS, area)) or not needs_division
    while log.comes("airlift") or log.comes("move", cause="mission"):
        source = airlift(position, area, any_combine) if log.comes("airlift") else {"area": area}
        for before, after in position.change("move", to_area=area, **source, **JOINS):
            require(before.type in ARMY and before.box != "oc", "the unit is not ready")
            require(not is_one_too_many(position, before), "that unit is airmobile already")
            lifted += [after.name] * ("count" in source)
            force.append(after)
            origins.append(before)
    require(force, "a mission needs a unit")
    together = any_combine or all(unit.type == "elite" for unit in force)
    require(len(force) == 1 or together, "only elite units combine without a division")
    return force, lifted, origins


def is_one_too_many(position, gone):
    """Whether more such units count as airmobile than are now left ready."""
    ready = position.active(ARMY, gone.area, boxes=["ops", "ptl"])
    return position.now.airborne[gone.name, gone.area] > [u.name for u in ready].count(gone.name)


def airlift(position, area, any_combine):
    """Pay for one brigade's helicopters, and return the fields that its move must have."""
    event, require = position.log.take("airlift", side=GOVERNMENT), position.require
    rule, name = position.rules["helicopters"], event.get("own", event["type"])
    elite = event["type"] == "elite"
    require(event["type"] in BRIGADES and name not in rule["never"], "only brigades are airmobile")
    require(event["area"] == area or elite or any_combine, "it flies only to a division")
    cost = rule["elite" if elite else "others"]
    if position.now.airborne[name, event["area"]]:
        position.now.airborne[name, event["area"]] -= 1
        cost = 0
    require(event["cost"] == cost, f"the airlift takes {cost}")
    position.now.helicopters_used += cost
    require(position.now.helicopters_used <= position.stocks["helicopter"], "too few helicopters")
    return {"count": 1} | {key: event[key] for key in ("type", "area", "box")}


def regroup(position, force, lifted):
    """Each elite unit that is still active may stay ready, and then stays airmobile too."""
    spent_on = position.rules["missions"]["elite_spent_on"]
    elites = [unit for unit in force if unit.type == "elite" and spent_on < 6]
    while elites:
        event = position.die("fatigue", side=GOVERNMENT, type="elite")
        unit = elites[0]._replace(own=event.get("own"))
        position.require(unit in elites, "the unit has no roll to make")
        position.require(event["stays"] == (event["roll"] > spent_on), "the roll is misread")
        elites.remove(unit)
        if flew := unit.name in lifted:
            lifted.remove(unit.name)
        if event["stays"]:
            (ready,) = position.change_some("move", [unit], to_area=unit.area, cause="regrouping")
            position.require(ready.box in ("ops", "ptl"), "it stays in OPS or PTL")
            position.now.airborne[unit.name, unit.area] += flew


def flush(position, area):
    exposed = ("ops", "oc")
    position.require(position.units(FORCES[FLN], area, boxes=exposed), "nothing to Flush")
    force, lifted, origins = muster(position, area)
    is_led = any((unit.area, unit.box) == (area, "ops") for unit in origins)
    position.require(is_led or not position.rules["flush"]["from_ops"], "a Flush starts from OPS")
    contact = (
        position.total(force, "contact") + len(lifted) * position.rules["helicopters"]["contact"]
    )
    if found := contact_rolls(position, area, exposed, contact):
        combat(position, area, found, force)
    regroup(position, force, lifted)


def react(position, area, party, mission):
    (force, lifted, origins), rule = muster(position, area), position.rules["react"]
    alone = rule["airmobile_alone"] and (mission != "strike" or rule["airmobile_alone_to_strike"])
    position.require(alone or area in [unit.area for unit in origins], "a React needs a unit there")
    caught = evade(position, [unit for unit in party if not unit.neutralized])
    down = [unit for unit in party if unit.neutralized]
    caught += evade(position, down) if position.rules["missions"]["neutralized_evade"] else down
    if caught:
        combat(position, area, caught, force)
    regroup(position, force, lifted)


def evade(position, units):
    """Each unit rolls to get Underground. Return those that fail."""
    rolling, caught, away = list(units), [], []
    while rolling:
        event = position.die("evasion", side=FLN)
        unit = rolling[0]._replace(
            type=event["type"], neutralized=event["neutralized"], own=event.get("own")
        )
        position.require(unit in rolling, "the unit has no roll to escape")
        rolling.remove(unit)
        escaped = event["roll"] <= position.total([unit], "evasion")
        position.require(event["escaped"] == escaped, "the evasion roll is misread")
        (away if escaped else caught).append(unit)
    shift(position, away, "ug", "evasion")
    return caught


def police(position, area):
    on_duty = position.active(POLICE, area)
    position.require(on_duty, "the mission needs active Police")
    return on_duty


def pacify(position, area):
    police(position, area)
    position.require(not position.slow, "slow reaction bars the mission")


def intelligence(position, area):
    rule, on_duty = position.rules["missions"], police(position, area)
    is_barred = position.slow and position.rules["slow_reaction"]["bars_intelligence"]
    position.require(not is_barred, "slow reaction bars the mission")
    runs = position.now.missions["intelligence", area]
    position.require(runs <= rule["intelligence_limit"], "too much Intelligence in one area")
    leader = sorted(on_duty, key=lambda unit: unit.own or "")[:1]
    contact = position.total(on_duty if rule["police_contact_adds_up"] else leader, "contact")
    contact_rolls(position, area, ["ug"], contact)


def civil_affairs(position, area):
    pacify(position, area)
    position.require(position.terrain(area) != "remote", "no Civil Affairs in a Remote area")
    rule, bonus = position.rules["pacification"], 0
    if rule["psp_bonus"] and position.log.comes("score", source="mission_costs"):
        bonus = -position.log.peek()["points"]
        position.require(bonus > 0, "PSP are spent, and not gained")
        adjust(position, GOVERNMENT, -bonus, "mission_costs")
    modifiers = {"amnesty": position.now.amnesty, "assistance": bonus}
    result = success_roll(position, GOVERNMENT, area, police(position, area), **modifiers)
    score(position, FLN, -result.number, "civil_affairs")
    if result.at or (result.plus and rule["setback_calms"]):
        position.set_terror(GOVERNMENT, area, False)
    settle(position)


def suppression(position, area):
    pacify(position, area)
    elites = list(position.changes("move", type="elite", area=area, to_area=area, **JOINS))
    position.require(all(unit.box != "oc" for unit, _ in elites), "the unit is not ready")
    lifted = []
    for unit, _ in elites:
        if is_one_too_many(position, unit):
            position.now.airborne[unit.name, area] -= 1
            lifted.append(unit.name)
    helped = assistance(position, len(elites))
    team = police(position, area) + [unit for unit, _ in elites]
    result = success_roll(
        position, GOVERNMENT, area, team, assistance=helped, amnesty=position.now.amnesty
    )
    suppress(position, area, result, "suppression")
    if result.plus or result.at:
        position.set_terror(GOVERNMENT, area, True)
    settle(position)
    regroup(position, [unit for _, unit in elites], lifted)


def oas_suppression(position, area):
    amnesty = position.now.amnesty * position.rules["oas"]["uses_amnesty"]
    suppress(position, area, success_roll(position, GOVERNMENT, area, amnesty=amnesty), "oas")
    position.set_terror(GOVERNMENT, area, True)
    settle(position)


def suppress(position, area, result, source):
    fails = result.plus and not position.rules["pacification"]["setback_neutralizes"]
    number = 0 if fails else result.number
    position.change_some("neutralize", position.active(FIGHTERS, area), number, cause="result")
    if result.at:
        position.change_some(
            "neutralize", position.active(["cadre", "front"], area), cause="result"
        )
    if result.plus:
        dice = position.rules["missions"]["backlash_dice"]
        score(position, GOVERNMENT, -position.roll(GOVERNMENT, "backlash", dice), source)


def resettlement(position, area):
    pacify(position, area)
    position.require(position.terrain(area) == "rural", "Resettlement needs a Rural area")
    position.log.take("resettle", side=GOVERNMENT, area=area)
    position.resettled.add(area)
    position.set_terror(GOVERNMENT, area, True)
    dice = position.rules["missions"]["resettlement_dice"]
    score(position, FLN, position.roll(FLN, "resettlement", dice), "resettlement")
    take_hits(
        position,
        position.units(["front"], area),
        1,
        scores=position.rules["pacification"]["front_scores"],
    )
    settle(position)


MISSIONS = {m.__name__: m for m in (flush, intelligence, civil_affairs, suppression, resettlement)}
