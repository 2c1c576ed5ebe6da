"""The `random` policy: each decision is uniform among the legal choices, stopping included.

An order is decided in two steps, what and then where, or stopping would hardly ever come up.
"""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import apart, kernel
from gcwsim.games.algeria.codes import (
    DEFER,
    FLN,
    GOVERNMENT,
    ORDERS,
    PASS,
    Box,
    Kind,
    Mission,
    Order,
    Stock,
)
from gcwsim.games.algeria.play.forces import first_kind, first_unit, headcount, like, one, total
from gcwsim.games.algeria.play.modifiers import is_intimidation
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
from gcwsim.games.algeria.players.government_groups import begin_group, enlist, put_leader_first
from gcwsim.games.algeria.players.worths import allows
from gcwsim.games.algeria.state import PILES, State

STOP = ORDERS


@kernel
def some_of(game: State, side: int, force: int) -> int:
    """Each unit by the toss of a coin."""
    chosen = 0
    while force:
        unit = first_unit(game, force)
        force -= unit
        chosen += unit * pick(game, side, 0, 2)
    return chosen


@kernel
def one_of(game: State, side: int, force: int) -> int:
    return one(game, nth_kind(game, force, pick(game, side, 0, headcount(game, force))))


@apart
def random_order(game: State, legal: int) -> tuple[int, int]:
    order = any_of(game, GOVERNMENT, legal | bit(STOP))
    areas = order_areas(game, order)
    return NONE if order == STOP else order, any_of(game, GOVERNMENT, areas) if areas else NONE


@apart
def random_activation(game: State) -> None:
    position, notes = game.position, game.government_notes
    funds, upkeep = 100 * (position.score[GOVERNMENT] - 1), game.rules.upkeep
    is_built = position.stock[Stock.BORDER_ZONE] > 0 or game.rules.border_zone.by_country
    may_close = is_built and upkeep[Order.BORDER_ZONE] <= funds
    if may_close and not has(game.government.forbidden, Order.BORDER_ZONE):
        notes.border_zone = pick(game, GOVERNMENT, 0, 2) > 0
        funds -= notes.border_zone * upkeep[Order.BORDER_ZONE]
    for area in each(position.occupied[GOVERNMENT, Box.OC]):
        force = some_of(game, GOVERNMENT, position.units[area, Box.OC] & game.rules.army)
        notes.activate[area] = force if total(game, force, upkeep) <= funds else 0
        funds -= total(game, notes.activate[area], upkeep)


@apart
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


@apart
def random_fln_mission(game: State, may_defer: int) -> tuple[int, int, int, int]:
    """A mission, its area, force and target."""
    rules = game.rules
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
        return (
            mission,
            area,
            (units & rules.fronts) + some_of(game, FLN, units & rules.cadres),
            NONE,
        )
    if mission == Mission.PROPAGANDA:
        return mission, area, one_of(game, FLN, units & rules.speakers), NONE
    if mission == Mission.MOVE:
        target = any_of(game, FLN, destinations(game, area))
        return mission, area, one_of(game, FLN, units & rules.mobile_fln), target
    if is_intimidation(game, mission):
        return mission, area, one_of(game, FLN, units & rules.mobile_fln), NONE
    force = one_of(game, FLN, units & rules.raiders)
    force += some_of(game, FLN, (units - force) & helpers(game, mission, first_kind(game, force)))
    return mission, area, force, random_target(game, area) if mission == Mission.HARASS else NONE


@apart
def random_target(game: State, area: int) -> int:
    victim = pick(game, FLN, area, headcount(game, everyone(game, area) & game.rules.harassed))
    for pile in range(PILES):
        here = game.position.units[area, pile] & game.rules.harassed
        if victim < headcount(game, here):
            return nth_kind(game, here, victim) * PILES + pile
        victim -= headcount(game, here)
    return NONE


@apart
def random_group(game: State, area: int, mission: int) -> bool:
    """List each unit that could join, by the toss of a coin. Returns whether any did."""
    helicopters, force = -1 if mission == Mission.SUPPRESSION else free_helicopters(game), 0
    begin_group(game, mission, area)
    for box in (Box.OPS, Box.PTL):
        for home in each(game.position.occupied[GOVERNMENT, box]):
            units = game.position.units[home, box] & game.rules.army
            while units:
                kind = first_kind(game, units)
                units -= one(game, kind)
                can_fly = lift_cost(game, kind) <= helicopters
                near = home == area or (can_fly and may_fly_to(game, kind, area))
                fits = like(game, kind) == Kind.ELITE or mission != Mission.SUPPRESSION
                if not (near and fits and is_group(game, area, force + one(game, kind))):
                    continue
                if pick(game, GOVERNMENT, area, 2):
                    flies = can_fly and (home != area or pick(game, GOVERNMENT, area, 2) > 0)
                    helicopters -= flies * lift_cost(game, kind)
                    force += one(game, kind)
                    enlist(game, home, box, kind, 1 if flies else 0)
    return put_leader_first(game)


@apart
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
