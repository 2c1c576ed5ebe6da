"""The FLN's missions. A weighted policy plans them as it deploys, and runs them all at once."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, PASS, Ban, Box, Kind, Mission, Stock
from gcwsim.games.algeria.play.forces import (
    A_CADRE,
    A_FRONT,
    BANDS,
    CADRES,
    FLN_UNITS,
    FRONTS,
    MOBILE_FLN,
    RAIDERS,
    contains,
    count,
    first_kind,
    one,
)
from gcwsim.games.algeria.play.options import is_fln_mission, trips
from gcwsim.games.algeria.players.at_random import random_fln_mission, random_steps
from gcwsim.games.algeria.players.fln_prospects import (
    air_danger,
    best_destination,
    best_harassment,
    best_raid,
    best_strike,
    propaganda_worth,
)
from gcwsim.games.algeria.players.forced import any_of
from gcwsim.games.algeria.players.worth import allows
from gcwsim.games.algeria.state import PILES


@kernel
def choose_trip(game: Record) -> int:
    """The area that a Cadre leaves for France, or returns to from there; or NONE."""
    weights = game.fln
    if weights.style == Style.PASSIVE or has(weights.forbidden, Ban.FRANCE):
        return NONE
    if weights.style == Style.RANDOM:
        areas = trips(game)
        return any_of(game, FLN, areas) if areas and pick(game, FLN, 0, 2) else NONE
    if game.map.france == NONE or game.force[0, game.map.france]:
        return NONE
    best, most = NONE, 0.0
    for area in each(trips(game)):
        worth = weights.france - weights.spread / count(game.units[area, Box.UG], Kind.CADRE)
        if worth > most and allows(weights.forbidden, Mission.PROPAGANDA):
            best, most = area, worth
    return best


@kernel
def plan_operations(game: Record, resting: int) -> int:
    """Fill `plan.step_up`, and return its areas. One Cadre in the area `resting` cannot act."""
    plan = game.plan
    plan.queued = plan.next_queued = 0
    if game.fln.style != Style.WEIGHTED:
        return random_steps(game, resting) if game.fln.style == Style.RANDOM else 0
    plan.budget, plan.lured, plan.air_danger = game.stock[Stock.AP], 0, min(air_danger(game), 1.0)
    plan.care = min(min(game.score[GOVERNMENT], game.score[FLN]) / game.fln.endgame, 1.0)
    stepping, hidden = 0, game.occupied[FLN, Box.UG]
    # The cities have first call on the AP.
    for areas in (hidden & game.map.urban, hidden & ~game.map.urban):
        for area in each(areas):
            units = (game.units[area, Box.UG] & FLN_UNITS) - (A_CADRE if area == resting else 0)
            plan.step_up[area] = units - plan_area(game, area, units)
            stepping |= (plan.step_up[area] > 0) * bit(area)
    return stepping


@kernel
def plan_area(game: Record, area: int, units: int) -> int:
    """Queue the missions that pay in one area. Returns the units left without one."""
    if units & FRONTS and can_plan(game, Mission.STRIKE, area, units):
        units -= queue(game, Mission.STRIKE, area, best_strike(game, area, units), NONE)

    # The Front speaks itself if that frees its last Cadre to go where there is none.
    speaker = 0
    if can_plan(game, Mission.PROPAGANDA, area, units):
        by_cadre = propaganda_worth(game, area, Kind.CADRE) if units & CADRES else 0.0
        by_front = propaganda_worth(game, area, Kind.FRONT) if units & FRONTS else 0.0
        may_go = units & CADRES == A_CADRE and can_plan(game, Mission.MOVE, area, A_CADRE)
        if by_cadre > 0 and by_front > 0 and may_go:
            by_front += best_destination(game, area, Kind.CADRE, 0)[1]
        if max(by_cadre, by_front) > 0:
            speaker = A_CADRE if by_cadre >= by_front else A_FRONT
        units -= queue(game, Mission.PROPAGANDA, area, speaker, NONE)

    if can_plan(game, Mission.RAID, area, units):
        units -= queue(game, Mission.RAID, area, best_raid(game, area, units & RAIDERS), NONE)

    spare, gone = units & MOBILE_FLN, 0
    while spare and can_plan(game, Mission.MOVE, area, spare):
        kind = first_kind(spare)
        to_area, _ = best_destination(game, area, kind, gone)
        if to_area == NONE:
            spare -= count(spare, kind) * one(kind)
            continue
        units -= queue(game, Mission.MOVE, area, one(kind), to_area)
        spare -= one(kind)
        gone += game.rules.control_count[kind]
        game.plan.arrivals[to_area] += one(kind)
        game.plan.fresh &= ~bit(to_area)

    while can_plan(game, Mission.HARASS, area, units):
        force = one(Kind.BAND) if units & RAIDERS == units & BANDS else units & MOBILE_FLN
        target = best_harassment(game, area, force)
        if target == NONE:
            break
        units -= queue(game, Mission.HARASS, area, force, target)
    return units


@kernel
def can_plan(game: Record, mission: int, area: int, units: int) -> bool:
    affordable = game.rules.mission_cost[mission] <= game.plan.budget
    wanted = affordable and allows(game.fln.forbidden, mission)
    return wanted and is_fln_mission(game, mission, area, units)


@kernel
def queue(game: Record, mission: int, area: int, force: int, target: int) -> int:
    """Plan a mission for a force, unless that is empty. Returns the force."""
    if force:
        entry = game.plan.queue[game.plan.queued]
        entry[0], entry[1], entry[2], entry[3] = mission, area, force, target
        game.plan.queued += 1
        game.plan.budget -= game.rules.mission_cost[mission]
    return force


@kernel
def choose_fln_mission(game: Record, may_defer: bool) -> tuple[int, int, int, int]:
    """A mission, its area, force and target; or PASS or DEFER.

    A weighted policy never defers: that would only let the Government Flush its waiting units.
    """
    plan = game.plan
    if game.fln.style == Style.RANDOM:
        return random_fln_mission(game, may_defer)
    while plan.next_queued < plan.queued:
        entry = plan.queue[plan.next_queued]
        mission, area, force, target = entry[0], entry[1], entry[2], entry[3]
        plan.next_queued += 1
        # The victim may have gone to React since, or have been neutralized.
        gone = mission == Mission.HARASS and not count(
            game.units[area, target % PILES], target // PILES
        )
        if contains(game.units[area, Box.OPS], force) and not gone:
            return mission, area, force, target
    return PASS, NONE, 0, NONE
