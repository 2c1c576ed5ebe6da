"""The orders of the Reinforcement Phase."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart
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
    moment,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.fln_building import ap_wanted
from gcwsim.games.algeria.players.government_building import mode_for
from gcwsim.games.algeria.state import NEUTRALIZED, State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing

NO_TRAITS: tuple[float, ...] = (0.0,) * 8


@apart
def weigh_orders(game: State, mind: GameMind, grant: int) -> None:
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
    consider(mind, GOVERNMENT, Ask.MOBILIZE, moment(game) + needs)
    weigh_as_nothing(mind, 0)
    order, unit, deal = NONE, NO_TRAITS, _deal(game, 0, grant)
    for option in range(1, seam.option_count):
        area = seam.options[option, 1]
        if seam.options[option, 0] != order:
            order = seam.options[option, 0]
            unit = traits(game, order) if has(rules.mobilized, order) else NO_TRAITS
            deal = _deal(game, order, grant)
        if has(game.government.forbidden, order):
            continue
        if area == NONE:
            weigh(mind, option, NOWHERE, deal)
        elif order == Order.LIFT_POLICE:
            is_idle = position.units[area, Box.PTL + NEUTRALIZED] > 0
            loss = control_change(game, GOVERNMENT, area, 0 if is_idle else -1)
            is_spare = headcount(game, police_in(game, area)) > 1 or has(position.remote, area)
            lift = is_idle, is_spare, loss
            weigh(mind, option, area_slot(game, mind, GOVERNMENT, area), deal + lift)
        else:
            post = arrival(game, GOVERNMENT, mode_for(game, order), area)
            station = post[4] * (like(game, order) == Kind.POLICE)
            slot = area_slot(game, mind, GOVERNMENT, area)
            weigh(
                mind,
                option,
                slot,
                (*deal, 0.0, 0.0, 0.0, *unit, *post, station, *duties(game, order, area)),
            )


@apart
def _deal(game: State, order: int, grant: int) -> tuple[float, ...]:
    rules, position = game.rules, game.position
    cost, score = rules.order_cost[0, order] * (grant == NONE), position.score[GOVERNMENT]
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
    divisor = rules.adjustment.abroad_divisor
    for option in range(1, seam.option_count):
        order, area, cost = (
            seam.options[option, 0],
            seam.options[option, 1],
            seam.options[option, 2],
        )
        # A Front that reverts could be raised again, round and round.
        if has(forbidden, order) or (order == Order.CADRE_FROM_FRONT and seam.question[1] > 8):
            continue
        made, old = rules.makes[order], converted_by(game, order, area)
        added = rules.control_count[made] - total(game, old, rules.control_count)
        firepower = rules.firepower[made] - total(game, old, rules.firepower)
        firepower *= has(position.independent, area)
        deal = (
            squashed(cost, 3),
            min(cost / 4, 3.0),
            squashed(min(max(wanted + cost - ap, 0), cost), 2),
            old > 0,
            order == Order.CADRE_FROM_FRONT,
            order == Order.BAND_FROM_CADRE,
            control_change(game, FLN, area, added),
            squashed(firepower, 2),
            (abroad + firepower) // divisor > abroad // divisor,
            (firepower > 0) * (abroad % divisor) / divisor,
            1 / (1 + count(game, position.pool, made)),
            old > 0 and old == position.units[area, Box.UG] & rules.cadres,
        )
        slot = area_slot(game, mind, FLN, area)
        weigh(mind, option, slot, deal + traits(game, made) + arrival(game, FLN, made, area)[2:])
