"""The Movement Phase (10.0)."""

from tests.greece.referee.position import OPEN, enemy


def movement_phase(position, side):
    moved = set()
    for event in position.log.each("move", side=side, cause="movement"):
        unit, region, box = position.unit(event), event["region"], event["box"]
        position.require(unit not in moved, "a unit moves once a phase")
        position.require((region, box) in destinations(position, unit), "the unit cannot get there")
        position.require(region == unit.region or position.has_room(side, region), "overstacked")
        moved.add(unit)
        unit.region, unit.box = region, box


def destinations(position, unit):
    """Each (Region, box) that the unit can end its move in."""
    costs, foe = position.rules["movement"], enemy(unit.side)
    left = position.trait(unit, "movement") - (costs["box"] if unit.box != OPEN else 0)
    best = {unit.region: left} if left >= 0 else {}
    frontier = [] if position.trait(unit, "static") else list(best)
    for here in frontier:
        for there in position.regions[here]["neighbours"]:
            cost = costs["terrain"][position.terrain(there)]
            left = best[here] - (costs["region"] if cost == "usual" else cost)
            if left > best.get(there, -1) and position.may_enter(unit.side, there):
                best[there] = left
                if infiltrates(position, unit) or not position.stack(foe, there, OPEN):
                    frontier.append(there)
    return {(region, OPEN) for region in best} | {
        (region, box)
        for region, left in best.items()
        for box in position.boxes(region)
        if left >= costs["box"] and not position.stack(foe, region, box)
    }


def infiltrates(position, unit):
    if position.like(unit.type) == "band" and position.conventional_warfare:
        kept = position.rules["conventional_warfare"]["bands_infiltrate"]
        return kept and position.trait(unit, "infiltrates")
    return position.trait(unit, "infiltrates")
