"""What each side may legally do. Policies choose from these, and the phases check by them."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import MAX_OPTIONS
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, MAX_POINTS, Box, Kind, Mission, Order, Stock
from gcwsim.games.algeria.play.forces import (
    A_CADRE,
    AGITATORS,
    BANDS,
    CADRES,
    FAILEKS,
    FLN_UNITS,
    FRONTS,
    GOVERNMENT_UNITS,
    MOBILE_FLN,
    POLICE,
    RAIDERS,
    count,
)
from gcwsim.games.algeria.state import NEUTRALIZED, State


def _set_of(*members: int) -> int:
    return sum(1 << member for member in members)


NEW_UNITS = _set_of(Kind.DIVISION, Kind.BRIGADE, Kind.ELITE, Kind.ALGERIAN, Kind.POLICE)
NEW_POINTS = _set_of(Order.AIR, Order.HELICOPTER, Order.NAVAL)
RATIONED = (NEW_UNITS | NEW_POINTS) & ~_set_of(Kind.POLICE)
"""The orders of which a slow Government gives one a turn."""
PACIFICATION = _set_of(Mission.CIVIL_AFFAIRS, Mission.SUPPRESSION, Mission.RESETTLEMENT)


@kernel
def government_orders(game: State, grant: int) -> int:
    """The set of orders that it can give. `grant` is what is left of a coup's award, or NONE."""
    position = game.position
    orders = 0
    for kind in each(NEW_UNITS):
        orders |= (count(position.pool, kind) > 0) * bit(kind)
    if grant == NONE:
        for order in each(NEW_POINTS):
            orders |= (position.stock[order - Order.AIR] < MAX_POINTS) * bit(order)
        unfinished = position.stock[Stock.BORDER_ZONE] < game.rules.border_steps
        if position.independent and unfinished and not position.border_built:
            orders |= bit(Order.BORDER_ZONE)
        if position.in_play & POLICE:
            orders |= bit(Order.LIFT_POLICE)
    if position.slow and position.slow_orders:
        orders &= ~RATIONED
    # No side may spend its last point.
    funds = position.score[GOVERNMENT] - 1 if grant == NONE else grant
    for order in each(orders):
        orders &= ~((game.rules.order_cost[0, order] > funds) * bit(order))
    return orders


@kernel
def police_areas(game: State, pile: int) -> int:
    areas = 0
    for area in each(game.position.occupied[GOVERNMENT, pile]):
        areas |= (game.position.units[area, pile] & POLICE > 0) * bit(area)
    return areas


@kernel
def order_areas(game: State, order: int) -> int:
    """Where a Government order can be carried out. One for points needs no area."""
    if order == Order.LIFT_POLICE:
        return police_areas(game, Box.PTL) | police_areas(game, Box.PTL + NEUTRALIZED)
    return game.rules.map.algeria if order <= Kind.POLICE else 0


@inlined
def can_activate(game: State, item: int) -> bool:
    position = game.position
    return position.upkeep_due + game.rules.upkeep[item] <= 100 * (position.score[GOVERNMENT] - 1)


@inlined
def fln_order_cost(game: State, order: int, area: int) -> int:
    return game.rules.order_cost[1 if has(game.position.independent, area) else 0, order]


@inlined
def has_room_for_front(game: State, area: int) -> bool:
    is_settled = has(game.rules.map.algeria & ~game.position.remote, area)
    return is_settled & (everyone(game, area) & FRONTS == 0)


@kernel
def fln_orders(game: State, area: int) -> int:
    """The set of orders that the FLN can give in an area. All its units are in UG by now."""
    position, rules = game.position, game.rules
    units, pool = position.units[area, Box.UG], position.pool
    abroad, home = has(position.independent, area), has(rules.map.algeria, area)
    cadre, front = units & CADRES > 0, units & FRONTS > 0
    has_room = has_room_for_front(game, area)
    return (
        _if_legal(game, Kind.CADRE, area, abroad | front, pool & CADRES)
        | _if_legal(game, Kind.BAND, area, abroad | front, pool & BANDS)
        | _if_legal(game, Kind.FAILEK, area, abroad & (units & BANDS > 0), pool & FAILEKS)
        | _if_legal(game, Kind.FRONT, area, cadre & has_room, pool & FRONTS)
        | _if_legal(game, Order.BAND_FROM_CADRE, area, cadre & (abroad | home), pool & BANDS)
        | _if_legal(game, Order.CADRE_FROM_FRONT, area, front & home, pool & CADRES)
    )


@inlined
def _if_legal(game: State, order: int, area: int, possible: bool, free_counters: int) -> int:
    # `&` in place of `and`, here and above, spares the processor branches that it cannot foresee.
    affordable = fln_order_cost(game, order, area) <= game.position.stock[Stock.AP]
    return (possible & (free_counters > 0) & affordable) * bit(order)


@kernel
def everyone(game: State, area: int) -> int:
    """All the units in an area, neutralized or not."""
    return game.position.force[0, area] + game.position.force[1, area]


@kernel
def trips(game: State) -> int:
    """The areas that a Cadre can leave for France, or else that the one there can return to."""
    position = game.position
    france, areas = game.rules.map.france, 0
    if france == NONE or position.force[1, france]:
        return 0
    present = position.occupied[FLN, Box.UG] | position.occupied[FLN, Box.UG + NEUTRALIZED]
    for area in each(present & game.rules.map.algeria):
        has_traveller = position.force[0, france] | position.units[area, Box.UG] & CADRES
        if has_traveller and everyone(game, area) & FRONTS:
            areas |= bit(area)
    return areas


@inlined
def free_to_step(game: State, area: int) -> int:
    """The FLN units that can step from UG to OPS."""
    return game.position.units[area, Box.UG] - (A_CADRE if area == game.position.resting else 0)


@kernel
def destinations(game: State, area: int) -> int:
    areas = game.rules.map.reach[area] & (game.rules.map.algeria | game.position.independent)
    if game.position.rivalry and has(game.rules.map.algeria, area):
        areas &= game.rules.map.own_wilaya[area] | game.position.independent
    return areas


@inlined
def is_fln_mission(game: State, mission: int, area: int, units: int) -> bool:
    """Whether some of these `units` could run a mission in an area now."""
    position, rules = game.position, game.rules
    if rules.mission_cost[mission] > position.stock[Stock.AP] or has(position.done[mission], area):
        return False
    settled = has(rules.map.algeria & ~position.remote, area)
    if mission == Mission.PROPAGANDA:
        return units & AGITATORS > 0 and (settled or area == rules.map.france)
    if mission == Mission.STRIKE:
        return units & FRONTS > 0 and has(rules.map.urban, area)
    if mission == Mission.MOVE:
        return units & MOBILE_FLN > 0 and destinations(game, area) != 0
    if mission == Mission.RAID:
        return units & RAIDERS > 0 and settled
    return units & RAIDERS > 0 and everyone(game, area) & GOVERNMENT_UNITS > 0


@kernel
def helpers(mission: int, leader: int) -> int:
    """The kinds of FLN unit that may join a mission."""
    if mission == Mission.STRIKE:
        return CADRES
    if mission == Mission.RAID:
        return RAIDERS
    return MOBILE_FLN if mission == Mission.HARASS and leader == Kind.FAILEK else 0


@kernel
def is_plain_split(taken: int, points: int) -> bool:
    """Whether a split is listed. Of a vast award, those left out would all end the game alike."""
    return min(taken, points - taken) < MAX_OPTIONS // 2


@kernel
def exposed(game: State, area: int) -> int:
    """The FLN units that a Flush can find."""
    hidden = game.position.units[area, Box.UG] + game.position.units[area, Box.UG + NEUTRALIZED]
    return (everyone(game, area) - hidden) & FLN_UNITS


@kernel
def exposed_areas(game: State) -> int:
    areas = 0
    for box in (Box.OPS, Box.OC):
        areas |= game.position.occupied[FLN, box] | game.position.occupied[FLN, box + NEUTRALIZED]
    return areas & game.rules.map.algeria


@kernel
def can_afford(game: State, mission: int) -> bool:
    return game.rules.mission_cost[mission] < game.position.score[GOVERNMENT]


@kernel
def police_mission_areas(game: State, mission: int) -> int:
    """Where a Police mission could be run now, given active Police there."""
    position, rules = game.position, game.rules
    if not can_afford(game, mission) or (position.slow and has(PACIFICATION, mission)):
        return 0
    areas = rules.map.algeria & ~position.done[mission]
    if mission == Mission.INTELLIGENCE:
        hidden = position.occupied[FLN, Box.UG] | position.occupied[FLN, Box.UG + NEUTRALIZED]
        return areas & hidden if rules.missions.intelligence_limit else 0
    if mission == Mission.CIVIL_AFFAIRS:
        return areas & ~position.remote
    return areas & rules.map.rural & ~position.remote if mission == Mission.RESETTLEMENT else areas


@kernel
def free_air(game: State, mission: int, area: int) -> int:
    """The Air points that could join a combat."""
    position, rules = game.position, game.rules
    surprised = mission == Mission.HARASS and not rules.combat.air_against_harass
    return (
        0
        if surprised or has(rules.map.urban, area)
        else position.stock[Stock.AIR] - position.air_used
    )
