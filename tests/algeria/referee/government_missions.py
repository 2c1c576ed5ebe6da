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
from tests.algeria.referee.track import score, settle

JOINS = {"side": GOVERNMENT, "to_box": "oc", "neutralized": False, "cause": "mission"}


def muster(position, area):
    """The units of a Flush or React, and how many of them are airmobile."""
    log, require, force, lifted = position.log, position.require, [], 0
    division_there = bool(position.units(DIVISIONS, area))
    while log.comes("airlift") or log.comes("move", cause="mission"):
        source = airlift(position, area, division_there) if log.comes("airlift") else {"area": area}
        lifted += "count" in source
        for before, after in position.change("move", to_area=area, **source, **JOINS):
            require(before.type in ARMY and before.box != "oc", "the unit is not ready")
            force.append(after)
    require(force, "a mission needs a unit")
    together = division_there or all(unit.type == "elite" for unit in force)
    require(len(force) == 1 or together, "only elite units combine without a division")
    return force, lifted


def airlift(position, area, division_there):
    """Pay for one brigade's helicopters, and return the fields that its move must have."""
    event, require = position.log.take("airlift", side=GOVERNMENT), position.require
    elite = event["type"] == "elite"
    require(event["type"] in BRIGADES, "only brigades are airmobile")
    require(event["area"] == area or elite or division_there, "it flies only to a division")
    cost = position.rules["helicopters"]["elite" if elite else "others"]
    require(event["cost"] == cost, f"the airlift takes {cost}")
    position.now.helicopters_used += cost
    require(position.now.helicopters_used <= position.stocks["helicopter"], "too few helicopters")
    return {"count": 1} | {key: event[key] for key in ("type", "area", "box")}


def flush(position, area):
    exposed = ("ops", "oc")
    position.require(position.units(FORCES[FLN], area, boxes=exposed), "nothing to Flush")
    force, lifted = muster(position, area)
    contact = position.total(force, "contact") + lifted * position.rules["helicopters"]["contact"]
    if found := contact_rolls(position, area, exposed, contact):
        combat(position, area, found, force)


def react(position, area, party):
    force, _ = muster(position, area)
    caught = evade(position, [unit for unit in party if not unit.neutralized])
    down = [unit for unit in party if unit.neutralized]
    caught += evade(position, down) if position.rules["missions"]["neutralized_evade"] else down
    if caught:
        combat(position, area, caught, force)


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
    runs = position.now.missions["intelligence", area]
    position.require(runs <= rule["intelligence_limit"], "too much Intelligence in one area")
    leader = sorted(on_duty, key=lambda unit: unit.own or "")[:1]
    contact = position.total(on_duty if rule["police_contact_adds_up"] else leader, "contact")
    contact_rolls(position, area, ["ug"], contact)


def civil_affairs(position, area):
    pacify(position, area)
    position.require(position.terrain(area) != "remote", "no Civil Affairs in a Remote area")
    result = success_roll(
        position, GOVERNMENT, area, police(position, area), amnesty=position.now.amnesty
    )
    score(position, FLN, -result.number, "civil_affairs")
    if result.plus or result.at:
        position.set_terror(GOVERNMENT, area, False)
    settle(position)


def suppression(position, area):
    pacify(position, area)
    elites = list(position.changes("move", type="elite", area=area, to_area=area, **JOINS))
    position.require(all(unit.box != "oc" for unit, _ in elites), "the unit is not ready")
    helped = assistance(position, len(elites))
    team = police(position, area) + [unit for unit, _ in elites]
    result = success_roll(
        position, GOVERNMENT, area, team, assistance=helped, amnesty=position.now.amnesty
    )
    suppress(position, area, result, "suppression")
    if result.plus or result.at:
        position.set_terror(GOVERNMENT, area, True)
    settle(position)


def oas_suppression(position, area):
    amnesty = position.now.amnesty * position.rules["oas"]["uses_amnesty"]
    suppress(position, area, success_roll(position, GOVERNMENT, area, amnesty=amnesty), "oas")
    position.set_terror(GOVERNMENT, area, True)
    settle(position)


def suppress(position, area, result, source):
    position.change_some(
        "neutralize", position.active(FIGHTERS, area), result.number, cause="result"
    )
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
    take_hits(position, position.units(["front"], area), 1)
    settle(position)


MISSIONS = {m.__name__: m for m in (flush, intelligence, civil_affairs, suppression, resettlement)}
