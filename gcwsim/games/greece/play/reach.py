"""Where a unit can move (10.0)."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.games.greece.codes import OPEN, Kind
from gcwsim.games.greece.play.board import passable
from gcwsim.games.greece.state import State, Unit


@kernel
def infiltrates(game: State, kind: int) -> bool:
    rules = game.rules
    gave_it_up = rules.kinds[kind].like == Kind.BAND and bool(
        game.position.declared and not rules.bands_infiltrate
    )
    return bool(rules.kinds[kind].infiltrates) and not gave_it_up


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
    rules, kind = game.rules, game.rules.kinds[unit.kind]
    left = kind.movement - rules.box_cost * (unit.box != OPEN)
    if left < 0:
        return 0, 0
    to_open = bit(unit.region)
    to_boxes = to_open if left >= rules.box_cost else 0
    if kind.static or left < rules.region_cost:
        return to_open, to_boxes & rules.greece
    allowed = passable(game, unit.side)
    stops = 0 if infiltrates(game, unit.kind) else game.position.open[1 - unit.side]
    entered = rules.regions[unit.region].neighbours & allowed & ~to_open
    while entered:
        left -= rules.region_cost
        to_open |= entered
        to_boxes |= entered if left >= rules.box_cost else 0
        if left < rules.region_cost:
            break
        entered = next_to(game, entered & ~stops) & allowed & ~to_open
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
