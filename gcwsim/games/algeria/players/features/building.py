"""The orders of the Reinforcement Phase."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Order, Stock
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.play.forces import count, headcount, like, total
from gcwsim.games.algeria.play.modifiers import police_in
from gcwsim.games.algeria.play.options import converted_by, everyone
from gcwsim.games.algeria.players.features.areas import (
    area_slot,
    arrival,
    control_change,
    duties,
    may_pay,
    moment,
    noted_slot,
    price_of,
    stakeout,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GROUP, GameMind, is_stale, part_slot
from gcwsim.games.algeria.players.fln_building import ap_wanted
from gcwsim.games.algeria.players.government_building import mode_for
from gcwsim.games.algeria.state import NEUTRALIZED, State
from gcwsim.players.mind import NOWHERE, QUESTION
from gcwsim.players.network import (
    consider,
    note_part,
    squashed,
    weigh_as_nothing,
    weigh_parts,
)

NO_TRAITS: tuple[float, ...] = (0.0,) * 8
AFTER_DEAL, AFTER_UNIT, AFTER_SITE = 10, 21, 34
"""Where each part of a Government order's features begins."""
AFTER_FLN_PRICE, AFTER_ARMY = 3, 10


@apart
def weigh_orders(game: State, mind: GameMind, grant: int, given: int) -> None:
    rules, position, seam = game.rules, game.position, game.seam
    elites = headcount(game, position.in_play & rules.elites)
    needs = (
        grant != NONE,
        squashed(headcount(game, position.in_play & rules.police), 6),
        squashed(headcount(game, position.pool & rules.police), 1),
        squashed(headcount(game, position.in_play & rules.army), 12),
        squashed(elites, 3),
        squashed(elites * rules.helicopters.elite - position.stock[Stock.HELICOPTER], 2),
    )
    if not given:
        mind.policed = mind.lifted = 0
    wanted = 0.0
    for area in each(position.occupied[FLN, Box.UG] & rules.map.algeria):
        wanted = max(wanted, stakeout(game, Kind.POLICE, area)[1])
    so_far = squashed(given, 3), squashed(size(mind.lifted), 2), wanted
    consider(mind, GOVERNMENT, Ask.MOBILIZE, moment(game) + needs + so_far)
    weigh_as_nothing(mind, 0)
    for area in each(rules.map.algeria):
        area_slot(game, mind, GOVERNMENT, area)
    order, group, is_open, undone = NONE, GROUP, False, 0
    for option in range(1, seam.option_count):
        area = seam.options[option, 1]
        if seam.options[option, 0] != order:
            order, group = seam.options[option, 0], group + 2
            cost = rules.order_cost[0, order] * (grant == NONE)
            is_open = not has(game.government.forbidden, order) and may_pay(game, cost)
            _note_order(game, mind, group, order, cost)
            # To undo an order just given would only waste its price.
            undone = mind.lifted * (like(game, order) == Kind.POLICE)
            undone |= mind.policed * (order == Order.LIFT_POLICE)
        if not is_open or (area != NONE and has(undone, area)):
            continue
        if area == NONE or order == Order.BORDER_ZONE:
            weigh_parts(mind, option, group, NOWHERE)
            continue
        place, slot = noted_slot(GOVERNMENT, area), part_slot(GOVERNMENT, area, order)
        if is_stale(mind, slot, place, 0):
            _note_site(game, mind, slot, place, order, area)
        weigh_parts(mind, option, group, slot)


@kernel
def remember_order(game: State, mind: GameMind, option: int) -> None:
    order, area = game.seam.options[option, 0], game.seam.options[option, 1]
    if area != NONE:
        mind.lifted |= bit(area) * (order == Order.LIFT_POLICE)
        mind.policed |= bit(area) * (like(game, order) == Kind.POLICE)


@apart
def _note_order(game: State, mind: GameMind, group: int, order: int, cost: int) -> None:
    """What it is and costs, wherever it is carried out. It takes the slot after `group` too."""
    rules, is_unit = game.rules, has(game.rules.mobilized, order)
    unit = traits(game, order) if is_unit else NO_TRAITS
    note_part(mind, group + 1, QUESTION, 0, (*_deal(game, order, cost), 0.0, 0.0, 0.0, *unit))
    left = 1 / (1 + count(game, game.position.pool, order)) if is_unit else 0.0
    upkeep = rules.reinforcement.upkeep * rules.upkeep[order] / 200
    note_part(mind, group, group + 1, AFTER_SITE, (*price_of(game, cost), left, upkeep))


@apart
def _note_site(game: State, mind: GameMind, slot: int, place: int, order: int, area: int) -> None:
    position = game.position
    if order == Order.LIFT_POLICE:
        is_idle = position.units[area, Box.PTL + NEUTRALIZED] > 0
        loss = control_change(game, GOVERNMENT, area, 0 if is_idle else -1)
        is_spare = headcount(game, police_in(game, area)) > 1 or has(position.remote, area)
        note_part(mind, slot, place, AFTER_DEAL, (is_idle, is_spare, loss))
        return
    post = arrival(game, GOVERNMENT, mode_for(game, order), area)
    station = post[4] * (like(game, order) == Kind.POLICE)
    site = (*post, station, *duties(game, order, area), *stakeout(game, order, area))
    note_part(mind, slot, place, AFTER_UNIT, site)


@apart
def _deal(game: State, order: int, cost: int) -> tuple[float, ...]:
    rules, position, score = game.rules, game.position, game.position.score[GOVERNMENT]
    held = position.stock[order - Order.AIR] if Order.AIR <= order <= Order.BORDER_ZONE else 0
    return (
        squashed(cost, 3),
        min(cost / 6, 3.0),
        cost / score,
        1.0 * (score > rules.psl.low >= score - cost),
        1.0 * (order == Order.AIR),
        1.0 * (order == Order.HELICOPTER),
        1.0 * (order == Order.NAVAL),
        1.0 * (order == Order.BORDER_ZONE),
        1.0 * (order == Order.LIFT_POLICE),
        squashed(held, 3),
    )


@apart
def weigh_fln_orders(game: State, mind: GameMind) -> None:
    rules, position, seam, forbidden = game.rules, game.position, game.seam, game.fln.forbidden
    ap, wanted, abroad = position.stock[Stock.AP], ap_wanted(game), 0
    for country in each(position.independent):
        abroad += total(game, everyone(game, country) & rules.mobile_fln, rules.firepower)
    needs = squashed(ap - wanted, 3), squashed(wanted, 6), squashed(seam.question[1], 4)
    consider(mind, FLN, Ask.BUILD, moment(game) + needs)
    weigh_as_nothing(mind, 0)
    forbidden |= has(forbidden, Kind.BAND) * bit(Order.BAND_FROM_CADRE)
    priced = 0
    for option in range(1, seam.option_count):
        order, area = seam.options[option, 0], seam.options[option, 1]
        # A Front that reverts could be raised again, round and round.
        if has(forbidden, order) or (order == Order.CADRE_FROM_FRONT and seam.question[1] > 8):
            continue
        is_abroad = has(position.independent, area)
        group = GROUP + 4 * order + 2 * is_abroad
        if is_abroad or not has(priced, order):
            priced |= bit(order) * (not is_abroad)
            _note_fln_price(game, mind, group, order, seam.options[option, 2], wanted)
        place, slot = area_slot(game, mind, FLN, area), part_slot(FLN, area, order)
        if is_stale(mind, slot, place, abroad * is_abroad):
            _note_fln_site(game, mind, slot, place, order, area, abroad)
        weigh_parts(mind, option, group, slot)


@apart
def _note_fln_price(
    game: State, mind: GameMind, group: int, order: int, cost: int, wanted: int
) -> None:
    diverted = min(max(wanted + cost - game.position.stock[Stock.AP], 0), cost)
    price = squashed(cost, 3), min(cost / 4, 3.0), squashed(diverted, 2)
    note_part(mind, group + 1, QUESTION, 0, price)
    left = count(game, game.position.pool, game.rules.makes[order])
    note_part(mind, group, group + 1, AFTER_ARMY, (1 / (1 + left),))


@apart
def _note_fln_site(
    game: State, mind: GameMind, slot: int, place: int, order: int, area: int, abroad: int
) -> None:
    """`abroad` is the firepower of the army there."""
    rules, position, divisor = game.rules, game.position, game.rules.adjustment.abroad_divisor
    made, old = rules.makes[order], converted_by(game, order, area)
    added = rules.control_count[made] - total(game, old, rules.control_count)
    firepower = rules.firepower[made] - total(game, old, rules.firepower)
    firepower *= has(position.independent, area) and rules.adjustment.pays_abroad
    change = (
        old > 0,
        order == Order.CADRE_FROM_FRONT,
        order == Order.BAND_FROM_CADRE,
        control_change(game, FLN, area, added),
        squashed(firepower, 2),
        (abroad + firepower) // divisor > abroad // divisor,
        (firepower > 0) * (abroad % divisor) / divisor,
        0.0,  # the counters left, which go with the price
        old > 0 and old == position.units[area, Box.UG] & rules.cadres,
    )
    site = change + traits(game, made) + arrival(game, FLN, made, area)[2:]
    note_part(mind, slot, place, AFTER_FLN_PRICE, site)
