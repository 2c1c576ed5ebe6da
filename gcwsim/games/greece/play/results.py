"""Civic Action and Guerrilla Results (12.3), and Kinetic Results (12.4)."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import award
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import (
    ATTACKER,
    DEFENDER,
    DSE,
    OPEN,
    Cause,
    Event,
    Metric,
    Share,
    Source,
    Table,
    Terror,
)
from gcwsim.games.greece.play.board import change_level, leave, move, passable, require
from gcwsim.games.greece.play.odds import beside_front
from gcwsim.games.greece.play.stacks import take_affected
from gcwsim.games.greece.players.aftermath import (
    choose_affected,
    choose_retreat,
    chooses_to_advance,
)
from gcwsim.games.greece.players.yes_or_no import chooses_to_remove_terror


@kernel
def apply_result(game: Record, result: Record, terror: int) -> None:
    for role in range(2):
        effect = result.effects[role]
        if effect.share != Share.NONE:
            _affect(game, role, effect)
        if effect.retreat:
            _retreat(game, role)
    _advance(game)
    _mark_terror(game, terror)
    _award_points(game, result)


@kernel
def _affect(game: Record, role: int, effect: Record) -> None:
    """Levels move only conventional units, so only they count towards a half."""
    conflict, count = game.conflict, 0
    for index in range(conflict.count[role]):
        unit = game.units[conflict.units[role, index]]
        game.affected[count] = unit.number
        count += effect.eliminated | game.kinds[unit.kind].conventional
    game.affected_count = count
    for _ in range(count if effect.share == Share.ALL else (count + 1) // 2):
        index = 0 if effect.share == Share.ALL else choose_affected(game, effect.levels)
        unit = take_affected(game, index)
        if effect.eliminated:
            leave(game, unit, Cause.CONFLICT)
        else:
            change_level(game, unit, effect.levels, Cause.CONFLICT)


@kernel
def _retreat(game: Record, role: int) -> None:
    conflict = game.conflict
    side, region = conflict.side ^ role, conflict.region
    routes = game.regions[region].neighbours & passable(game, side) & ~game.open[1 - side]
    if beside_front(game, side, region):
        routes |= bit(region)
    for index in range(conflict.count[role]):
        unit = game.units[conflict.units[role, index]]
        if unit.region == NONE or game.kinds[unit.kind].static:
            continue
        if not routes:
            leave(game, unit, Cause.RETREAT)
            continue
        refuge = choose_retreat(game, unit, routes)
        require(has(routes, refuge))
        if refuge != region:
            game.metrics[Metric.RETREATS] += 1
            move(game, unit, refuge, OPEN, Cause.RETREAT)


@kernel
def _advance(game: Record) -> None:
    """Attackers that clear a box may enter it at once."""
    conflict = game.conflict
    defenders = game.regions[conflict.region].stacks[conflict.side ^ DEFENDER]
    if conflict.box == OPEN or defenders.strength[conflict.box]:
        return
    for index in range(conflict.count[ATTACKER]):
        unit = game.units[conflict.units[ATTACKER, index]]
        if unit.region == conflict.region and chooses_to_advance(game, unit, conflict.box):
            move(game, unit, unit.region, conflict.box, Cause.ADVANCE)


@kernel
def _mark_terror(game: Record, terror: int) -> None:
    side, region = game.conflict.side, game.conflict.region
    if terror == Terror.PLACE and not has(game.terror, region):
        game.terror |= bit(region)
        game.metrics[Metric.TERROR_PLACED] += 1
        log(game, Event.TERROR, side, (region, 1))
    if terror != Terror.REMOVE or not has(game.terror, region):
        return
    # The Kinetic CRT says "remove", and the Civic Action CRT "may remove".
    if game.conflict.table == Table.KINETIC or chooses_to_remove_terror(game, side, region):
        game.terror &= ~bit(region)
        log(game, Event.TERROR, side, (region, 0))


@kernel
def _award_points(game: Record, result: Record) -> None:
    conflict = game.conflict
    winner, times = conflict.side ^ result.winner, result.times
    if conflict.airstrike and winner == DSE:
        times = min(times * game.airstrike_multiplier, max(times, game.airstrike_cap))
    points = times * game.regions[conflict.region].value[winner]
    side, change = (1 - winner, -points) if game.points_deducted else (winner, points)
    award(game, side, change, Source.CIVIC + conflict.table)
