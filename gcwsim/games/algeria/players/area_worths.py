"""What each area is worth, for one turn, to one more Government unit."""

import numpy as np

from gcwsim.engine.bits import bit, each, has, lowest
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import best_of, seldom
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.games.algeria.codes import FIRST_NEW_TYPE, FLN, GOVERNMENT, Box, Kind, Mission
from gcwsim.games.algeria.notes import MOST_COUNT, Role
from gcwsim.games.algeria.play.board import active_areas
from gcwsim.games.algeria.play.forces import headcount, like, one
from gcwsim.games.algeria.play.modifiers import police_in, urban_multiplier
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, control_gain, mean_hits
from gcwsim.games.algeria.players.worths import chance, psp_price, siege_worth
from gcwsim.games.algeria.state import State

USUAL_KINDS = np.array([Kind.POLICE, Kind.BRIGADE, Kind.DISPERSED, Kind.ELITE])
"""For each `Role`."""
MOST_PREY = 3
BUSY_TURN = 2
"""Missions a turn at which the FLN counts as fully active."""


@kernel
def survey(game: State) -> None:
    """Look over the map, as Reinforcement begins."""
    position, rules = game.position, game.rules
    notes, weights = game.government_notes, game.government
    notes.surveyed, notes.price = game.dice.epoch, psp_price(game)
    # Patrols and hunters are wasted on an enemy that has so far kept quiet.
    notes.unrest = min(1.0, (position.fln_missions + 1) / (BUSY_TURN * (position.turn - 1) + 1))
    for kind in each(rules.mobilized | bit(Kind.DISPERSED) | bit(Kind.BRIGADE) | bit(Kind.ELITE)):
        notes.duel[kind] = weights.hunt * notes.unrest * duel_worth(game, kind)
    notes.stake = weights.control / rules.adjustment.control_divisor
    for area in each(rules.map.algeria):
        notes.counts[area] = position.strength[GOVERNMENT, area]
        notes.hunters[area] = notes.besiegers[area] = 0
        notes.patrols[area] = headcount(game, police_in(game, area))
        notes.exposure[area] = notes.prey[area] = notes.siege[area] = 0.0
        rate_control(game, area)
    for area in each(rules.map.algeria & active_areas(game, FLN)):
        enemy = position.force[0, area] & rules.fln
        notes.siege[area] = notes.unrest * siege_worth(game, area)
        notes.prey[area] = 0.5 * min(headcount(game, enemy), MOST_PREY)
        missions = (enemy & rules.agitators > 0) + 0.5 * (enemy & rules.raiders > 0)
        strikes = MEAN_D6 * ((enemy & rules.fronts > 0) & has(rules.map.urban, area))
        exposure = (missions * urban_multiplier(game, area) + strikes) * has(~position.remote, area)
        notes.exposure[area] = weights.patrol * notes.unrest * exposure
        add_fighting(game, area)
    for role in range(len(notes.posts)):
        notes.posts[role].best = NONE


@kernel
def duel_worth(game: State, kind: int) -> float:
    """The yardstick of a unit's worth as a hunter: a React to one Band in the countryside."""
    rules, fighting = game.rules, one(game, kind) + one(game, Kind.BAND)
    area = lowest(rules.map.rural or rules.map.algeria)
    own = aim(game, GOVERNMENT, Mission.REACT, area, fighting, rules.firepower[kind], 0)
    enemy = aim(game, FLN, Mission.REACT, area, fighting, rules.firepower[Kind.BAND], 0)
    gain = mean_hits(game, own, 1) * (game.government.kill + rules.combat.removal_award)
    gain -= mean_hits(game, enemy, MOST_COUNT) * game.government_notes.price
    return (1 - chance(rules.evasion[Kind.BAND])) * max(gain, 0.0)


@kernel
def appraise(game: State, area: int) -> None:
    """Look again at an area whose garrison is to change."""
    rate_control(game, area)
    add_fighting(game, area)
    for role in range(len(game.government_notes.posts)):
        posts = game.government_notes.posts[role]
        if posts.best == area:
            posts.best = NONE
        elif posts.best != NONE and posts.appeal[area] > posts.appeal[posts.best]:
            posts.best = area


@inlined
def rate_control(game: State, area: int) -> None:
    rules = game.rules
    notes, counts = game.government_notes, rules.control_count
    own, enemy = notes.counts[area], game.position.strength[FLN, area]
    light = notes.stake * control_gain(game, own, enemy, 1)
    vacant = (game.position.units[area, Box.PTL] & rules.police == 0) & has(
        ~game.position.remote, area
    )
    notes.posts[Role.POLICE].appeal[area] = light + vacant * game.government.station
    notes.posts[Role.BRIGADE].appeal[area] = notes.posts[Role.ELITE].appeal[area] = light
    heavy = control_gain(game, own, enemy, counts[Kind.DISPERSED])
    notes.posts[Role.DIVISION].appeal[area] = notes.stake * heavy


@inlined
def add_fighting(game: State, area: int) -> None:
    notes, hunt = game.government_notes, hunting(game, area)
    notes.posts[Role.POLICE].appeal[area] += patrolling(game, area)
    notes.posts[Role.BRIGADE].appeal[area] += hunt * notes.duel[Kind.BRIGADE]
    notes.posts[Role.DIVISION].appeal[area] += hunt * notes.duel[Kind.DISPERSED]
    notes.posts[Role.ELITE].appeal[area] += max(
        hunt * notes.duel[Kind.ELITE], besieging(game, area)
    )


@inlined
def besieging(game: State, area: int) -> float:
    """What one more elite brigade adds to a Suppression."""
    notes = game.government_notes
    gain = game.odds.elite_helps[min(notes.besiegers[area], MOST_COUNT)]
    return notes.siege[area] * gain * (game.position.units[area, Box.PTL] & game.rules.police > 0)


@inlined
def role_of(game: State, kind: int) -> int:
    role = Role.DIVISION if game.rules.control_count[kind] > 1 else Role.BRIGADE
    role = Role.ELITE if like(game, kind) == Kind.ELITE else role
    return Role.POLICE if like(game, kind) == Kind.POLICE else role


@inlined
def worth_in(game: State, kind: int, area: int) -> float:
    """What a unit is worth in an area for a turn: its role's worth, set right for its ratings."""
    notes, counts, role = game.government_notes, game.rules.control_count, role_of(game, kind)
    usual = USUAL_KINDS[role]
    worth, usual_count = (
        notes.posts[role].appeal[area],
        counts[usual] if role == Role.DIVISION else 1,
    )
    if seldom(counts[kind] != usual_count):
        own, enemy = notes.counts[area], game.position.strength[FLN, area]
        worth += notes.stake * control_gain(game, own, enemy, counts[kind])
        worth -= notes.stake * control_gain(game, own, enemy, usual_count)
    if seldom(kind >= FIRST_NEW_TYPE) and role != Role.POLICE:
        worth += hunting(game, area) * (notes.duel[kind] - notes.duel[usual])
    return worth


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
    if notes.posts[role].best == NONE:
        notes.posts[role].best = best_of(notes.posts[role].appeal, game.rules.scenario.areas)
    return notes.posts[role].best
