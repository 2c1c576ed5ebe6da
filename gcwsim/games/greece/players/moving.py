"""Where a policy sends each unit."""

from gcwsim.engine.bits import bit, each, has, lowest, nth, size
from gcwsim.engine.codes import Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import OPEN
from gcwsim.games.greece.players.posts import box_worth, garrison_worth, open_worth

INERTIA = 0.01
"""A move must gain this much, so that equal posts do not keep units marching between them."""


@kernel
def might_move(game: Record, unit: Record) -> bool:
    policy = game.policies[unit.side]
    if policy.style != Style.WEIGHTED:
        return policy.style == Style.RANDOM
    game.notes.post_worth = post_worth(game, unit)
    return game.notes.post_worth < policy.settled


@kernel
def post_worth(game: Record, unit: Record) -> float:
    """What would be lost if the unit left."""
    stack = game.regions[unit.region].stacks[unit.side]
    worth = garrison_worth(game, unit.kind, unit.region, True)
    beside = stack.strength[unit.box] - unit.factor
    if unit.box == OPEN:
        return worth + open_worth(game, unit.kind, unit.factor, unit.region, beside)
    if beside:
        return worth + game.policies[unit.side].cover
    return worth + box_worth(game, unit.side, unit.region, stack.boxes & ~bit(unit.box))


@kernel
def choose_move(game: Record, unit: Record, to_open: int, to_boxes: int) -> tuple[int, int]:
    """A Region and a box: where the unit stands, if it stays."""
    side = unit.side
    if game.policies[side].style == Style.RANDOM:
        return _random_move(game, unit, to_open, to_boxes)
    best, best_region, best_box = game.notes.post_worth + INERTIA, unit.region, unit.box
    notes, conventional = game.notes, game.kinds[unit.kind].conventional
    wanted = notes.vacancies & to_boxes | notes.shortfalls | notes.openings[conventional]
    if best < game.policies[side].cover:
        # With nothing better in reach, any Region free of the enemy offers cover.
        refuges = to_boxes & ~game.present[1 - side]
        wanted |= refuges & -refuges | bit(unit.region)
    for region in each(wanted & to_open & game.greece):
        place, is_here = game.regions[region], region == unit.region
        stack = place.stacks[side]
        garrison = garrison_worth(game, unit.kind, region, is_here)
        if not (is_here and unit.box == OPEN):
            beside = stack.strength[OPEN]
            worth = garrison + open_worth(game, unit.kind, unit.factor, region, beside)
            if worth > best:
                best, best_region, best_box = worth, region, OPEN
        vacant = place.boxes & ~place.stacks[1 - side].boxes
        is_alone = is_here and unit.box != OPEN and stack.strength[unit.box] == unit.factor
        if vacant and has(to_boxes, region) and not is_alone:
            empty = vacant & ~stack.boxes
            cover = game.policies[side].cover
            worth = garrison + (box_worth(game, side, region, stack.boxes) if empty else cover)
            if worth > best:
                best, best_region, best_box = worth, region, lowest(empty if empty else vacant)
    return best_region, best_box


@kernel
def _boxes_in_reach(game: Record, unit: Record, region: int, to_boxes: int) -> int:
    place = game.regions[region]
    vacant = place.boxes & ~place.stacks[1 - unit.side].boxes if has(to_boxes, region) else 0
    return bit(OPEN) | vacant | bit(unit.box) * (region == unit.region)


@kernel
def _random_move(game: Record, unit: Record, to_open: int, to_boxes: int) -> tuple[int, int]:
    choices = 0
    for region in each(to_open):
        choices += size(_boxes_in_reach(game, unit, region, to_boxes))
    choice = pick(game, unit.side, unit.region, choices)
    for region in each(to_open):
        boxes = _boxes_in_reach(game, unit, region, to_boxes)
        if choice < size(boxes):
            return region, nth(boxes, choice)
        choice -= size(boxes)
    return unit.region, unit.box
