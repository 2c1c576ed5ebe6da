"""Where a unit can move (10.0)."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.greece.codes import OPEN, Kind
from gcwsim.games.greece.play.board import passable, settled
from gcwsim.games.greece.state import USUAL_STEPS, State, Unit


@inlined
def infiltrates(game: State, kind: int) -> bool:
    rules = game.rules
    bands_have_stopped = bool(game.position.declared) & (
        not rules.conventional_warfare.bands_infiltrate
    )
    gave_it_up = bands_have_stopped & (rules.kinds[kind].like == Kind.BAND)
    return bool(rules.kinds[kind].infiltrates) & (not gave_it_up)


@inlined
def next_to(game: State, regions: int) -> int:
    """The Regions that border any of these."""
    found = 0
    for eight in range((game.rules.region_count + 7) >> 3):
        found |= game.rules.borders[eight, regions >> 8 * eight & 255]
    return found


@inlined
def reach(game: State, unit: Unit) -> tuple[int, int]:
    """The Regions whose Open box a unit can reach, and those where it can go on into a box."""
    rules, position, side = game.rules, game.position, unit.side
    by_boxes, boxes_left = rules.kinds[unit.kind].steps, int(unit.box != OPEN)
    steps, box_steps = by_boxes[boxes_left], by_boxes[boxes_left + 1]
    stops = 0 if infiltrates(game, unit.kind) else position.open[1 - side] & ~bit(unit.region)
    if seldom(rules.costs_differ) and steps > 0:
        return _reach_by_terrain(game, unit, stops)
    within = rules.regions[unit.region].within
    # An enemy is in the way only where the unit could still take another step.
    if seldom(steps > USUAL_STEPS or position.closed) or within[side, max(steps, 0)] & stops:
        return _reach_around(game, unit, stops, steps, box_steps)
    return within[side, steps + 1], within[side, box_steps + 1] & rules.greece


@apart
def _reach_around(
    game: State, unit: Unit, stops: int, steps: int, box_steps: int
) -> tuple[int, int]:
    """`reach`, a border at a time. A unit that enters one of the `stops` goes no further."""
    to_open = to_boxes = 0
    entered, allowed = bit(unit.region), passable(game, unit.side)
    for step in range(steps + 1):
        to_open |= entered
        to_boxes |= entered if step <= box_steps else 0
        entered = next_to(game, entered & ~stops) & allowed & ~to_open if step < steps else 0
    return to_open, to_boxes & game.rules.greece


@apart
def _reach_by_terrain(game: State, unit: Unit, stops: int) -> tuple[int, int]:
    """`reach`, a movement point at a time, for a unit that can pay to cross some border."""
    rules, frontier, resettled = game.rules, game.position.frontier, game.position.resettled
    points = rules.kinds[unit.kind].movement - (rules.box_cost if unit.box != OPEN else 0)
    by_terrain = rules.urban, rules.rural & ~resettled, rules.greece & ~settled(game), rules.foreign
    for spent in range(points + 1):
        frontier[spent] = 0
    frontier[0], to_open, to_boxes = bit(unit.region), 0, 0
    for spent in range(points + 1):
        entered = frontier[spent] & ~to_open
        to_open |= entered
        to_boxes |= entered if spent + rules.box_cost <= points else 0
        beyond = next_to(game, entered & ~stops) & passable(game, unit.side)
        for terrain, regions in enumerate(by_terrain):
            if spent + rules.terrain_cost[terrain] <= points:
                frontier[spent + rules.terrain_cost[terrain]] |= beyond & regions
    return to_open, to_boxes & rules.greece


@inlined
def vacant_boxes(game: State, side: int, region: int) -> int:
    """Those that the enemy does not hold."""
    return game.rules.regions[region].boxes & ~game.position.stacks[region, 1 - side].boxes


@kernel
def boxes_in_reach(game: State, unit: Unit, region: int, to_boxes: int) -> int:
    """Where a unit may stop, in a Region that it can reach."""
    vacant = vacant_boxes(game, unit.side, region) if has(to_boxes, region) else 0
    return bit(OPEN) | vacant | bit(unit.box) * (region == unit.region)
