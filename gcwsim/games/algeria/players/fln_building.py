"""The FLN's orders."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission, Order, Stock
from gcwsim.games.algeria.play.forces import AGITATORS, FRONTS, RAIDERS, count, headcount
from gcwsim.games.algeria.play.options import fln_orders
from gcwsim.games.algeria.players.at_random import random_fln_order
from gcwsim.games.algeria.players.odds import at, control_gain
from gcwsim.games.algeria.players.worth import allows


@kernel
def choose_fln_order(game: Record, given: int) -> tuple[int, int]:
    """An order and its area, or NONE to stop. So many have been `given` in this phase."""
    weights, plan = game.fln, game.plan
    if weights.style != Style.WEIGHTED:
        return random_fln_order(game) if weights.style == Style.RANDOM else (NONE, NONE)
    if given:
        plan.budget -= plan.spent
    else:
        plan.wanted = ap_wanted(game)
        plan.budget = game.stock[Stock.AP] - int(weights.war_chest * plan.wanted)
        plan.sites, plan.stale = game.occupied[FLN, Box.UG] | game.independent, -1
    while plan.budget > 0:
        for area in each(plan.stale & plan.sites):
            weigh_site(game, area)
        best, most = NONE, 0.0
        for area in each(plan.sites):
            best, most = area if plan.worth[area] > most else best, max(most, plan.worth[area])
        if best == NONE:
            break
        # Its best order was weighed before the last few were paid for.
        is_fresh = has(plan.stale, best)
        order, plan.stale = plan.order[best], bit(best)
        plan.spent = game.rules.order_cost[1 if has(game.independent, best) else 0, order]
        holds = is_fresh or not ap_diverted(game, plan.spent)
        if holds and plan.spent <= plan.budget and has(fln_orders(game, best), order):
            return order, best
    return NONE, NONE


@kernel
def ap_wanted(game: Record) -> int:
    """The cost of every Propaganda mission and Strike that it has the units for."""
    wanted, costs, forbidden = 0, game.rules.mission_cost, game.fln.forbidden
    propaganda = costs[Mission.PROPAGANDA] * allows(forbidden, Mission.PROPAGANDA)
    strike = costs[Mission.STRIKE] * allows(forbidden, Mission.STRIKE)
    for area in each(game.occupied[FLN, Box.UG] & ~game.remote & ~game.independent):
        units = game.units[area, Box.UG]
        wanted += propaganda * (units & AGITATORS > 0)
        wanted += strike * (units & FRONTS > 0 and has(game.map.urban, area))
    return wanted


@kernel
def ap_diverted(game: Record, cost: int) -> int:
    """How much of an order's cost would come out of this turn's missions."""
    return min(max(game.plan.wanted + cost - game.stock[Stock.AP], 0), cost)


@kernel
def area_income(game: Record, area: int) -> int:
    """The AP that the FLN would draw from control of an area."""
    if has(game.map.urban, area):
        return game.rules.income.urban_controlled
    if has(game.remote, area):
        return game.rules.income.remote_controlled
    return game.rules.income.rural_controlled


@kernel
def stake_in(game: Record, area: int) -> float:
    """The worth of turning an area from the Government's to contested, or on to its own."""
    points = 1 / game.rules.adjustment.control_divisor
    return game.fln.control * (points + 0.25 * area_income(game, area))


@kernel
def weigh_site(game: Record, area: int) -> None:
    """Note the order that gains most over its cost here, or strike the area off.

    Ranked by worth for each AP, a cheap Cadre would crowd out the Front that it should become.
    """
    weights, plan, rules = game.fln, game.plan, game.rules
    legal = fln_orders(game, area) & ~weights.forbidden & ~bit(Order.CADRE_FROM_FRONT)
    if has(weights.forbidden, Kind.BAND):
        legal &= ~bit(Order.BAND_FROM_CADRE)
    abroad, worths = has(game.independent, area), plan.order_worth
    if abroad:
        weigh_orders_abroad(game)
    elif legal:
        weigh_orders_at_home(game, area)
    best, most = NONE, 0.0
    for order in each(legal):
        cost = rules.order_cost[1 if abroad else 0, order]
        gain = worths[order] - weights.ap * cost - game.odds.number[at(0)] * ap_diverted(game, cost)
        if gain > most and cost <= plan.budget:
            best, most = order, gain
    plan.order[area], plan.worth[area] = best, most
    plan.sites &= ~((best == NONE) * bit(area))


@kernel
def weigh_orders_abroad(game: Record) -> None:
    worths, firepower = game.plan.order_worth, game.rules.firepower
    cadre = worths[Kind.CADRE] = game.fln.build_abroad * firepower[Kind.CADRE]
    band = worths[Kind.BAND] = game.fln.build_abroad * firepower[Kind.BAND]
    worths[Kind.FAILEK] = game.fln.build_abroad * firepower[Kind.FAILEK] - band
    worths[Order.BAND_FROM_CADRE] = band - cadre


@kernel
def weigh_orders_at_home(game: Record, area: int) -> None:
    weights, worths, counts = game.fln, game.plan.order_worth, game.rules.control_count
    units = game.units[area, Box.UG]
    cadres, raiders = count(units, Kind.CADRE), headcount(units & RAIDERS)
    own, enemy = game.strength[FLN, area], game.strength[GOVERNMENT, area]
    stake, city = stake_in(game, area), weights.cities if has(game.map.urban, area) else 1.0
    cadre, band = weights.build_cadre * city, weights.build_band / (1 + weights.crowding * raiders)
    one_more = stake * control_gain(game, own, enemy, 1)
    promoted = stake * control_gain(game, own, enemy, counts[Kind.FRONT] - counts[Kind.CADRE])
    worths[Kind.CADRE] = cadre / (1 + weights.crowding * cadres) + one_more
    worths[Kind.BAND] = band + one_more
    worths[Kind.FRONT] = weights.build_front * city + promoted
    worths[Order.BAND_FROM_CADRE] = band - cadre / (1 + weights.crowding * max(cadres - 1, 0))
