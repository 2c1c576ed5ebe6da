"""Where units start, and which of the Government's are activated or kept."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Order, Stock
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import count, headcount, total
from gcwsim.games.algeria.players.features.areas import (
    NO,
    YES,
    area_slot,
    arrival,
    aside_slot,
    chance_found,
    control_change,
    duties,
    edge,
    may_pay,
    moment,
    price_of,
    still_moment,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.government_building import mode_for
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing


@apart
def weigh_starts(game: State, mind: GameMind, side: int, kind: int) -> None:
    """The totals are not noted yet, so the question says what forces there will be."""
    rules, forces = game.rules, 0
    for area in range(rules.scenario.areas):
        forces += rules.scenario.forces[area]
    sizes = (
        squashed(headcount(game, forces & rules.army), 15),
        squashed(headcount(game, forces & rules.fronts), 5),
        squashed(headcount(game, forces & rules.raiders), 8),
        game.position.score[GOVERNMENT] / 50 - 1,
        game.position.score[FLN] / 50 - 1,
    )
    consider(mind, side, Ask.PLACE, traits(game, kind) + sizes)
    for option in range(game.seam.option_count):
        area = game.seam.options[option, 0]
        post = arrival(game, side, mode_for(game, kind), area)
        near = squashed(size(rules.map.reach[area] & ~game.position.remote), 6)
        weigh(mind, option, area_slot(game, mind, side, area), (*post, near))


@apart
def weigh_activation(game: State, mind: GameMind, item: int, area: int) -> None:
    rules, position, due = game.rules, game.position, game.position.upkeep_due
    extra = (due + rules.upkeep[item] + 99) // 100 - (due + 99) // 100
    outlook = mind.openings
    openings = _openings(game, mind, min(rules.control_count[mode_for(game, item)], MOST_COUNT))
    active = 0 if area == NONE else position.picked + position.in_pile[Box.OPS]
    elites = headcount(game, active & rules.elites)
    needs = (
        squashed(extra, 1),
        extra / position.score[GOVERNMENT],
        squashed(due, 300),
        squashed(openings, 4),
        squashed(openings - headcount(game, active & ~rules.elites), 3),
        squashed(outlook.prey, 8),
        squashed(elites, 2),
        (elites + 1) * rules.helicopters.elite <= position.stock[Stock.HELICOPTER],
        *price_of(game, rules.upkeep[item] / 100),
        squashed(outlook.quarry, 1),
    )
    consider(mind, GOVERNMENT, Ask.ACTIVATE, still_moment(game, mind) + needs)
    weigh_as_nothing(mind, NO)
    if not may_pay(game, (due + rules.upkeep[item] + 99) // 100 * (extra > 0)):
        return
    if area != NONE:
        gone = total(game, position.picked, rules.control_count)
        own, enemy = position.strength[GOVERNMENT, area] - gone, position.strength[FLN, area]
        loss = edge(game, own - rules.control_count[item], enemy) - edge(game, own, enemy)
        post = 0.0, 0.0, 0.0, loss, squashed(headcount(game, position.picked), 1)
        weigh(
            mind,
            YES,
            area_slot(game, mind, GOVERNMENT, area),
            post + traits(game, item) + duties(game, item, area),
        )
    elif not has(game.government.forbidden, Order.BORDER_ZONE):
        bite = squashed(rules.border_modifier[position.stock[Stock.BORDER_ZONE]], 2)
        weigh(mind, YES, NOWHERE, (1.0, bite, squashed(position.crossings / position.turn, 1)))


@inlined
def _openings(game: State, mind: GameMind, added: int) -> int:
    outlook, areas = mind.openings, game.rules.map.algeria
    if outlook.occasion != game.dice.epoch:
        outlook.occasion, outlook.known, outlook.prey, outlook.quarry = game.dice.epoch, 0, 0, 0.0
        for area in each(areas):
            outlook.prey += game.position.strength[FLN, area] > 0
            outlook.quarry += chance_found(game, area, 0)
    if not has(outlook.known, added):
        outlook.known, outlook.by_count[added] = outlook.known | bit(added), 0
        for area in each(areas):
            outlook.by_count[added] += control_change(game, GOVERNMENT, area, added) > 0
    return outlook.by_count[added]


@apart
def weigh_upkeep(game: State, mind: GameMind, item: int, area: int, neutralized: int) -> None:
    rules, position, due = game.rules, game.position, game.position.upkeep_due
    is_unit = not Order.AIR <= item <= Order.BORDER_ZONE
    held = count(game, position.in_play, item) if is_unit else position.stock[item - Order.AIR]
    elites = headcount(game, position.in_play & rules.elites)
    needs = (
        *price_of(game, rules.upkeep[item] / 100),
        squashed(due, 500),
        squashed(rules.order_cost[0, item], 3),
        squashed(held, 3),
        squashed(headcount(game, position.in_play & rules.army), 12),
        squashed(elites * rules.helicopters.elite - position.stock[Stock.HELICOPTER], 2),
    )
    consider(mind, GOVERNMENT, Ask.UPKEEP, moment(game) + needs)
    weigh_as_nothing(mind, NO)
    if not may_pay(game, (due + rules.upkeep[item] + 99) // 100):
        return
    points = item == Order.AIR, item == Order.HELICOPTER, item == Order.NAVAL
    what = (*points, item == Order.BORDER_ZONE, 1.0 * neutralized)
    if is_unit:
        loss = control_change(
            game, GOVERNMENT, area, -rules.control_count[item] * (1 - neutralized)
        )
        slot = area_slot(game, mind, GOVERNMENT, area)
        weigh(mind, YES, slot, (*what, loss, *traits(game, item)))
    else:
        weigh(mind, YES, NOWHERE, what)


@apart
def weigh_mode(
    game: State, mind: GameMind, kind: int, area: int, box: int, neutralized: int
) -> None:
    position, counts = game.position, game.rules.control_count
    is_set_up = position.turn == game.rules.opening.turn
    consider(mind, GOVERNMENT, Ask.DISPERSE, (box == Box.OPS, neutralized, is_set_up))
    weigh_as_nothing(mind, NO)
    if not has(game.government.forbidden, Kind.DISPERSED):
        counted = counts[kind] * (not is_set_up and not neutralized)
        before = control_change(game, GOVERNMENT, area, counts[Kind.DIVISION] - counted)
        gain = control_change(game, GOVERNMENT, area, counts[Kind.DISPERSED] - counted) - before
        weigh(mind, YES, aside_slot(game, mind, GOVERNMENT, area), (1.0, gain))
