"""The Government's orders."""

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Box, Kind, Order
from gcwsim.games.algeria.notes import Role
from gcwsim.games.algeria.play.forces import headcount, like
from gcwsim.games.algeria.play.options import open_borders, police_areas
from gcwsim.games.algeria.players.area_worths import (
    appraise,
    best_post,
    earnings,
    hunting,
    patrolling,
    role_of,
    station_worth,
    survey,
    worth_in,
)
from gcwsim.games.algeria.players.random_choices import (
    random_order,
)
from gcwsim.games.algeria.players.worths import least_psl
from gcwsim.games.algeria.state import NEUTRALIZED, State

LEAST_NEED = 0.04
"""The share of its worth that a new unit keeps in a full army: enough to take a free one."""


@script_for(ask.choose_order)
def choose_order(game: State, side: int, grant: int, given: int, legal: int) -> tuple[int, int]:
    position = game.position
    weights, notes = game.government, game.government_notes
    legal &= ~weights.forbidden
    if weights.style != Style.WEIGHTED:
        return random_order(game, legal) if weights.style == Style.RANDOM else (NONE, NONE)
    if not given:
        survey(game)
    elif notes.last_post != NONE:
        appraise(game, notes.last_post)
    notes.last_post = NONE
    for_police = position.score[GOVERNMENT] - least_psl(game) if grant == NONE else grant
    funds = (
        min(position.score[GOVERNMENT] - weights.reserve, for_police) if grant == NONE else grant
    )
    price = notes.price if grant == NONE else 0.0

    # A new Police unit is cheaper than the wait for a neutralized one.
    affordable = game.rules.order_cost[0, Kind.POLICE] <= for_police
    if has(legal, Order.LIFT_POLICE) and affordable and not has(weights.forbidden, Kind.POLICE):
        idle = police_areas(game, Box.PTL + NEUTRALIZED)
        if idle:
            return Order.LIFT_POLICE, lowest(idle)
        if weights.stakeout > 0 and not position.pool & game.rules.police:
            notes.last_post = spare_police(game)
            if notes.last_post != NONE:
                notes.counts[notes.last_post] -= game.rules.control_count[Kind.POLICE]
                notes.patrols[notes.last_post] -= 1
                return Order.LIFT_POLICE, notes.last_post

    best, best_area, most = NONE, NONE, 0.0
    for order in each(legal & ~bit(Order.LIFT_POLICE)):
        cost = game.rules.order_cost[0, order]
        if cost <= (for_police if like(game, order) == Kind.POLICE else funds):
            if has(game.rules.mobilized, order):
                worth, area = unit_worth(game, order)
            else:
                worth, area = notes.unrest * points_worth(game, order), NONE
            gain = (worth - price * cost) / (cost + 0.5)
            if gain > most:
                best, best_area, most = order, area, gain
    if best == Order.BORDER_ZONE and game.rules.border_zone.by_country:
        return best, busiest_border(game)
    if best_area != NONE:
        to_kind = mode_for(game, best)
        notes.counts[best_area] += game.rules.control_count[to_kind]
        notes.patrols[best_area] += 1
        notes.last_post = best_area
        if like(game, best) != Kind.POLICE and grant == NONE:
            notes.hunters[best_area] += 1
            notes.besiegers[best_area] += like(game, best) == Kind.ELITE
    return best, best_area


@kernel
def spare_police(game: State) -> int:
    """The area of a Police unit that would repay being lifted and raised elsewhere, or NONE."""
    notes, spare = game.government_notes, NONE
    cost = notes.price * game.rules.order_cost[0, Kind.POLICE] / max(game.government.horizon, 1.0)
    best = best_post(game, Role.POLICE)
    least = notes.posts[Role.POLICE].appeal[best] - cost - LEAST_NEED
    for area in each(police_areas(game, Box.PTL) & ~bit(best)):
        worth = station_worth(game, area)
        if worth < least:
            spare, least = area, worth
    return spare


@kernel
def busiest_border(game: State) -> int:
    """Of those that can be built on, the one with the most FLN units behind it."""
    best, most = NONE, -1
    for country in each(open_borders(game)):
        units = headcount(game, game.position.force[0, country] & game.rules.mobile_fln)
        if units > most:
            best, most = country, units
    return best


@kernel
def unit_worth(game: State, kind: int) -> tuple[float, int]:
    """Of a new unit, and where it would go."""
    weights, notes, rules = game.government, game.government_notes, game.rules
    usual, to_kind = like(game, kind), mode_for(game, kind)
    liking = 1.0 if usual == Kind.POLICE else weights.build_brigade
    if usual <= Kind.DISPERSED:
        liking = weights.build_division
    elif usual == Kind.ELITE:
        liking = weights.build_elite
    area = best_post(game, role_of(game, to_kind))
    worth = worth_in(game, to_kind, area)
    if rules.reinforcement.upkeep and rules.upkeep[kind]:
        worth = earnings(game, to_kind, area) - rules.upkeep[kind] * 0.01 * notes.price
    elif usual != Kind.POLICE:
        # A unit that only garrisons is never activated again, so only hunting bears the upkeep.
        upkeep = rules.upkeep[kind] * 0.01 * notes.price
        hunt = hunting(game, area) * notes.duel[kind]
        worth += patrolling(game, area) - min(upkeep, hunt + patrolling(game, area))
    if usual < Kind.POLICE and usual != Kind.ELITE:
        # Once there is a mobile unit for every area, a spare one could take the post instead.
        vacant = 1 - headcount(game, game.position.in_play & rules.army) / size(rules.map.algeria)
        worth *= min(max(2 * vacant, LEAST_NEED), 1.0)
    return liking * weights.horizon * worth, area


@kernel
def points_worth(game: State, order: int) -> float:
    """Of one more, less its upkeep if it has any."""
    upkeep = game.rules.upkeep[order] * 0.01 if game.rules.reinforcement.upkeep else 0.0
    return (
        use_of_point(game, order) - game.government.horizon * game.government_notes.price * upkeep
    )


@kernel
def use_of_point(game: State, order: int) -> float:
    position, rules = game.position, game.rules
    weights, held = game.government, position.stock[order - Order.AIR]
    if order == Order.AIR:
        return weights.air / (1 + held)
    if order == Order.HELICOPTER:
        wanted = headcount(game, position.in_play & rules.elites) * rules.helicopters.elite
        return weights.helicopter / (1 + held) if held < wanted else 0.0
    if order == Order.NAVAL:
        is_wanted = held * rules.income.psl_divisor < position.score[FLN]
        return weights.naval if is_wanted and rules.income.navy_cuts_income else 0.0
    return border_worth(game)


@kernel
def border_worth(game: State) -> float:
    """The units abroad count only as far as the FLN has been seen to bring them across."""
    position = game.position
    abroad = 0
    for country in each(position.independent):
        abroad += headcount(game, position.force[0, country] & game.rules.mobile_fln)
    crossings = position.crossings / position.turn
    return game.government.border_zone * abroad * min(crossings, 1.0)


@kernel
def mode_for(game: State, kind: int) -> int:
    """Divisions disperse when they may, for the sake of control."""
    if kind > Kind.DISPERSED or game.position.slow:
        return kind
    return Kind.DIVISION if has(game.government.forbidden, Kind.DISPERSED) else Kind.DISPERSED


@kernel
def home_box(game: State) -> int:
    """A unit that stays may as well patrol, since it can act from there too."""
    return Box.OPS if has(game.government.forbidden, Ban.PATROL) else Box.PTL
