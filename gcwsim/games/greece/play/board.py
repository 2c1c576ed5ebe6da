"""Units entering, moving on and leaving the map, with every running total kept true."""

from gcwsim.engine.bits import bit
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Cause, Event, Kind, Metric
from gcwsim.games.greece.state import State, Unit


@kernel
def begin_phase(game: State, side: int, phase: int) -> None:
    """A unit whose `acted` equals `game.position.phase` has done what it may in this phase."""
    game.position.phase += 1
    log(game, Event.PHASE, side, (phase,))


@kernel
def counters_left(game: State, kind: int) -> int:
    return game.rules.kinds[kind].counters - game.position.in_play[game.rules.kinds[kind].counter]


@kernel
def is_front(game: State, kind: int) -> bool:
    return game.rules.kinds[kind].like == Kind.FRONT


@kernel
def passable(game: State, side: int) -> int:
    """The Regions that a side's units may enter."""
    return game.rules.greece if side == GOVERNMENT else ~game.position.closed


@inlined
def _tally(game: State, unit: Unit, sign: int) -> None:
    """Add a unit to the totals of where it stands, or with a `sign` of -1 take it out."""
    rules, position = game.rules, game.position
    side, kind, region = unit.side, rules.kinds[unit.kind], rules.regions[unit.region]
    stack, here = position.stacks[unit.region, side], bit(unit.region)
    stack.strength[unit.box] += sign * unit.factor
    stack.total += sign * unit.factor
    stack.conventional += sign * kind.conventional
    stack.brigades += sign * kind.brigades
    box = bit(unit.box) & region.boxes
    stack.boxes = stack.boxes & ~box | box * (stack.strength[unit.box] > 0)
    position.present[side] = position.present[side] & ~here | here * (stack.total > 0)
    position.open[side] = position.open[side] & ~here | here * (stack.strength[OPEN] > 0)
    holds_all = here & rules.greece if stack.boxes == region.boxes else 0
    position.all_boxes[side] = position.all_boxes[side] & ~here | holds_all
    is_filled = stack.boxes | position.stacks[unit.region, 1 - side].boxes == region.boxes
    position.filled = position.filled & ~here | here * is_filled
    position.fronts ^= here * (kind.like == Kind.FRONT)


@kernel
def _put_down(game: State, unit: Unit, region: int, box: int) -> None:
    stack = game.position.stacks[region, unit.side]
    unit.region, unit.box, unit.next = region, box, stack.first
    stack.first = unit.number
    _tally(game, unit, 1)


@kernel
def _pick_up(game: State, unit: Unit) -> None:
    position = game.position
    _tally(game, unit, -1)
    stack = position.stacks[unit.region, unit.side]
    if stack.first == unit.number:
        stack.first = unit.next
        return
    before = position.units[stack.first]
    while before.next != unit.number:
        before = position.units[before.next]
    before.next = unit.next


@apart
def enter(game: State, kind: int, level: int, region: int, box: int, cause: int) -> Unit:
    """Put a counter into play. Its number may be that of a unit which has left."""
    rules, position = game.rules, game.position
    if position.free_count:
        position.free_count -= 1
        number = position.free[position.free_count]
    else:
        number = position.fresh_count
        position.fresh_count += 1
    unit, side = position.units[number], rules.kinds[kind].side
    unit.number, unit.kind, unit.side, unit.acted = number, kind, side, NONE
    unit.level, unit.factor = level, rules.kinds[kind].factor[level]
    unit.slot = position.unit_count[side]
    position.roster[side, unit.slot] = number
    position.unit_count[side] += 1
    position.in_play[rules.kinds[kind].counter] += 1
    _put_down(game, unit, region, box)
    log(game, Event.ENTER, side, (number, kind, level, region, box, cause))
    return unit


@apart
def leave(game: State, unit: Unit, cause: int) -> None:
    """Take a unit out of play. The last in its side's roster takes its slot."""
    position = game.position
    side = unit.side
    _pick_up(game, unit)
    unit.region = NONE
    position.unit_count[side] -= 1
    last = position.roster[side, position.unit_count[side]]
    position.roster[side, unit.slot], position.units[last].slot = last, unit.slot
    position.free[position.free_count] = unit.number
    position.free_count += 1
    position.in_play[game.rules.kinds[unit.kind].counter] -= 1
    is_loss = cause not in (Cause.MOBILIZATION, Cause.REORGANIZATION, Cause.RESETTLEMENT)
    game.journal.metrics[Metric.GOVERNMENT_LOSSES + side] += is_loss
    log(game, Event.LEAVE, side, (unit.number, cause))


@apart
def move(game: State, unit: Unit, region: int, box: int, cause: int) -> None:
    _pick_up(game, unit)
    _put_down(game, unit, region, box)
    log(game, Event.MOVE, unit.side, (unit.number, region, box, cause))


@apart
def put_on_top(game: State, unit: Unit) -> None:
    """Make a unit the last to have come to its stack."""
    _pick_up(game, unit)
    _put_down(game, unit, unit.region, unit.box)


@apart
def change_face(game: State, unit: Unit, kind: int, level: int) -> None:
    _tally(game, unit, -1)
    unit.kind, unit.level, unit.factor = kind, level, game.rules.kinds[kind].factor[level]
    _tally(game, unit, 1)


@kernel
def change_level(game: State, unit: Unit, levels: int, cause: int) -> None:
    """Levels stop at the highest. Below the lowest, a fragile unit is eliminated."""
    kind, level = game.rules.kinds[unit.kind], unit.level + levels
    if level < 1 and kind.fragile:
        leave(game, unit, cause)
        return
    level = min(max(level, 1), kind.levels)
    if level != unit.level:
        change_face(game, unit, unit.kind, level)
    log(game, Event.LEVEL, unit.side, (unit.number, level, cause))
