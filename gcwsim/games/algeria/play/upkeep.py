"""Upkeep, where it takes the place of activation. It is paid before anything new is bought."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import GOVERNMENT, Cause, Event, Order, Source
from gcwsim.games.algeria.play.board import change_stock, change_zone, leave
from gcwsim.games.algeria.play.forces import first_kind, one
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State


@apart
def pay_upkeep(game: State) -> None:
    """An unpaid unit leaves the map, an unpaid point is lost, and an unpaid zone falls a step."""
    position = game.position
    position.upkeep_due = 0
    for pile in range(PILES):
        for area in each(position.occupied[GOVERNMENT, pile]):
            units = position.units[area, pile] & game.rules.government
            while units:
                kind = first_kind(game, units)
                units -= one(game, kind)
                if not is_kept(game, kind, area, pile // NEUTRALIZED):
                    leave(game, one(game, kind), area, pile, Cause.UPKEEP)

    for order in range(Order.AIR, Order.BORDER_ZONE + 1):
        held = position.stock[order - Order.AIR]
        for _ in range(min(held, 1) if order == Order.BORDER_ZONE else held):
            if not is_kept(game, order, NONE, 0):
                change_stock(game, order - Order.AIR, -1, Cause.UPKEEP)
    for country in each(position.independent):
        if position.zones[country] and not is_kept(game, Order.BORDER_ZONE, country, 0):
            change_zone(game, country, -1, Cause.UPKEEP)

    cost = (position.upkeep_due + 99) // 100
    if cost:
        log(game, Event.UPKEEP, GOVERNMENT, (cost,))
        add_points(game, GOVERNMENT, -cost, Source.ACTIVATION)


@kernel
def is_kept(game: State, item: int, area: int, neutralized: int) -> bool:
    """What costs nothing is kept unasked."""
    if game.rules.upkeep[item] and not ask.keeps(game, GOVERNMENT, item, area, neutralized):
        return False
    game.position.upkeep_due += game.rules.upkeep[item]
    return True
