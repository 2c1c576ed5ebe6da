"""What makes a position impossible, or a force misplaced."""

from collections import Counter
from collections.abc import Iterator

from gcwsim.errors import suggest
from gcwsim.games.algeria.codes import Kind
from gcwsim.games.algeria.spec.kinds import types_in
from gcwsim.games.algeria.spec.schema import Area, Position, Values
from gcwsim.games.insurgency import position_problems
from gcwsim.rules.ruleset import Rules

Faults = Iterator[tuple[str, str]]
ONE_FRONT = "an area holds one Front at most, and a Remote area none"


def check_position(rules: Rules, position: Position) -> Faults:
    values: Values = rules.values
    terrain = {area.name: area.terrain for area in values.map.areas}
    abroad = [name for name in terrain if terrain[name] in ("foreign", "france")]
    yield from position_problems(rules, list(terrain), abroad, values.psl.maximum)
    for name in position.resettled:
        if terrain.get(name) in ("urban", "remote"):
            yield "position.resettled", f"{name} is not Rural, so it cannot be Resettled"
    if (position.ap or 0) > values.income.maximum:
        yield "position.ap", f"is above income.maximum, {values.income.maximum}"
    if (position.border_zone or 0) > (steps := len(values.border_zone.modifiers)):
        yield "position.border_zone", f"the Border Zone has only {steps} steps"
    for country, built in (position.border_zones or {}).items():
        if not values.border_zone.by_country:
            yield "position.border_zones", "these rules have one Border Zone: give border_zone"
        elif country not in map(str.lower, values.independent):
            hint = suggest(country, values.independent)
            yield f"position.border_zones.{country}", f"it is not an independent country{hint}"
        elif built > steps:
            yield f"position.border_zones.{country}", f"the Border Zone has only {steps} steps"
    for event in position.past_events or ():
        if event not in values.events:
            hint = suggest(event, values.events)
            yield "position.past_events", f"there is no event '{event}'{hint}"
    if position.oas_area and not position.oas:
        yield "position.oas", "must be true, as the OAS has an area"
    if position.oas_area and terrain.get(position.oas_area) not in ("urban", "france"):
        yield "position.oas_area", "must be an Urban area of the map, or France"
    yield from _units(values, position)


def _units(values: Values, position: Position) -> Faults:
    types, areas = types_in(values), {area.name: area for area in values.map.areas}
    used, placed = Counter(position.disbanded), dict[str, Counter[Kind]]()
    for name in sorted(used.keys() - types):
        yield "position.disbanded", f"there is no type '{name}'{suggest(name, types)}"
    for entry in values.set_up.forces if position.units is None else ():
        used.update(entry.model_dump(exclude={"area"}))
    for number, unit in enumerate(position.units or (), 1):
        key = f"position.units.item {number}"
        if unit.area not in areas:
            yield f"{key}.area", f"there is no area '{unit.area}'{suggest(unit.area, areas)}"
        elif unit.type not in types:
            yield f"{key}.type", f"there is no type '{unit.type}'{suggest(unit.type, types)}"
        else:
            like, here = types[unit.type].like, placed.setdefault(unit.area, Counter())
            used[unit.type] += unit.count
            here[like] += unit.count
            if fault := misplaced(values, areas[unit.area], +here):
                yield key, f"{unit.area}: {fault}"
            may_patrol = like == Kind.ALGERIAN and values.redeployment.algerians_move
            if unit.on_patrol and (unit.neutralized or not may_patrol):
                why = "only active Algerian mobile units, under redeployment.algerians_move"
                yield f"{key}.on_patrol", f"{why}, begin a turn so"
            if unit.at_suez and (like != Kind.ELITE or unit.neutralized):
                yield f"{key}.at_suez", "only elite units go to Suez, and they return active"
    used[Kind.DIVISION.label] += used.pop(Kind.DISPERSED.label, 0)
    for name, count in used.items():
        if name in types and count > (mix := types[name].counters):
            yield f"counters.{name}", f"the position uses {count}, of a mix of {mix}"


def misplaced(values: Values, area: Area, units: Counter[Kind]) -> str:
    """Why these units cannot all be in this area as play begins, if they cannot."""
    resettled = values.position.resettled if values.position else ()
    if area.terrain == "foreign" and units and area.name not in values.independent:
        return never_there(area, units) or "it is closed until it is independent (see past_events)"
    return ONE_FRONT if units[Kind.FRONT] and area.name in resettled else never_there(area, units)


def never_there(area: Area, units: Counter[Kind]) -> str:
    """The same, whatever has happened in the game."""
    if area.abroad and any(kind < Kind.CADRE for kind in units):
        return "it is closed to Government units"
    if area.terrain == "france" and units - Counter([Kind.CADRE]):
        return "it holds one Cadre at most"
    if units[Kind.FRONT] > (area.terrain != "remote"):
        return ONE_FRONT
    return ""
