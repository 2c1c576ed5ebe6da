"""The only verbs that change the board. Each keeps the running totals and logs what it did."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    MAX_POINTS,
    Box,
    Event,
    Kind,
    Metric,
    Stock,
)
from gcwsim.games.algeria.play.forces import A_CADRE, KINDS, count, counters, one, total
from gcwsim.games.algeria.state import NEUTRALIZED


@inlined
def require(legal: bool) -> None:
    if not legal:
        raise ValueError("a policy made an illegal choice")


@kernel
def enter(game: Record, force: int, area: int, box: int, cause: int) -> None:
    """Bring active units into play. Here and below, a force is one side's and is not empty."""
    game.pool -= counters(force)
    game.in_play += force
    _add(game, force, area, box)
    if game.logging:
        _log_units(game, Event.ENTER, force, (area, box, cause, 0, 0, 0))


@kernel
def leave(game: Record, force: int, area: int, pile: int, cause: int) -> None:
    game.pool += counters(force)
    game.in_play -= force
    _add(game, -force, area, pile)
    if game.logging:
        fields = (area, pile % NEUTRALIZED, pile // NEUTRALIZED, cause, 0, 0)
        _log_units(game, Event.LEAVE, force, fields)


@kernel
def move(
    game: Record, force: int, area: int, pile: int, to_area: int, to_box: int, cause: int
) -> None:
    """Neutralized units stay so."""
    to_pile = to_box + (pile & NEUTRALIZED)
    if to_area == area:
        _stack(game, -force, area, pile)
        _stack(game, force, area, to_pile)
    else:
        _add(game, -force, area, pile)
        _add(game, force, to_area, to_pile)
    if game.logging:
        fields = (area, pile % NEUTRALIZED, pile // NEUTRALIZED, to_area, to_box, cause)
        _log_units(game, Event.MOVE, force, fields)


@kernel
def convert(game: Record, kind: int, to_kind: int, area: int, pile: int, cause: int) -> None:
    game.pool += counters(one(kind)) - counters(one(to_kind))
    game.in_play += one(to_kind) - one(kind)
    _add(game, -one(kind), area, pile)
    _add(game, one(to_kind), area, pile)
    fields = (kind, area, pile % NEUTRALIZED, pile // NEUTRALIZED, to_kind, cause)
    log(game, Event.CONVERT, FLN if kind >= Kind.CADRE else GOVERNMENT, fields)


@kernel
def neutralize(game: Record, force: int, area: int, box: int, cause: int) -> None:
    _add(game, -force, area, box)
    _add(game, force, area, box + NEUTRALIZED)
    if game.logging:
        _log_units(game, Event.NEUTRALIZE, force, (area, box, cause, 0, 0, 0))


@kernel
def recover(game: Record, force: int, area: int, box: int) -> None:
    _add(game, -force, area, box + NEUTRALIZED)
    _add(game, force, area, box)
    if game.logging:
        _log_units(game, Event.RECOVER, force, (area, box, 0, 0, 0, 0))


@kernel
def change_stock(game: Record, stock: int, change: int, cause: int) -> None:
    """Move a track, but not past its ends."""
    most = game.rules.income.maximum if stock == Stock.AP else MAX_POINTS
    change = min(max(change, -game.stock[stock]), most - game.stock[stock])
    if change:
        game.stock[stock] += change
        if stock == Stock.AP:
            game.metrics[Metric.AP_GAINED] += max(change, 0)
        side = FLN if stock == Stock.AP else GOVERNMENT
        log(game, Event.STOCK, side, (stock, change, game.stock[stock], cause))


@kernel
def place_terror(game: Record, side: int, area: int) -> None:
    if not has(game.terror, area):
        game.terror |= bit(area)
        game.metrics[Metric.TERROR_PLACED] += 1
        log(game, Event.TERROR, side, (area, 1))


@kernel
def remove_terror(game: Record, area: int) -> None:
    if has(game.terror, area):
        game.terror &= ~bit(area)
        log(game, Event.TERROR, GOVERNMENT, (area, 0))


@kernel
def active_areas(game: Record, side: int) -> int:
    """The areas where a side has a unit that is not neutralized."""
    piles = game.occupied[side]
    return piles[Box.UG] | piles[Box.OPS] | piles[Box.OC] | piles[Box.PTL]


@inlined
def _add(game: Record, change: int, area: int, pile: int) -> None:
    """`change` is a force that arrives, or the negative of one that goes."""
    _stack(game, change, area, pile)
    game.force[pile // NEUTRALIZED, area] += change
    if pile < NEUTRALIZED:
        counted = total(abs(change), game.rules.control_count)
        side = FLN if abs(change) >= A_CADRE else GOVERNMENT
        game.strength[side, area] += counted if change > 0 else -counted
        game.recount |= bit(area)


@inlined
def _stack(game: Record, change: int, area: int, pile: int) -> None:
    units = game.units[area, pile] + change
    game.units[area, pile] = units
    # The FLN's kinds lie above all the Government's.
    if abs(change) >= A_CADRE:
        side, any_left = FLN, units >= A_CADRE
    else:
        side, any_left = GOVERNMENT, units % A_CADRE > 0
    game.occupied[side, pile] = game.occupied[side, pile] & ~bit(area) | any_left * bit(area)


@kernel
def _log_units(game: Record, event: int, force: int, fields: tuple[int, ...]) -> None:
    for kind in range(KINDS):
        if count(force, kind):
            side = FLN if kind >= Kind.CADRE else GOVERNMENT
            log(game, event, side, (kind, count(force, kind), *fields))
