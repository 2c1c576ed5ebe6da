"""Civic Action, Guerrilla and Kinetic results (12.3, 12.4)."""

from dataclasses import dataclass

from tests.greece.referee.charts import half
from tests.greece.referee.position import DSE, OPEN, enemy
from tests.greece.referee.track import score, settle


@dataclass
class Conflict:
    side: str
    region: str
    box: int
    table: str
    attackers: list
    defenders: list
    airstrike: bool = False


def apply_result(position, conflict, cell):
    result = position.rules["results"][cell.rstrip("+* ")]
    suffer(position, conflict.attackers, result["attackers"], "attacking")
    suffer(position, conflict.defenders, result["defenders"], "defending")
    advance(position, conflict)
    terror(position, conflict, cell[-1])
    award(position, conflict, result)


def suffer(position, force, effect, role):
    reaches_all = position.rules["conflict"]["unconventional_at_risk"] in (role, "always")
    affected = position.conventional(force) if effect["levels"] and not reaches_all else force
    count = {"none": 0, "half": half(len(affected)), "all": len(affected)}[effect["share"]]
    if effect["eliminated"]:
        for _ in range(count):
            position.require(position.leave(cause="conflict") in force, "not in this force")
    else:
        position.change_levels(affected, count, effect["levels"], "conflict")
    survivors = [unit for unit in force if position.units.get(unit.number) is unit]
    if effect["retreat"] and survivors:
        retreat(position, survivors)


def retreat(position, survivors):
    side, region = survivors[0].side, survivors[0].region
    refuges = [
        there
        for there in position.regions[region]["neighbours"]
        if position.may_enter(side, there) and not position.stack(enemy(side), there, OPEN)
    ]
    mobile = [
        u for u in survivors if position.like(u.type) != "front" and not position.trait(u, "static")
    ]
    may_stay = position.front_in(side, region)
    for event in position.log.each("move", "leave", side=side, cause="retreat"):
        unit = position.unit(event)
        position.require(unit in mobile, "the unit does not retreat")
        mobile.remove(unit)
        refuges = [there for there in refuges if position.has_room(side, there)]
        if event["event"] == "leave":
            position.require(not refuges and not may_stay, "the unit had a way to survive")
            del position.units[unit.number]
        else:
            position.require(event["region"] in refuges and event["box"] == OPEN, "no refuge")
            unit.region, unit.box = event["region"], OPEN
    position.require(may_stay or not mobile, "the remainder must retreat")


def advance(position, conflict):
    where = {"region": conflict.region, "box": conflict.box}
    for event in position.log.each("move", side=conflict.side, cause="advance", **where):
        unit = position.unit(event)
        cleared = not position.stack(enemy(conflict.side), **where)
        position.require(conflict.box != OPEN and cleared, "no box was cleared")
        waiting = position.stack(conflict.side, conflict.region, OPEN)
        position.require(unit in conflict.attackers and unit in waiting, "only attackers enter")
        unit.box = conflict.box


def terror(position, conflict, mark):
    log, region = position.log, conflict.region
    if mark == "+" and region not in position.terror:
        log.take("terror", region=region, placed=True)
        position.terror.add(region)
    # The Kinetic CRT says "remove", and the Civic Action CRT "may remove".
    removed = mark == "*" and (conflict.table == "kinetic" or log.comes("terror"))
    if removed and region in position.terror:
        log.take("terror", region=region, placed=False)
        position.terror.remove(region)


def award(position, conflict, result):
    side = conflict.side if result["points"] == "attacker" else enemy(conflict.side)
    times, rule = result["times"], position.rules["airstrike"]
    if conflict.airstrike and side == DSE:
        times *= rule["dse_multiplier"]
        if rule["cap"] != "none":
            # The cap limits what the airstrike adds, and takes nothing from the result itself.
            times = min(times, max(rule["cap"], result["times"]))
    points = position.regions[conflict.region][side] * times
    if position.rules["conflict"]["points"] == "deducted":
        side, points = enemy(side), -points
    score(position, side, points, conflict.table)
    settle(position)
