"""The Mobilization Phase (9.0)."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log, note_purchase
from gcwsim.engine.score import add_points
from gcwsim.games.greece.codes import (
    DSE,
    GOVERNMENT,
    Cause,
    Event,
    Kind,
    Metric,
    Phase,
    Politics,
    Source,
)
from gcwsim.games.greece.decisions import choose_purchase, choose_site
from gcwsim.games.greece.play.board import begin_phase, change_level, enter, is_front, leave
from gcwsim.games.greece.play.escalation import conventional_warfare, roll_stalin_score
from gcwsim.games.greece.play.purchases import find_sites, own_points
from gcwsim.games.greece.play.reorganization import break_down, change_lok_modes, reform
from gcwsim.games.greece.play.resettlement import resettle
from gcwsim.games.greece.play.stacks import find_unit
from gcwsim.games.greece.state import State


@apart
def mobilization_phase(game: State, side: int) -> None:
    rules, position = game.rules, game.position
    begin_phase(game, side, Phase.MOBILIZATION)
    if side == GOVERNMENT:
        position.limit = rules.limit_at[
            position.politics[Politics.LIMIT], position.score[GOVERNMENT]
        ]
        position.aid = rules.aid_at[position.score[DSE]]
        log(game, Event.BUDGET, side, (position.limit, position.aid))
    else:
        position.limit, position.aid = rules.max_score, 0
        roll_stalin_score(game)
        conventional_warfare(game)
    find_sites(game, side)
    if side == GOVERNMENT:
        break_down(game)
        reform(game)
    while True:
        kind, number = choose_purchase(game, side)
        if kind == NONE:
            break
        buy(game, side, kind, number)
    if side == GOVERNMENT:
        # After the purchases, so that a new LOK unit can start in either mode.
        change_lok_modes(game)
        resettle(game)


@kernel
def buy(game: State, side: int, kind: int, number: int) -> None:
    """A level for the unit of that number, or if it is NONE, a new counter."""
    position = game.position
    if number != NONE:
        unit = position.units[number]
        _pay(game, side, kind, unit.region, unit.level + 1)
        change_level(game, unit, 1, Cause.MOBILIZATION)
        unit.acted = position.phase
    elif kind == Kind.AIRSTRIKE:
        _pay(game, side, kind, NONE, 1)
        position.in_play[kind] += 1
    else:
        region, box = choose_site(game, side, kind)
        _pay(game, side, kind, region, 1)
        enter(game, kind, 1, region, box, Cause.MOBILIZATION).acted = position.phase
        if is_front(game, kind) and game.rules.mobilization.front_replaces_cadre:
            leave(game, find_unit(game, side, region, Kind.CADRE), Cause.MOBILIZATION)


@kernel
def _pay(game: State, side: int, kind: int, region: int, level: int) -> None:
    cost, points = game.rules.kinds[kind].cost, own_points(game, kind)
    game.position.aid -= cost - points
    game.position.limit -= points
    game.journal.metrics[Metric.AID_SPENT] += cost - points
    log(game, Event.BUY, side, (kind, cost, cost - points))
    note_purchase(game, (side, region, cost, kind, level, cost - points))
    add_points(game, side, -points, Source.MOBILIZATION)
