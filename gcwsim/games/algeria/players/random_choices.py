"""The `random` policy: each decision is uniform among the legal choices, stopping included.

An order is decided in two steps, what and then where, or stopping would hardly ever come up.
"""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.games.algeria.codes import (
    DEFER,
    FLN,
    GOVERNMENT,
    PASS,
    Box,
    Kind,
    Mission,
    Order,
    Stock,
)
from gcwsim.games.algeria.play.forces import (
    A_FRONT,
    AGITATORS,
    ARMY,
    CADRES,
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
    helpers,
    is_fln_mission,
    order_areas,
    police_areas,
    police_mission_areas,
)
from gcwsim.games.algeria.play.task_force import free_helicopters, is_group, lift_cost, may_fly_to
from gcwsim.games.algeria.players.forced_choices import any_of, nth_kind
from gcwsim.games.algeria.players.government_groups import begin_group, enlist
from gcwsim.games.algeria.players.worths import allows
from gcwsim.games.algeria.state import ORDERS, PILES, State

STOP = ORDERS


@kernel
def some_of(game: State, side: int, force: int) -> int:
    """Each unit by the toss of a coin."""
    chosen = 0
    while force:
        unit = one(first_kind(force))
        force -= unit
        chosen += unit * pick(game, side, 0, 2)
    return chosen


@kernel
def one_of(game: State, side: int, force: int) -> int:
    return one(nth_kind(force, pick(game, side, 0, headcount(force))))


@kernel
def random_order(game: State, legal: int) -> tuple[int, int]:
    order = any_of(game, GOVERNMENT, legal | bit(STOP))
    areas = order_areas(game, order)
    return NONE if order == STOP else order, any_of(game, GOVERNMENT, areas) if areas else NONE


@kernel
def random_activation(game: State) -> None:
    position, notes = game.position, game.government_notes
    funds, upkeep = 100 * (position.score[GOVERNMENT] - 1), game.rules.upkeep
    may_close = position.stock[Stock.BORDER_ZONE] > 0 and upkeep[Order.BORDER_ZONE] <= funds
    if may_close and not has(game.government.forbidden, Order.BORDER_ZONE):
        notes.border_zone = pick(game, GOVERNMENT, 0, 2) > 0
        funds -= notes.border_zone * upkeep[Order.BORDER_ZONE]
    for area in each(position.occupied[GOVERNMENT, Box.OC]):
        force = some_of(game, GOVERNMENT, position.units[area, Box.OC] & ARMY)
        notes.activate[area] = force if total(force, upkeep) <= funds else 0
        funds -= total(notes.activate[area], upkeep)


@kernel
def random_fln_order(game: State) -> tuple[int, int]:
    sites, legal = game.position.occupied[FLN, Box.UG] | game.position.independent, 0
    for area in each(sites):
        game.fln_notes.order[area] = fln_orders(game, area)
        legal |= game.fln_notes.order[area]
    if has(game.fln.forbidden, Kind.BAND):
        legal &= ~bit(Order.BAND_FROM_CADRE)
    order = any_of(game, FLN, legal & ~game.fln.forbidden | bit(STOP))
    if order == STOP:
        return NONE, NONE
    areas = 0
    for area in each(sites):
        areas |= has(game.fln_notes.order[area], order) * bit(area)
    return order, any_of(game, FLN, areas)


@kernel
def random_fln_mission(game: State, may_defer: int) -> tuple[int, int, int, int]:
    """A mission, its area, force and target."""
    choices, idle = game.fln_notes.queue, 2 if may_defer else 1
    seen = idle
    for place in each(game.position.occupied[FLN, Box.OPS]):
        for option in range(Mission.FLUSH):
            legal = is_fln_mission(game, option, place, game.position.units[place, Box.OPS])
            if legal and allows(game.fln.forbidden, option):
                choices[seen].mission, choices[seen].area = option, place
                seen += 1
    index = pick(game, FLN, 0, seen)
    if index < idle:
        return DEFER if index else PASS, NONE, 0, NONE
    mission, area = choices[index].mission, choices[index].area
    units = game.position.units[area, Box.OPS]
    if mission == Mission.STRIKE:
        return mission, area, A_FRONT + some_of(game, FLN, units & CADRES), NONE
    if mission == Mission.PROPAGANDA:
        return mission, area, one_of(game, FLN, units & AGITATORS), NONE
    if mission == Mission.MOVE:
        target = any_of(game, FLN, destinations(game, area))
        return mission, area, one_of(game, FLN, units & MOBILE_FLN), target
    force = one_of(game, FLN, units & RAIDERS)
    force += some_of(game, FLN, (units - force) & helpers(mission, first_kind(force)))
    return mission, area, force, random_target(game, area) if mission == Mission.HARASS else NONE


@kernel
def random_target(game: State, area: int) -> int:
    victim = pick(game, FLN, area, headcount(everyone(game, area) & GOVERNMENT_UNITS))
    for pile in range(PILES):
        here = game.position.units[area, pile] & GOVERNMENT_UNITS
        if victim < headcount(here):
            return nth_kind(here, victim) * PILES + pile
        victim -= headcount(here)
    return NONE


@kernel
def random_group(game: State, area: int, mission: int) -> bool:
    """List each unit that could join, by the toss of a coin. Returns whether any did."""
    helicopters, force = -1 if mission == Mission.SUPPRESSION else free_helicopters(game), 0
    begin_group(game, mission, area)
    for box in (Box.OPS, Box.PTL):
        for home in each(game.position.occupied[GOVERNMENT, box]):
            units = game.position.units[home, box] & ARMY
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
def random_government_mission(game: State) -> tuple[int, int]:
    """A Flush that finds no unit to run it is struck off, and the choice made again."""
    notes = game.government_notes
    stations, choices = police_areas(game, Box.PTL), 0
    for mission in range(Mission.FLUSH, Mission.OAS):
        areas = 0
        if mission == Mission.FLUSH and can_afford(game, mission):
            areas = exposed_areas(game)
        elif mission >= Mission.INTELLIGENCE:
            areas = stations & police_mission_areas(game, mission)
        notes.weighed[mission] = areas
        choices |= (areas != 0 and allows(game.government.forbidden, mission)) * bit(mission)
    while True:
        mission = any_of(game, GOVERNMENT, choices | bit(STOP))
        if mission == STOP:
            return PASS, NONE
        area = any_of(game, GOVERNMENT, notes.weighed[mission])
        needs_units = mission in (Mission.FLUSH, Mission.SUPPRESSION)
        if (needs_units and random_group(game, area, mission)) or mission != Mission.FLUSH:
            return mission, area
        notes.weighed[mission] &= ~bit(area)
        if not notes.weighed[mission]:
            choices &= ~bit(mission)
