"""What the FLN's weighted policy can expect from each mission, by the tables in force."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission, Stock
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import (
    A_CADRE,
    A_FRONT,
    AGITATORS,
    GOVERNMENT_UNITS,
    POLICE,
    RAIDERS,
    count,
    first_kind,
    headcount,
    one,
    total,
)
from gcwsim.games.algeria.play.modifiers import (
    border_modifier,
    column_for,
    contact_modifier,
    patrol_modifier,
    urban_multiplier,
)
from gcwsim.games.algeria.play.options import destinations, free_air
from gcwsim.games.algeria.play.task_force import ready
from gcwsim.games.algeria.players.fln_building import stake_in
from gcwsim.games.algeria.players.government_groups import local_group
from gcwsim.games.algeria.players.odds import MEAN_D6, at, control_gain
from gcwsim.games.algeria.players.worths import chance, column_with_air, loss_of
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State

SORTIES_FEARED = 2
"""The Air points that the FLN expects a Harassed unit to call on."""


@kernel
def firepower_danger(game: State, firepower: int) -> float:
    """The chance of at least one hit."""
    return game.odds.hits[column_for(game, firepower), 1]


@kernel
def air_danger(game: State) -> float:
    """The chance that airmobile elite brigades come for any one unit, and hit it."""
    position = game.position
    elites = 0
    for area in each(
        position.occupied[GOVERNMENT, Box.OPS] | position.occupied[GOVERNMENT, Box.PTL]
    ):
        elites += count(ready(game, area), Kind.ELITE)
    lifts = min(elites, position.stock[Stock.HELICOPTER] // max(game.rules.helicopters.elite, 1))
    hit = firepower_danger(game, game.rules.firepower[Kind.ELITE])
    return game.fln.airmobile * hit * lifts / (lifts + size(position.occupied[FLN, Box.UG]) + 1)


@kernel
def risk(game: State, area: int, kind: int) -> float:
    """What a unit stands to lose to a React or a Flush, by showing itself in an area."""
    hunters = local_group(game, area)
    danger = game.fln_notes.air_danger if has(game.rules.map.algeria, area) else 0.0
    if hunters:
        contact = total(hunters, game.rules.contact_rating)
        found = chance(contact - contact_modifier(game, area, kind, contact))
        caught = max(found, 1 - chance(game.rules.evasion[kind]))
        hit = firepower_danger(game, game.rules.firepower[first_kind(hunters)])
        danger += (1 - danger) * caught * hit
    return game.fln.caution * danger * loss_of(game, kind)


@kernel
def agitation_modifier(game: State, area: int) -> int:
    return patrol_modifier(game, area) + game.rules.missions.terror * has(
        game.position.terror, area
    )


@kernel
def propaganda_worth(game: State, area: int, kind: int) -> float:
    roll = at(agitation_modifier(game, area))
    gain = game.odds.number[roll] * urban_multiplier(game, area)
    gain -= game.odds.setback[roll] * loss_of(game, kind) + risk(game, area, kind)
    return gain - game.fln.ap * game.rules.mission_cost[Mission.PROPAGANDA]


@kernel
def best_strike(game: State, area: int, units: int) -> int:
    """The force for a Strike, or none if it would not pay."""
    weights, odds, missions = game.fln, game.odds, game.rules.missions
    base = -weights.ap * game.rules.mission_cost[Mission.STRIKE] - risk(game, area, Kind.FRONT)
    if not ready(game, area):
        base += missions.unanswered_strike_dice * MEAN_D6 * (1 - game.fln_notes.air_danger)
    police = count(game.position.units[area, Box.PTL], Kind.POLICE)
    modifier, best, most = agitation_modifier(game, area), 0, 0.0
    for cadres in range(count(units, Kind.CADRE) + 1):
        roll = at(modifier + cadres * missions.assistance)
        gain = base + weights.strike * odds.number[roll] * MEAN_D6
        gain += odds.triumph[roll] * police * weights.neutralize
        losses = loss_of(game, Kind.FRONT) + cadres * loss_of(game, Kind.CADRE)
        gain -= odds.setback[roll] * losses + cadres * risk(game, area, Kind.CADRE)
        if gain > most:
            best, most = A_FRONT + cadres * A_CADRE, gain
    return best


@kernel
def best_raid(game: State, area: int, raiders: int) -> int:
    """The force for a Raid, or none if it would not pay."""
    weights, odds = game.fln, game.odds
    modifier, cost = patrol_modifier(game, area), weights.ap * game.rules.mission_cost[Mission.RAID]
    terror = 0.0 if has(game.position.terror, area) else weights.terror
    police = weights.neutralize * (game.position.units[area, Box.PTL] & POLICE > 0)
    force, best, most = 0, 0, 0.0
    while raiders:
        kind = first_kind(raiders)
        raiders, force, roll = raiders - one(kind), force + one(kind), at(modifier)
        cost += risk(game, area, kind)
        gain = weights.ap * odds.number[roll] * urban_multiplier(game, area) - cost
        gain += odds.setback[roll] * (terror - weights.neutralize)
        gain += odds.triumph[roll] * (terror + police)
        if gain > most:
            best, most = force, gain
        modifier += game.rules.missions.assistance
    return best


@kernel
def best_harassment(game: State, area: int, force: int) -> int:
    """The target that pays best, as `harass` takes it, or NONE."""
    weights, odds, rules = game.fln, game.odds, game.rules
    own, lead = column_for(game, total(force, rules.firepower)), first_kind(force)
    best, most = NONE, risk(game, area, lead) + weights.ap * rules.mission_cost[Mission.HARASS]
    air = min(free_air(game, Mission.HARASS, area), SORTIES_FEARED)
    for pile in range(PILES):
        units = game.position.units[area, pile] & GOVERNMENT_UNITS
        while units:
            kind = first_kind(units)
            units -= count(units, kind) * one(kind)
            enemy = column_with_air(game, (rules.firepower[kind] + 1) // 2, air)
            scores = kind != Kind.POLICE or not rules.combat.mobile_hits_only
            gain = odds.hits[own, MOST_COUNT] * rules.combat.hit_award * scores
            gain += weights.neutralize * odds.outshoots[own, enemy] * (pile < NEUTRALIZED)
            gain *= weights.harass
            gain -= odds.hits[enemy, min(headcount(force), MOST_COUNT)] * loss_of(game, lead)
            if gain > most:
                best, most = kind * PILES + pile, gain
    return best


@kernel
def best_destination(game: State, area: int, kind: int, gone: int) -> tuple[int, float]:
    """Where a spare unit should Move, or NONE, and the gain. A count of `gone` has left already."""
    position = game.position
    weights, notes, role = game.fln, game.fln_notes, 0 if kind == Kind.CADRE else 1
    crossing = has(position.independent, area)
    if crossing:
        stay = weights.build_abroad * game.rules.firepower[kind]
    else:
        own, enemy = position.strength[FLN, area] - gone, position.strength[GOVERNMENT, area]
        lost = control_gain(game, own, enemy, -game.rules.control_count[kind])
        stay = -stake_in(game, area) * lost
    stay += weights.ap * game.rules.mission_cost[Mission.MOVE]
    areas = destinations(game, area) & game.rules.map.algeria
    for to_area in each(areas & ~(notes.lured & notes.fresh)):
        weigh_destination(game, to_area)
    best, most = NONE, stay
    for to_area in each(areas):
        worth = notes.lure[role, to_area]
        if worth > most and crossing:
            patrols, prize = patrol_modifier(game, to_area), worth + loss_of(game, kind)
            worse = game.odds.setback[at(patrols + border_modifier(game))]
            worth -= prize * (worse - game.odds.setback[at(patrols)])
        if worth > most:
            best, most = to_area, worth
    return best, most - stay


@kernel
def weigh_destination(game: State, area: int) -> None:
    """Note in `notes.lure` what a Move here is worth for a Cadre, and for a Band."""
    position = game.position
    weights, notes = game.fln, game.fln_notes
    if not has(notes.lured, area):
        notes.arrivals[area] = 0
    notes.lured |= bit(area)
    notes.fresh |= bit(area)
    there = position.force[0, area] + notes.arrivals[area]
    own = position.strength[FLN, area] + total(notes.arrivals[area], game.rules.control_count)
    control = stake_in(game, area) * control_gain(game, own, position.strength[GOVERNMENT, area], 1)
    city = weights.cities if has(game.rules.map.urban, area) else 1.0
    scope = 0.0 if has(position.remote, area) else city
    lost = game.odds.setback[at(patrol_modifier(game, area))]
    agitation = control + scope * weights.spread * (not there & AGITATORS)
    raiding = control + scope * weights.infiltrate * (not there & RAIDERS)
    for role, (kind, worth) in enumerate(((Kind.CADRE, agitation), (Kind.BAND, raiding))):
        arrived = (1 - lost) * (worth - risk(game, area, kind))
        notes.lure[role, area] = arrived - lost * loss_of(game, kind)
