"""Units entering, moving on and leaving the map, with every running total kept true."""

from gcwsim.engine.bits import bit
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Cause, Event, Kind, Metric


@kernel
def begin_phase(game: Record, side: int, phase: int) -> None:
    """A unit whose `acted` equals `game.phase` has done what it may in this phase."""
    game.phase += 1
    log(game, Event.PHASE, side, (phase,))


@kernel
def require(legal: bool) -> None:
    """The rules' check on a policy's choice."""
    if not legal:
        raise AssertionError("a policy made an illegal choice")


@kernel
def counters_left(game: Record, kind: int) -> int:
    return game.kinds[kind].counters - game.in_play[game.kinds[kind].counter]


@kernel
def passable(game: Record, side: int) -> int:
    """The Regions that a side's units may enter."""
    return game.greece if side == GOVERNMENT else ~game.closed


@kernel
def _tally(game: Record, unit: Record, sign: int) -> None:
    """Add a unit to the totals of where it stands, or with a `sign` of -1 take it out."""
    side, kind, region = unit.side, game.kinds[unit.kind], game.regions[unit.region]
    stack, here = region.stacks[side], bit(unit.region)
    stack.strength[unit.box] += sign * unit.factor
    stack.total += sign * unit.factor
    stack.conventional += sign * kind.conventional
    stack.brigades += sign * kind.brigades
    box = bit(unit.box) & region.boxes
    stack.boxes = stack.boxes & ~box | box * (stack.strength[unit.box] > 0)
    game.present[side] = game.present[side] & ~here | here * (stack.total > 0)
    game.open[side] = game.open[side] & ~here | here * (stack.strength[OPEN] > 0)
    holds_all = here & game.greece if stack.boxes == region.boxes else 0
    game.all_boxes[side] = game.all_boxes[side] & ~here | holds_all
    is_filled = stack.boxes | region.stacks[1 - side].boxes == region.boxes
    game.filled = game.filled & ~here | here * is_filled
    game.fronts ^= here * (unit.kind == Kind.FRONT)


@kernel
def _put_down(game: Record, unit: Record, region: int, box: int) -> None:
    stack = game.regions[region].stacks[unit.side]
    unit.region, unit.box, unit.next = region, box, stack.first
    stack.first = unit.number
    _tally(game, unit, 1)


@kernel
def _pick_up(game: Record, unit: Record) -> None:
    _tally(game, unit, -1)
    stack = game.regions[unit.region].stacks[unit.side]
    if stack.first == unit.number:
        stack.first = unit.next
        return
    before = game.units[stack.first]
    while before.next != unit.number:
        before = game.units[before.next]
    before.next = unit.next


@kernel
def enter(game: Record, kind: int, level: int, region: int, box: int, cause: int) -> Record:
    """Put a counter into play. Its number may be that of a unit which has left."""
    if game.free_count:
        game.free_count -= 1
        number = game.free[game.free_count]
    else:
        number = game.fresh_count
        game.fresh_count += 1
    unit, side = game.units[number], game.kinds[kind].side
    unit.number, unit.kind, unit.side, unit.acted = number, kind, side, NONE
    unit.level, unit.factor = level, game.kinds[kind].factor[level]
    unit.slot = game.unit_count[side]
    game.roster[side, unit.slot] = number
    game.unit_count[side] += 1
    game.in_play[game.kinds[kind].counter] += 1
    _put_down(game, unit, region, box)
    log(game, Event.ENTER, side, (number, kind, level, region, box, cause))
    return unit


@kernel
def leave(game: Record, unit: Record, cause: int) -> None:
    """Take a unit out of play. The last in its side's roster takes its slot."""
    side = unit.side
    _pick_up(game, unit)
    unit.region = NONE
    game.unit_count[side] -= 1
    last = game.roster[side, game.unit_count[side]]
    game.roster[side, unit.slot], game.units[last].slot = last, unit.slot
    game.free[game.free_count] = unit.number
    game.free_count += 1
    game.in_play[game.kinds[unit.kind].counter] -= 1
    is_loss = cause not in (Cause.MOBILIZATION, Cause.REORGANIZATION, Cause.RESETTLEMENT)
    game.metrics[Metric.GOVERNMENT_LOSSES + side] += is_loss
    log(game, Event.LEAVE, side, (unit.number, cause))


@kernel
def move(game: Record, unit: Record, region: int, box: int, cause: int) -> None:
    _pick_up(game, unit)
    _put_down(game, unit, region, box)
    log(game, Event.MOVE, unit.side, (unit.number, region, box, cause))


@kernel
def change_face(game: Record, unit: Record, kind: int, level: int) -> None:
    _tally(game, unit, -1)
    unit.kind, unit.level, unit.factor = kind, level, game.kinds[kind].factor[level]
    _tally(game, unit, 1)


@kernel
def change_level(game: Record, unit: Record, levels: int, cause: int) -> None:
    """Levels stop at the highest. Below the lowest, a fragile unit is eliminated."""
    kind, level = game.kinds[unit.kind], unit.level + levels
    if level < 1 and kind.fragile:
        leave(game, unit, cause)
        return
    level = min(max(level, 1), kind.levels)
    if level != unit.level:
        change_face(game, unit, unit.kind, level)
    log(game, Event.LEVEL, unit.side, (unit.number, level, cause))
