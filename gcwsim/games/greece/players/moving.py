"""Where a policy sends each unit."""

from gcwsim.engine.bits import bit, each, has, lowest, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import OPEN
from gcwsim.games.greece.play.garrisons import counts_in_garrison, garrison_shortfall
from gcwsim.games.greece.players.posts import (
    box_worth,
    full_garrison_worth,
    open_worth,
    share_of_garrison,
)

INERTIA = 0.01
"""A move must gain this much, so that equal posts do not keep units marching between them."""


@kernel
def might_move(game: Record, unit: Record) -> bool:
    policy = game.policies[unit.side]
    if policy.style != Style.WEIGHTED:
        return policy.style == Style.RANDOM
    game.notes.post_worth = post_worth(game, unit)
    return game.notes.post_worth < policy.settled


@inlined
def _garrison_worth(game: Record, unit: Record, region: int) -> float:
    if not game.notes.garrisons:
        return 0.0
    counts_for = counts_in_garrison(game, unit.kind) * has(game.notes.garrisons, region)
    lacking = garrison_shortfall(game, region) + counts_for * (region == unit.region)
    return full_garrison_worth(game) * share_of_garrison(counts_for, lacking)


@inlined
def post_worth(game: Record, unit: Record) -> float:
    """What would be lost if the unit left."""
    stack = game.regions[unit.region].stacks[unit.side]
    worth = _garrison_worth(game, unit, unit.region)
    beside = stack.strength[unit.box] - unit.factor
    if unit.box == OPEN:
        return worth + open_worth(game, unit, unit.region, beside)
    alone = box_worth(game, unit.side, unit.region, stack.boxes & ~bit(unit.box))
    worth += game.notes.foothold * game.kinds[unit.kind].conventional
    return worth + (game.policies[unit.side].cover if beside else alone)


@kernel
def choose_move(game: Record, unit: Record, to_open: int, to_boxes: int) -> tuple[int, int]:
    """A Region and a box: where the unit stands, if it stays."""
    side, notes, here = unit.side, game.notes, bit(unit.region)
    if game.policies[side].style == Style.RANDOM:
        return _random_move(game, unit, to_open, to_boxes)
    best, in_the_open, underground = notes.post_worth + INERTIA, NONE, NONE
    garrisons = notes.shortfalls | here
    conventional = game.kinds[unit.kind].conventional
    attacks = notes.openings[conventional] & ~notes.crowded | garrisons
    for region in each(attacks & to_open & ~(here * (unit.box == OPEN))):
        beside = game.regions[region].stacks[side].strength[OPEN]
        worth = _garrison_worth(game, unit, region) + open_worth(game, unit, region, beside)
        in_the_open, best = region if worth > best else in_the_open, max(best, worth)
    # With nothing better in reach, any Region free of the enemy offers cover.
    refuges = to_boxes & ~game.present[1 - side]
    boxes = (~game.filled | garrisons | refuges & -refuges) & ~game.all_boxes[1 - side]
    stack = game.regions[unit.region].stacks[side]
    is_alone = (unit.box != OPEN) & (stack.strength[unit.box] == unit.factor)
    for region in each(boxes & to_boxes & ~(here * is_alone)):
        held = game.regions[region].stacks[side].boxes
        worth = _garrison_worth(game, unit, region) + box_worth(game, side, region, held)
        worth += notes.foothold * conventional
        underground, best = region if worth > best else underground, max(best, worth)
    if underground == NONE:
        return (unit.region, unit.box) if in_the_open == NONE else (in_the_open, OPEN)
    place = game.regions[underground]
    vacant = place.boxes & ~place.stacks[1 - side].boxes
    empty = vacant & ~place.stacks[side].boxes
    return underground, lowest(empty if empty else vacant)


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
