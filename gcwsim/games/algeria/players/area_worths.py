"""What each area is worth, for one turn, to one more Government unit."""

import numpy as np

from gcwsim.engine.bits import each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind
from gcwsim.games.algeria.notes import MOST_COUNT, Role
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
from gcwsim.games.algeria.players.worths import chance, psp_price, siege_worth
from gcwsim.games.algeria.state import State

MOST_PREY = 3
BUSY_TURN = 2
"""Missions a turn at which the FLN counts as fully active."""


@kernel
def survey(game: State) -> None:
    """Look over the map, as Reinforcement begins."""
    position = game.position
    notes, weights = game.government_notes, game.government
    notes.surveyed, notes.price = game.dice.epoch, psp_price(game)
    # Patrols and hunters are wasted on an enemy that has so far kept quiet.
    notes.unrest = min(1.0, (position.fln_missions + 1) / (BUSY_TURN * (position.turn - 1) + 1))
    # The yardstick of a unit's worth as a hunter is a React to one Band.
    caught = 1 - chance(game.rules.evasion[Kind.BAND])
    return_fire = game.odds.hits[column_for(game, game.rules.firepower[Kind.BAND]), MOST_COUNT]
    for kind in range(Kind.POLICE):
        hits = game.odds.hits[column_for(game, game.rules.firepower[kind]), 1]
        gain = hits * (weights.kill + game.rules.combat.removal_award) - return_fire * notes.price
        notes.duel[kind] = weights.hunt * notes.unrest * caught * max(gain, 0.0)
    notes.stake = weights.control / game.rules.adjustment.control_divisor
    for area in each(game.rules.map.algeria):
        notes.counts[area] = position.strength[GOVERNMENT, area]
        notes.hunters[area] = notes.besiegers[area] = 0
        notes.patrols[area] = count(position.units[area, Box.PTL], Kind.POLICE)
        notes.exposure[area] = notes.prey[area] = notes.siege[area] = 0.0
        rate_control(game, area)
    for area in each(game.rules.map.algeria & active_areas(game, FLN)):
        enemy = position.force[0, area] & FLN_UNITS
        notes.siege[area] = notes.unrest * siege_worth(game, area)
        notes.prey[area] = 0.5 * min(headcount(enemy), MOST_PREY)
        missions = (enemy & AGITATORS > 0) + 0.5 * (enemy & RAIDERS > 0)
        strikes = MEAN_D6 * ((enemy & FRONTS > 0) & has(game.rules.map.urban, area))
        exposure = (missions * urban_multiplier(game, area) + strikes) * has(~position.remote, area)
        notes.exposure[area] = weights.patrol * notes.unrest * exposure
        add_fighting(game, area)
    for role in range(len(notes.best_post)):
        notes.best_post[role] = NONE


@kernel
def appraise(game: State, area: int) -> None:
    """Look again at an area whose garrison is to change."""
    notes = game.government_notes
    rate_control(game, area)
    add_fighting(game, area)
    for role in range(len(notes.best_post)):
        best = notes.best_post[role]
        if best == area:
            notes.best_post[role] = NONE
        elif best != NONE and notes.appeal[role, area] > notes.appeal[role, best]:
            notes.best_post[role] = area


@inlined
def rate_control(game: State, area: int) -> None:
    notes, counts = game.government_notes, game.rules.control_count
    own, enemy = notes.counts[area], game.position.strength[FLN, area]
    light = notes.stake * control_gain(game, own, enemy, 1)
    vacant = (game.position.units[area, Box.PTL] & POLICE == 0) & has(~game.position.remote, area)
    notes.appeal[Role.POLICE, area] = light + vacant * game.government.station
    notes.appeal[Role.BRIGADE, area] = notes.appeal[Role.ELITE, area] = light
    heavy = control_gain(game, own, enemy, counts[Kind.DISPERSED])
    notes.appeal[Role.DIVISION, area] = notes.stake * heavy


@inlined
def add_fighting(game: State, area: int) -> None:
    notes, hunt = game.government_notes, hunting(game, area)
    notes.appeal[Role.POLICE, area] += patrolling(game, area)
    notes.appeal[Role.BRIGADE, area] += hunt * notes.duel[Kind.BRIGADE]
    notes.appeal[Role.DIVISION, area] += hunt * notes.duel[Kind.DISPERSED]
    notes.appeal[Role.ELITE, area] += max(hunt * notes.duel[Kind.ELITE], besieging(game, area))


@inlined
def besieging(game: State, area: int) -> float:
    """What one more elite brigade adds to a Suppression."""
    notes = game.government_notes
    gain = game.odds.elite_helps[min(notes.besiegers[area], MOST_COUNT)]
    return notes.siege[area] * gain * (game.position.units[area, Box.PTL] & POLICE > 0)


@kernel
def role_of(kind: int) -> int:
    if kind == Kind.POLICE:
        return Role.POLICE
    if kind == Kind.ELITE:
        return Role.ELITE
    return Role.DIVISION if kind == Kind.DISPERSED else Role.BRIGADE


@inlined
def hunting(game: State, area: int) -> float:
    """The Reacts and Flushes that one more ready unit can expect."""
    notes = game.government_notes
    return min(max(notes.prey[area] - 0.5 * notes.hunters[area], 0.0), 1.0)


@inlined
def patrolling(game: State, area: int) -> float:
    """What one more patrol takes from the FLN's rolls, and adds to its losses."""
    patrols = min(game.government_notes.patrols[area], MOST_COUNT)
    loss = game.government.kill + game.rules.combat.removal_award
    gain = game.odds.patrol_cuts[patrols] + loss * game.odds.patrol_kills[patrols]
    return game.government_notes.exposure[area] * gain


@inlined
def best_post(game: State, role: int) -> int:
    notes = game.government_notes
    if notes.best_post[role] == NONE:
        best, most = NONE, -np.inf
        for area in each(game.rules.map.algeria):
            appeal = notes.appeal[role, area]
            best, most = area if appeal > most else best, max(most, appeal)
        notes.best_post[role] = best
    return notes.best_post[role]
