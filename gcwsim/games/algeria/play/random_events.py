"""The Random Events Table."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.engine.score import add_points, settle
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Effect,
    Event,
    Kind,
    Purpose,
    Source,
    Stock,
    Table,
)
from gcwsim.games.algeria.play.board import change_stock, enter, leave
from gcwsim.games.algeria.play.casualties import neutralize_some
from gcwsim.games.algeria.play.forces import count, counters, one
from gcwsim.games.algeria.play.modifiers import row_for
from gcwsim.games.algeria.play.rolls import coup_roll, roll_apart, throw_for
from gcwsim.games.algeria.state import NEUTRALIZED, State


@apart
def random_event(game: State) -> None:
    position = game.position
    dice = 10 * d6(game, GOVERNMENT, Purpose.EVENT, 0)
    dice += d6(game, GOVERNMENT, Purpose.EVENT, 0)
    row = row_for(game, Table.EVENTS, dice)
    note_roll(game, (Table.EVENTS, 0, row, dice, GOVERNMENT, NONE, NONE, NONE, 0, 0, 0, 0, 0, 0))
    event = position.event = game.rules.tables.event[row]
    effect = game.rules.effect[event]
    if game.rules.once[event] and has_happened(game, event):
        applies = effect == Effect.INDEPENDENCE and game.rules.independence.supplies_afterwards > 0
        log(game, Event.RANDOM_EVENT, NONE, (dice, event, 1 if applies else 0))
        if applies:
            supplies = game.rules.tables.number[roll_apart(game, FLN, 0)]
            change_stock(game, Stock.AP, supplies, Cause.EVENT)
    else:
        applies = not has(game.rules.untimed_events, event)
        log(game, Event.RANDOM_EVENT, NONE, (dice, event, 1 if applies else 0))
        if applies and effect != Effect.NOTHING:
            happen(game, event)
    for timed in each(game.rules.timed_events):
        if not position.over and not has_happened(game, timed):
            die = d6(game, FLN, Purpose.INDEPENDENCE, timed)
            log(game, Event.INDEPENDENCE_ROLL, NONE, (timed, die, 1 if die <= position.turn else 0))
            if die <= position.turn:
                happen(game, timed)


@kernel
def has_happened(game: State, event: int) -> bool:
    """Independence has, once all of its countries are independent."""
    position = game.position
    countries = game.rules.countries[event]
    return has(position.past_events, event) or (
        countries != 0 and not countries & ~position.independent
    )


@kernel
def happen(game: State, event: int) -> None:
    position = game.position
    position.past_events |= bit(event)
    effect = game.rules.effect[event]
    # The Government names its target before the die is rolled.
    purged = purge_target(game) if effect == Effect.PURGE else 0
    amount = throw_for(game, FLN, Purpose.EVENT_AMOUNT, game.rules.amount[event])
    if effect == Effect.ARMS_SHIPMENT:
        change_stock(game, Stock.AP, max(0, amount - interception(game)), Cause.EVENT)
    elif effect == Effect.ELECTIONS:
        add_points(game, GOVERNMENT, coup_roll(game, 0)[1], Source.EVENTS)
    elif effect == Effect.UN_DEBATE:
        un_debate(game, amount)
    elif effect == Effect.PURGE:
        neutralize_some(game, FLN, purged, game.rules.fln, amount, Cause.EVENT)
    elif effect == Effect.INDEPENDENCE:
        independence(game, event, amount)
    elif effect == Effect.NATO:
        nato(game, amount)
    elif effect == Effect.SUEZ:
        suez(game, amount)
    elif effect == Effect.AMNESTY:
        position.amnesty = amount
    elif effect == Effect.CONDEMNATION:
        add_points(game, GOVERNMENT, -amount, Source.EVENTS)
    elif effect == Effect.RIVALRY:
        position.rivalry = True
    settle(game)


@kernel
def interception(game: State) -> int:
    """What the Naval points take from an arms shipment."""
    navy = game.position.stock[Stock.NAVAL]
    if navy and game.rules.income.shipment_roll:
        return game.rules.tables.number[roll_apart(game, GOVERNMENT, navy - 1)]
    return navy


@kernel
def un_debate(game: State, points: int) -> None:
    chooser = GOVERNMENT if game.position.score[GOVERNMENT] > game.position.score[FLN] else FLN
    if ask.raises_fln(game, chooser, points):
        add_points(game, FLN, points, Source.EVENTS)
    else:
        add_points(game, GOVERNMENT, -points, Source.EVENTS)


@kernel
def purge_target(game: State) -> int:
    """The areas that the Government picks: a wilaya, or on the sheet also one Urban area."""
    cities = game.rules.map.urban if game.rules.purge.urban_areas else 0
    wilaya, city = ask.choose_purge(game, GOVERNMENT, cities)
    log(game, Event.PURGE, GOVERNMENT, (wilaya, city))
    return bit(city) if wilaya == NONE else game.rules.map.wilaya[wilaya]


@kernel
def independence(game: State, event: int, points: int) -> None:
    add_points(game, FLN, points, Source.EVENTS)
    if not game.rules.independence.shared_roll:
        points = throw_for(game, GOVERNMENT, Purpose.EVENT_AMOUNT, game.rules.amount[event])
    add_points(game, GOVERNMENT, points, Source.EVENTS)
    for country in each(game.rules.countries[event] & ~game.position.independent):
        game.position.independent |= bit(country)
        log(game, Event.INDEPENDENCE, NONE, (country,))
        if game.rules.independence.free_front and count(game, game.position.pool, Kind.FRONT):
            enter(game, one(game, Kind.FRONT), country, Box.UG, Cause.EVENT)


@kernel
def nato(game: State, worth: int) -> None:
    """The last unit may overshoot. Nothing comes between the event and Reinforcement."""
    rules = game.rules
    kinds = rules.regulars if rules.nato.in_brigades else rules.regulars | rules.elites
    while worth > 0:
        area, kind = withdraw(game, kinds, Cause.NATO, worth)
        if area == NONE:
            break
        worth -= rules.nato_worth[kind]
        game.position.with_nato += counters(game, one(game, kind))
    if not rules.nato.turns_away:
        back_from_nato(game)


@kernel
def back_from_nato(game: State) -> None:
    game.position.pool += game.position.with_nato
    game.position.with_nato = 0


@kernel
def suez(game: State, units: int) -> None:
    position = game.position
    for _ in range(units):
        area, kind = withdraw(game, game.rules.elites, Cause.SUEZ, 0)
        if area == NONE:
            return
        position.at_suez[position.turn % 2, area] += one(game, kind)
        position.suez_areas[position.turn % 2] |= bit(area)


@kernel
def back_from_suez(game: State) -> None:
    """Those who left last turn return where they stood."""
    position = game.position
    last = (position.turn - 1) % 2
    for area in each(position.suez_areas[last]):
        position.pool += position.at_suez[last, area]
        enter(game, position.at_suez[last, area], area, game.rules.resting_box, Cause.SUEZ)
        position.at_suez[last, area] = 0
    position.suez_areas[last] = 0


@kernel
def withdraw(game: State, kinds: int, cause: int, due: int) -> tuple[int, int]:
    """The Government gives up a unit, and its counter. Returns its area (or NONE) and kind."""
    if not game.position.in_play & kinds:
        return NONE, NONE
    unit = ask.choose_unit(game, GOVERNMENT, cause, due, game.rules.map.algeria, kinds)
    kind, area, box, neutralized = unit
    leave(game, one(game, kind), area, box + NEUTRALIZED * neutralized, cause)
    game.position.pool -= counters(game, one(game, kind))
    return area, kind
