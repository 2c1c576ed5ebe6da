"""What each area is worth, for one turn, to one more Government unit."""

import numpy as np

from gcwsim.engine.bits import each, has
from gcwsim.engine.codes import NONE, Code
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission
from gcwsim.games.algeria.play.board import active_areas
from gcwsim.games.algeria.play.forces import (
    AGITATORS,
    FLN_UNITS,
    FRONTS,
    POLICE,
    RAIDERS,
    count,
    headcount,
)
from gcwsim.games.algeria.play.modifiers import column_for, urban_multiplier
from gcwsim.games.algeria.players.odds import MEAN_D6, control_gain
from gcwsim.games.algeria.players.worth import chance, psp_price, siege_worth
from gcwsim.games.algeria.state import MOST_COUNT

MOST_PREY = 3
BUSY_TURN = 2
"""Missions a turn at which the FLN counts as fully active."""


class Role(Code):
    """Indexes `plan.appeal`."""

    POLICE = 0
    BRIGADE = 1
    DIVISION = 2
    ELITE = 3


@kernel
def survey(game: Record) -> None:
    """Look over the map, as Reinforcement begins."""
    plan, weights = game.plan, game.government
    plan.price = psp_price(game)
    # Patrols and hunters are wasted on an enemy that has so far kept quiet.
    missions_seen = 0
    for mission in range(Mission.FLUSH):
        missions_seen += game.metrics[mission]
    plan.unrest = min(1.0, (missions_seen + 1) / (BUSY_TURN * (game.turn - 1) + 1))
    # The yardstick of a unit's worth as a hunter is a React to one Band.
    caught = 1 - chance(game.rules.evasion[Kind.BAND])
    return_fire = game.odds.hits[column_for(game, game.rules.firepower[Kind.BAND]), MOST_COUNT]
    for kind in range(Kind.POLICE):
        hits = game.odds.hits[column_for(game, game.rules.firepower[kind]), 1]
        gain = hits * (weights.kill + game.rules.combat.removal_award) - return_fire * plan.price
        plan.duel[kind] = weights.hunt * plan.unrest * caught * max(gain, 0.0)
    plan.stake = weights.control / game.rules.adjustment.control_divisor
    for area in each(game.map.algeria):
        plan.counts[area] = game.strength[GOVERNMENT, area]
        plan.hunters[area] = plan.besiegers[area] = 0
        plan.patrols[area] = count(game.units[area, Box.PTL], Kind.POLICE)
        plan.exposure[area] = plan.prey[area] = plan.siege[area] = 0.0
        rate_control(game, area)
    for area in each(game.map.algeria & active_areas(game, FLN)):
        enemy = game.force[0, area] & FLN_UNITS
        plan.siege[area] = plan.unrest * siege_worth(game, area)
        plan.prey[area] = 0.5 * min(headcount(enemy), MOST_PREY)
        missions = (enemy & AGITATORS > 0) + 0.5 * (enemy & RAIDERS > 0)
        strikes = MEAN_D6 * ((enemy & FRONTS > 0) & has(game.map.urban, area))
        exposure = (missions * urban_multiplier(game, area) + strikes) * has(~game.remote, area)
        plan.exposure[area] = weights.patrol * plan.unrest * exposure
        add_fighting(game, area)
    for role in range(len(plan.best_post)):
        plan.best_post[role] = NONE


@kernel
def appraise(game: Record, area: int) -> None:
    """Look again at an area whose garrison is to change."""
    plan = game.plan
    rate_control(game, area)
    add_fighting(game, area)
    for role in range(len(plan.best_post)):
        best = plan.best_post[role]
        if best == area:
            plan.best_post[role] = NONE
        elif best != NONE and plan.appeal[role, area] > plan.appeal[role, best]:
            plan.best_post[role] = area


@inlined
def rate_control(game: Record, area: int) -> None:
    plan, counts = game.plan, game.rules.control_count
    own, enemy = plan.counts[area], game.strength[FLN, area]
    light = plan.stake * control_gain(game, own, enemy, 1)
    vacant = (game.units[area, Box.PTL] & POLICE == 0) & has(~game.remote, area)
    plan.appeal[Role.POLICE, area] = light + vacant * game.government.station
    plan.appeal[Role.BRIGADE, area] = plan.appeal[Role.ELITE, area] = light
    heavy = control_gain(game, own, enemy, counts[Kind.DISPERSED])
    plan.appeal[Role.DIVISION, area] = plan.stake * heavy


@inlined
def add_fighting(game: Record, area: int) -> None:
    plan, hunt = game.plan, hunting(game, area)
    plan.appeal[Role.POLICE, area] += patrolling(game, area)
    plan.appeal[Role.BRIGADE, area] += hunt * plan.duel[Kind.BRIGADE]
    plan.appeal[Role.DIVISION, area] += hunt * plan.duel[Kind.DISPERSED]
    plan.appeal[Role.ELITE, area] += max(hunt * plan.duel[Kind.ELITE], besieging(game, area))


@inlined
def besieging(game: Record, area: int) -> float:
    """What one more elite brigade adds to a Suppression."""
    gain = game.odds.elite_helps[min(game.plan.besiegers[area], MOST_COUNT)]
    return game.plan.siege[area] * gain * (game.units[area, Box.PTL] & POLICE > 0)


@kernel
def role_of(kind: int) -> int:
    if kind == Kind.POLICE:
        return Role.POLICE
    if kind == Kind.ELITE:
        return Role.ELITE
    return Role.DIVISION if kind == Kind.DISPERSED else Role.BRIGADE


@inlined
def hunting(game: Record, area: int) -> float:
    """The Reacts and Flushes that one more ready unit can expect."""
    return min(max(game.plan.prey[area] - 0.5 * game.plan.hunters[area], 0.0), 1.0)


@inlined
def patrolling(game: Record, area: int) -> float:
    """What one more patrol takes from the FLN's rolls, and adds to its losses."""
    patrols = min(game.plan.patrols[area], MOST_COUNT)
    loss = game.government.kill + game.rules.combat.removal_award
    gain = game.odds.patrol_cuts[patrols] + loss * game.odds.patrol_kills[patrols]
    return game.plan.exposure[area] * gain


@inlined
def best_post(game: Record, role: int) -> int:
    if game.plan.best_post[role] == NONE:
        best, most = NONE, -np.inf
        for area in each(game.map.algeria):
            appeal = game.plan.appeal[role, area]
            best, most = area if appeal > most else best, max(most, appeal)
        game.plan.best_post[role] = best
    return game.plan.best_post[role]
