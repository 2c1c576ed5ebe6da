"""What each area is worth, for one turn, to one more Government unit."""

import numpy as np

from gcwsim.engine.bits import bit, each, has, lowest
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import best_of, seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.algeria.codes import FIRST_NEW_TYPE, FLN, GOVERNMENT, Box, Kind, Mission
from gcwsim.games.algeria.notes import MOST_COUNT, Role
from gcwsim.games.algeria.play.board import active_areas
from gcwsim.games.algeria.play.forces import headcount, like, one
from gcwsim.games.algeria.play.modifiers import (
    contact_modifier,
    police_contact,
    police_in,
    urban_multiplier,
)
from gcwsim.games.algeria.play.options import everyone
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, control_gain, mean_hits
from gcwsim.games.algeria.players.worths import chance, psp_price, siege_worth, stake_at
from gcwsim.games.algeria.state import State

USUAL_KINDS = np.array([Kind.POLICE, Kind.BRIGADE, Kind.DISPERSED, Kind.ELITE])
"""For each `Role`."""
MOST_PREY = 3
STAKEOUT = (0.7, 1.0, 0.6)
"""What each Police unit at a Front adds. One alone seldom finds it, and three nearly always do."""
AMBUSHERS = 2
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
    keenness = weights.hunt + (weights.readiness if rules.reinforcement.upkeep else 0.0)
    for kind in each(rules.mobilized | bit(Kind.DISPERSED) | bit(Kind.BRIGADE) | bit(Kind.ELITE)):
        notes.duel[kind] = keenness * notes.unrest * duel_worth(game, kind)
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
    caught = 1 - chance(rules.evasion[Kind.BAND])
    if (
        rules.flush.from_ops
    ):  # A unit that waits in OPS can as well Flush, and so its contact tells.
        contact = rules.contact_rating[kind]
        found = chance(contact - contact_modifier(game, area, Kind.BAND, contact, Box.OC))
        caught = max(caught, found)
    missions = 6 / rules.missions.elite_spent_on if like(game, kind) == Kind.ELITE else 1.0
    return caught * max(gain, 0.0) * min(missions, MOST_PREY)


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
    light = stake_at(game, area) * control_gain(game, own, enemy, 1)
    vacant = (game.position.units[area, Box.PTL] & rules.police == 0) & has(
        ~game.position.remote, area
    )
    notes.posts[Role.POLICE].appeal[area] = light + vacant * game.government.station
    if seldom(game.government.stakeout > 0):
        notes.posts[Role.POLICE].appeal[area] += stakeout_worth(game, area, 1)
    notes.posts[Role.BRIGADE].appeal[area] = notes.posts[Role.ELITE].appeal[area] = light
    heavy = control_gain(game, own, enemy, counts[Kind.DISPERSED])
    notes.posts[Role.DIVISION].appeal[area] = stake_at(game, area) * heavy


@kernel
def stakeout_worth(game: State, area: int, added: int) -> float:
    """Of the last Police unit at a Front, if there were so many more."""
    police = headcount(game, police_in(game, area)) + added
    has_front = everyone(game, area) & game.rules.fronts > 0
    if not has_front or police > len(STAKEOUT):
        return 0.0
    prey = headcount(game, everyone(game, area) & game.rules.fln)
    return game.government.stakeout * STAKEOUT[police - 1] * (1 + 0.1 * min(prey, 5))


@kernel
def station_worth(game: State, area: int) -> float:
    """What an area would lose with one of its Police."""
    notes, police = game.government_notes, headcount(game, police_in(game, area))
    own, enemy = notes.counts[area], game.position.strength[FLN, area]
    worth = stake_at(game, area) * control_gain(game, max(own - 1, 0), enemy, 1)
    if police == 1 and not has(game.position.remote, area):
        worth += game.government.station
    patrols, notes.patrols[area] = notes.patrols[area], max(notes.patrols[area] - 1, 0)
    worth += patrolling(game, area) + stakeout_worth(game, area, 0)
    notes.patrols[area] = patrols
    return worth


@kernel
def earnings(game: State, kind: int, area: int) -> float:
    """What a unit brings in a turn, to set against its upkeep. Control counts only what it pays."""
    notes, rules = game.government_notes, game.rules
    own, enemy = notes.counts[area], game.position.strength[FLN, area]
    control = control_gain(game, own, enemy, rules.control_count[kind])
    paid = min(notes.stake, 1 / rules.adjustment.control_divisor)
    return worth_in(game, kind, area) - (notes.stake - paid) * control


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
        worth += stake_at(game, area) * control_gain(game, own, enemy, counts[kind])
        worth -= stake_at(game, area) * control_gain(game, own, enemy, usual_count)
    if seldom(kind >= FIRST_NEW_TYPE) and role != Role.POLICE:
        worth += hunting(game, area) * (notes.duel[kind] - notes.duel[usual])
    return worth


@inlined
def hunting(game: State, area: int) -> float:
    """The Reacts and Flushes that one more ready unit can expect."""
    notes = game.government_notes
    expected = min(max(notes.prey[area] - 0.5 * notes.hunters[area], 0.0), 1.0)
    return expected + ambushing(game, area) if seldom(game.government.ambush > 0) else expected


@apart
def ambushing(game: State, area: int) -> float:
    """What it adds that Police there can bring the FLN out of UG. A third unit adds nothing."""
    hidden, contact = everyone(game, area) & game.rules.fln, police_contact(game, area)
    if not hidden or game.government_notes.hunters[area] >= AMBUSHERS:
        return 0.0
    found = chance(contact - contact_modifier(game, area, Kind.FRONT, contact, Box.UG))
    hits = headcount(game, hidden) + (hidden & game.rules.fronts > 0)
    share = 1 / (1 + game.government_notes.hunters[area])
    return game.government.ambush * found * share * min(hits / MOST_PREY, 1.0)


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
