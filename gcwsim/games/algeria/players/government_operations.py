"""The Government's missions. A weighted policy waits for the FLN, then takes them in `SEQUENCE`."""

import numpy as np

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, PASS, Ban, Box, Mission
from gcwsim.games.algeria.decisions import NO_UNIT
from gcwsim.games.algeria.play.modifiers import police_in
from gcwsim.games.algeria.play.options import (
    can_afford,
    exposed,
    exposed_areas,
    police_mission_areas,
)
from gcwsim.games.algeria.play.task_force import can_run, is_enough, may_enlist, ready
from gcwsim.games.algeria.players.government_groups import (
    any_member,
    begin_group,
    can_lift_elite,
    muster,
)
from gcwsim.games.algeria.players.odds import MEAN_D6, mission_odds
from gcwsim.games.algeria.players.police_worths import civil_affairs_worth, police_worth
from gcwsim.games.algeria.players.random_choices import random_government_mission, random_group
from gcwsim.games.algeria.players.worths import allows, least_psl, outlasts_penalties, psp_price
from gcwsim.games.algeria.state import State

SEQUENCE = np.array(
    [
        Mission.SUPPRESSION,
        Mission.INTELLIGENCE,
        Mission.FLUSH,
        Mission.CIVIL_AFFAIRS,
        Mission.RESETTLEMENT,
    ]
)
FLUSH_STAGE = SEQUENCE.tolist().index(Mission.FLUSH)


@script_for(ask.reacts)
def reacts(game: State, side: int, mission: int, area: int) -> int:
    notes = game.government_notes
    weights = game.government
    begin_group(game, NONE, NONE)
    if weights.style == Style.PASSIVE or not allows(weights.forbidden, Mission.REACT):
        return 0
    if weights.style == Style.RANDOM:
        return 1 if random_group(game, area, Mission.REACT) else 0
    plan_government_operations(game)
    notes.weighed[Mission.FLUSH] &= ~bit(area)
    notes.unweighed |= allows(weights.forbidden, Mission.FLUSH) * bit(FLUSH_STAGE)
    waits = has(notes.besieged, area) and mission != Mission.STRIKE
    if waits or not (ready(game, area) or can_lift_elite(game)):
        return 0
    gain = -game.rules.mission_cost[Mission.REACT] * notes.price
    if mission == Mission.STRIKE:
        gain += game.rules.missions.unanswered_strike_dice * MEAN_D6 * notes.price
    # A React spends its units, and lets the enemy slip underground, out of reach of a Flush.
    if allows(weights.forbidden, Mission.FLUSH):
        gain -= weights.patience * max(0.0, muster(game, Mission.FLUSH, area, exposed(game, area)))
    gain += muster(game, Mission.REACT, area, game.position.engaged[0] + game.position.engaged[1])
    return 1 if notes.group_size > 0 and gain > weights.least_gain else 0


@script_for(ask.choose_member)
def choose_member(game: State, side: int, mission: int, area: int) -> tuple[int, int, int, int]:
    """The next of the group that it listed when it chose the mission."""
    notes = game.government_notes
    if not game.position.task_force and (
        notes.group_mission != mission or notes.group_area != area
    ):
        begin_group(game, mission, area)  # Another player chose the mission.
        if game.government.style == Style.WEIGHTED and mission != Mission.SUPPRESSION:
            plan_government_operations(game)
            muster(game, mission, area, exposed(game, area))
    while notes.named < notes.group_size:
        member = notes.group[notes.named]
        notes.named += 1
        unit = member.kind, member.home, member.box, member.airmobile
        if may_enlist(game, mission, area, unit):
            return unit
    notes.group_mission = NONE
    return NO_UNIT if is_enough(game, mission) else any_member(game, mission, area)


@script_for(ask.choose_government_mission)
def choose_government_mission(game: State, side: int) -> tuple[int, int]:
    """Any mobile units for the mission are listed in `notes.group`."""
    weights, notes = game.government, game.government_notes
    begin_group(game, NONE, NONE)
    if weights.style != Style.WEIGHTED:
        return random_government_mission(game) if weights.style == Style.RANDOM else (PASS, NONE)
    plan_government_operations(game)
    notes.price = psp_price(game)
    if seldom(notes.watched != NONE):
        mission, area = follow_up(game)
        if mission != PASS:
            return mission, area
    for stage in each(notes.unweighed):
        area = next_site(game, SEQUENCE[stage])
        if area != NONE:
            if SEQUENCE[stage] == Mission.INTELLIGENCE and weights.stakeout > 0:
                notes.watched = area
            return SEQUENCE[stage], area
        notes.unweighed &= ~bit(stage)
    return PASS, NONE


@apart
def follow_up(game: State) -> tuple[int, int]:
    """A stakeout asks again while that pays, and then Flushes before the helicopters are gone."""
    notes, costs, area = (
        game.government_notes,
        game.rules.mission_cost,
        game.government_notes.watched,
    )
    cost = costs[Mission.INTELLIGENCE]
    if (
        can_run(game, Mission.INTELLIGENCE, area)
        and game.position.score[GOVERNMENT] - cost >= least_psl(game)
        and police_worth(game, Mission.INTELLIGENCE, area) > cost * notes.price
    ):
        return Mission.INTELLIGENCE, area
    notes.watched = NONE
    if (
        can_run(game, Mission.FLUSH, area)
        and allows(game.government.forbidden, Mission.FLUSH)
        and muster(game, Mission.FLUSH, area, exposed(game, area))
        > costs[Mission.FLUSH] * notes.price
    ):
        return Mission.FLUSH, area
    return PASS, NONE


@inlined
def next_site(game: State, mission: int) -> int:
    """Weigh the areas that are left, the cities first, until one repays the mission."""
    position, notes, cost = game.position, game.government_notes, game.rules.mission_cost[mission]
    if mission == Mission.FLUSH:
        areas = exposed_areas(game) if can_afford(game, mission) else 0
    else:
        areas = police_mission_areas(game, mission) & notes.stations
    areas &= ~notes.weighed[mission]
    # With the FLN within reach of collapse, it spends whatever it has.
    finishing = mission == Mission.CIVIL_AFFAIRS and areas != 0
    if finishing:
        roll = mission_odds(game, mission, lowest(areas), 0, position.amnesty)
        finishing = size(areas) * game.odds.number[roll] >= position.score[FLN]
    if cost and position.score[GOVERNMENT] - cost < least_to_keep(game, finishing):
        return NONE
    if mission == Mission.CIVIL_AFFAIRS and not finishing:
        areas &= position.terror if position.score[GOVERNMENT] < game.government.surplus else areas
    while areas:
        area = lowest(areas & game.rules.map.urban or areas)
        areas &= ~bit(area)
        notes.weighed[mission] |= bit(area)
        if mission == Mission.FLUSH:
            able = ready(game, area) > 0 or can_lift_elite(game)
            worth = muster(game, mission, area, exposed(game, area)) if able else 0.0
        elif police_in(game, area):
            worth = police_worth(game, mission, area)
        else:
            continue
        if finishing or worth > cost * notes.price:
            return area
    return NONE


@inlined
def least_to_keep(game: State, finishing: bool) -> float:
    if not finishing:
        return least_psl(game)
    return outlasts_penalties(game) if game.rules.reinforcement.upkeep else 0


@script_for(ask.choose_funding)
def choose_funding(game: State, side: int, area: int, most: int) -> int:
    weights, position = game.government, game.position
    if weights.style != Style.WEIGHTED:
        return pick(game, side, area, most + 1) if weights.style == Style.RANDOM else 0
    price, best, highest = psp_price(game), 0, -1.0
    for points in range(min(most, int(position.score[GOVERNMENT] - least_psl(game))) + 1):
        worth = civil_affairs_worth(game, area, points, weights.terror * price) - price * points
        if worth > highest:
            best, highest = points, worth
    return best


@script_for(ask.regroups_on_patrol)
def regroups_on_patrol(game: State, side: int, kind: int, area: int) -> bool:
    """It waits in OPS while there is anything left to Flush, and the area is weighed again."""
    notes, weights = game.government_notes, game.government
    notes.weighed[Mission.FLUSH] &= ~bit(area)
    notes.unweighed |= allows(weights.forbidden, Mission.FLUSH) * bit(FLUSH_STAGE)
    notes.elites |= bit(area)
    if has(weights.forbidden, Ban.PATROL):
        return False
    return (
        pick(game, side, area, 2) > 0 if weights.style == Style.RANDOM else not exposed(game, area)
    )


@inlined
def plan_government_operations(game: State) -> None:
    """Note, at its first choice in Operations, what there is to work with."""
    if seldom(game.government_notes.operations_planned != game.dice.epoch):
        _take_stock(game)


@apart
def _take_stock(game: State) -> None:
    position, notes = game.position, game.government_notes
    notes.operations_planned, notes.watched = game.dice.epoch, NONE
    notes.price, notes.elites, notes.stations, notes.unweighed = psp_price(game), 0, 0, 0
    for stage in range(len(SEQUENCE)):
        notes.weighed[SEQUENCE[stage]] = 0
        notes.unweighed |= bit(stage) if allows(game.government.forbidden, SEQUENCE[stage]) else 0
    for area in each(
        position.occupied[GOVERNMENT, Box.OPS] | position.occupied[GOVERNMENT, Box.PTL]
    ):
        notes.elites |= (ready(game, area) & game.rules.elites > 0) * bit(area)
        notes.stations |= (position.units[area, Box.PTL] & game.rules.police > 0) * bit(area)
    # Elite brigades that a Suppression needs are kept for it.
    cost, notes.besieged = game.rules.mission_cost[Mission.SUPPRESSION], 0
    if allows(game.government.forbidden, Mission.SUPPRESSION):
        sites = notes.stations & police_mission_areas(game, Mission.SUPPRESSION)
        for area in each(notes.elites & sites):
            pays = police_worth(game, Mission.SUPPRESSION, area) > cost * notes.price
            notes.besieged |= pays * bit(area)
    notes.elites &= ~notes.besieged
