"""The `random` policy: each decision is uniform among the legal choices, stopping included.

An order is decided in two steps, what and then where, or stopping would hardly ever come up.
"""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import (
    DEFER,
    FLN,
    GOVERNMENT,
    PASS,
    Ban,
    Box,
    Kind,
    Mission,
    Order,
    Stock,
)
from gcwsim.games.algeria.play.forces import (
    A_BAND,
    A_CADRE,
    A_FRONT,
    AGITATORS,
    ARMY,
    CADRES,
    FLN_UNITS,
    GOVERNMENT_UNITS,
    MOBILE_FLN,
    RAIDERS,
    first_kind,
    headcount,
    one,
    total,
)
from gcwsim.games.algeria.play.options import (
    can_afford,
    destinations,
    everyone,
    exposed_areas,
    fln_orders,
    free_helicopters,
    is_fln_mission,
    is_group,
    lift_cost,
    may_fly_to,
    police_areas,
    police_mission_areas,
)
from gcwsim.games.algeria.players.forced import any_of, nth_kind
from gcwsim.games.algeria.players.lists import enlist, post
from gcwsim.games.algeria.players.worth import allows
from gcwsim.games.algeria.state import NEUTRALIZED, ORDERS, PILES

STOP = ORDERS


@kernel
def some_of(game: Record, side: int, force: int) -> int:
    """Each unit by the toss of a coin."""
    chosen = 0
    while force:
        unit = one(first_kind(force))
        force -= unit
        chosen += unit * pick(game, side, 0, 2)
    return chosen


@kernel
def one_of(game: Record, side: int, force: int) -> int:
    return one(nth_kind(force, pick(game, side, 0, headcount(force))))


@kernel
def random_order(game: Record, legal: int) -> tuple[int, int]:
    order = any_of(game, GOVERNMENT, legal | bit(STOP))
    areas = game.map.algeria if order <= Kind.POLICE else 0
    if order == Order.LIFT_POLICE:
        areas = police_areas(game, Box.PTL) | police_areas(game, Box.PTL + NEUTRALIZED)
    return NONE if order == STOP else order, any_of(game, GOVERNMENT, areas) if areas else NONE


@kernel
def random_activation(game: Record) -> int:
    funds, areas = 100 * (game.score[GOVERNMENT] - 1), 0
    may_close = game.stock[Stock.BORDER_ZONE] > 0 and game.rules.border_upkeep <= funds
    if may_close and not has(game.government.forbidden, Order.BORDER_ZONE):
        game.plan.border_zone = pick(game, GOVERNMENT, 0, 2)
        funds -= game.plan.border_zone * game.rules.border_upkeep
    for area in each(game.occupied[GOVERNMENT, Box.OC]):
        force = some_of(game, GOVERNMENT, game.units[area, Box.OC] & ARMY)
        if force and total(force, game.rules.upkeep) <= funds:
            funds -= total(force, game.rules.upkeep)
            game.plan.activate[area] = force
            areas |= bit(area)
    return areas


@kernel
def random_postings(game: Record) -> None:
    forbidden = game.government.forbidden
    for box in (Box.OPS, Box.OC, Box.OC + NEUTRALIZED):
        if box != Box.OPS and not game.rules.deployment.idle_divisions_change_mode:
            return
        for area in each(game.occupied[GOVERNMENT, box]):
            units = game.units[area, box] & ARMY
            while units:
                kind = to_kind = first_kind(units)
                units -= one(kind)
                if kind <= Kind.DISPERSED and not game.slow and not has(forbidden, Kind.DISPERSED):
                    to_kind = pick(game, GOVERNMENT, area, 2)
                to_area, to_box = area, box
                if box == Box.OPS and pick(game, GOVERNMENT, area, 2):
                    to_area = any_of(game, GOVERNMENT, game.map.algeria)
                elif box == Box.OPS and not has(forbidden, Ban.PATROL):
                    to_box = Box.PTL
                post(game, area, box, kind, to_area, to_box, to_kind)


@kernel
def random_fln_order(game: Record) -> tuple[int, int]:
    sites, legal = game.occupied[FLN, Box.UG] | game.independent, 0
    for area in each(sites):
        game.plan.order[area] = fln_orders(game, area)
        legal |= game.plan.order[area]
    if has(game.fln.forbidden, Kind.BAND):
        legal &= ~bit(Order.BAND_FROM_CADRE)
    order = any_of(game, FLN, legal & ~game.fln.forbidden | bit(STOP))
    if order == STOP:
        return NONE, NONE
    areas = 0
    for area in each(sites):
        areas |= has(game.plan.order[area], order) * bit(area)
    return order, any_of(game, FLN, areas)


@kernel
def random_steps(game: Record, resting: int) -> int:
    areas = 0
    for area in each(game.occupied[FLN, Box.UG]):
        hidden = (game.units[area, Box.UG] & FLN_UNITS) - (A_CADRE if area == resting else 0)
        game.plan.step_up[area] = some_of(game, FLN, hidden)
        areas |= (game.plan.step_up[area] > 0) * bit(area)
    return areas


@kernel
def random_fln_mission(game: Record, may_defer: bool) -> tuple[int, int, int, int]:
    idle = seen = 2 if may_defer else 1
    for place in each(game.occupied[FLN, Box.OPS]):
        for option in range(Mission.FLUSH):
            legal = is_fln_mission(game, option, place, game.units[place, Box.OPS])
            if legal and allows(game.fln.forbidden, option):
                game.plan.queue[seen, 0], game.plan.queue[seen, 1] = option, place
                seen += 1
    index = pick(game, FLN, 0, seen)
    if index < idle:
        return DEFER if index else PASS, NONE, 0, NONE
    mission, area = game.plan.queue[index, 0], game.plan.queue[index, 1]
    units, target = game.units[area, Box.OPS], NONE
    if mission == Mission.STRIKE:
        return mission, area, A_FRONT + some_of(game, FLN, units & CADRES), NONE
    if mission == Mission.PROPAGANDA:
        return mission, area, one_of(game, FLN, units & AGITATORS), NONE
    if mission == Mission.MOVE:
        target = any_of(game, FLN, destinations(game, area))
        return mission, area, one_of(game, FLN, units & MOBILE_FLN), target
    force = one_of(game, FLN, units & RAIDERS)
    if mission == Mission.RAID or force != A_BAND:
        others = units & (RAIDERS if mission == Mission.RAID else MOBILE_FLN)
        force += some_of(game, FLN, others - force)
    if mission == Mission.HARASS:
        victim = pick(game, FLN, area, headcount(everyone(game, area) & GOVERNMENT_UNITS))
        for pile in range(PILES):
            here = game.units[area, pile] & GOVERNMENT_UNITS
            if 0 <= victim < headcount(here):
                target = nth_kind(here, victim) * PILES + pile
            victim -= headcount(here)
    return mission, area, force, target


@kernel
def random_group(game: Record, area: int, mission: int) -> bool:
    """List each unit that could join, by the toss of a coin. Returns whether any did."""
    helicopters, force = -1 if mission == Mission.SUPPRESSION else free_helicopters(game), 0
    game.plan.group_size = 0
    for box in (Box.OPS, Box.PTL):
        for home in each(game.occupied[GOVERNMENT, box]):
            units = game.units[home, box] & ARMY
            while units:
                kind = first_kind(units)
                units -= one(kind)
                can_fly = lift_cost(game, kind) <= helicopters
                near = home == area or (can_fly and may_fly_to(game, kind, area))
                fits = kind == Kind.ELITE or mission != Mission.SUPPRESSION
                if not (near and fits and is_group(game, area, force + one(kind))):
                    continue
                if pick(game, GOVERNMENT, area, 2):
                    flies = can_fly and (home != area or pick(game, GOVERNMENT, area, 2) > 0)
                    helicopters -= flies * lift_cost(game, kind)
                    force += one(kind)
                    enlist(game, home, box, kind, 1 if flies else 0)
    return force > 0


@kernel
def random_government_mission(game: Record) -> tuple[int, int]:
    """A Flush that finds no unit to run it is struck off, and the choice made again."""
    stations, choices = police_areas(game, Box.PTL), 0
    for mission in range(Mission.FLUSH, Mission.OAS):
        areas = 0
        if mission == Mission.FLUSH and can_afford(game, mission):
            areas = exposed_areas(game)
        elif mission >= Mission.INTELLIGENCE:
            areas = stations & police_mission_areas(game, mission)
        game.plan.weighed[mission] = areas
        choices |= (areas != 0 and allows(game.government.forbidden, mission)) * bit(mission)
    while True:
        mission = any_of(game, GOVERNMENT, choices | bit(STOP))
        if mission == STOP:
            return PASS, NONE
        area = any_of(game, GOVERNMENT, game.plan.weighed[mission])
        needs_units = mission in (Mission.FLUSH, Mission.SUPPRESSION)
        if (needs_units and random_group(game, area, mission)) or mission != Mission.FLUSH:
            return mission, area
        game.plan.weighed[mission] &= ~bit(area)
        if not game.plan.weighed[mission]:
            choices &= ~bit(mission)
