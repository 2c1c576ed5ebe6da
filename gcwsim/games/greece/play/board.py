"""Units entering, moving on and leaving the map, with every running total kept true."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Cause, Event, Kind, Metric
from gcwsim.games.greece.state import NO_LIMIT, Stack, State, Unit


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


@inlined
def settled(game: State) -> int:
    """The Regions where people live: Urban and Rural ones that have not been Resettled."""
    return (game.rules.urban | game.rules.rural) & ~game.position.resettled


@kernel
def passable(game: State, side: int) -> int:
    """The Regions that a side's units may enter."""
    return game.rules.greece if side == GOVERNMENT else ~game.position.closed


@inlined
def full_regions(game: State, side: int) -> int:
    """Those where a stacking limit leaves a side no room for another unit."""
    return _at_the_limit(game, side) if seldom(game.rules.stacking_limit != NO_LIMIT) else 0


@apart
def _at_the_limit(game: State, side: int) -> int:
    full = 0
    for region in each(game.position.present[side]):
        full |= bit(region) if room_in(game, side, region) <= 0 else 0
    return full


@kernel
def room_in(game: State, side: int, region: int) -> int:
    return game.rules.stacking_limit - game.position.stacks[region, side].units


@kernel
def set_terror(game: State, side: int, region: int, is_placed: bool) -> None:
    if is_placed != has(game.position.terror, region):
        game.position.terror ^= bit(region)
        game.journal.metrics[Metric.TERROR_PLACED] += is_placed
        log(game, Event.TERROR, side, (region, int(is_placed)))


@inlined
def _tally(game: State, unit: Unit, sign: int) -> Stack:
    """Add a unit to the totals of where it stands, or with a `sign` of -1 take it out."""
    kind, stack = game.rules.kinds[unit.kind], game.position.stacks[unit.region, unit.side]
    stack.strength[unit.box] += sign * unit.factor
    stack.units += sign
    stack.total += sign * unit.factor
    stack.conventional += sign * kind.conventional
    stack.brigades += sign * kind.brigades
    return stack


@inlined
def _put_down(game: State, unit: Unit, region: int, box: int) -> None:
    position, side, here = game.position, unit.side, bit(region)
    unit.region, unit.box = region, box
    stack = _tally(game, unit, 1)
    unit.next, stack.first = stack.first, unit.number
    position.present[side] |= here
    if seldom(is_front(game, unit.kind)):
        position.fronts ^= here
    if box == OPEN:
        position.open[side] |= here
        return
    stack.boxes |= bit(box)
    boxes, theirs = game.rules.regions[region].boxes, position.stacks[region, 1 - side].boxes
    position.all_boxes[side] |= here if stack.boxes == boxes else 0
    position.filled |= here if stack.boxes | theirs == boxes else 0


@inlined
def _pick_up(game: State, unit: Unit) -> None:
    position, side, box, here = game.position, unit.side, unit.box, bit(unit.region)
    stack = _tally(game, unit, -1)
    if seldom(is_front(game, unit.kind)):
        position.fronts ^= here
    if not stack.strength[box]:
        position.present[side] &= ~(0 if stack.total else here)
        if box == OPEN:
            position.open[side] &= ~here
        else:
            stack.boxes &= ~bit(box)
            position.all_boxes[side] &= ~here
            position.filled &= ~here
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
    is_loss = cause in (Cause.BORDER_CLOSED, Cause.CONFLICT, Cause.RETREAT, Cause.ATTRITION)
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
    """No Front becomes another kind in this way, and no other kind a Front."""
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
