"""Regions as places for a unit to stand: the enemy around each, and the side's own units in it."""

from gcwsim.engine.bits import bit, each, has, lowest, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import DSE, GOVERNMENT, OPEN, Politics
from gcwsim.games.greece.play.board import settled
from gcwsim.games.greece.play.garrisons import (
    counts_in_garrison,
    garrison_shortfall,
    regions_to_garrison,
)
from gcwsim.games.greece.play.reach import next_to, vacant_boxes
from gcwsim.games.greece.players.features.memory import OWN_REGION, SURROUNDINGS, GameMind
from gcwsim.games.greece.players.features.prospects import note_target
from gcwsim.games.greece.players.features.units import boxes_without, value_of
from gcwsim.games.greece.players.posts import mean_penalty
from gcwsim.games.greece.state import State
from gcwsim.players.network import extend_place, note_place, squashed


@apart
def survey(game: State, mind: GameMind, side: int) -> None:
    """Look over the enemy's forces. They stand still while this side mobilizes or moves."""
    rules, position = game.rules, game.position
    mind.surrounded = mind.ranked_count = 0
    mind.garrisons = regions_to_garrison(game) * (side == GOVERNMENT)
    mind.penalty = squashed(mean_penalty(game, position.politics[Politics.DOCTRINE]), 2)
    for region in range(rules.region_count):
        sighting = mind.sightings[region]
        mind.mobile[region] = sighting.irregulars = sighting.near = sighting.far = 0
        sighting.noted, sighting.defence = NONE, 0
    for slot in range(position.unit_count[1 - side]):
        unit = position.units[position.roster[1 - side, slot]]
        mind.mobile[unit.region] += unit.factor * (1 - rules.kinds[unit.kind].static)
        if not rules.kinds[unit.kind].conventional:
            neighbours = rules.regions[unit.region].neighbours
            for other in each(neighbours | next_to(game, neighbours)):
                mind.sightings[other].irregulars += unit.factor
    for region in each(position.present[1 - side]):
        sighting, enemy = mind.sightings[region], position.stacks[region, 1 - side]
        for other in each(rules.regions[region].neighbours | bit(region)):
            mind.sightings[other].near += mind.mobile[region]
        sighting.box, sighting.defence = OPEN, enemy.strength[OPEN]
        for box in each(0 if sighting.defence else enemy.boxes):
            if not sighting.defence or enemy.strength[box] < sighting.defence:
                sighting.box, sighting.defence = box, enemy.strength[box]
        note_target(game, mind, side, region)
    for region in range(rules.region_count):
        for other in each(rules.regions[region].neighbours):
            mind.sightings[region].far += mind.sightings[other].near


@inlined
def keep_noted(game: State, mind: GameMind, side: int, regions: int) -> None:
    """Note each of these Regions in the slot of its own number, unless it is as it was."""
    changed = 0
    for region in each(regions):
        own = game.position.stacks[region, side]
        counts = own.boxes | own.conventional << 9 | own.brigades << 19
        brief = (own.total * 4099 + own.strength[OPEN]) << 31 | counts
        changed |= bit(region) * (mind.sightings[region].noted != brief)
        mind.sightings[region].noted = brief
    for index in range(mind.ranked_count if changed else 0):
        ranking = mind.rankings[mind.ranked[index]]
        ranking.open_known &= ~changed
        ranking.boxes_known &= ~changed
    for region in each(changed):
        note_region(game, mind, side, region, NONE)
        has_box = mind.vacancies[region].box != OPEN
        mind.with_box = mind.with_box & ~bit(region) | bit(region) * has_box


@apart
def note_region(game: State, mind: GameMind, side: int, region: int, lifted: int) -> None:
    """With a unit's number as `lifted`, the Region without that unit, in `OWN_REGION`."""
    rules, position, slot = game.rules, game.position, region
    if not has(mind.surrounded, region):
        _note_surroundings(game, mind, side, region)
    own, enemy = position.stacks[region, side], position.stacks[region, 1 - side]
    held, strength, in_the_open = own.boxes, own.total, own.strength[OPEN]
    conventional, brigades = own.conventional, own.brigades
    lacking = garrison_shortfall(game, region)
    if lifted != NONE:
        slot, unit = OWN_REGION, position.units[lifted]
        held, strength = boxes_without(game, unit), strength - unit.factor
        in_the_open -= unit.factor * (unit.box == OPEN)
        conventional -= rules.kinds[unit.kind].conventional
        brigades -= rules.kinds[unit.kind].brigades
        lacking += counts_in_garrison(game, unit.kind)
    vacancy, box = mind.vacancies[slot], _best_box(game, side, region, held)
    vacancy.lacking, vacancy.in_the_open = lacking * has(mind.garrisons, region), in_the_open
    vacancy.box, vacancy.in_the_box = box, own.strength[box]
    for index, gain in enumerate(box_gains(game, side, region, held, box)):
        vacancy.gains[index] = gain
    boxes, theirs = size(rules.regions[region].boxes), size(enemy.boxes)
    worth, is_government = value_of(game, side, region), side == GOVERNMENT
    tight_shortfall = squashed(max(0, rules.garrison.tight - brigades), 1)
    features = (
        size(held) / max(1, boxes),
        squashed(boxes - size(held) - theirs, 1),
        worth * (has(position.all_boxes[side], region) & (held == own.boxes)),
        worth * ((theirs == 1) & (size(held) + 1 == boxes)),
        has(position.fronts, region),
        squashed(in_the_open, 3),
        squashed(strength, 4),
        conventional > 0,
        has(settled(game), region) & is_government & (conventional < rules.garrison.area),
        (has(rules.urban, region) & is_government) * tight_shortfall,
    )
    extend_place(mind, slot, SURROUNDINGS + region, features)


@apart
def _note_surroundings(game: State, mind: GameMind, side: int, region: int) -> None:
    rules, position, sighting = game.rules, game.position, mind.sightings[region]
    enemy, boxes = position.stacks[region, 1 - side], size(rules.regions[region].boxes)
    enemy_worth, is_settled = value_of(game, 1 - side, region), has(settled(game), region)
    features = (
        value_of(game, side, region),
        enemy_worth,
        has(position.terror, region),
        has(rules.urban, region),
        is_settled,
        boxes == 0,
        size(enemy.boxes) / max(1, boxes),
        enemy_worth * has(position.all_boxes[1 - side], region),
        squashed(enemy.strength[OPEN], 3),
        squashed(sighting.defence, 3),
        squashed(enemy.total, 4),
        enemy.conventional > 0,
        squashed(sighting.near, 6),
        squashed(sighting.far, 30),
        is_settled & (side == DSE) & (enemy.conventional <= rules.garrison.area),
        squashed(size(rules.regions[region].neighbours), 4),
        squashed(sighting.irregulars, 2),
    )
    mind.surrounded |= bit(region)
    note_place(mind, SURROUNDINGS + region, features)


@inlined
def _best_box(game: State, side: int, region: int, held: int) -> int:
    """Empty boxes are all alike. With none empty, only the weakest held is worth joining."""
    own, weakest = game.position.stacks[region, side], OPEN
    empty = vacant_boxes(game, side, region) & ~own.boxes
    if empty:
        return lowest(empty)
    for box in each(held):
        weakest = box if weakest == OPEN or own.strength[box] < own.strength[weakest] else weakest
    return weakest


@inlined
def box_gains(game: State, side: int, region: int, held: int, box: int) -> tuple[float, ...]:
    """Whether it is one more box than those `held`, and what that does for control."""
    if box == OPEN or has(held, box):
        return 0.0, 0.0, 0.0, 0.0
    boxes = size(game.rules.regions[region].boxes)
    theirs = size(game.position.stacks[region, 1 - side].boxes)
    worth, to_win = value_of(game, side, region), boxes - size(held)
    denial = (held == 0) * value_of(game, 1 - side, region) / (boxes - theirs)
    return 1.0, worth * (to_win == 1), denial, worth / (to_win + 2 * theirs)
