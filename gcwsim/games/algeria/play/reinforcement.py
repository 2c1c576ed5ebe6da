"""The Reinforcement Phase: the Government mobilizes and activates; the FLN collects and builds."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log, note_purchase
from gcwsim.engine.score import add_points
from gcwsim.games.algeria import decisions as ask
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
    change_box,
    change_stock,
    change_zone,
    convert,
    enter,
    leave,
)
from gcwsim.games.algeria.play.forces import first_kind, first_unit, like, one
from gcwsim.games.algeria.play.modifiers import border_modifier, police_in
from gcwsim.games.algeria.play.options import converted_by, fln_order_cost, government_orders
from gcwsim.games.algeria.state import NEUTRALIZED, State
from gcwsim.rules.limits import MAX_COUNTERS

MOST_ORDERS = MAX_COUNTERS
"""A side's orders in one phase. It binds only where free orders could undo each other for ever."""


@kernel
def end_slow_reaction(game: State) -> None:
    position = game.position
    if position.slow and position.score[FLN] > position.score[GOVERNMENT]:
        position.slow = False
        log(game, Event.ALARM, GOVERNMENT, (0,))


@inlined
def watch_slow_reaction(game: State) -> None:
    """Between phases, orders and missions."""
    if seldom(game.position.slow) and game.rules.slow_reaction.ends_at_once:
        end_slow_reaction(game)


@apart
def mobilize(game: State, grant: int) -> None:
    """The Government's orders, paid in PSP, or from the `grant` of a coup unless that is NONE."""
    for given in range(MOST_ORDERS):
        watch_slow_reaction(game)
        legal = government_orders(game, grant)
        order, area = ask.choose_order(game, GOVERNMENT, grant, given, legal)
        if order == NONE:
            return
        cost = game.rules.order_cost[0, order]
        log(game, Event.ORDER, GOVERNMENT, (order, area, cost, 0 if grant == NONE else 1))
        note_purchase(game, (GOVERNMENT, area, cost, order, 0 if grant == NONE else 1))
        if grant == NONE:
            add_points(game, GOVERNMENT, -cost, Source.MOBILIZATION)
        else:
            grant -= cost
        game.position.slow_orders += has(game.rules.rationed, order)
        if has(game.rules.mobilized, order):
            # A new unit is ready at once, but those of a coup come after the turn's Operations.
            box = Box.OPS if grant == NONE else game.rules.resting_box
            box = Box.PTL if like(game, order) == Kind.POLICE else box
            enter(game, one(game, order), area, box, Cause.ORDER)
        elif order == Order.LIFT_POLICE:
            idle = game.position.units[area, Box.PTL + NEUTRALIZED] & game.rules.police
            unit = first_unit(game, idle or police_in(game, area))
            leave(game, unit, area, Box.PTL + NEUTRALIZED * (idle > 0), Cause.ORDER)
        elif area != NONE:
            change_zone(game, area, 1, Cause.ORDER)
            game.position.zones_built[area] += 1
        else:
            change_stock(game, order - Order.AIR, 1, Cause.ORDER)
            game.position.border_built += order == Order.BORDER_ZONE


@apart
def activate(game: State) -> None:
    """Mobile units that are paid for go from OC to OPS. The Border Zone is paid for too."""
    position = game.position
    position.upkeep_due = activated = 0
    steps = position.stock[Stock.BORDER_ZONE]
    for country in each(position.independent):
        steps += position.zones[country]
    if steps and ask.activates(game, GOVERNMENT, Order.BORDER_ZONE, NONE):
        position.border_active = True
        position.upkeep_due += game.rules.upkeep[Order.BORDER_ZONE]
    for area in each(position.occupied[GOVERNMENT, Box.OC]):
        idle, position.picked = position.units[area, Box.OC] & game.rules.army, 0
        while idle:
            kind = first_kind(game, idle)
            idle -= one(game, kind)
            if ask.activates(game, GOVERNMENT, kind, area):
                position.picked += one(game, kind)
                position.upkeep_due += game.rules.upkeep[kind]
        if position.picked:
            change_box(game, position.picked, area, Box.OC, Box.OPS, Cause.ACTIVATION)
            activated += position.picked
    if activated or position.border_active:
        cost = (position.upkeep_due + 99) // 100
        log(game, Event.ACTIVATION, GOVERNMENT, (cost, position.border_active))
        add_points(game, GOVERNMENT, -cost, Source.ACTIVATION)


@kernel
def collect_ap(game: State) -> None:
    position = game.position
    rules = game.rules.income
    controlled = position.control[FLN]
    contested = active_areas(game, FLN) & ~controlled & ~position.control[GOVERNMENT]
    from_areas = 0
    for areas, if_controlled, if_contested in (
        (game.rules.map.urban, rules.urban_controlled, rules.urban_contested),
        (game.rules.map.rural & ~position.remote, rules.rural_controlled, rules.rural_contested),
        (position.remote, rules.remote_controlled, rules.remote_contested),
    ):
        for paying, ap in ((areas & controlled, if_controlled), (areas & contested, if_contested)):
            from_areas += ap * size(paying)
            from_areas -= min(ap, rules.terror_penalty) * size(paying & position.terror)
    rounding = rules.psl_divisor - 1 if rules.rounds_up else 0
    foreign = (position.score[FLN] + rounding) // rules.psl_divisor
    blockade = position.stock[Stock.NAVAL] if rules.navy_cuts_income else 0
    if rules.border_zone_intercepts:
        blockade += max(0, -border_modifier(game))
    intercepted = min(blockade, foreign + from_areas if rules.navy_cuts_all else foreign)
    log(game, Event.INCOME, FLN, (from_areas, foreign, intercepted))
    change_stock(game, Stock.AP, from_areas + foreign - intercepted, Cause.INCOME)


@apart
def build(game: State) -> None:
    for given in range(MOST_ORDERS):
        order, area = ask.choose_fln_order(game, FLN, given)
        if order == NONE:
            return
        cost = fln_order_cost(game, order, area)
        log(game, Event.ORDER, FLN, (order, area, cost, 0))
        note_purchase(game, (FLN, area, cost, order, 0))
        change_stock(game, Stock.AP, -cost, Cause.ORDER)
        old, made = converted_by(game, order, area), game.rules.makes[order]
        if old:
            convert(game, first_kind(game, old), made, area, Box.UG, Cause.ORDER)
        else:
            enter(game, one(game, made), area, Box.UG, Cause.ORDER)
