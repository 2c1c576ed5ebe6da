"""Civic Action and Guerrilla Results (12.3), and Kinetic Results (12.4)."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.score import award
from gcwsim.games.greece.codes import (
    ATTACKER,
    DEFENDER,
    DSE,
    OPEN,
    Cause,
    Metric,
    Share,
    Source,
    Table,
    Terror,
)
from gcwsim.games.greece.decisions import advances, choose_affected, choose_retreat, removes_terror
from gcwsim.games.greece.play.board import (
    change_level,
    full_regions,
    leave,
    move,
    passable,
    set_terror,
)
from gcwsim.games.greece.play.odds import beside_front
from gcwsim.games.greece.play.stacks import take_affected
from gcwsim.games.greece.state import Effect, Result, State


@kernel
def apply_result(game: State, result: Result, terror: int) -> None:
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
def _affect(game: State, role: int, effect: Effect) -> None:
    """As printed, levels move only conventional units, and only they count towards a half."""
    position = game.position
    conflict, count = position.conflict, 0
    reaches_all = effect.eliminated | game.rules.at_risk[role]
    for index in range(conflict.count[role]):
        unit = position.units[conflict.units[role, index]]
        position.affected[count] = unit.number
        count += reaches_all | game.rules.kinds[unit.kind].conventional
    position.affected_count = count
    for _ in range(count if effect.share == Share.ALL else (count + 1) // 2):
        number = position.affected[0]
        if effect.share == Share.HALF:
            number = choose_affected(game, conflict.side ^ role, effect.levels)
        unit = take_affected(game, number)
        if effect.eliminated:
            leave(game, unit, Cause.CONFLICT)
        else:
            change_level(game, unit, effect.levels, Cause.CONFLICT)


@kernel
def _retreat(game: State, role: int) -> None:
    position, conflict = game.position, game.position.conflict
    side, region = conflict.side ^ role, conflict.region
    beyond = game.rules.regions[region].neighbours & passable(game, side) & ~position.open[1 - side]
    staying = bit(region) if beside_front(game, side, region) else 0
    for index in range(conflict.count[role]):
        unit = position.units[conflict.units[role, index]]
        if unit.region == NONE or game.rules.kinds[unit.kind].static:
            continue
        routes = beyond & ~full_regions(game, side) | staying
        if not routes:
            leave(game, unit, Cause.RETREAT)
            continue
        refuge = choose_retreat(game, side, unit.number, routes)
        if refuge != region:
            game.journal.metrics[Metric.RETREATS] += 1
            move(game, unit, refuge, OPEN, Cause.RETREAT)


@kernel
def _advance(game: State) -> None:
    """Attackers that clear a box may enter it at once."""
    position, conflict = game.position, game.position.conflict
    defenders = position.stacks[conflict.region, conflict.side ^ DEFENDER]
    if conflict.box == OPEN or defenders.strength[conflict.box]:
        return
    for index in range(conflict.count[ATTACKER]):
        unit = position.units[conflict.units[ATTACKER, index]]
        if unit.region == conflict.region and advances(game, unit.side, unit.number, conflict.box):
            move(game, unit, unit.region, conflict.box, Cause.ADVANCE)


@kernel
def _mark_terror(game: State, terror: int) -> None:
    position = game.position
    side, region = position.conflict.side, position.conflict.region
    if terror == Terror.PLACE:
        set_terror(game, side, region, True)
    if terror != Terror.REMOVE or not has(position.terror, region):
        return
    # The Kinetic CRT says "remove", and the Civic Action CRT "may remove".
    if position.conflict.table == Table.KINETIC or removes_terror(game, side, region):
        set_terror(game, side, region, False)


@kernel
def _award_points(game: State, result: Result) -> None:
    rules, conflict = game.rules, game.position.conflict
    winner, times = conflict.side ^ result.winner, result.times
    if conflict.airstrike and winner == DSE:
        times = min(times * rules.airstrike.dse_multiplier, max(times, rules.airstrike_cap))
    points = times * rules.regions[conflict.region].value[winner]
    side, change = (1 - winner, -points) if rules.points_deducted else (winner, points)
    award(game, side, change, Source.CIVIC + conflict.table)
