"""Where a weighted policy could use a unit, so that it weighs only those Regions."""

from gcwsim.engine.bits import bit, each, size
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Kind, Target
from gcwsim.games.greece.play.garrisons import garrison_shortfall, regions_to_garrison
from gcwsim.games.greece.players.posts import PLENTY
from gcwsim.games.greece.players.worth_tables import situation_in
from gcwsim.games.greece.state import State, Unit


@inlined
def keep_survey(game: State, unit: Unit) -> None:
    """Survey the map as a Movement Phase begins, and then follow each unit that has moved."""
    position = game.position
    notes = game.notes[unit.side]
    if notes.surveyed != position.phase:
        notes.surveyed = position.phase
        _survey(game, unit.side)
    else:
        last = position.units[notes.last_asked]
        if last.region != notes.last_origin or last.box != notes.last_box:
            _note_move(game, unit.side, notes.last_origin)
            _note_move(game, unit.side, last.region)
    notes.last_asked, notes.last_origin, notes.last_box = unit.number, unit.region, unit.box


@kernel
def _survey(game: State, side: int) -> None:
    """Note what could be attacked, and which garrisons are short, as a side begins to move."""
    position = game.position
    notes, policy = game.notes[side], game.policies[side]
    notes.garrisons = regions_to_garrison(game) * (side == GOVERNMENT)
    notes.foothold = _foothold(game, side)
    unconventional = conventional = crowded = shortfalls = 0
    least = policy.cover + policy.caution / 2
    for region in each(position.present[1 - side] & game.rules.greece):
        prospect, enemy = notes.prospects[region], position.stacks[region, 1 - side]
        in_the_open, boxes = enemy.strength[OPEN], size(enemy.boxes)
        boxed = Target.CONVENTIONAL_BOX + (enemy.conventional == 0)
        prospect.target = target = Target.OPEN_STACK if in_the_open else boxed
        prospect.weakness = 1 / (in_the_open if in_the_open else enemy.total - boxes + 1)
        prospect.room, prospect.threat = PLENTY if in_the_open else boxes, enemy.total
        prospect.situation = situation_in(game, region)
        best = notes.attack_worths[prospect.situation, region].best_attack
        unconventional |= bit(region) * (best[target, 0] > least)
        conventional |= bit(region) * (best[target, 1] > least)
        crowded |= bit(region) * (position.stacks[region, side].strength[OPEN] >= prospect.room)
    for region in each(notes.garrisons):
        shortfalls |= bit(region) * (garrison_shortfall(game, region) > 0)
    # An opening is a chance to attack that may be better than staying Underground.
    notes.openings[0], notes.openings[1] = unconventional, conventional
    notes.crowded, notes.shortfalls = crowded, shortfalls


@inlined
def _foothold(game: State, side: int) -> float:
    """What it is worth to shelter a conventional unit. The DSE pays dearly if it has none left."""
    if side == GOVERNMENT:
        return 0.0
    units = 0
    for kind in each(game.notes[side].own_kinds):
        units += game.position.in_play[kind] * (game.rules.kinds[kind].like != Kind.CADRE)
    return game.policies[side].foothold * game.rules.no_conventional_dice / max(1, units)


@inlined
def _note_move(game: State, side: int, region: int) -> None:
    """Bring the notes on a Region up to date, once a unit has come or gone."""
    notes, here = game.notes[side], bit(region)
    is_crowded = game.position.stacks[region, side].strength[OPEN] >= notes.prospects[region].room
    notes.crowded = notes.crowded & ~here | here * is_crowded
    is_short = garrison_shortfall(game, region) > 0
    notes.shortfalls = notes.shortfalls & ~here | notes.garrisons & here * is_short
