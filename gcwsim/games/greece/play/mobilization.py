"""The Mobilization Phase (9.0)."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import (
    DSE,
    GOVERNMENT,
    OPEN,
    Cause,
    Event,
    Kind,
    Metric,
    Part,
    Phase,
    Source,
)
from gcwsim.games.greece.play.board import begin_phase, change_level, enter, leave, require
from gcwsim.games.greece.play.escalation import conventional_warfare, roll_stalin_score
from gcwsim.games.greece.play.purchases import (
    Purchase,
    building_sites,
    can_improve,
    find_sites,
    own_points,
)
from gcwsim.games.greece.play.reorganization import break_down, change_lok_modes, reform
from gcwsim.games.greece.play.resettlement import resettle
from gcwsim.games.greece.play.stacks import find_unit
from gcwsim.games.greece.players.spending import choose_purchase


@kernel
def mobilization_phase(game: Record, side: int) -> None:
    begin_phase(game, side, Phase.MOBILIZATION)
    if side == GOVERNMENT:
        game.limit = game.limit_at[game.politics[Part.LIMIT], game.score[GOVERNMENT]]
        game.aid = game.aid_at[game.score[DSE]]
        log(game, Event.BUDGET, side, (game.limit, game.aid))
    else:
        game.limit, game.aid = game.max_score, 0
        roll_stalin_score(game)
        conventional_warfare(game)
    find_sites(game, side)
    if side == GOVERNMENT:
        break_down(game)
        reform(game)
    while True:
        purchase = choose_purchase(game, side)
        if purchase.kind == NONE:
            break
        buy(game, side, purchase)
    if side == GOVERNMENT:
        # After the purchases, so that a new LOK unit can start in either mode.
        change_lok_modes(game)
        resettle(game)


@kernel
def buy(game: Record, side: int, purchase: Purchase) -> None:
    kind, number, region, box = purchase
    if number != NONE:
        unit = game.units[number]
        require(unit.side == side and unit.kind == kind and can_improve(game, unit))
    else:
        require(has(building_sites(game, kind), region))
        require(box == OPEN or has(game.regions[region].stacks[side].boxes, box))
    _pay(game, side, kind)
    if number != NONE:
        change_level(game, game.units[number], 1, Cause.MOBILIZATION)
        game.units[number].acted = game.phase
    elif kind == Kind.AIRSTRIKE:
        game.in_play[kind] += 1
    else:
        enter(game, kind, 1, region, box, Cause.MOBILIZATION).acted = game.phase
        if kind == Kind.FRONT and game.front_replaces_cadre:
            leave(game, game.units[find_unit(game, side, region, Kind.CADRE)], Cause.MOBILIZATION)


@kernel
def _pay(game: Record, side: int, kind: int) -> None:
    cost, points = game.kinds[kind].cost, own_points(game, kind)
    game.aid -= cost - points
    game.limit -= points
    game.metrics[Metric.AID_SPENT] += cost - points
    log(game, Event.BUY, side, (kind, cost, cost - points))
    add_points(game, side, -points, Source.MOBILIZATION)
