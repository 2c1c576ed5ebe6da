"""Laying a position in the rules over its scenario, in the kernel's state."""

from collections import Counter

from gcwsim.engine.codes import NONE
from gcwsim.games.algeria.codes import SIDES, Kind, Stock
from gcwsim.games.algeria.spec.kinds import force_of, types_in
from gcwsim.games.algeria.spec.schema import Position, Values
from gcwsim.games.algeria.state import AlgerianRules, Scenario
from gcwsim.games.insurgency import pack_opening, places_in


def pack_position(packed: AlgerianRules, values: Values, position: Position) -> None:
    areas, types, resumed = [a.name for a in values.map.areas], types_in(values), packed.resumed
    pack_opening(packed.opening, position, SIDES, areas, _controlled(values, position))
    _tracks(packed.scenario, position)
    resumed.has_units, resumed.recount = position.units is not None, packed.map.algeria
    resumed.terror = places_in(position.terror, areas)
    resumed.resettled = places_in(position.resettled, areas)
    resumed.oas_in_play = position.oas
    resumed.oas_area = areas.index(position.oas_area) if position.oas_area else NONE
    resumed.fln_missions, resumed.crossings = position.fln_missions, position.crossings
    resumed.absent = force_of(types, Counter(position.disbanded))
    for unit in position.units or ():
        area, force = areas.index(unit.area), force_of(types, {unit.type: unit.count})
        if unit.at_suez:
            resumed.at_suez[area] += force
            resumed.absent += force
        else:
            resumed.forces[int(unit.neutralized), area] += force
            resumed.on_patrol[area] += force if unit.on_patrol else 0


def _tracks(scenario: Scenario, position: Position) -> None:
    for index, side in enumerate(SIDES):
        scenario.psl[index] = getattr(position.scores, side) or scenario.psl[index]
    for stock in Stock:
        if (points := getattr(position, stock.label)) is not None:
            scenario.stock[stock] = points
    if position.ap is not None:
        scenario.ap_dice = 0
    if position.slow_reaction is not None:
        scenario.slow = position.slow_reaction


def _controlled(values: Values, position: Position) -> list[list[str]]:
    """Unless the position says, a side controls the areas that it would without a roll."""
    if position.control:
        return [getattr(position.control, side) for side in SIDES]
    types, strength = types_in(values), Counter[tuple[bool, str]]()
    for unit in position.units or () if position.turn > 1 else ():
        kind, counts = types[unit.type], not (unit.neutralized or unit.at_suez)
        strength[kind.like >= Kind.CADRE, unit.area] += unit.count * kind.unit.control * counts

    def holds(is_fln: bool, area: str) -> bool:
        own, enemy = strength[is_fln, area], strength[not is_fln, area]
        needed = values.control.ratio * enemy + (0 if values.control.ratio_suffices else 1)
        return own > enemy and own >= needed

    areas = [area.name for area in values.map.areas if not area.abroad]
    return [[area for area in areas if holds(is_fln, area)] for is_fln in (False, True)]
