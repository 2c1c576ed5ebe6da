"""The Government's orders."""

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Box, Kind, Metric, Order
from gcwsim.games.algeria.play.forces import ARMY, MOBILE_FLN, count, headcount
from gcwsim.games.algeria.play.options import NEW_POINTS, NEW_UNITS, police_areas
from gcwsim.games.algeria.players.at_random import (
    random_order,
)
from gcwsim.games.algeria.players.lists import post
from gcwsim.games.algeria.players.posts import (
    appraise,
    best_post,
    hunting,
    patrolling,
    role_of,
    survey,
)
from gcwsim.games.algeria.state import NEUTRALIZED


@kernel
def choose_order(game: Record, legal: int, grant: int, given: int) -> tuple[int, int]:
    """An order and its area, or NONE to stop. So many have been `given` in this phase."""
    weights, plan = game.government, game.plan
    legal &= ~weights.forbidden
    if not given:
        plan.postings = 0
    if weights.style != Style.WEIGHTED:
        return random_order(game, legal) if weights.style == Style.RANDOM else (NONE, NONE)
    if not given:
        survey(game)
    elif plan.last_post != NONE:
        appraise(game, plan.last_post)
    plan.last_post = NONE
    for_police = game.score[GOVERNMENT] - weights.floor if grant == NONE else grant
    funds = min(game.score[GOVERNMENT] - weights.reserve, for_police) if grant == NONE else grant
    price = plan.price if grant == NONE else 0.0

    # A new Police unit is cheaper than the wait for a neutralized one.
    affordable = game.rules.order_cost[0, Kind.POLICE] <= for_police
    if has(legal, Order.LIFT_POLICE) and affordable and not has(weights.forbidden, Kind.POLICE):
        idle = police_areas(game, Box.PTL + NEUTRALIZED)
        if idle:
            return Order.LIFT_POLICE, lowest(idle)

    best, best_area, most = NONE, NONE, 0.0
    for order in each(legal & (NEW_UNITS | NEW_POINTS | bit(Order.BORDER_ZONE))):
        cost = game.rules.order_cost[0, order]
        if cost <= (for_police if order == Kind.POLICE else funds):
            if order <= Kind.POLICE:
                worth, area = unit_worth(game, order)
            else:
                worth, area = plan.unrest * points_worth(game, order), NONE
            gain = (worth - price * cost) / (cost + 0.5)
            if gain > most:
                best, best_area, most = order, area, gain
    if best_area != NONE:
        to_kind = mode_for(game, best)
        plan.counts[best_area] += game.rules.control_count[to_kind]
        plan.patrols[best_area] += 1
        plan.last_post = best_area
        if best != Kind.POLICE and grant == NONE:
            plan.hunters[best_area] += 1
            plan.besiegers[best_area] += best == Kind.ELITE
            post(game, best_area, Box.OPS, best, best_area, home_box(game), to_kind)
    return best, best_area


@kernel
def unit_worth(game: Record, kind: int) -> tuple[float, int]:
    """Of a new unit, and where it would go."""
    weights, role = game.government, role_of(mode_for(game, kind))
    liking = 1.0 if kind == Kind.POLICE else weights.build_brigade
    if kind == Kind.DIVISION:
        liking = weights.build_division
    elif kind == Kind.ELITE:
        liking = weights.build_elite
    area = best_post(game, role)
    worth = game.plan.appeal[role, area]
    if kind != Kind.POLICE:
        # A unit that only garrisons is never activated again, so only hunting bears the upkeep.
        upkeep = game.rules.upkeep[kind] * 0.01 * game.plan.price
        hunt = hunting(game, area) * game.plan.duel[kind]
        worth += patrolling(game, area) - min(upkeep, hunt + patrolling(game, area))
    if kind < Kind.POLICE and kind != Kind.ELITE:
        # Once there is a mobile unit for every area, a spare one could take the post instead.
        vacant = 1 - headcount(game.in_play & ARMY) / size(game.map.algeria)
        worth *= min(max(2 * vacant, 0.0), 1.0)
    return liking * weights.horizon * worth, area


@kernel
def points_worth(game: Record, order: int) -> float:
    weights, held = game.government, game.stock[order - Order.AIR]
    if order == Order.AIR:
        return weights.air / (1 + held)
    if order == Order.HELICOPTER:
        wanted = count(game.in_play, Kind.ELITE) * game.rules.helicopters.elite
        return weights.helicopter / (1 + held) if held < wanted else 0.0
    if order == Order.NAVAL:
        return weights.naval if held * game.rules.income.psl_divisor < game.score[FLN] else 0.0
    return border_worth(game)


@kernel
def border_worth(game: Record) -> float:
    """The units abroad count only as far as the FLN has been seen to bring them across."""
    abroad = 0
    for country in each(game.independent):
        abroad += headcount(game.force[0, country] & MOBILE_FLN)
    crossings = game.metrics[Metric.BORDER_CROSSINGS] / game.turn
    return game.government.border_zone * abroad * min(crossings, 1.0)


@kernel
def mode_for(game: Record, kind: int) -> int:
    """Divisions disperse when they may, for the sake of control."""
    if kind > Kind.DISPERSED or game.slow:
        return kind
    return Kind.DIVISION if has(game.government.forbidden, Kind.DISPERSED) else Kind.DISPERSED


@kernel
def home_box(game: Record) -> int:
    """A unit that stays may as well patrol, since it can act from there too."""
    return Box.OPS if has(game.government.forbidden, Ban.PATROL) else Box.PTL
