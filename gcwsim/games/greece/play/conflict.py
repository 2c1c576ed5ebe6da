"""The Conflict Phase (11.0, 12.0), from naming an attack to rolling the die."""

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.games.greece.codes import (
    ATTACKER,
    DEFENDER,
    DSE,
    GOVERNMENT,
    OPEN,
    Event,
    Kind,
    Metric,
    Party,
    Phase,
    Purpose,
    Table,
)
from gcwsim.games.greece.decisions import choose_airstrike, choose_attack, choose_battlefield, joins
from gcwsim.games.greece.play.attackers import (
    belongs,
    may_decline,
    must_join,
    ready_unit,
    tables_for,
    take_up,
)
from gcwsim.games.greece.play.board import begin_phase
from gcwsim.games.greece.play.modifiers import kinds_in_box, modifiers_now
from gcwsim.games.greece.play.odds import odds_column, row_for, shifted_column, within_table
from gcwsim.games.greece.play.results import apply_result
from gcwsim.games.greece.state import NO_LIMIT, State


@apart
def conflict_phase(game: State, side: int) -> None:
    begin_phase(game, side, Phase.CONFLICT)
    position, attacks_left = game.position, game.rules.attacks_a_phase
    position.conflict.side = side
    regions = position.open[side] & position.present[1 - side]
    for region in each(regions):
        position.attacked[region] = 0
    while regions and attacks_left and not position.over:
        region = lowest(regions)
        if seldom(game.rules.attacks_a_phase != NO_LIMIT):
            region = _next_within_limit(game, regions, attacks_left)
        if _attack_in(game, region):
            attacks_left -= 1
        else:
            regions &= ~bit(region)


@apart
def _next_within_limit(game: State, regions: int, attacks_left: int) -> int:
    """If the side cannot make every attack, it picks the Region. Those that it owes come first."""
    side, possible, owed, attacks = game.position.conflict.side, 0, 0, 0
    for region in each(regions):
        targets = take_up(game, region)
        if targets:
            boxes = size(targets | game.position.stacks[region, 1 - side].boxes)
            attacks += min(boxes, game.position.conflict.ready_count)
            possible |= bit(region)
            owed |= 0 if may_decline(game, targets) else bit(region)
    if attacks <= attacks_left:
        return lowest(regions)
    return int(choose_battlefield(game, side, attacks_left, owed if owed else possible))


@inlined
def _attack_in(game: State, region: int) -> bool:
    """Returns whether the side could attack there once more, and did."""
    conflict, targets = game.position.conflict, take_up(game, region)
    if not targets:
        return False
    conflict.box, conflict.table, party = choose_attack(game, conflict.side, region, targets)
    if conflict.table == NONE:
        return False
    game.position.attacked[region] |= bit(conflict.box)
    _commit_attackers(game, party)
    _commit_defenders(game)
    resolve(game)
    return True


@kernel
def _commit_attackers(game: State, party: int) -> None:
    conflict = game.position.conflict
    conflict.count[ATTACKER] = conflict.strength[ATTACKER] = conflict.kinds = 0
    for index in range(conflict.ready_count):
        if _is_picked(game, index) if party == Party.PICKED else belongs(game, party, index):
            unit = ready_unit(game, index)
            unit.acted = game.position.phase
            conflict.units[ATTACKER, conflict.count[ATTACKER]] = unit.number
            conflict.count[ATTACKER] += 1
            conflict.kinds |= bit(unit.kind)
            conflict.strength[ATTACKER] += unit.factor
            log(game, Event.JOIN, conflict.side, (unit.number,))


@kernel
def _is_picked(game: State, index: int) -> bool:
    """The owner is asked about a unit only if the attack can be made both with and without it."""
    conflict, unit = game.position.conflict, ready_unit(game, index)
    if conflict.table == Table.KINETIC and not has(
        tables_for(game, unit, conflict.box), Table.KINETIC
    ):
        return False
    tables_of_others = 0
    for other in range(conflict.ready_count):
        if other > index or ready_unit(game, other).acted == game.position.phase:
            tables_of_others |= tables_for(game, ready_unit(game, other), conflict.box)
    if must_join(game, unit, conflict.box) or not has(tables_of_others, conflict.table):
        return True
    return joins(game, conflict.side, unit.number)


@kernel
def _commit_defenders(game: State) -> None:
    position, conflict = game.position, game.position.conflict
    stack = position.stacks[conflict.region, 1 - conflict.side]
    count, number = 0, stack.first
    while number != NONE:
        conflict.units[DEFENDER, count] = number
        count += position.units[number].box == conflict.box
        number = position.units[number].next
    conflict.count[DEFENDER], conflict.strength[DEFENDER] = count, stack.strength[conflict.box]


@kernel
def resolve(game: State) -> None:
    rules, conflict = game.rules, game.position.conflict
    side, region, table = conflict.side, conflict.region, conflict.table
    attack, defence = conflict.strength[ATTACKER], conflict.strength[DEFENDER]
    conflict.column = odds_column(game, table, attack, defence)
    log(game, Event.ATTACK, side, (region, conflict.box, table, attack, defence, conflict.column))
    conflict.die = 0
    shift = _modify(game) if rules.modifiers.live else 0
    _airstrike(game)
    crt, column = rules.crts[table], conflict.column
    total = roll(game, side, Purpose.CONFLICT, region, crt.dice, crt.sides)
    game.journal.metrics[Metric.CONFLICTS] += 1
    row = row_for(crt, total + conflict.die)
    log(game, Event.RESULT, side, (total, row, conflict.die))
    cell, underground = (table, column, row, total), int(conflict.box != OPEN)
    details = underground, conflict.airstrike, attack, defence, conflict.die, shift
    types = _types_engaged(game) if seldom(game.journal.notes_types) else (0, 0)
    note_roll(game, (*cell, side, region, *details, *types))
    apply_result(game, rules.results[crt.result[row, column]], crt.terror[row, column])


@apart
def _types_engaged(game: State) -> tuple[int, int]:
    """The Government's and the DSE's."""
    conflict = game.position.conflict
    attacking = conflict.kinds
    defending = kinds_in_box(game, 1 - conflict.side, conflict.region, conflict.box)
    return (attacking, defending) if conflict.side == GOVERNMENT else (defending, attacking)


@apart
def _modify(game: State) -> int:
    """Apply a designer's modifiers, and return their shift. They add up before the table ends."""
    conflict, modifiers = game.position.conflict, game.rules.modifiers
    side, region, table = conflict.side, conflict.region, conflict.table
    kinds = conflict.kinds | kinds_in_box(game, 1 - side, region, conflict.box)
    odds, shift = conflict.column, 0
    for number in each(modifiers_now(game, table, side, region, kinds)):
        conflict.die += modifiers.die[number]
        shift += modifiers.shift[number]
        conflict.column = within_table(game, table, odds + shift)
        effect = modifiers.die[number], modifiers.shift[number]
        log(game, Event.MODIFIER, side, (number, *effect, conflict.column))
    return shift


@kernel
def _airstrike(game: State) -> None:
    """Airstrikes (16.2): the Government's choice, once the table is named."""
    conflict, in_play = game.position.conflict, game.position.in_play
    conflict.airstrike = 0
    defends = conflict.side == DSE and bool(game.rules.airstrike.defends_boxes)
    in_reach = conflict.box == OPEN or defends
    if not in_play[Kind.AIRSTRIKE] or conflict.table == Table.CIVIC or not in_reach:
        return
    conflict.airstrike = choose_airstrike(game, GOVERNMENT, conflict.region)
    if conflict.airstrike:
        in_play[Kind.AIRSTRIKE] -= 1
        game.journal.metrics[Metric.AIRSTRIKES] += 1
        conflict.column = shifted_column(game, conflict.airstrike)
        log(game, Event.AIRSTRIKE, GOVERNMENT, (conflict.airstrike, conflict.column))
