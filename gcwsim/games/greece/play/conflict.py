"""The Conflict Phase (11.0, 12.0), from naming an attack to rolling the die."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import (
    ATTACKER,
    DEFENDER,
    DSE,
    GOVERNMENT,
    OPEN,
    Event,
    Kind,
    Metric,
    Phase,
    Purpose,
    Table,
)
from gcwsim.games.greece.play.board import begin_phase, require
from gcwsim.games.greece.play.odds import (
    conventional_must_attack,
    legal_tables,
    odds_column,
    shifted_column,
)
from gcwsim.games.greece.play.results import apply_result
from gcwsim.games.greece.players.attacking import choose_airstrike, choose_attack


@kernel
def conflict_phase(game: Record, side: int) -> None:
    begin_phase(game, side, Phase.CONFLICT)
    conflict = game.conflict
    conflict.side = side
    for region in each(game.open[side] & game.present[1 - side]):
        conflict.region = region
        enemy, attacked = game.regions[region].stacks[1 - side], 0
        while not game.over:
            # Open enemies come first, and shield the boxes for as long as any remain.
            targets = (bit(OPEN) if enemy.strength[OPEN] else enemy.boxes) & ~attacked
            if not targets or not _muster_ready(game):
                break
            conflict.box, conflict.table = choose_attack(game, targets)
            require(has(targets, conflict.box))
            if not _muster_attackers(game):
                break
            attacked |= bit(conflict.box)
            _muster_defenders(game)
            resolve(game)


@kernel
def _muster_ready(game: Record) -> int:
    """List the units that can attack: those in the Open that have not yet done so."""
    conflict = game.conflict
    conflict.ready_count = 0
    number = game.regions[conflict.region].stacks[conflict.side].first
    while number != NONE:
        unit = game.units[number]
        conflict.ready[conflict.ready_count] = number
        conflict.ready_count += unit.box == OPEN and unit.acted != game.phase
        number = unit.next
    return conflict.ready_count


@kernel
def _muster_attackers(game: Record) -> int:
    """List the ready units that the policy chose, and check its choice."""
    conflict = game.conflict
    obliged = conventional_must_attack(game, conflict.side, conflict.region, conflict.box)
    count = strength = conventional = fronts = 0
    for index in range(conflict.ready_count):
        unit = game.units[conflict.ready[index]]
        if conflict.table == NONE or not game.notes.chosen[index]:
            require(not (obliged and game.kinds[unit.kind].conventional != 0))
            continue
        unit.acted = game.phase
        conflict.units[ATTACKER, count] = unit.number
        count, strength = count + 1, strength + unit.factor
        conventional += game.kinds[unit.kind].conventional
        fronts += unit.kind == Kind.FRONT
        log(game, Event.JOIN, conflict.side, (unit.number,))
    conflict.count[ATTACKER], conflict.strength[ATTACKER] = count, strength
    tables = legal_tables(game, conflict.box, conventional > 0, fronts > 0)
    require(count == 0 or has(tables, conflict.table))
    return count


@kernel
def _muster_defenders(game: Record) -> None:
    conflict = game.conflict
    stack = game.regions[conflict.region].stacks[1 - conflict.side]
    count, number = 0, stack.first
    while number != NONE:
        conflict.units[DEFENDER, count] = number
        count += game.units[number].box == conflict.box
        number = game.units[number].next
    conflict.count[DEFENDER], conflict.strength[DEFENDER] = count, stack.strength[conflict.box]


@kernel
def resolve(game: Record) -> None:
    conflict = game.conflict
    side, region, table = conflict.side, conflict.region, conflict.table
    attack, defence = conflict.strength[ATTACKER], conflict.strength[DEFENDER]
    conflict.column = odds_column(game, table, attack, defence)
    log(game, Event.ATTACK, side, (region, conflict.box, table, attack, defence, conflict.column))
    _airstrike(game)
    crt, column = game.crts[table], conflict.column
    total = roll(game, side, Purpose.CONFLICT, region, crt.dice, crt.sides)
    game.metrics[Metric.CONFLICTS] += 1
    log(game, Event.RESULT, side, (total, crt.row[total]))
    cell, underground = (table, column, crt.row[total], total), int(conflict.box != OPEN)
    note_roll(game, (*cell, side, region, underground, conflict.airstrike, attack, defence))
    apply_result(game, game.results[crt.result[column, total]], crt.terror[column, total])


@kernel
def _airstrike(game: Record) -> None:
    """Airstrikes (16.2): the Government's choice, once the table is named."""
    conflict = game.conflict
    conflict.airstrike = 0
    in_reach = conflict.box == OPEN or (conflict.side == DSE and game.airstrike_defends_boxes != 0)
    if not game.in_play[Kind.AIRSTRIKE] or conflict.table == Table.CIVIC or not in_reach:
        return
    conflict.airstrike = choose_airstrike(game)
    if conflict.airstrike:
        game.in_play[Kind.AIRSTRIKE] -= 1
        game.metrics[Metric.AIRSTRIKES] += 1
        conflict.column = shifted_column(game, conflict.airstrike)
        log(game, Event.AIRSTRIKE, GOVERNMENT, (conflict.airstrike, conflict.column))
