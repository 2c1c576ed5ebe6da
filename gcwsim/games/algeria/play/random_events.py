"""The Random Events Table."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.engine.score import add_points, settle
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Effect,
    Event,
    Purpose,
    Source,
    Stock,
    Table,
)
from gcwsim.games.algeria.play.board import change_stock, enter, leave, require
from gcwsim.games.algeria.play.forces import (
    A_FRONT,
    ELITES,
    FLN_UNITS,
    FRONTS,
    REGULARS,
    count,
    counters,
    one,
)
from gcwsim.games.algeria.play.police_missions import neutralize_some
from gcwsim.games.algeria.play.rolls import coup_roll, row_for, success_roll, throw
from gcwsim.games.algeria.players.forced import choose_purge, choose_unit, raises_fln
from gcwsim.games.algeria.state import PILES


@kernel
def random_event(game: Record) -> None:
    dice = 10 * d6(game, GOVERNMENT, Purpose.EVENT, 0)
    dice += d6(game, GOVERNMENT, Purpose.EVENT, 0)
    row = row_for(game, Table.EVENTS, dice)
    note_roll(game, (Table.EVENTS, 0, row, dice, GOVERNMENT, NONE, NONE, NONE, 0, 0, 0))
    event = game.event = game.tables.event[row]
    effect = game.rules.effect[event]
    if game.rules.once[event] and has_happened(game, event):
        applies = effect == Effect.INDEPENDENCE and game.rules.independence.supplies_afterwards > 0
        log(game, Event.RANDOM_EVENT, NONE, (dice, event, 1 if applies else 0))
        if applies:
            supplies = game.tables.number[success_roll(game, NONE, NONE, 0, 0)]
            change_stock(game, Stock.AP, supplies, Cause.EVENT)
    else:
        applies = not has(game.rules.untimed_events, event)
        log(game, Event.RANDOM_EVENT, NONE, (dice, event, 1 if applies else 0))
        if applies and effect != Effect.NOTHING:
            happen(game, event)
    for timed in each(game.rules.timed_events):
        if not game.over and not has_happened(game, timed):
            die = d6(game, FLN, Purpose.INDEPENDENCE, timed)
            log(game, Event.INDEPENDENCE_ROLL, NONE, (timed, die, 1 if die <= game.turn else 0))
            if die <= game.turn:
                happen(game, timed)


@kernel
def has_happened(game: Record, event: int) -> bool:
    """Independence has, once all of its countries are independent."""
    countries = game.rules.countries[event]
    return has(game.past_events, event) or (countries != 0 and not countries & ~game.independent)


@kernel
def happen(game: Record, event: int) -> None:
    game.past_events |= bit(event)
    effect = game.rules.effect[event]
    # The Government names its target before the die is rolled.
    purged = purge_target(game) if effect == Effect.PURGE else 0
    amount = amount_of(game, FLN, event)
    if effect == Effect.ARMS_SHIPMENT:
        change_stock(game, Stock.AP, max(0, amount - game.stock[Stock.NAVAL]), Cause.EVENT)
    elif effect == Effect.ELECTIONS:
        add_points(game, GOVERNMENT, coup_roll(game, 0)[1], Source.EVENTS)
    elif effect == Effect.UN_DEBATE:
        un_debate(game, amount)
    elif effect == Effect.PURGE:
        neutralize_some(game, purged, FLN_UNITS, amount, Cause.EVENT)
    elif effect == Effect.INDEPENDENCE:
        independence(game, event, amount)
    elif effect == Effect.NATO:
        nato(game, amount)
    elif effect == Effect.SUEZ:
        suez(game, amount)
    elif effect == Effect.AMNESTY:
        game.amnesty = amount
    elif effect == Effect.CONDEMNATION:
        add_points(game, GOVERNMENT, -amount, Source.EVENTS)
    elif effect == Effect.RIVALRY:
        game.rivalry = True
    settle(game)


@kernel
def amount_of(game: Record, side: int, event: int) -> int:
    dice, plus = game.rules.amount[event, 0], game.rules.amount[event, 1]
    return throw(game, side, Purpose.EVENT_AMOUNT, 0, dice) + plus


@kernel
def un_debate(game: Record, points: int) -> None:
    chooser = GOVERNMENT if game.score[GOVERNMENT] > game.score[FLN] else FLN
    if raises_fln(game, chooser, points):
        add_points(game, FLN, points, Source.EVENTS)
    else:
        add_points(game, GOVERNMENT, -points, Source.EVENTS)


@kernel
def purge_target(game: Record) -> int:
    """The areas that the Government picks: a wilaya, or on the sheet also one Urban area."""
    cities = game.map.urban if game.rules.purge.urban_areas else 0
    wilaya, city = choose_purge(game, cities)
    require(has(cities, city) if wilaya == NONE else 0 <= wilaya < game.map.wilayas)
    log(game, Event.PURGE, GOVERNMENT, (wilaya, city))
    return bit(city) if wilaya == NONE else game.map.wilaya[wilaya]


@kernel
def independence(game: Record, event: int, points: int) -> None:
    add_points(game, FLN, points, Source.EVENTS)
    if not game.rules.independence.shared_roll:
        points = amount_of(game, GOVERNMENT, event)
    add_points(game, GOVERNMENT, points, Source.EVENTS)
    for country in each(game.rules.countries[event] & ~game.independent):
        game.independent |= bit(country)
        log(game, Event.INDEPENDENCE, NONE, (country,))
        if game.rules.independence.free_front and game.pool & FRONTS:
            enter(game, A_FRONT, country, Box.UG, Cause.EVENT)


@kernel
def nato(game: Record, worth: int) -> None:
    """The last unit may overshoot. Nothing comes between the event and Reinforcement."""
    kinds = REGULARS if game.rules.nato.in_brigades else REGULARS | ELITES
    while worth > 0:
        area, kind = withdraw(game, kinds, Cause.NATO, worth)
        if area == NONE:
            break
        worth -= game.rules.nato_worth[kind]
        game.with_nato += counters(one(kind))
    if not game.rules.nato.turns_away:
        back_from_nato(game)


@kernel
def back_from_nato(game: Record) -> None:
    game.pool += game.with_nato
    game.with_nato = 0


@kernel
def suez(game: Record, units: int) -> None:
    for _ in range(units):
        area, kind = withdraw(game, ELITES, Cause.SUEZ, 0)
        if area == NONE:
            return
        game.at_suez[game.turn % 2, area] += one(kind)
        game.suez_areas[game.turn % 2] |= bit(area)


@kernel
def back_from_suez(game: Record) -> None:
    """Those who left last turn return where they stood."""
    last = (game.turn - 1) % 2
    for area in each(game.suez_areas[last]):
        game.pool += game.at_suez[last, area]
        enter(game, game.at_suez[last, area], area, Box.OC, Cause.SUEZ)
        game.at_suez[last, area] = 0
    game.suez_areas[last] = 0


@kernel
def withdraw(game: Record, kinds: int, cause: int, due: int) -> tuple[int, int]:
    """The Government gives up a unit, and its counter. Returns its area (or NONE) and kind."""
    area, pile, kind = choose_unit(game, GOVERNMENT, game.map.algeria, PILES, kinds, due)
    if area != NONE:
        require(count(game.units[area, pile] & kinds, kind) > 0)
        leave(game, one(kind), area, pile, cause)
        game.pool -= counters(one(kind))
    return area, kind
