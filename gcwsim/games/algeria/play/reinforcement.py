"""The Reinforcement Phase: the Government mobilizes and activates; the FLN collects and builds."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Event,
    Kind,
    Order,
    Source,
    Stock,
)
from gcwsim.games.algeria.play.board import (
    active_areas,
    change_stock,
    convert,
    enter,
    leave,
    move,
    require,
)
from gcwsim.games.algeria.play.forces import A_POLICE, ARMY, POLICE, contains, one, total
from gcwsim.games.algeria.play.modifiers import border_modifier
from gcwsim.games.algeria.play.options import RATIONED, fln_orders, government_orders
from gcwsim.games.algeria.players.fln_building import choose_fln_order
from gcwsim.games.algeria.players.government_building import choose_order
from gcwsim.games.algeria.players.government_postings import plan_activation
from gcwsim.games.algeria.state import NEUTRALIZED
from gcwsim.rules.limits import MAX_COUNTERS

MOST_ORDERS = MAX_COUNTERS
"""A side's orders in one phase. It binds only where free orders could undo each other for ever."""


@kernel
def end_slow_reaction(game: Record) -> None:
    if game.slow and game.score[FLN] > game.score[GOVERNMENT]:
        game.slow = False
        log(game, Event.ALARM, GOVERNMENT, (0,))


@kernel
def mobilize(game: Record, grant: int) -> None:
    """The Government's orders, paid in PSP, or from the `grant` of a coup unless that is NONE."""
    for given in range(MOST_ORDERS):
        legal = government_orders(game, grant)
        order, area = choose_order(game, legal, grant, given)
        if order == NONE:
            return
        require(has(legal, order))
        cost = game.rules.order_cost[0, order]
        log(game, Event.ORDER, GOVERNMENT, (order, area, cost, 0 if grant == NONE else 1))
        if grant == NONE:
            add_points(game, GOVERNMENT, -cost, Source.MOBILIZATION)
        else:
            grant -= cost
        game.slow_orders += has(RATIONED, order)
        if order <= Kind.POLICE:
            require(has(game.map.algeria, area))
            # A new unit is ready at once, but those of a coup come after the turn's Operations.
            box = Box.PTL if order == Kind.POLICE else (Box.OPS if grant == NONE else Box.OC)
            enter(game, one(order), area, box, Cause.ORDER)
        elif order == Order.LIFT_POLICE:
            neutralized = game.units[area, Box.PTL + NEUTRALIZED] & POLICE > 0
            require(neutralized or game.units[area, Box.PTL] & POLICE > 0)
            leave(game, A_POLICE, area, Box.PTL + NEUTRALIZED * neutralized, Cause.ORDER)
        else:
            change_stock(game, order - Order.AIR, 1, Cause.ORDER)
            game.border_built += order == Order.BORDER_ZONE


@kernel
def activate(game: Record) -> None:
    """Mobile units that are paid for go from OC to OPS. The Border Zone is paid for too."""
    areas = plan_activation(game)
    game.border_active = game.plan.border_zone
    if not areas and not game.border_active:
        return
    require(game.stock[Stock.BORDER_ZONE] > 0 or not game.border_active)
    hundredths = game.rules.border_upkeep if game.border_active else 0
    for area in each(areas):
        force = game.plan.activate[area]
        require(force > 0 and contains(game.units[area, Box.OC] & ARMY, force))
        hundredths += total(force, game.rules.upkeep)
        move(game, force, area, Box.OC, area, Box.OPS, Cause.ACTIVATION)
    cost = (hundredths + 99) // 100
    require(cost < game.score[GOVERNMENT])
    log(game, Event.ACTIVATION, GOVERNMENT, (cost, game.border_active))
    add_points(game, GOVERNMENT, -cost, Source.ACTIVATION)


@kernel
def collect_ap(game: Record) -> None:
    rules = game.rules.income
    controlled = game.control[FLN]
    contested = active_areas(game, FLN) & ~controlled & ~game.control[GOVERNMENT]
    from_areas = 0
    for areas, if_controlled, if_contested in (
        (game.map.urban, rules.urban_controlled, rules.urban_contested),
        (game.map.rural & ~game.remote, rules.rural_controlled, rules.rural_contested),
        (game.remote, rules.remote_controlled, rules.remote_contested),
    ):
        for paying, ap in ((areas & controlled, if_controlled), (areas & contested, if_contested)):
            from_areas += ap * size(paying)
            from_areas -= min(ap, rules.terror_penalty) * size(paying & game.terror)
    foreign = (game.score[FLN] + rules.psl_divisor - 1) // rules.psl_divisor
    blockade = game.stock[Stock.NAVAL]
    if rules.border_zone_intercepts:
        blockade += max(0, -border_modifier(game))
    intercepted = min(blockade, foreign + from_areas if rules.navy_cuts_all else foreign)
    log(game, Event.INCOME, FLN, (from_areas, foreign, intercepted))
    change_stock(game, Stock.AP, from_areas + foreign - intercepted, Cause.INCOME)


@kernel
def build(game: Record) -> None:
    for given in range(MOST_ORDERS):
        order, area = choose_fln_order(game, given)
        if order == NONE:
            return
        require(has(fln_orders(game, area), order))
        cost = game.rules.order_cost[1 if has(game.independent, area) else 0, order]
        log(game, Event.ORDER, FLN, (order, area, cost, 0))
        change_stock(game, Stock.AP, -cost, Cause.ORDER)
        if order in (Kind.CADRE, Kind.BAND):
            enter(game, one(order), area, Box.UG, Cause.ORDER)
            continue
        if order == Kind.FAILEK:
            kind, to_kind = Kind.BAND, Kind.FAILEK
        elif order == Order.CADRE_FROM_FRONT:
            kind, to_kind = Kind.FRONT, Kind.CADRE
        else:
            kind, to_kind = Kind.CADRE, Kind.FRONT if order == Kind.FRONT else Kind.BAND
        convert(game, kind, to_kind, area, Box.UG, Cause.ORDER)
