"""The FLN's orders."""

from gcwsim.engine.bits import bit, bits_of, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.instructions import best_of, seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.memo import look_up
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, ORDERS, Box, Kind, Mission, Order, Stock
from gcwsim.games.algeria.play.forces import count, headcount, like, one, total
from gcwsim.games.algeria.play.modifiers import conditions_in
from gcwsim.games.algeria.play.options import (
    converted_by,
    fln_order_cost,
    has_counter_for,
    is_fln_order,
    orders_by_units,
)
from gcwsim.games.algeria.players.odds import at, control_gain, mission_odds
from gcwsim.games.algeria.players.random_choices import random_fln_order
from gcwsim.games.algeria.players.worths import allows, prize_in
from gcwsim.games.algeria.state import State

FLN_ORDERS = bits_of([Kind.CADRE, Kind.BAND, Kind.FAILEK, Kind.FRONT, Order.BAND_FROM_CADRE])
"""It never turns a Front back into a Cadre."""
TURNS_OF_SERVICE = 3
SURVIVAL = 1.0
"""What a point of evasion is worth over those turns."""


@script_for(ask.choose_fln_order)
def choose_fln_order(game: State, side: int, given: int) -> tuple[int, int]:
    position = game.position
    weights, notes = game.fln, game.fln_notes
    if weights.style != Style.WEIGHTED:
        return random_fln_order(game) if weights.style == Style.RANDOM else (NONE, NONE)
    if given:
        notes.budget -= notes.spent
    else:
        notes.wanted = ap_wanted(game)
        notes.budget = position.stock[Stock.AP] - int(weights.war_chest * notes.wanted)
        notes.stale = position.occupied[FLN, Box.UG] | position.independent
        for area in range(game.rules.scenario.areas):
            notes.worth[area] = 0.0
    note_means(game)
    while notes.budget > 0:
        for area in each(notes.stale):
            weigh_site(game, area)
        best = best_of(notes.worth, game.rules.scenario.areas)
        if not notes.worth[best]:
            break
        # Its best order was weighed before the last few were paid for.
        is_fresh = has(notes.stale, best)
        order, notes.stale = notes.order[best], bit(best)
        notes.spent = fln_order_cost(game, order, best)
        if is_fresh:
            return order, best
        holds = notes.spent <= notes.budget and not ap_diverted(game, notes.spent)
        if holds and is_fln_order(game, order, best):
            return order, best
    return NONE, NONE


@kernel
def ap_wanted(game: State) -> int:
    """The cost of every Propaganda mission and Strike that it has the units for."""
    position = game.position
    wanted, costs, forbidden = 0, game.rules.mission_cost, game.fln.forbidden
    propaganda = costs[Mission.PROPAGANDA] * allows(forbidden, Mission.PROPAGANDA)
    strike = costs[Mission.STRIKE] * allows(forbidden, Mission.STRIKE)
    for area in each(position.occupied[FLN, Box.UG] & ~position.remote & ~position.independent):
        units = position.units[area, Box.UG]
        wanted += propaganda * (units & game.rules.speakers > 0)
        wanted += strike * (units & game.rules.fronts > 0 and has(game.rules.map.urban, area))
    return wanted


@kernel
def ap_diverted(game: State, cost: int) -> int:
    """How much of an order's cost would come out of this turn's missions."""
    return min(max(game.fln_notes.wanted + cost - game.position.stock[Stock.AP], 0), cost)


@kernel
def area_income(game: State, area: int) -> int:
    """The AP that the FLN would draw from control of an area."""
    if has(game.rules.map.urban, area):
        return game.rules.income.urban_controlled
    if has(game.position.remote, area):
        return game.rules.income.remote_controlled
    return game.rules.income.rural_controlled


@kernel
def stake_in(game: State, area: int) -> float:
    """The worth of turning an area from the Government's to contested, or on to its own."""
    points = 1 / game.rules.adjustment.control_divisor + prize_in(game, area)
    return game.fln.control * (points + 0.25 * area_income(game, area))


@inlined
def note_means(game: State) -> None:
    """Note the orders that it allows itself, and has the counters and the AP for."""
    rules, notes = game.rules, game.fln_notes
    orders = FLN_ORDERS | rules.new_types & ~rules.mobilized
    if has(game.fln.forbidden, Kind.BAND):
        orders &= ~bit(Order.BAND_FROM_CADRE)
    funds, home, abroad = min(notes.budget, game.position.stock[Stock.AP]), 0, 0
    for order in each(orders & ~game.fln.forbidden):
        to_hand = bit(order) if has_counter_for(game, order) else 0
        home |= to_hand if rules.order_cost[0, order] <= funds else 0
        abroad |= to_hand if rules.order_cost[1, order] <= funds else 0
    notes.means[0], notes.means[1] = home, abroad


@inlined
def weigh_site(game: State, area: int) -> None:
    """Note the best order here, and what it gains."""
    position, notes = game.position, game.fln_notes
    is_abroad = has(position.independent, area)
    orders = orders_by_units(game, area) & notes.means[int(is_abroad)]
    if not orders:
        notes.worth[area] = 0.0
        return
    if is_abroad:  # There the worth of a Cadre depends on the pool, which no memo's key holds.
        notes.order[area], notes.worth[area] = best_order(game, area, orders)
        return
    spare_ap = min(max(position.stock[Stock.AP] - notes.wanted, 0), game.odds.dearest_order)
    strengths = position.strength[FLN, area] | position.strength[GOVERNMENT, area] << 20
    facts = orders | conditions_in(game, area) << ORDERS
    key = position.units[area, Box.UG], strengths | spare_ap << 40, facts
    slot, is_known = look_up(game.memos.sites, key)
    found = game.memos.sites[slot].values
    if seldom(not is_known):
        found[0], found[1] = best_order(game, area, orders)
    notes.order[area], notes.worth[area] = int(found[0]), found[1]


@apart
def best_order(game: State, area: int, orders: int) -> tuple[int, float]:
    """The one that gains most over its cost, if any gains, and how much.

    Ranked by worth for each AP, a cheap Cadre would crowd out the Front that it should become.
    """
    best, most = NONE, 0.0
    for order in each(orders):
        cost = fln_order_cost(game, order, area)
        if has(game.position.independent, area):
            gain = worth_abroad(game, order, area)
        else:
            gain = worth_at_home(game, order, area)
        gain -= game.fln.ap * cost + game.odds.number[at(0)] * ap_diverted(game, cost)
        best, most = order if gain > most else best, max(most, gain)
    return best, most


@kernel
def worth_abroad(game: State, order: int, area: int) -> float:
    """The firepower that it adds. Half the Cadres are kept for Algeria, where they do more."""
    rules, made = game.rules, game.rules.makes[order]
    if not rules.adjustment.pays_abroad:  # It is of use only once it has crossed.
        liking = game.fln.spread if like(game, made) == Kind.CADRE else game.fln.infiltrate
        return liking / (1 + headcount(game, game.position.force[0, area] & rules.mobile_fln))
    if like(game, made) == Kind.CADRE and 2 * count(game, game.position.pool, made) <= count(
        game, rules.scenario.counters, made
    ):
        return 0.0
    old = total(game, converted_by(game, order, area), rules.firepower)
    return game.fln.build_abroad * (rules.firepower[made] - old)


@kernel
def worth_at_home(game: State, order: int, area: int) -> float:
    weights, rules, position = game.fln, game.rules, game.position
    units, made, old = (
        position.units[area, Box.UG],
        rules.makes[order],
        converted_by(game, order, area),
    )
    usual, city = like(game, made), weights.cities if has(rules.map.urban, area) else 1.0
    cadre, cadres = weights.build_cadre * city, headcount(game, units & rules.cadres)
    if usual == Kind.FRONT:
        worth = weights.build_front * city
    elif usual == Kind.CADRE:
        worth = cadre / (1 + weights.crowding * cadres)
    else:
        worth = weights.build_band * rules.firepower[made] / rules.firepower[usual]
        worth /= 1 + weights.crowding * headcount(game, units & rules.raiders)
        worth -= cadre / (1 + weights.crowding * (cadres - 1)) if old else 0.0
    if seldom(made != usual):
        # A designer's type also gains what it would make by Propaganda, over the usual one.
        roll = mission_odds(game, Mission.PROPAGANDA, area, one(game, made), 0)
        usual_roll = mission_odds(game, Mission.PROPAGANDA, area, one(game, usual), 0)
        worth += TURNS_OF_SERVICE * (game.odds.number[roll] - game.odds.number[usual_roll])
        worth += SURVIVAL * (rules.evasion[made] - rules.evasion[usual])
    own, enemy = position.strength[FLN, area], position.strength[GOVERNMENT, area]
    added = rules.control_count[made] - total(game, old, rules.control_count)
    return worth + stake_in(game, area) * control_gain(game, own, enemy, added)
