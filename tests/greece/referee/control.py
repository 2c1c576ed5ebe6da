"""The Control Phase (14.0) and the Attrition Phase (15.0)."""

from tests.greece.referee.charts import half
from tests.greece.referee.position import DSE, GOVERNMENT, SIDES, enemy
from tests.greece.referee.track import score, settle


def control_phase(position):
    for side in SIDES:
        score(position, side, income(position, side), "control")
    position.control = {
        region: side
        for region in position.regions.keys() - position.terror
        for side in SIDES
        if position.holds_every_box(side, region)
    }
    rule = position.rules["control"]
    marked = len(position.terror | position.resettled)
    if rule["counts_twice"]:
        marked = len(position.terror) + len(position.resettled)
    score(position, GOVERNMENT, -marked * rule["terror_penalty"], "terror")
    score(position, GOVERNMENT, -garrison_penalty(position), "garrison")
    in_greece = [
        unit
        for unit in position.units.values()
        if unit.side == DSE and position.terrain(unit.region) != "foreign"
    ]
    if not position.conventional(in_greece):
        roll = position.log.take("no_conventional", side=DSE)["roll"]
        position.log.d6s(roll, rule["no_conventional_dice"])
        score(position, DSE, -roll, "no_conventional")
    settle(position)


def income(position, side):
    held = {region for region in position.regions if position.holds_every_box(side, region)}
    due, paid = held - position.terror, []
    for event in position.log.each("terror", "control", side=side):
        region = event["region"]
        if event["event"] == "control":
            paid.append((region, event["points"]))
            continue
        removable = region in held & position.terror
        position.require(removable and not event["placed"], "Terror cannot change there")
        position.terror.remove(region)
        if position.rules["control"]["pays_at_once"]:
            due.add(region)
    owed = sorted((region, position.regions[region][side]) for region in due)
    position.require(sorted(paid) == owed, f"control should pay {owed}")
    return sum(points for _, points in paid)


def garrison_penalty(position):
    rule, total = position.rules["control"], 0
    rolled = position.doctrine == position.rules["garrison"]["die_under"]
    for region in position.regions:
        if is_short(position, region):
            points = position.log.take("shortfall", region=region, rolled=rolled)["points"]
            if rolled:
                position.log.d6s(points, rule["garrison_dice"])
            position.require(rolled or points == rule["garrison_penalty"], "the wrong penalty")
            total += points
    return total


def is_short(position, region):
    needs, units = position.rules["garrison"], position.stack(GOVERNMENT, region)
    if position.doctrine == "area" and position.terrain(region) in ("urban", "rural"):
        return len(position.conventional(units)) < needs["area"]
    if position.doctrine == "tight" and position.terrain(region) == "urban":
        worth = {"brigade": 1, "division": position.rules["mobilization"]["brigades_in_division"]}
        return sum(worth.get(position.like(unit.type), 0) for unit in units) < needs["tight"]
    return False


def attrition_phase(position, first):
    for side in (enemy(first), first):
        for region in position.regions:
            if position.holds_every_box(enemy(side), region) and region not in position.terror:
                exposed = [
                    u
                    for u in position.stack(side, region)
                    if position.like(u.type) in ("police", "front")
                ]
                position.change_levels(exposed, half(len(exposed)), -1, "attrition")
