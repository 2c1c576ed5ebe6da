"""What must hold between the values of an Algerian rules file, for the kernels to be safe."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from gcwsim.engine.codes import labels
from gcwsim.errors import suggest
from gcwsim.games.algeria.codes import FORCE_BITS, SIDES, Kind, Mission, Order
from gcwsim.games.algeria.spec.house_setting import setting_of
from gcwsim.games.algeria.spec.kinds import types_in
from gcwsim.games.algeria.spec.position_checks import Faults, check_position, misplaced
from gcwsim.games.algeria.spec.schema import Area, Values
from gcwsim.rules.house_checks import house_rule_problems
from gcwsim.rules.limits import MAX_COUNTERS
from gcwsim.rules.modifiers import modifier_problems
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.unit_types import type_problems

YEAR = re.compile("0|[1-9][0-9]{0,3}")


def without_idle_scenarios(values: Mapping[str, Any]) -> Mapping[str, Any]:
    """A stored run may hold scenarios that could never be chosen, and so bore on no game."""
    kept = {name: each for name, each in values["scenarios"].items() if YEAR.fullmatch(name)}
    return {**values, "scenarios": kept}


def check(rules: Rules) -> Faults:
    values: Values = rules.values
    mix = sum(dict(values.counters).values())
    if mix > MAX_COUNTERS:
        yield "counters", f"the mix of {mix} is over the limit of {MAX_COUNTERS} counters"
    if values.psl.low >= values.psl.high:
        yield "psl.low", "must be below psl.high"
    if values.psl.substantial > values.psl.decisive:
        yield "psl.substantial", "cannot be above psl.decisive"
    if values.depreciation.steps != sorted(set(values.depreciation.steps)):
        yield "depreciation.steps", "each must be higher than the last"
    yield from _types(values)
    yield from _modifiers(rules)
    yield from house_rule_problems(rules, setting_of(rules))
    yield from _map(values.map.areas)
    yield from _independence(values)
    for name in values.scenarios:
        if not YEAR.fullmatch(name):
            yield (
                f"scenarios.{name}",
                "this name could never be chosen, since `scenario` takes a whole number up to "
                "9999; delete it, or rename it as one, such as 1956 (in a workbook, rename its "
                "set-up sheet too, as in 'set-up 1956')",
            )
    if str(values.scenario) in values.scenarios:
        yield from _scenario(values)
        if not values.position or values.position.units is None:
            yield from _forces(values)
        if values.position:
            yield from check_position(rules, values.position)
    else:
        yield "scenario", f"there is none for {values.scenario}{suggest('', values.scenarios)}"


def _types(values: Values) -> Faults:
    reserved = {*type(values.costs).model_fields, *labels(Kind, Order), "area"} - {*labels(Kind)}
    yield from type_problems(values.units, reserved)
    types = types_in(values)
    for name, new in values.units.added.items():
        for key in sorted(new.model_dump().keys() - {"like", *dict(types[name].unit)}):
            yield f"units.{name}.{key}", f"a unit that is like '{new.like}' has no {key}"
        if name in values.activation.added and types[name].like >= Kind.POLICE:
            yield f"activation.{name}", "only the Government's mobile units are activated"
        if name in values.upkeep.added and types[name].like > Kind.POLICE:
            yield f"upkeep.{name}", "only the Government's units have upkeep"
    for name in sorted({*values.helicopters.never} - {*types}):
        yield "helicopters.never", f"there is no type '{name}'{suggest(name, types)}"
    if (width := sum(each.width for each in types.values())) > FORCE_BITS:
        how = "A type takes 1 place for 1 counter, 2 for up to 3, 3 for up to 7, and so on"
        yield (
            "counters",
            f"too many for this many types. {how}: {width} in all, but the limit is {FORCE_BITS}",
        )


def _modifiers(rules: Rules) -> Faults:
    areas = [area.name for area in rules.values.map.areas]
    yield from modifier_problems(rules, {"region": areas, "unit": dict(rules.values.units)})
    for number, modifier in enumerate(rules.values.modifiers, 1):
        key, missions = f"modifiers.{modifier.name or f'item {number}'}", rules.values.mission_names
        if modifier.mission and modifier.mission not in missions:
            yield f"{key}.mission", f"these rules have {missions[Mission.RAID]} in its place"
        if modifier.shift and modifier.table == "success":
            yield f"{key}.shift", "the Mission Success Table has one column; give a die instead"


def _map(areas: list[Area]) -> Faults:
    borders = {area.name: area.borders for area in areas}
    if len(borders) < len(areas):
        repeated = Counter(area.name for area in areas).most_common(1)[0][0]
        yield "map.areas", f"more than one area is named '{repeated}'"
    if sum(area.terrain == "france" for area in areas) > 1:
        yield "map.areas", "only one area can be France"
    if all(area.abroad for area in areas):
        yield "map.areas", "no area is in Algeria"
    for area in areas:
        key = f"map.areas.{area.name}"
        if area.abroad == bool(area.wilaya):
            yield f"{key}.wilaya", "every area of Algeria is in a wilaya, and none abroad"
        if area.terrain == "france" and area.borders:
            yield f"{key}.borders", "France is reached in Deployment, and borders nothing"
        for other in area.borders:
            if other not in borders:
                yield f"{key}.borders", f"there is no area '{other}'{suggest(other, borders)}"
            elif area.name not in borders[other]:
                yield f"{key}.borders", f"the border is one-way: {other} lacks {area.name}"


def _independence(values: Values) -> Faults:
    foreign = [area.name for area in values.map.areas if area.terrain == "foreign"]
    for event, countries in values.independence.countries.items():
        key = f"independence.countries.{event}"
        if event not in values.events:
            yield key, f"there is no event '{event}'{suggest(event, values.events)}"
        for country in countries:
            if country not in foreign:
                yield key, f"'{country}' is not a foreign area{suggest(country, foreign)}"


def _scenario(values: Values) -> Faults:
    key = f"scenarios.{values.scenario}"
    for side in SIDES:
        if (psl := values.starting_psl(side)) > values.psl.maximum:
            yield f"start.{side}", f"a PSL of {psl} is above psl.maximum, {values.psl.maximum}"
    if values.set_up.border_zone > (steps := len(values.border_zone.modifiers)):
        yield f"{key}.border_zone", f"the Border Zone has only {steps} steps"
    for event in values.set_up.past_events:
        if event not in values.events:
            hint = suggest(event, values.events)
            yield f"{key}.past_events", f"there is no event '{event}'{hint}"


def _forces(values: Values) -> Faults:
    key, types = f"scenarios.{values.scenario}.forces", types_in(values)
    areas = {area.name: area for area in values.map.areas}
    known = [name for name in types if name != Kind.DISPERSED.label]
    placed: dict[str, Counter[Kind]] = {}
    used = Counter[str]()
    for entry in values.set_up.forces:
        units = placed.setdefault(entry.area, Counter())
        for name, number in entry.model_dump(exclude={"area"}).items():
            if name in known:
                used[name] += number
                units[types[name].like] += number
            else:
                yield key, f"{entry.area}: there is no type '{name}'{suggest(name, known)}"
    for name, number in used.items():
        if number > (mix := types[name].counters):
            yield f"counters.{name}", f"{values.scenario} sets up {number}, of a mix of {mix}"
    for name, units in placed.items():
        if name not in areas:
            yield key, f"there is no area '{name}'{suggest(name, areas)}"
        elif fault := misplaced(values, areas[name], +units):
            yield key, f"{name}: {fault}"
