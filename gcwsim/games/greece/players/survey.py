"""Where a weighted policy could use a unit, so that it weighs only those Regions."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Kind, Target
from gcwsim.games.greece.play.garrisons import garrison_shortfall, regions_to_garrison
from gcwsim.games.greece.play.modifiers import kinds_in_box, modifiers_on_any_table
from gcwsim.games.greece.players.posts import PLENTY, box_worth, full_garrison_worth
from gcwsim.games.greece.players.worth_tables import attack_row, study_attacks
from gcwsim.games.greece.state import State


@inlined
def keep_survey(game: State, side: int) -> None:
    """Survey the map as a Movement Phase begins, and then only where units have come or gone."""
    position, notes = game.position, game.notes[side]
    if seldom(notes.surveyed != position.phase):
        notes.surveyed = position.phase
        _survey(game, side)
    elif position.last_move:
        _note_own_units(game, side, position.last_move)


@apart
def _survey(game: State, side: int) -> None:
    """Note what could be attacked, and which garrisons are short, as a side begins to move."""
    position = game.position
    notes, policy = game.notes[side], game.policies[side]
    notes.garrisons = regions_to_garrison(game) if side == GOVERNMENT else 0
    notes.shortfalls = 0
    notes.garrison, notes.foothold = full_garrison_worth(game), _foothold(game, side)
    unconventional = conventional = 0
    least = policy.cover + policy.caution / 2
    for region in each(position.present[1 - side] & game.rules.greece):
        prospect, enemy = notes.prospects[region], position.stacks[region, 1 - side]
        in_the_open, boxes = enemy.strength[OPEN], size(enemy.boxes)
        boxed = Target.CONVENTIONAL_BOX + (enemy.conventional == 0)
        target = Target.OPEN_STACK if in_the_open else boxed
        prospect.weakness = 1 / (in_the_open if in_the_open else enemy.total - boxes + 1)
        prospect.room, prospect.threat = PLENTY if in_the_open else boxes, enemy.total
        prospect.attack = row = attack_row(int(has(position.terror, region)), target, region)
        unconventional |= bit(region) if notes.attack_worths[0, row].best > least else 0
        conventional |= bit(region) if notes.attack_worths[1, row].best > least else 0
    # An opening is a chance to attack that may be better than staying Underground.
    notes.openings[0], notes.openings[1] = unconventional, conventional
    if seldom(game.rules.modifiers.live):
        _heed_modifiers(game, side, least)
    _note_own_units(game, side, game.rules.greece)


@apart
def _heed_modifiers(game: State, side: int, least: float) -> None:
    """Find the openings again, under the modifiers that each sort of attacker would meet now."""
    position, notes = game.position, game.notes[side]
    for sort in range(notes.sort_count):
        notes.openings[sort] = 0
    for region in each(position.present[1 - side] & game.rules.greece):
        enemy, row, defenders = position.stacks[region, 1 - side], notes.prospects[region].attack, 0
        for box in each(bit(OPEN) if enemy.strength[OPEN] else enemy.boxes):
            defenders |= kinds_in_box(game, 1 - side, region, box)
        for sort in range(notes.sort_count):
            named = bit(notes.kind_of[sort]) if sort >= 2 else 0
            modifiers = modifiers_on_any_table(game, side, region, defenders | named)
            if modifiers != notes.attack_worths[sort, row].modifiers:
                study_attacks(game, side, sort, row, modifiers)
            is_opening = notes.attack_worths[sort, row].best > least
            notes.openings[sort] |= bit(region) if is_opening else 0


@inlined
def needless_openings(game: State, side: int) -> int:
    """Once a side has set up all the attacks that a limit allows, the Regions where it has not."""
    enemies = game.position.present[1 - side]
    engaged = game.position.open[side] & enemies
    return enemies & ~engaged if seldom(size(engaged) >= game.rules.attacks_a_phase) else 0


@inlined
def _foothold(game: State, side: int) -> float:
    """What it is worth to shelter a conventional unit. The DSE pays dearly if it has none left."""
    if side == GOVERNMENT:
        return 0.0
    units = 0
    for kind in each(game.notes[side].own_kinds):
        units += game.position.in_play[kind] * (game.rules.kinds[kind].like != Kind.CADRE)
    return game.policies[side].foothold * game.rules.control.no_conventional_dice / max(1, units)


@inlined
def _note_own_units(game: State, side: int, regions: int) -> None:
    """Note what depends on where the side's own units stand, in these Regions."""
    notes, stacks = game.notes[side], game.position.stacks
    crowded = shortfalls = 0
    for region in each(regions):
        notes.prospects[region].box = box_worth(game, side, region, stacks[region, side].boxes)
    for region in each(regions & game.position.open[side]):
        is_crowded = stacks[region, side].strength[OPEN] >= notes.prospects[region].room
        crowded |= bit(region) if is_crowded else 0
    for region in each(regions & notes.garrisons):
        notes.prospects[region].lacking = lacking = garrison_shortfall(game, region)
        shortfalls |= bit(region) if lacking > 0 else 0
    notes.crowded = notes.crowded & ~regions | crowded
    notes.shortfalls = notes.shortfalls & ~regions | shortfalls
