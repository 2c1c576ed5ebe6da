"""Where a policy sends each unit."""

from gcwsim.engine.bits import bit, each, has, lowest, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import OPEN
from gcwsim.games.greece.play.garrisons import counts_in_garrison, garrison_shortfall
from gcwsim.games.greece.play.reach import boxes_in_reach, reach, vacant_boxes
from gcwsim.games.greece.players.posts import (
    box_worth,
    full_garrison_worth,
    open_worth,
    share_of_garrison,
)
from gcwsim.games.greece.players.survey import keep_survey
from gcwsim.games.greece.state import State, Unit

INERTIA = 0.01
"""A move must gain this much, so that equal posts do not keep units marching between them."""


@script_for(ask.choose_move)
def best_move(game: State, side: int, number: int) -> tuple[int, int]:
    policy, unit = game.policies[side], game.position.units[number]
    if policy.style != Style.WEIGHTED:
        return _random_move(game, unit) if policy.style == Style.RANDOM else (unit.region, unit.box)
    keep_survey(game, unit)
    worth = _post_worth(game, unit)
    return _better_post(game, unit, worth) if worth < policy.settled else (unit.region, unit.box)


@inlined
def _garrison_worth(game: State, unit: Unit, region: int) -> float:
    garrisons = game.notes[unit.side].garrisons
    if not garrisons:
        return 0.0
    counts_for = counts_in_garrison(game, unit.kind) * has(garrisons, region)
    lacking = garrison_shortfall(game, region) + counts_for * (region == unit.region)
    return full_garrison_worth(game) * share_of_garrison(counts_for, lacking)


@inlined
def _post_worth(game: State, unit: Unit) -> float:
    """What would be lost if the unit left."""
    stack = game.position.stacks[unit.region, unit.side]
    worth = _garrison_worth(game, unit, unit.region)
    beside = stack.strength[unit.box] - unit.factor
    if unit.box == OPEN:
        return worth + open_worth(game, unit, unit.region, beside)
    alone = box_worth(game, unit.side, unit.region, stack.boxes & ~bit(unit.box))
    worth += game.notes[unit.side].foothold * game.rules.kinds[unit.kind].conventional
    return worth + (game.policies[unit.side].cover if beside else alone)


@inlined
def _better_post(game: State, unit: Unit, post_worth: float) -> tuple[int, int]:
    side, position, here = unit.side, game.position, bit(unit.region)
    notes, stacks = game.notes[side], position.stacks
    to_open, to_boxes = reach(game, unit)
    best, in_the_open, underground = post_worth + INERTIA, NONE, NONE
    garrisons = notes.shortfalls | here
    conventional = game.rules.kinds[unit.kind].conventional
    attacks = notes.openings[conventional] & ~notes.crowded | garrisons
    for region in each(attacks & to_open & ~(here * (unit.box == OPEN))):
        beside = stacks[region, side].strength[OPEN]
        worth = _garrison_worth(game, unit, region) + open_worth(game, unit, region, beside)
        in_the_open, best = region if worth > best else in_the_open, max(best, worth)
    # With nothing better in reach, any Region free of the enemy offers cover.
    refuges = to_boxes & ~position.present[1 - side]
    boxes = (~position.filled | garrisons | refuges & -refuges) & ~position.all_boxes[1 - side]
    is_alone = (unit.box != OPEN) & (stacks[unit.region, side].strength[unit.box] == unit.factor)
    for region in each(boxes & to_boxes & ~(here * is_alone)):
        held = stacks[region, side].boxes
        worth = _garrison_worth(game, unit, region) + box_worth(game, side, region, held)
        worth += notes.foothold * conventional
        underground, best = region if worth > best else underground, max(best, worth)
    if underground == NONE:
        return (unit.region, unit.box) if in_the_open == NONE else (in_the_open, OPEN)
    vacant = vacant_boxes(game, side, underground)
    empty = vacant & ~stacks[underground, side].boxes
    return underground, lowest(empty if empty else vacant)


@kernel
def _random_move(game: State, unit: Unit) -> tuple[int, int]:
    (to_open, to_boxes), choices = reach(game, unit), 0
    for region in each(to_open):
        choices += size(boxes_in_reach(game, unit, region, to_boxes))
    choice = pick(game, unit.side, unit.region, choices)
    for region in each(to_open):
        boxes = boxes_in_reach(game, unit, region, to_boxes)
        if choice < size(boxes):
            return region, nth(boxes, choice)
        choice -= size(boxes)
    return unit.region, unit.box
