"""Where a policy sends each unit."""

from gcwsim.engine.bits import bit, each, has, lowest, lowest_bit, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import DSE, OPEN
from gcwsim.games.greece.play.garrisons import counts_in_garrison
from gcwsim.games.greece.play.reach import boxes_in_reach, vacant_boxes
from gcwsim.games.greece.players.posts import (
    box_worth,
    lone_worth,
    open_worth,
    share_of_garrison,
)
from gcwsim.games.greece.players.survey import keep_survey, needless_openings
from gcwsim.games.greece.state import State, Unit

INERTIA = 0.01
"""A move must gain this much, so that equal posts do not keep units marching between them."""


@script_for(ask.choose_move)
@inlined
def best_move(game: State, side: int, number: int, to_open: int, to_boxes: int) -> tuple[int, int]:
    policy, unit = game.policies[side], game.position.units[number]
    if seldom(policy.style == Style.RANDOM):
        return _random_move(game, side, unit, to_open, to_boxes)
    if policy.style == Style.WEIGHTED:
        keep_survey(game, side)
        if not to_boxes | to_open & (game.position.present[1 - side] | ~bit(unit.region)):
            return unit.region, unit.box  # It could only come up, with nobody there to attack.
        worth = _post_worth(game, side, unit)
        if worth < policy.settled:
            return _better_post(game, side, unit, worth + INERTIA, to_open, to_boxes)
    return unit.region, unit.box


@inlined
def _garrison_worth(game: State, side: int, unit: Unit, region: int) -> float:
    notes = game.notes[side]
    if side == DSE or not has(notes.garrisons, region):
        return 0.0
    counts_for = counts_in_garrison(game, unit.kind)
    lacking = notes.prospects[region].lacking + (counts_for if region == unit.region else 0)
    return notes.garrison * share_of_garrison(counts_for, lacking)


@inlined
def _post_worth(game: State, side: int, unit: Unit) -> float:
    """What would be lost if the unit left."""
    stack = game.position.stacks[unit.region, side]
    worth = _garrison_worth(game, side, unit, unit.region)
    beside = stack.strength[unit.box] - unit.factor
    if unit.box == OPEN:
        return worth + open_worth(game, side, unit, unit.region, beside)
    worth += game.notes[side].foothold * game.rules.kinds[unit.kind].conventional
    if beside:
        return worth + game.policies[side].cover
    return worth + box_worth(game, side, unit.region, stack.boxes & ~bit(unit.box))


@inlined
def _better_post(
    game: State, side: int, unit: Unit, least: float, to_open: int, to_boxes: int
) -> tuple[int, int]:
    """Of those worth more than `least`, the best. Of equals it takes the first."""
    in_the_open, least = _best_in_the_open(game, side, unit, least, to_open)
    underground = _best_underground(game, side, unit, least, to_boxes)
    if underground == NONE:
        return (unit.region, unit.box) if in_the_open == NONE else (in_the_open, OPEN)
    vacant = vacant_boxes(game, side, underground)
    empty = vacant & ~game.position.stacks[underground, side].boxes
    return underground, lowest(empty if empty else vacant)


@inlined
def _is_better(worth: float, region: int, most: float, best: int) -> bool:
    return worth > most or (worth == most and region < best)


@inlined
def _best_in_the_open(
    game: State, side: int, unit: Unit, most: float, to_open: int
) -> tuple[int, float]:
    position, notes, here = game.position, game.notes[side], bit(unit.region)
    attacks = notes.openings[notes.sort_of[unit.kind]] & ~notes.crowded
    # Coming up from a box gains nothing, unless there is an enemy to attack.
    at_home = 0 if unit.box == OPEN else here & position.present[1 - side]
    attacks = (attacks & ~here | at_home) & ~needless_openings(game, side)
    regions = (attacks | notes.shortfalls & ~here) & to_open
    shared = position.open[side] | notes.shortfalls | here & notes.garrisons
    best = NONE
    for region in each(regions & ~shared):
        worth = lone_worth(game, side, unit, region)
        best, most = region if worth > most else best, max(most, worth)
    for region in each(regions & shared):
        beside = position.stacks[region, side].strength[OPEN]
        worth = _garrison_worth(game, side, unit, region) + open_worth(
            game, side, unit, region, beside
        )
        if _is_better(worth, region, most, best):
            best, most = region, worth
    return best, most


@inlined
def _best_underground(game: State, side: int, unit: Unit, most: float, to_boxes: int) -> int:
    position, notes, here = game.position, game.notes[side], bit(unit.region)
    # With nothing better in reach, any Region free of the enemy offers cover.
    refuge = lowest_bit(to_boxes & ~position.present[1 - side])
    regions = ~position.filled | notes.shortfalls | refuge | here
    strength = position.stacks[unit.region, side].strength[unit.box]
    # A unit in a box changes it only for an empty one, and only if it leaves none empty.
    needless = here if strength == unit.factor else here & position.filled
    regions &= to_boxes & ~position.all_boxes[1 - side] & ~(0 if unit.box == OPEN else needless)
    garrisons = notes.shortfalls | here & notes.garrisons
    best, foothold = NONE, notes.foothold * game.rules.kinds[unit.kind].conventional
    for region in each(regions & ~garrisons):
        worth = notes.prospects[region].box + foothold
        best, most = region if worth > most else best, max(most, worth)
    for region in each(regions & garrisons):
        worth = _garrison_worth(game, side, unit, region) + notes.prospects[region].box + foothold
        if _is_better(worth, region, most, best):
            best, most = region, worth
    return best


@apart
def _random_move(
    game: State, side: int, unit: Unit, to_open: int, to_boxes: int
) -> tuple[int, int]:
    choices = 0
    for region in each(to_open):
        choices += size(boxes_in_reach(game, unit, region, to_boxes))
    choice = pick(game, side, unit.region, choices)
    for region in each(to_open):
        boxes = boxes_in_reach(game, unit, region, to_boxes)
        if choice < size(boxes):
            return region, nth(boxes, choice)
        choice -= size(boxes)
    return unit.region, unit.box
