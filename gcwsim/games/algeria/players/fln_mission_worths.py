"""What the FLN's weighted policy can expect from each mission, by the tables in force."""

from gcwsim.engine.bits import each, has, lowest, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission, Stock, Table
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import (
    count,
    first_kind,
    first_unit,
    headcount,
    like,
    one,
    total,
)
from gcwsim.games.algeria.play.modifiers import (
    contact_modifier,
    crossing_modifier,
    die_and_shift,
    patrol_modifier,
    police_in,
    row_for,
    terror_modifier,
    urban_multiplier,
)
from gcwsim.games.algeria.play.options import destinations, free_air
from gcwsim.games.algeria.play.task_force import ready
from gcwsim.games.algeria.players.fln_building import stake_in
from gcwsim.games.algeria.players.government_groups import local_group
from gcwsim.games.algeria.players.odds import (
    MEAN_D6,
    aim,
    control_gain,
    mean_hits,
    mission_odds,
    outshoots,
)
from gcwsim.games.algeria.players.worths import chance, loss_of
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State

SORTIES_FEARED = 2
"""The Air points that the FLN expects a Harassed unit to call on."""


@inlined
def hit_chance(game: State, area: int, hunter: int, kind: int) -> float:
    """That a Government unit which Flushes an FLN unit scores a hit on it."""
    fighting, firepower = one(game, hunter) + one(game, kind), game.rules.firepower[hunter]
    return mean_hits(game, aim(game, GOVERNMENT, Mission.FLUSH, area, fighting, firepower, 0), 1)


@kernel
def air_danger(game: State) -> float:
    """The chance that airmobile elite brigades come for any one unit, and hit it."""
    position, rules = game.position, game.rules
    elites = 0
    for area in each(
        position.occupied[GOVERNMENT, Box.OPS] | position.occupied[GOVERNMENT, Box.PTL]
    ):
        elites += headcount(game, ready(game, area) & rules.elites)
    lifts = min(elites, position.stock[Stock.HELICOPTER] // max(rules.helicopters.elite, 1))
    hit = hit_chance(game, lowest(rules.map.rural or rules.map.algeria), Kind.ELITE, Kind.CADRE)
    return game.fln.airmobile * hit * lifts / (lifts + size(position.occupied[FLN, Box.UG]) + 1)


@inlined
def local_danger(game: State, area: int, kind: int) -> float:
    """The chance that the units on the spot catch and hit one that shows itself."""
    return _danger_from_group(game, area, kind) if ready(game, area) else 0.0


@apart
def _danger_from_group(game: State, area: int, kind: int) -> float:
    hunters = local_group(game, area)
    contact = total(game, hunters, game.rules.contact_rating)
    found = chance(contact - contact_modifier(game, area, kind, contact, Box.OC))
    caught = max(found, 1 - chance(game.rules.evasion[kind]))
    return caught * hit_chance(game, area, first_kind(game, hunters), kind)


@inlined
def risk(game: State, area: int, kind: int) -> float:
    """What a unit stands to lose to a React or a Flush, by showing itself in an area."""
    can_fly_in = has(game.rules.map.algeria, area) and (
        game.rules.react.airmobile_alone or ready(game, area) > 0
    )
    danger = game.fln_notes.air_danger if can_fly_in else 0.0
    danger += (1 - danger) * local_danger(game, area, kind)
    return game.fln.caution * danger * loss_of(game, kind)


@kernel
def agitation_modifier(game: State, area: int) -> int:
    return patrol_modifier(game, area) + game.rules.missions.terror * has(
        game.position.terror, area
    )


@inlined
def propaganda_worth(game: State, area: int, kind: int) -> float:
    unit = one(game, kind)
    roll = mission_odds(game, Mission.PROPAGANDA, area, unit, agitation_modifier(game, area))
    gain = game.odds.number[roll] * urban_multiplier(game, area)
    loss = loss_of(game, kind) if game.rules.propaganda.setback_hits else 0.0
    gain -= game.odds.setback[roll] * loss + risk(game, area, kind)
    return gain - game.fln.ap * game.rules.mission_cost[Mission.PROPAGANDA]


@kernel
def best_strike(game: State, area: int, units: int) -> int:
    """The force for a Strike, or none if it would not pay."""
    weights, odds, missions = game.fln, game.odds, game.rules.missions
    base = -weights.ap * game.rules.mission_cost[Mission.STRIKE]
    if not ready(game, area):
        answered = game.fln_notes.air_danger if game.rules.react.airmobile_alone_to_strike else 0.0
        base += missions.unanswered_strike_dice * MEAN_D6 * (1 - answered)
    police = headcount(game, police_in(game, area)) if game.rules.strike.neutralizes_police else 0
    modifier = patrol_modifier(game, area) + terror_modifier(game, Mission.STRIKE, area)
    joining, cadres = units & game.rules.fronts, units & game.rules.cadres
    force, losses, best, most = 0, 0.0, 0, 0.0
    while joining:
        force += joining
        base -= risk(game, area, first_kind(game, joining))
        loss = loss_of(game, first_kind(game, joining))
        losses = losses + loss if game.rules.strike.hits_all or not losses else min(losses, loss)
        roll = mission_odds(game, Mission.STRIKE, area, force, modifier)
        gain = base + weights.strike * odds.number[roll] * MEAN_D6
        gain += odds.triumph[roll] * police * weights.neutralize - odds.setback[roll] * losses
        if gain > most:
            best, most = force, gain
        joining = first_unit(game, cadres) if cadres else 0
        cadres, modifier = cadres - joining, modifier + missions.assistance
    return best


@kernel
def best_raid(game: State, area: int, raiders: int) -> int:
    """The force for a Raid, or none if it would not pay."""
    weights, odds = game.fln, game.odds
    modifier, cost = patrol_modifier(game, area), weights.ap * game.rules.mission_cost[Mission.RAID]
    terror = 0.0 if has(game.position.terror, area) else weights.terror
    police = weights.neutralize * (game.position.units[area, Box.PTL] & game.rules.police > 0)
    force, best, most = 0, 0, 0.0
    while raiders:
        kind = first_kind(game, raiders)
        raiders, force = raiders - one(game, kind), force + one(game, kind)
        roll = mission_odds(game, Mission.RAID, area, force, modifier)
        cost += risk(game, area, kind)
        gain = weights.ap * odds.number[roll] * urban_multiplier(game, area) - cost
        gain += odds.setback[roll] * (terror - weights.neutralize)
        gain += odds.triumph[roll] * (terror + police)
        if gain > most:
            best, most = force, gain
        modifier += game.rules.missions.assistance
    return best


@kernel
def best_intimidation(game: State, area: int, units: int) -> int:
    """The unit for it, or none if it would not pay."""
    weights, odds, rules, unit = game.fln, game.odds, game.rules, first_unit(game, units)
    roll = mission_odds(game, Mission.INTIMIDATION, area, unit, 0)
    victims = headcount(game, game.position.force[0, area] & rules.algerians)
    gain = min(odds.number[roll], 1.0 * victims) * (
        rules.intimidation.fln_award + weights.neutralize
    )
    if not has(game.position.terror, area):
        gain += (odds.setback[roll] + odds.triumph[roll]) * weights.terror
    cost = weights.ap * rules.mission_cost[Mission.INTIMIDATION]
    return unit if gain > cost + risk(game, area, first_kind(game, unit)) else 0


@kernel
def best_harassment(game: State, area: int, force: int) -> int:
    """The target that pays best, as `harass` takes it, or NONE."""
    weights, rules = game.fln, game.rules
    firepower, lead = total(game, force, rules.firepower), first_kind(game, force)
    best, most = NONE, risk(game, area, lead) + weights.ap * rules.mission_cost[Mission.HARASS]
    air = min(free_air(game, Mission.HARASS, area), SORTIES_FEARED)
    for pile in range(PILES):
        units = game.position.units[area, pile] & rules.harassed
        while units:
            kind = first_kind(game, units)
            units -= count(game, units, kind) * one(game, kind)
            fighting, halved = force + one(game, kind), (rules.firepower[kind] + 1) // 2
            own = aim(game, FLN, Mission.HARASS, area, fighting, firepower, 0)
            enemy = aim(game, GOVERNMENT, Mission.HARASS, area, fighting, halved, air)
            scores = like(game, kind) != Kind.POLICE or not rules.combat.mobile_hits_only
            gain = mean_hits(game, own, MOST_COUNT) * rules.combat.hit_award * scores
            gain += weights.neutralize * outshoots(game, own, enemy) * (pile < NEUTRALIZED)
            gain *= weights.harass
            gain -= mean_hits(game, enemy, headcount(game, force)) * loss_of(game, lead)
            if gain > most:
                best, most = kind * PILES + pile, gain
    return best


@inlined
def chance_lost(game: State, kind: int, to_area: int, border_zone: int) -> float:
    """On a Move."""
    modifier = patrol_modifier(game, to_area) + border_zone
    return game.odds.setback[mission_odds(game, Mission.MOVE, to_area, one(game, kind), modifier)]


@kernel
def best_destination(game: State, area: int, kind: int, gone: int) -> tuple[int, float]:
    """Where a spare unit should Move, or NONE, and the gain. A count of `gone` has left already."""
    position = game.position
    weights, notes, role = game.fln, game.fln_notes, 0 if like(game, kind) == Kind.CADRE else 1
    crossing = has(position.independent, area)
    if crossing:
        stay = weights.build_abroad * game.rules.firepower[kind] * game.rules.adjustment.pays_abroad
    else:
        own, enemy = position.strength[FLN, area] - gone, position.strength[GOVERNMENT, area]
        lost = control_gain(game, own, enemy, -game.rules.control_count[kind])
        stay = -stake_in(game, area) * lost
    stay += weights.ap * game.rules.mission_cost[Mission.MOVE]
    areas = destinations(game, area) & game.rules.map.algeria
    lures = notes.lures[role]
    for to_area in each(areas & ~lures.weighed):
        lures.worth[to_area] = destination_worth(game, to_area, role)
    lures.weighed |= areas
    best, most = NONE, stay
    for to_area in each(areas):
        worth = lures.worth[to_area]
        if game.rules.move.by_areas:
            worth = journey_worth(game, kind, area, to_area, worth) if worth > most else worth
        elif seldom(crossing) and worth > most:
            worse = chance_lost(game, kind, to_area, crossing_modifier(game, area, to_area))
            worth -= (worth + loss_of(game, kind)) * (worse - chance_lost(game, kind, to_area, 0))
        best, most = to_area if worth > most else best, max(most, worth)
    return best, most - stay


@apart
def journey_worth(game: State, kind: int, area: int, to_area: int, on_arrival: float) -> float:
    """Of a Move by areas. To fall short is taken to be worth nothing."""
    tables, distance = game.rules.tables, game.rules.map.distance[area, to_area]
    modifier = patrol_modifier(game, area) + crossing_modifier(game, area, to_area)
    modifier += die_and_shift(game, Table.SUCCESS, FLN, Mission.MOVE, area, one(game, kind))[0]
    worth = 0.0
    for die in range(1, 7):
        row = row_for(game, Table.SUCCESS, die + modifier)
        if tables.setback[row]:
            worth -= loss_of(game, kind)
        elif tables.number[row] >= distance:
            worth += on_arrival
    return worth / 6


@inlined
def destination_worth(game: State, area: int, role: int) -> float:
    """What a Move here is worth for a Cadre, or in the other role for a Band."""
    position, rules, weights = game.position, game.rules, game.fln
    kind, alike, liking = Kind.CADRE, rules.agitators, weights.spread
    if role:
        kind, alike, liking = Kind.BAND, rules.raiders, weights.infiltrate
    arrivals = game.fln_notes.arrivals[area]
    own = position.strength[FLN, area] + total(game, arrivals, rules.control_count)
    control = stake_in(game, area) * control_gain(game, own, position.strength[GOVERNMENT, area], 1)
    city = weights.cities if has(rules.map.urban, area) else 1.0
    scope = 0.0 if has(position.remote, area) else city
    worth = control + scope * liking * (not (position.force[0, area] + arrivals) & alike)
    lost = 0.0 if rules.move.by_areas else chance_lost(game, kind, area, 0)
    return (1 - lost) * (worth - risk(game, area, kind)) - lost * loss_of(game, kind)
