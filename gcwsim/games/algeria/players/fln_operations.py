"""The FLN's missions. A weighted policy plans them as it deploys, and runs them all at once."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, PASS, Ban, Box, Mission, Stock
from gcwsim.games.algeria.play.forces import (
    contains,
    count,
    first_kind,
    first_unit,
    headcount,
    kinds_in,
    one,
)
from gcwsim.games.algeria.play.options import free_to_step, is_fln_mission, trips
from gcwsim.games.algeria.players.fln_mission_worths import (
    air_danger,
    best_destination,
    best_harassment,
    best_intimidation,
    best_raid,
    best_strike,
    propaganda_worth,
)
from gcwsim.games.algeria.players.forced_choices import any_of
from gcwsim.games.algeria.players.random_choices import random_fln_mission, random_target
from gcwsim.games.algeria.players.worths import allows
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State


@script_for(ask.choose_trip)
def choose_trip(game: State, side: int) -> int:
    position, rules = game.position, game.rules
    weights = game.fln
    if weights.style == Style.PASSIVE or has(weights.forbidden, Ban.FRANCE):
        return NONE
    if weights.style == Style.RANDOM:
        areas = trips(game)
        return any_of(game, FLN, areas) if areas and pick(game, FLN, 0, 2) else NONE
    if rules.map.france == NONE or position.force[0, rules.map.france]:
        return NONE
    best, most = NONE, 0.0
    for area in each(trips(game)):
        worth = weights.france - weights.spread / headcount(
            game, position.units[area, Box.UG] & rules.cadres
        )
        if worth > most and allows(weights.forbidden, Mission.PROPAGANDA):
            best, most = area, worth
    return best


@script_for(ask.steps_up)
def steps_up(game: State, side: int, kind: int, area: int) -> bool:
    if game.fln.style != Style.WEIGHTED:
        return game.fln.style == Style.RANDOM and pick(game, side, 0, 2) > 0
    if seldom(game.fln_notes.operations_planned != game.dice.epoch):
        plan_operations(game)
    is_wanted = count(game, game.fln_notes.step_up[area], kind) > 0
    game.fln_notes.step_up[area] -= is_wanted * one(game, kind)
    return is_wanted


@apart
def plan_operations(game: State) -> None:
    """Fill `notes.queue`, and `notes.step_up` with the units that it needs."""
    position = game.position
    notes, hidden = game.fln_notes, position.occupied[FLN, Box.UG]
    notes.operations_planned, notes.queued, notes.next_queued = game.dice.epoch, 0, 0
    notes.budget, notes.air_danger = position.stock[Stock.AP], min(air_danger(game), 1.0)
    notes.lures[0].weighed = notes.lures[1].weighed = 0
    for area in range(game.rules.scenario.areas):
        notes.arrivals[area] = 0
    notes.care = min(min(position.score[GOVERNMENT], position.score[FLN]) / game.fln.endgame, 1.0)
    # The cities have first call on the AP.
    for areas in (hidden & game.rules.map.urban, hidden & ~game.rules.map.urban):
        for area in each(areas):
            units = free_to_step(game, area)
            notes.step_up[area] = units - plan_area(game, area, units)


@kernel
def plan_area(game: State, area: int, units: int) -> int:
    """Queue the missions that pay in one area. Returns the units left without one."""
    rules = game.rules
    if units & rules.fronts and can_plan(game, Mission.STRIKE, area, units):
        units -= queue(game, Mission.STRIKE, area, best_strike(game, area, units), NONE)

    if can_plan(game, Mission.PROPAGANDA, area, units):
        units -= queue(game, Mission.PROPAGANDA, area, best_speaker(game, area, units), NONE)

    if rules.intimidation.replaces_raid:
        if can_plan(game, Mission.INTIMIDATION, area, units):
            unit = best_intimidation(game, area, units & rules.mobile_fln)
            units -= queue(game, Mission.INTIMIDATION, area, unit, NONE)
    elif units & rules.raiders and can_plan(game, Mission.RAID, area, units):
        units -= queue(game, Mission.RAID, area, best_raid(game, area, units & rules.raiders), NONE)

    spare, gone = units & rules.mobile_fln, 0
    while spare and can_plan(game, Mission.MOVE, area, spare):
        kind = first_kind(game, spare)
        to_area, _ = best_destination(game, area, kind, gone)
        if to_area == NONE:
            spare -= count(game, spare, kind) * one(game, kind)
            continue
        units -= queue(game, Mission.MOVE, area, one(game, kind), to_area)
        spare -= one(game, kind)
        gone += rules.control_count[kind]
        game.fln_notes.arrivals[to_area] += one(game, kind)
        for role in range(2):
            game.fln_notes.lures[role].weighed &= ~bit(to_area)

    while units & rules.raiders and can_plan(game, Mission.HARASS, area, units):
        force = units & rules.mobile_fln
        if not units & rules.faileks:
            force = first_unit(game, units & rules.bands)
        target = best_harassment(game, area, force)
        if target == NONE:
            break
        units -= queue(game, Mission.HARASS, area, force, target)
    return units


@kernel
def best_speaker(game: State, area: int, units: int) -> int:
    """The unit for Propaganda, or none. The Front speaks if that frees its last Cadre to go."""
    front = units & game.rules.fronts
    cadres = (units & game.rules.speakers) - front  # with any Bands that may speak
    best, most = 0, 0.0
    for kind in each(kinds_in(game, cadres)):
        worth = propaganda_worth(game, area, kind)
        if worth > most:
            best, most = one(game, kind), worth
    by_front = propaganda_worth(game, area, first_kind(game, front)) if front else 0.0
    if best and best == cadres and by_front > 0 and can_plan(game, Mission.MOVE, area, best):
        by_front += best_destination(game, area, first_kind(game, best), 0)[1]
    return front if by_front > most else best


@inlined
def can_plan(game: State, mission: int, area: int, units: int) -> bool:
    affordable = game.rules.mission_cost[mission] <= game.fln_notes.budget
    wanted = affordable and allows(game.fln.forbidden, mission)
    return wanted and is_fln_mission(game, mission, area, units)


@kernel
def queue(game: State, mission: int, area: int, force: int, target: int) -> int:
    """Plan a mission for a force, unless that is empty. Returns the force."""
    notes = game.fln_notes
    if force:
        entry = notes.queue[notes.queued]
        entry.mission, entry.area, entry.force, entry.target = mission, area, force, target
        notes.queued += 1
        notes.budget -= game.rules.mission_cost[mission]
    return force


@script_for(ask.choose_fln_mission)
def choose_fln_mission(game: State, side: int, may_defer: int) -> tuple[int, int, int]:
    """The whole mission is settled here, and noted in `notes.intent` for the next few answers."""
    mission, area, force, target = PASS, NONE, 0, NONE
    if game.fln.style == Style.RANDOM:
        mission, area, force, target = random_fln_mission(game, may_defer)
    elif game.fln.style == Style.WEIGHTED:
        mission, area, force, target = next_queued(game)
    intent = game.fln_notes.intent
    intent.mission, intent.area, intent.force, intent.target = mission, area, force, target
    if mission == Mission.STRIKE:
        force &= game.rules.fronts
    elif mission == Mission.HARASS:
        force = force & game.rules.faileks or force
    return mission, area, first_kind(game, force) if force else NONE


@kernel
def next_queued(game: State) -> tuple[int, int, int, int]:
    """It never defers: that would only let the Government Flush its waiting units."""
    position = game.position
    notes = game.fln_notes
    if notes.operations_planned != game.dice.epoch:
        plan_operations(game)
    while notes.next_queued < notes.queued:
        entry = notes.queue[notes.next_queued]
        mission, area, force, target = entry.mission, entry.area, entry.force, entry.target
        notes.next_queued += 1
        # The victim may have gone to React since, or have been neutralized.
        gone = mission == Mission.HARASS and not count(
            game, position.units[area, target % PILES], target // PILES
        )
        is_ready = contains(game, position.units[area, Box.OPS], force) and not gone
        if is_ready and is_fln_mission(game, mission, area, force):
            return mission, area, force, target
    return PASS, NONE, 0, NONE


@inlined
def intends(game: State, mission: int, area: int) -> bool:
    """It does not, if another player chose the mission in its place."""
    intent = game.fln_notes.intent
    return intent.force > 0 and intent.mission == mission and intent.area == area


@script_for(ask.joins)
def joins(game: State, side: int, mission: int, area: int, kind: int) -> bool:
    is_short = count(game, game.position.engaged[0], kind) < count(
        game, game.fln_notes.intent.force, kind
    )
    return is_short and intends(game, mission, area)


@script_for(ask.choose_destination)
def choose_destination(game: State, side: int, kind: int, area: int, areas: int) -> int:
    return (
        game.fln_notes.intent.target
        if intends(game, Mission.MOVE, area)
        else any_of(game, side, areas)
    )


@script_for(ask.choose_target)
def choose_target(game: State, side: int, area: int) -> tuple[int, int, int, int]:
    is_planned = intends(game, Mission.HARASS, area)
    kind, pile = divmod(
        game.fln_notes.intent.target if is_planned else random_target(game, area), PILES
    )
    return kind, area, pile % NEUTRALIZED, pile // NEUTRALIZED
