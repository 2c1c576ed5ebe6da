"""What house rules do to the Greek map."""

from tests.greece.referee.position import OPEN, counter, enemy
from tests.greece.referee.track import score, settle
from tests.refereeing import acting_house_rules


def house_rules(position):
    facts = {"scores": position.pi, "control": position.control, "doctrine": position.doctrine}
    for name, rule in acting_house_rules(position, **facts):
        for side, points in rule.get("points", {}).items():
            score(position, side, points, name)
        for row in rule.get("units_leave", ()):
            take_off(position, row)
        for row in rule.get("units", ()):
            if missing := sum(not bring_on(position, row) for _ in range(row["count"])):
                position.log.take("house_missing", name=name, units=missing)
        placed = set(rule.get("place_terror", ()))
        wanted = position.terror - set(rule.get("remove_terror", ())) | placed
        for region in position.regions:
            if region in wanted ^ position.terror:
                position.log.take("terror", region=region, placed=region in wanted)
        position.terror = wanted
    settle(position)


def take_off(position, row):
    liable = [
        unit
        for unit in position.units.values()
        if counter(unit.type) == counter(row["type"]) and row["region"] in ("anywhere", unit.region)
    ]
    for _ in range(min(row["count"], len(liable))):
        position.require(position.leave(cause="house_rule") in liable, "the rule names other units")


def bring_on(position, row):
    kind, region, side = row["type"], row["region"], position.owner(row["type"])
    used = sum(counter(unit.type) == counter(kind) for unit in position.units.values())
    has_place = position.may_enter(side, region) and position.has_room(side, region)
    if position.like(kind) == "front":
        has_place &= position.terrain(region) != "remote" and not position.front_in(side, region)
    if not has_place or used >= position.rules["counters"].get(counter(kind), 0):
        return False
    box = OPEN if position.stack(enemy(side), region, row["box"]) else row["box"]
    position.enter(type=kind, level=row["level"], region=region, box=box, cause="house_rule")
    return True
