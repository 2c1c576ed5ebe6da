"""The Government's orders."""

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Box, Kind, Order
from gcwsim.games.algeria.play.forces import ARMY, MOBILE_FLN, count, headcount
from gcwsim.games.algeria.play.options import NEW_POINTS, NEW_UNITS, police_areas
from gcwsim.games.algeria.players.area_worths import (
    appraise,
    best_post,
    hunting,
    patrolling,
    role_of,
    survey,
)
from gcwsim.games.algeria.players.random_choices import (
    random_order,
)
from gcwsim.games.algeria.state import NEUTRALIZED, State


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
    for_police = position.score[GOVERNMENT] - weights.floor if grant == NONE else grant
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

    best, best_area, most = NONE, NONE, 0.0
    for order in each(legal & (NEW_UNITS | NEW_POINTS | bit(Order.BORDER_ZONE))):
        cost = game.rules.order_cost[0, order]
        if cost <= (for_police if order == Kind.POLICE else funds):
            if order <= Kind.POLICE:
                worth, area = unit_worth(game, order)
            else:
                worth, area = notes.unrest * points_worth(game, order), NONE
            gain = (worth - price * cost) / (cost + 0.5)
            if gain > most:
                best, best_area, most = order, area, gain
    if best_area != NONE:
        to_kind = mode_for(game, best)
        notes.counts[best_area] += game.rules.control_count[to_kind]
        notes.patrols[best_area] += 1
        notes.last_post = best_area
        if best != Kind.POLICE and grant == NONE:
            notes.hunters[best_area] += 1
            notes.besiegers[best_area] += best == Kind.ELITE
    return best, best_area


@kernel
def unit_worth(game: State, kind: int) -> tuple[float, int]:
    """Of a new unit, and where it would go."""
    weights, role = game.government, role_of(mode_for(game, kind))
    liking = 1.0 if kind == Kind.POLICE else weights.build_brigade
    if kind == Kind.DIVISION:
        liking = weights.build_division
    elif kind == Kind.ELITE:
        liking = weights.build_elite
    area = best_post(game, role)
    worth = game.government_notes.appeal[role, area]
    if kind != Kind.POLICE:
        # A unit that only garrisons is never activated again, so only hunting bears the upkeep.
        upkeep = game.rules.upkeep[kind] * 0.01 * game.government_notes.price
        hunt = hunting(game, area) * game.government_notes.duel[kind]
        worth += patrolling(game, area) - min(upkeep, hunt + patrolling(game, area))
    if kind < Kind.POLICE and kind != Kind.ELITE:
        # Once there is a mobile unit for every area, a spare one could take the post instead.
        vacant = 1 - headcount(game.position.in_play & ARMY) / size(game.rules.map.algeria)
        worth *= min(max(2 * vacant, 0.0), 1.0)
    return liking * weights.horizon * worth, area


@kernel
def points_worth(game: State, order: int) -> float:
    position = game.position
    weights, held = game.government, position.stock[order - Order.AIR]
    if order == Order.AIR:
        return weights.air / (1 + held)
    if order == Order.HELICOPTER:
        wanted = count(position.in_play, Kind.ELITE) * game.rules.helicopters.elite
        return weights.helicopter / (1 + held) if held < wanted else 0.0
    if order == Order.NAVAL:
        return weights.naval if held * game.rules.income.psl_divisor < position.score[FLN] else 0.0
    return border_worth(game)


@kernel
def border_worth(game: State) -> float:
    """The units abroad count only as far as the FLN has been seen to bring them across."""
    position = game.position
    abroad = 0
    for country in each(position.independent):
        abroad += headcount(position.force[0, country] & MOBILE_FLN)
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
