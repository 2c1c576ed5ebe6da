"""The Government's orders, activation and postings."""

from gcwsim.engine.bits import bit, each, has, lowest
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Box, Kind, Order, Stock
from gcwsim.games.algeria.forces import ARMY, MOBILE_FLN, count, first_kind, headcount, one
from gcwsim.games.algeria.options import NEW_POINTS, NEW_UNITS, police_areas
from gcwsim.games.algeria.policies.at_random import (
    random_activation,
    random_order,
    random_postings,
)
from gcwsim.games.algeria.policies.lists import post
from gcwsim.games.algeria.policies.odds import control_gain
from gcwsim.games.algeria.policies.posts import (
    Role,
    appraise,
    best_post,
    hunting,
    patrolling,
    survey,
)
from gcwsim.games.algeria.state import NEUTRALIZED

INERTIA = 0.05
"""What a new post must gain over the old, so that units do not trade places for nothing."""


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
    elif plan.stale != NONE:
        appraise(game, plan.stale)
    plan.stale = NONE
    funds = game.score[GOVERNMENT] - weights.reserve if grant == NONE else grant
    price = plan.price if grant == NONE else 0.0

    # A new Police unit is cheaper than the wait for a neutralized one.
    affordable = game.rules.order_cost[0, Kind.POLICE] <= funds
    if has(legal, Order.LIFT_POLICE) and affordable and not has(weights.forbidden, Kind.POLICE):
        idle = police_areas(game, Box.PTL + NEUTRALIZED)
        if idle:
            return Order.LIFT_POLICE, lowest(idle)

    best, best_area, most = NONE, NONE, 0.0
    for order in each(legal & (NEW_UNITS | NEW_POINTS | bit(Order.BORDER_ZONE))):
        cost = game.rules.order_cost[0, order]
        if cost <= funds:
            worth, area = unit_worth(game, order) if order <= Kind.POLICE else (0.0, NONE)
            if order > Kind.POLICE:
                worth = points_worth(game, order)
            gain = (worth - price * cost) / (cost + 0.5)
            if gain > most:
                best, best_area, most = order, area, gain
    if best_area != NONE:
        to_kind = best if best == Kind.POLICE else mode_for(game, best)
        plan.counts[best_area] += game.rules.control_count[to_kind]
        plan.patrols[best_area] += 1
        plan.stale = best_area
        if best != Kind.POLICE and grant == NONE:
            plan.hunters[best_area] += 1
            post(game, best_area, Box.OPS, best, best_area, home_box(game), to_kind)
    return best, best_area


@kernel
def unit_worth(game: Record, kind: int) -> tuple[float, int]:
    """Of a new unit, and where it would go."""
    weights, role, liking = game.government, Role.BRIGADE, game.government.build_brigade
    if kind == Kind.POLICE:
        role, liking = Role.POLICE, 1.0
    elif kind == Kind.DIVISION:
        role = Role.DIVISION if mode_for(game, kind) == Kind.DISPERSED else Role.BRIGADE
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
    return liking * weights.horizon * worth, area


@kernel
def points_worth(game: Record, order: int) -> float:
    weights, held = game.government, game.stock[order - Order.AIR]
    if order == Order.AIR:
        return weights.air / (1 + held)
    if order == Order.HELICOPTER:
        wanted = count(game.in_play, Kind.ELITE) * game.rules.helicopters.elite
        return weights.helicopter if held < wanted else 0.0
    if order == Order.NAVAL:
        return weights.naval if held * game.rules.income.psl_divisor < game.score[FLN] else 0.0
    return border_worth(game)


@kernel
def border_worth(game: Record) -> float:
    abroad = 0
    for country in each(game.independent):
        abroad += headcount(game.force[0, country] & MOBILE_FLN)
    return game.government.border_zone * abroad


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


@kernel
def plan_activation(game: Record) -> int:
    """Fill `plan.activate` and `plan.border_zone`. Returns the areas with units to activate."""
    weights, plan = game.government, game.plan
    plan.border_zone = 0
    if weights.style != Style.WEIGHTED:
        return random_activation(game) if weights.style == Style.RANDOM else 0
    if plan.stale != NONE:
        appraise(game, plan.stale)
    funds = max(0, 100 * int(game.score[GOVERNMENT] - weights.floor))
    upkeep = game.rules.border_upkeep
    bites = game.rules.border_modifier[game.stock[Stock.BORDER_ZONE]] < 0
    allowed = bites and upkeep <= funds and not has(weights.forbidden, Order.BORDER_ZONE)
    if allowed and border_worth(game) > weights.horizon * plan.price * upkeep * 0.01:
        plan.border_zone, funds = 1, funds - upkeep

    areas, seats = 0, game.stock[Stock.HELICOPTER]
    posts = best_post(game, Role.BRIGADE), best_post(game, Role.DIVISION)
    for area in each(game.occupied[GOVERNMENT, Box.OC]):
        idle, plan.activate[area] = game.units[area, Box.OC] & ARMY, 0
        while idle:
            kind = first_kind(idle)
            idle -= one(kind)
            to_kind, counts = mode_for(game, kind), game.rules.control_count
            if to_kind != kind and game.rules.deployment.idle_divisions_change_mode:
                post(game, area, Box.OC, kind, area, Box.OC, to_kind)
                plan.counts[area] += counts[to_kind] - counts[kind]
                continue
            airborne = kind == Kind.ELITE and seats >= game.rules.helicopters.elite
            to_area, gain = weigh_posting(game, area, kind, posts, 1.0 if airborne else 0.0)
            upkeep = game.rules.upkeep[kind]
            if upkeep > funds or gain <= upkeep * 0.01 * plan.price:
                continue
            funds -= upkeep
            seats -= airborne * game.rules.helicopters.elite
            plan.activate[area] += one(kind)
            areas |= bit(area)
            stays = to_area == area
            post(game, area, Box.OPS, kind, to_area, home_box(game) if stays else Box.OPS, to_kind)
            plan.counts[area] -= counts[kind]
            plan.counts[to_area] += counts[to_kind]
            plan.patrols[area] += stays
            plan.hunters[to_area] += 1
            appraise(game, area)
            if not stays:
                appraise(game, to_area)
            if not stays or area in posts:
                posts = best_post(game, Role.BRIGADE), best_post(game, Role.DIVISION)
    return areas


@kernel
def weigh_posting(
    game: Record, area: int, kind: int, posts: tuple[int, int], least_hunt: float
) -> tuple[int, float]:
    """Where a unit would serve best if activated, and what that gains over sitting idle."""
    plan, counts, to_kind = game.plan, game.rules.control_count, mode_for(game, kind)
    own, enemy = plan.counts[area], game.strength[FLN, area]
    stay = plan.stake[area] * control_gain(game, own, enemy, counts[to_kind] - counts[kind])
    stay += patrolling(game, area) + max(hunting(game, area), least_hunt) * plan.duel[kind]
    role = Role.DIVISION if to_kind == Kind.DISPERSED else Role.BRIGADE
    to_area = posts[role - Role.BRIGADE]
    leave = plan.stake[area] * control_gain(game, own, enemy, -counts[kind])
    leave += plan.appeal[role, to_area] - INERTIA
    return (to_area, leave) if to_area != area and leave > stay else (area, stay)


@kernel
def plan_postings(game: Record) -> int:
    """Returns the length of `plan.posting`, which a weighted policy filled in Reinforcement."""
    if game.government.style == Style.RANDOM:
        random_postings(game)
    return game.plan.postings
