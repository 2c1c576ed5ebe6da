"""The FLN's orders."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission, Order, Stock
from gcwsim.games.algeria.play.forces import AGITATORS, FRONTS, RAIDERS, count, headcount
from gcwsim.games.algeria.play.options import fln_order_cost, fln_orders
from gcwsim.games.algeria.players.odds import at, control_gain
from gcwsim.games.algeria.players.random_choices import random_fln_order
from gcwsim.games.algeria.players.worths import allows
from gcwsim.games.algeria.state import State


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
        notes.sites, notes.stale = position.occupied[FLN, Box.UG] | position.independent, -1
    while notes.budget > 0:
        for area in each(notes.stale & notes.sites):
            weigh_site(game, area)
        best, most = NONE, 0.0
        for area in each(notes.sites):
            best, most = area if notes.worth[area] > most else best, max(most, notes.worth[area])
        if best == NONE:
            break
        # Its best order was weighed before the last few were paid for.
        is_fresh = has(notes.stale, best)
        order, notes.stale = notes.order[best], bit(best)
        notes.spent = fln_order_cost(game, order, best)
        holds = is_fresh or not ap_diverted(game, notes.spent)
        if holds and notes.spent <= notes.budget and has(fln_orders(game, best), order):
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
        wanted += propaganda * (units & AGITATORS > 0)
        wanted += strike * (units & FRONTS > 0 and has(game.rules.map.urban, area))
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
    points = 1 / game.rules.adjustment.control_divisor
    return game.fln.control * (points + 0.25 * area_income(game, area))


@kernel
def weigh_site(game: State, area: int) -> None:
    """Note the order that gains most over its cost here, or strike the area off.

    Ranked by worth for each AP, a cheap Cadre would crowd out the Front that it should become.
    """
    weights, notes = game.fln, game.fln_notes
    legal = fln_orders(game, area) & ~weights.forbidden & ~bit(Order.CADRE_FROM_FRONT)
    if has(weights.forbidden, Kind.BAND):
        legal &= ~bit(Order.BAND_FROM_CADRE)
    abroad, worths = has(game.position.independent, area), notes.order_worth
    if abroad:
        weigh_orders_abroad(game)
    elif legal:
        weigh_orders_at_home(game, area)
    best, most = NONE, 0.0
    for order in each(legal):
        cost = fln_order_cost(game, order, area)
        gain = worths[order] - weights.ap * cost - game.odds.number[at(0)] * ap_diverted(game, cost)
        if gain > most and cost <= notes.budget:
            best, most = order, gain
    notes.order[area], notes.worth[area] = best, most
    notes.sites &= ~((best == NONE) * bit(area))


@kernel
def weigh_orders_abroad(game: State) -> None:
    worths, firepower = game.fln_notes.order_worth, game.rules.firepower
    cadre = worths[Kind.CADRE] = game.fln.build_abroad * firepower[Kind.CADRE]
    band = worths[Kind.BAND] = game.fln.build_abroad * firepower[Kind.BAND]
    worths[Kind.FAILEK] = game.fln.build_abroad * firepower[Kind.FAILEK] - band
    worths[Order.BAND_FROM_CADRE] = band - cadre


@kernel
def weigh_orders_at_home(game: State, area: int) -> None:
    weights, worths, counts = game.fln, game.fln_notes.order_worth, game.rules.control_count
    units = game.position.units[area, Box.UG]
    cadres, raiders = count(units, Kind.CADRE), headcount(units & RAIDERS)
    own, enemy = game.position.strength[FLN, area], game.position.strength[GOVERNMENT, area]
    stake, city = stake_in(game, area), weights.cities if has(game.rules.map.urban, area) else 1.0
    cadre, band = weights.build_cadre * city, weights.build_band / (1 + weights.crowding * raiders)
    one_more = stake * control_gain(game, own, enemy, 1)
    promoted = stake * control_gain(game, own, enemy, counts[Kind.FRONT] - counts[Kind.CADRE])
    worths[Kind.CADRE] = cadre / (1 + weights.crowding * cadres) + one_more
    worths[Kind.BAND] = band + one_more
    worths[Kind.FRONT] = weights.build_front * city + promoted
    worths[Order.BAND_FROM_CADRE] = band - cadre / (1 + weights.crowding * max(cadres - 1, 0))
