"""The Government's missions. A weighted policy waits for the FLN, then takes them in `SEQUENCE`."""

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, PASS, Box, Kind, Mission
from gcwsim.games.algeria.play.forces import (
    ELITES,
    FLN_UNITS,
    FRONTS,
    POLICE,
    RAIDERS,
    count,
    first_kind,
    headcount,
    total,
)
from gcwsim.games.algeria.play.modifiers import contact_modifier, police_contact
from gcwsim.games.algeria.play.options import (
    can_afford,
    everyone,
    exposed,
    exposed_areas,
    police_mission_areas,
    ready,
)
from gcwsim.games.algeria.players.at_random import random_government_mission, random_group
from gcwsim.games.algeria.players.government_groups import can_lift_elite, local_group, muster
from gcwsim.games.algeria.players.lists import enlist
from gcwsim.games.algeria.players.odds import MEAN_D6, at
from gcwsim.games.algeria.players.worth import allows, chance, hunt_worth, psp_price, siege_worth

SEQUENCE = tuple(
    int(Mission[name])
    for name in ("SUPPRESSION", "INTELLIGENCE", "FLUSH", "CIVIL_AFFAIRS", "RESETTLEMENT")
)


@kernel
def choose_to_react(game: Record, mission: int, area: int) -> bool:
    """Whether to React to an FLN mission. The units that do are listed in `plan.group`."""
    weights = game.government
    if weights.style == Style.PASSIVE or not allows(weights.forbidden, Mission.REACT):
        return False
    if weights.style == Style.RANDOM:
        return random_group(game, area, Mission.REACT)
    plan_government_operations(game)
    game.plan.weighed[Mission.FLUSH] &= ~bit(area)
    game.plan.unweighed |= allows(weights.forbidden, Mission.FLUSH) * bit(Mission.FLUSH)
    waits = has(game.plan.besieged, area) and mission != Mission.STRIKE
    if waits or not (ready(game, area) or can_lift_elite(game)):
        return False
    gain = -game.rules.mission_cost[Mission.REACT] * game.plan.price
    if mission == Mission.STRIKE:
        gain += game.rules.missions.unanswered_strike_dice * MEAN_D6 * game.plan.price
    # A React spends its units, and lets the enemy slip underground, out of reach of a Flush.
    if allows(weights.forbidden, Mission.FLUSH):
        gain -= weights.patience * max(0.0, muster(game, Mission.FLUSH, area, exposed(game, area)))
    gain += muster(game, Mission.REACT, area, game.engaged[0] + game.engaged[1])
    return bool(game.plan.group_size > 0 and gain > weights.least_gain)


@kernel
def choose_government_mission(game: Record) -> tuple[int, int]:
    """A mission and its area, or PASS. Any mobile units in it are listed in `plan.group`."""
    weights, plan = game.government, game.plan
    if weights.style != Style.WEIGHTED:
        return random_government_mission(game) if weights.style == Style.RANDOM else (PASS, NONE)
    plan_government_operations(game)
    plan.price = psp_price(game)
    for mission in SEQUENCE:
        if not has(plan.unweighed, mission):
            continue
        cost = game.rules.mission_cost[mission]
        if mission == Mission.FLUSH:
            areas = exposed_areas(game) if can_afford(game, mission) else 0
        else:
            areas = police_mission_areas(game, mission) & plan.stations
        areas &= ~plan.weighed[mission]
        # With the FLN within reach of collapse, it spends whatever it has.
        reach = size(areas) * game.odds.number[at(game.amnesty)]
        finishing = mission == Mission.CIVIL_AFFAIRS and reach >= game.score[FLN]
        if cost and game.score[GOVERNMENT] - cost < weights.floor and not finishing:
            areas = 0
        while areas:
            area = lowest(areas & game.map.urban or areas)
            areas &= ~bit(area)
            plan.weighed[mission] |= bit(area)
            if mission == Mission.FLUSH:
                able = ready(game, area) > 0 or can_lift_elite(game)
                worth = muster(game, mission, area, exposed(game, area)) if able else 0.0
            elif game.units[area, Box.PTL] & POLICE:
                worth = police_worth(game, mission, area)
            else:
                continue
            if finishing or worth > cost * plan.price:
                return mission, area
        plan.unweighed &= ~bit(mission)
    return PASS, NONE


@kernel
def police_worth(game: Record, mission: int, area: int) -> float:
    weights, odds, rules = game.government, game.odds, game.rules
    terror = weights.terror * game.plan.price
    if mission == Mission.CIVIL_AFFAIRS:
        roll = at(game.amnesty)
        calms = min(odds.setback[roll] + odds.triumph[roll], 1.0) * has(game.terror, area)
        return odds.number[roll] + calms * terror
    if mission == Mission.INTELLIGENCE:
        hidden, force = game.units[area, Box.UG] & FLN_UNITS, local_group(game, area)
        if not hidden or not force or not allows(weights.forbidden, Mission.FLUSH):
            return 0.0
        contact = police_contact(game, area)
        found = chance(contact - contact_modifier(game, area, first_kind(hidden), contact))
        firepower, contact = total(force, rules.firepower), total(force, rules.contact_rating)
        return weights.intelligence * found * hunt_worth(game, area, hidden, firepower, contact)
    if mission == Mission.RESETTLEMENT:
        gain = weights.resettle * (everyone(game, area) & FRONTS > 0)
        return gain - rules.missions.resettlement_dice * MEAN_D6 - terror

    enemy, elites = game.force[0, area], count(ready(game, area), Kind.ELITE)
    if not enemy & FLN_UNITS:
        return 0.0
    game.plan.group_size = 0
    for index in range(elites):
        in_ops = index < count(game.units[area, Box.OPS], Kind.ELITE)
        enlist(game, area, Box.OPS if in_ops else Box.PTL, Kind.ELITE, 0)
    roll = at(game.amnesty + elites * rules.missions.assistance)
    silenced = min(odds.number[roll], headcount(enemy & RAIDERS) * (1 - 0.5 * odds.setback[roll]))
    backlash = odds.setback[roll] * rules.missions.backlash_dice * MEAN_D6 * game.plan.price
    scars = min(odds.setback[roll] + odds.triumph[roll], 1.0) * (not has(game.terror, area))
    gain = weights.neutralize * silenced + odds.triumph[roll] * siege_worth(game, area)
    return gain - backlash - scars * terror


@kernel
def plan_government_operations(game: Record) -> None:
    """Note, at its first choice in Operations, what there is to work with."""
    plan = game.plan
    if plan.prepared == game.epoch:
        return
    plan.prepared = game.epoch
    plan.price, plan.elites, plan.stations, plan.unweighed = psp_price(game), 0, 0, 0
    for mission in SEQUENCE:
        plan.weighed[mission] = 0
        plan.unweighed |= allows(game.government.forbidden, mission) * bit(mission)
    for area in each(game.occupied[GOVERNMENT, Box.OPS] | game.occupied[GOVERNMENT, Box.PTL]):
        plan.elites |= (ready(game, area) & ELITES > 0) * bit(area)
        plan.stations |= (game.units[area, Box.PTL] & POLICE > 0) * bit(area)
    # Elite brigades that a Suppression needs are kept for it.
    cost, plan.besieged = game.rules.mission_cost[Mission.SUPPRESSION], 0
    if has(plan.unweighed, Mission.SUPPRESSION):
        sites = plan.stations & police_mission_areas(game, Mission.SUPPRESSION)
        for area in each(plan.elites & sites):
            pays = police_worth(game, Mission.SUPPRESSION, area) > cost * plan.price
            plan.besieged |= pays * bit(area)
    plan.elites &= ~plan.besieged
