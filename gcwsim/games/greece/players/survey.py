"""Where a weighted policy could use a unit, so that it weighs only those Regions."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import Style
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Target
from gcwsim.games.greece.garrisons import garrison_shortfall, regions_to_garrison


@kernel
def survey(game: Record, side: int, regions: int) -> None:
    """Bring the notes on these Regions up to date: empty boxes, short garrisons, openings."""
    if game.policies[side].style != Style.WEIGHTED:
        return
    notes, regions = game.notes, regions & game.greece
    vacancies = shortfalls = 0
    for region in each(regions):
        place = game.regions[region]
        is_vacant = place.boxes != place.stacks[0].boxes | place.stacks[1].boxes
        vacancies |= bit(region) * is_vacant
    for region in each(regions & regions_to_garrison(game) * (side == GOVERNMENT)):
        shortfalls |= bit(region) * (garrison_shortfall(game, region) > 0)
    notes.vacancies = notes.vacancies & ~regions | vacancies
    notes.shortfalls = notes.shortfalls & ~regions | shortfalls
    notes.openings[0] &= ~regions
    notes.openings[1] &= ~regions
    for region in each(regions & game.present[1 - side]):
        _note_opening(game, side, region)


@inlined
def _note_opening(game: Record, side: int, region: int) -> None:
    """An opening is a chance to attack that may be better than staying Underground."""
    notes, policy, stacks = game.notes, game.policies[side], game.regions[region].stacks
    enemy = stacks[1 - side]
    target = Target.CONVENTIONAL_BOX if enemy.conventional else Target.UNCONVENTIONAL_BOX
    in_the_open = enemy.strength[OPEN]
    notes.target[region] = target = Target.OPEN_STACK if in_the_open else target
    boxes = size(enemy.boxes)
    notes.defence[region] = in_the_open if in_the_open else enemy.total - boxes + 1
    has_room = (in_the_open > 0) | (stacks[side].strength[OPEN] < boxes)
    terror = int(has(game.terror, region))
    for conventional in range(2):
        best = notes.best_appeal[side, region, terror, target, conventional]
        is_opening = has_room & (policy.attack * best > policy.cover + policy.caution / 2)
        notes.openings[conventional] |= bit(region) * is_opening
