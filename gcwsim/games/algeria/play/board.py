"""The only verbs that change the board. Each keeps the running totals and logs what it did."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    MAX_POINTS,
    Box,
    Cause,
    Event,
    Metric,
    Stock,
)
from gcwsim.games.algeria.play.forces import count, counters, kinds_in, one, side_of, total
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def enter(game: State, force: int, area: int, box: int, cause: int) -> None:
    """Bring active units into play. Here and below, a force is one side's and is not empty."""
    game.position.pool -= counters(game, force)
    game.position.in_play += force
    _add(game, force, area, box)
    if seldom(game.journal.logging):
        _log_units(game, Event.ENTER, force, (area, box, cause, 0, 0, 0))


@kernel
def leave(game: State, force: int, area: int, pile: int, cause: int) -> None:
    game.position.pool += counters(game, force)
    game.position.in_play -= force
    _remove(game, force, area, pile)
    if seldom(game.journal.logging):
        fields = (area, pile % NEUTRALIZED, pile // NEUTRALIZED, cause, 0, 0)
        _log_units(game, Event.LEAVE, force, fields)


@kernel
def move(
    game: State, force: int, area: int, pile: int, to_area: int, to_box: int, cause: int
) -> None:
    """Neutralized units stay so."""
    if to_area == area:
        change_box(game, force, area, pile, to_box, cause)
        return
    _remove(game, force, area, pile)
    _add(game, force, to_area, to_box + (pile & NEUTRALIZED))
    _log_move(game, force, area, pile, to_area, to_box, cause)


@inlined
def change_box(game: State, force: int, area: int, pile: int, to_box: int, cause: int) -> None:
    """A `move` within an area, which leaves its totals as they are."""
    _take_from_pile(game, force, area, pile)
    _put_on_pile(game, force, area, to_box + (pile & NEUTRALIZED))
    _log_move(game, force, area, pile, area, to_box, cause)


@kernel
def convert(game: State, kind: int, to_kind: int, area: int, pile: int, cause: int) -> None:
    game.position.pool += counters(game, one(game, kind)) - counters(game, one(game, to_kind))
    game.position.in_play += one(game, to_kind) - one(game, kind)
    _remove(game, one(game, kind), area, pile)
    _add(game, one(game, to_kind), area, pile)
    fields = (kind, area, pile % NEUTRALIZED, pile // NEUTRALIZED, to_kind, cause)
    log(game, Event.CONVERT, side_of(game, kind), fields)


@kernel
def neutralize(game: State, force: int, area: int, box: int, cause: int) -> None:
    _remove(game, force, area, box)
    _add(game, force, area, box + NEUTRALIZED)
    if seldom(game.journal.logging):
        _log_units(game, Event.NEUTRALIZE, force, (area, box, cause, 0, 0, 0))
    is_moved = box != Box.OC and not force & game.rules.police and cause != Cause.SET_UP
    if game.rules.missions.neutralized_to_oc and is_moved:
        change_box(game, force, area, box + NEUTRALIZED, Box.OC, Cause.NEUTRALIZATION)


@kernel
def recover(game: State, force: int, area: int, box: int) -> None:
    _remove(game, force, area, box + NEUTRALIZED)
    _add(game, force, area, box)
    if seldom(game.journal.logging):
        _log_units(game, Event.RECOVER, force, (area, box, 0, 0, 0, 0))


@kernel
def change_stock(game: State, stock: int, change: int, cause: int) -> None:
    """Move a track, but not past its ends."""
    position = game.position
    most = game.rules.income.maximum if stock == Stock.AP else MAX_POINTS
    change = min(max(change, -position.stock[stock]), most - position.stock[stock])
    if change:
        position.stock[stock] += change
        if stock == Stock.AP:
            game.journal.metrics[Metric.AP_GAINED] += max(change, 0)
        side = FLN if stock == Stock.AP else GOVERNMENT
        log(game, Event.STOCK, side, (stock, change, position.stock[stock], cause))


@kernel
def change_zone(game: State, country: int, steps: int, cause: int) -> None:
    """Of the Border Zone that faces one country, where each has its own."""
    game.position.zones[country] += steps
    log(game, Event.ZONE, GOVERNMENT, (country, steps, game.position.zones[country], cause))


@kernel
def place_terror(game: State, side: int, area: int) -> None:
    if not has(game.position.terror, area):
        game.position.terror |= bit(area)
        game.journal.metrics[Metric.TERROR_PLACED] += 1
        log(game, Event.TERROR, side, (area, 1))


@kernel
def remove_terror(game: State, area: int) -> None:
    if has(game.position.terror, area):
        game.position.terror &= ~bit(area)
        log(game, Event.TERROR, GOVERNMENT, (area, 0))


@kernel
def active_areas(game: State, side: int) -> int:
    """The areas where a side has a unit that is not neutralized."""
    piles = game.position.occupied
    return piles[side, Box.UG] | piles[side, Box.OPS] | piles[side, Box.OC] | piles[side, Box.PTL]


@inlined
def _add(game: State, force: int, area: int, pile: int) -> None:
    _put_on_pile(game, force, area, pile)
    _tally(game, force, area, pile, 1)


@inlined
def _remove(game: State, force: int, area: int, pile: int) -> None:
    _take_from_pile(game, force, area, pile)
    _tally(game, force, area, pile, -1)


@inlined
def _tally(game: State, force: int, area: int, pile: int, sign: int) -> None:
    position, side = game.position, FLN if force & game.rules.fln else GOVERNMENT
    half = int(pile >= NEUTRALIZED)
    position.force[half, area] += sign * force
    if force & game.rules.police:
        has_police = position.force[half, area] & game.rules.police > 0
        position.policed[half] = position.policed[half] & ~bit(area) | has_police * bit(area)
    if half:
        return
    position.strength[side, area] += sign * total(game, force, game.rules.control_count)
    position.recount |= bit(area)


@inlined
def _put_on_pile(game: State, force: int, area: int, pile: int) -> None:
    game.position.units[area, pile] += force
    game.position.in_pile[pile] += force
    game.position.occupied[FLN if force & game.rules.fln else GOVERNMENT, pile] |= bit(area)


@inlined
def _take_from_pile(game: State, force: int, area: int, pile: int) -> None:
    rules, position = game.rules, game.position
    position.units[area, pile] = left = position.units[area, pile] - force
    position.in_pile[pile] -= force
    side, own = (FLN, rules.fln) if force & rules.fln else (GOVERNMENT, rules.government)
    position.occupied[side, pile] &= ~(0 if left & own else bit(area))


@inlined
def _log_move(
    game: State, force: int, area: int, pile: int, to_area: int, to_box: int, cause: int
) -> None:
    if seldom(game.journal.logging):
        fields = (area, pile % NEUTRALIZED, pile // NEUTRALIZED, to_area, to_box, cause)
        _log_units(game, Event.MOVE, force, fields)


@apart
def _log_units(game: State, event: int, force: int, fields: tuple[int, ...]) -> None:
    for kind in each(kinds_in(game, force)):
        log(game, event, side_of(game, kind), (kind, count(game, force, kind), *fields))
