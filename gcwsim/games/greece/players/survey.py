"""Where a weighted policy could use a unit, so that it weighs only those Regions."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import Style
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Kind, Target
from gcwsim.games.greece.play.garrisons import garrison_shortfall, regions_to_garrison
from gcwsim.games.greece.players.posts import PLENTY


@kernel
def survey(game: Record, side: int) -> None:
    """Note what could be attacked, and which garrisons are short, as a side begins to move."""
    notes, policy = game.notes, game.policies[side]
    if policy.style != Style.WEIGHTED:
        return
    notes.garrisons = regions_to_garrison(game) * (side == GOVERNMENT)
    notes.foothold = _foothold(game, side)
    unconventional = conventional = crowded = shortfalls = 0
    least = policy.cover + policy.caution / 2
    for region in each(game.present[1 - side] & game.greece):
        prospect, stacks = notes.prospects[region], game.regions[region].stacks
        enemy = stacks[1 - side]
        in_the_open, boxes = enemy.strength[OPEN], size(enemy.boxes)
        boxed = Target.CONVENTIONAL_BOX + (enemy.conventional == 0)
        prospect.target = target = Target.OPEN_STACK if in_the_open else boxed
        prospect.weakness = 1 / (in_the_open if in_the_open else enemy.total - boxes + 1)
        prospect.room, prospect.threat = PLENTY if in_the_open else boxes, enemy.total
        best = notes.appeals[side, region, int(has(game.terror, region))].best_attack
        unconventional |= bit(region) * (best[target, 0] > least)
        conventional |= bit(region) * (best[target, 1] > least)
        crowded |= bit(region) * (stacks[side].strength[OPEN] >= prospect.room)
    for region in each(notes.garrisons):
        shortfalls |= bit(region) * (garrison_shortfall(game, region) > 0)
    # An opening is a chance to attack that may be better than staying Underground.
    notes.openings[0], notes.openings[1] = unconventional, conventional
    notes.crowded, notes.shortfalls = crowded, shortfalls


@inlined
def _foothold(game: Record, side: int) -> float:
    """What it is worth to shelter a conventional unit. The DSE pays dearly if it has none left."""
    if side == GOVERNMENT:
        return 0.0
    units = game.in_play[Kind.FRONT] + game.in_play[Kind.BAND] + game.in_play[Kind.PARTISAN]
    return game.policies[side].foothold * game.no_conventional_dice / max(1, units)


@inlined
def note_move(game: Record, side: int, region: int) -> None:
    """Bring the notes on a Region up to date, once a unit has come or gone."""
    notes, here = game.notes, bit(region)
    is_crowded = game.regions[region].stacks[side].strength[OPEN] >= notes.prospects[region].room
    notes.crowded = notes.crowded & ~here | here * is_crowded
    is_short = garrison_shortfall(game, region) > 0
    notes.shortfalls = notes.shortfalls & ~here | notes.garrisons & here * is_short
