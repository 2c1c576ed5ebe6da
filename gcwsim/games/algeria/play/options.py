"""What each side may legally do. Policies choose from these, and the phases check by them."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, MAX_POINTS, Box, Kind, Mission, Order, Stock
from gcwsim.games.algeria.play.forces import (
    A_BAND,
    A_CADRE,
    A_FRONT,
    AGITATORS,
    ARMY,
    BANDS,
    CADRES,
    DIVISIONS,
    ELITES,
    FAILEKS,
    FLN_UNITS,
    FRONTS,
    GOVERNMENT_UNITS,
    MOBILE_FLN,
    POLICE,
    RAIDERS,
    count,
    headcount,
)
from gcwsim.games.algeria.state import NEUTRALIZED


def _set_of(*members: int) -> int:
    return sum(1 << member for member in members)


NEW_UNITS = _set_of(Kind.DIVISION, Kind.BRIGADE, Kind.ELITE, Kind.ALGERIAN, Kind.POLICE)
NEW_POINTS = _set_of(Order.AIR, Order.HELICOPTER, Order.NAVAL)
RATIONED = (NEW_UNITS | NEW_POINTS) & ~_set_of(Kind.POLICE)
"""The orders of which a slow Government gives one a turn."""
PACIFICATION = _set_of(Mission.CIVIL_AFFAIRS, Mission.SUPPRESSION, Mission.RESETTLEMENT)


@kernel
def government_orders(game: Record, grant: int) -> int:
    """The set of orders that it can give. `grant` is what is left of a coup's award, or NONE."""
    orders = 0
    for kind in each(NEW_UNITS):
        orders |= (count(game.pool, kind) > 0) * bit(kind)
    if grant == NONE:
        for order in each(NEW_POINTS):
            orders |= (game.stock[order - Order.AIR] < MAX_POINTS) * bit(order)
        unfinished = game.stock[Stock.BORDER_ZONE] < game.rules.border_steps
        if game.independent and unfinished and not game.border_built:
            orders |= bit(Order.BORDER_ZONE)
        if game.in_play & POLICE:
            orders |= bit(Order.LIFT_POLICE)
    if game.slow and game.slow_orders:
        orders &= ~RATIONED
    # No side may spend its last point.
    funds = game.score[GOVERNMENT] - 1 if grant == NONE else grant
    for order in each(orders):
        orders &= ~((game.rules.order_cost[0, order] > funds) * bit(order))
    return orders


@kernel
def police_areas(game: Record, pile: int) -> int:
    areas = 0
    for area in each(game.occupied[GOVERNMENT, pile]):
        areas |= (game.units[area, pile] & POLICE > 0) * bit(area)
    return areas


@kernel
def fln_orders(game: Record, area: int) -> int:
    """The set of orders that the FLN can give in an area. All its units are in UG by now."""
    units, pool, ap = game.units[area, Box.UG], game.pool, game.stock[Stock.AP]
    abroad, home = has(game.independent, area), has(game.map.algeria, area)
    cadre, front = units & CADRES > 0, units & FRONTS > 0
    has_room = has(game.map.algeria & ~game.remote, area) & (everyone(game, area) & FRONTS == 0)
    costs = game.rules.order_cost[1 if abroad else 0]
    return (
        _offer(Kind.CADRE, abroad | front, pool & CADRES, ap - costs[Kind.CADRE])
        | _offer(Kind.BAND, abroad | front, pool & BANDS, ap - costs[Kind.BAND])
        | _offer(Kind.FAILEK, abroad & (units & BANDS > 0), pool & FAILEKS, ap - costs[Kind.FAILEK])
        | _offer(Kind.FRONT, cadre & has_room, pool & FRONTS, ap - costs[Kind.FRONT])
        | _offer(
            Order.BAND_FROM_CADRE,
            cadre & (abroad | home),
            pool & BANDS,
            ap - costs[Order.BAND_FROM_CADRE],
        )
        | _offer(Order.CADRE_FROM_FRONT, front & home, pool & CADRES, ap)
    )


@kernel
def _offer(order: int, possible: bool, free_counters: int, ap_left: int) -> int:
    # `&` in place of `and`, here and above, spares the processor branches that it cannot foresee.
    return (possible & (free_counters > 0) & (ap_left >= 0)) * bit(order)


@kernel
def everyone(game: Record, area: int) -> int:
    """All the units in an area, neutralized or not."""
    return game.force[0, area] + game.force[1, area]


@kernel
def trips(game: Record) -> int:
    """The areas that a Cadre can leave for France, or else that the one there can return to."""
    france, areas = game.map.france, 0
    if france == NONE or game.force[1, france]:
        return 0
    present = game.occupied[FLN, Box.UG] | game.occupied[FLN, Box.UG + NEUTRALIZED]
    for area in each(present & game.map.algeria):
        has_traveller = game.force[0, france] | game.units[area, Box.UG] & CADRES
        if has_traveller and everyone(game, area) & FRONTS:
            areas |= bit(area)
    return areas


@kernel
def destinations(game: Record, area: int) -> int:
    areas = game.map.reach[area] & (game.map.algeria | game.independent)
    if game.rivalry and has(game.map.algeria, area):
        areas &= game.map.own_wilaya[area] | game.independent
    return areas


@inlined
def is_fln_mission(game: Record, mission: int, area: int, units: int) -> bool:
    """Whether some of these `units` could run a mission in an area now."""
    if game.rules.mission_cost[mission] > game.stock[Stock.AP] or has(game.done[mission], area):
        return False
    settled = has(game.map.algeria & ~game.remote, area)
    if mission == Mission.PROPAGANDA:
        return units & AGITATORS > 0 and (settled or area == game.map.france)
    if mission == Mission.STRIKE:
        return units & FRONTS > 0 and has(game.map.urban, area)
    if mission == Mission.MOVE:
        return units & MOBILE_FLN > 0 and destinations(game, area) != 0
    if mission == Mission.RAID:
        return units & RAIDERS > 0 and settled
    return units & RAIDERS > 0 and everyone(game, area) & GOVERNMENT_UNITS > 0


@kernel
def is_team(mission: int, force: int) -> bool:
    """Whether just these units make up a mission."""
    if mission == Mission.PROPAGANDA:
        return force in (A_CADRE, A_FRONT)
    if mission == Mission.STRIKE:
        return force & ~CADRES == A_FRONT
    if mission == Mission.MOVE:
        return headcount(force) == 1 and force & MOBILE_FLN > 0
    if mission == Mission.RAID:
        return not force & ~RAIDERS
    return force == A_BAND or (force & FAILEKS > 0 and not force & ~MOBILE_FLN)


@kernel
def ready(game: Record, area: int) -> int:
    """The Government's mobile units that can still act."""
    return (game.units[area, Box.OPS] + game.units[area, Box.PTL]) & ARMY


@kernel
def exposed(game: Record, area: int) -> int:
    """The FLN units that a Flush can find."""
    piles = game.units[area]
    active = piles[Box.OPS] + piles[Box.OC]
    return (active + piles[Box.OPS + NEUTRALIZED] + piles[Box.OC + NEUTRALIZED]) & FLN_UNITS


@kernel
def exposed_areas(game: Record) -> int:
    piles = game.occupied[FLN]
    active = piles[Box.OPS] | piles[Box.OC]
    return (active | piles[Box.OPS + NEUTRALIZED] | piles[Box.OC + NEUTRALIZED]) & game.map.algeria


@kernel
def can_afford(game: Record, mission: int) -> bool:
    return bool(game.rules.mission_cost[mission] < game.score[GOVERNMENT])


@kernel
def police_mission_areas(game: Record, mission: int) -> int:
    """Where a Police mission could be run now, given active Police there."""
    if not can_afford(game, mission) or (game.slow and has(PACIFICATION, mission)):
        return 0
    areas = game.map.algeria & ~game.done[mission]
    if mission == Mission.INTELLIGENCE:
        hidden = game.occupied[FLN, Box.UG] | game.occupied[FLN, Box.UG + NEUTRALIZED]
        return areas & hidden if game.rules.missions.intelligence_limit else 0
    if mission == Mission.CIVIL_AFFAIRS:
        return areas & ~game.remote
    return areas & game.map.rural & ~game.remote if mission == Mission.RESETTLEMENT else areas


@kernel
def is_group(game: Record, area: int, force: int) -> bool:
    """Whether these units may Flush or React together."""
    led = everyone(game, area) & DIVISIONS > 0
    return led or not force & ~ELITES or headcount(force) == 1


@kernel
def may_fly_to(game: Record, kind: int, area: int) -> bool:
    return kind == Kind.ELITE or everyone(game, area) & DIVISIONS > 0


@kernel
def lift_cost(game: Record, kind: int) -> int:
    """In Helicopter points. For a division it is more than there can be."""
    if kind <= Kind.DISPERSED:
        return MAX_POINTS + 1
    return game.rules.helicopters.elite if kind == Kind.ELITE else game.rules.helicopters.others


@kernel
def free_helicopters(game: Record) -> int:
    return game.stock[Stock.HELICOPTER] - game.helicopters_used


@kernel
def free_air(game: Record, mission: int, area: int) -> int:
    """The Air points that could join a combat."""
    surprised = mission == Mission.HARASS and not game.rules.combat.air_against_harass
    return 0 if surprised or has(game.map.urban, area) else game.stock[Stock.AIR] - game.air_used
