"""Regions and units, as every kind of decision describes them."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import DSE, GOVERNMENT, OPEN, Doctrine, Kind, Politics
from gcwsim.games.greece.play.garrisons import (
    counts_in_garrison,
    garrison_shortfall,
    regions_to_garrison,
    shortfall_is_rolled,
)
from gcwsim.games.greece.play.reach import infiltrates
from gcwsim.games.greece.players.features.memory import GameMind
from gcwsim.games.greece.players.posts import MEAN_OF_A_DIE
from gcwsim.games.greece.state import State, Unit
from gcwsim.players.network import note_place, squashed
from gcwsim.rules.limits import MAX_REGIONS

OWN_REGION = MAX_REGIONS
"""The slot for a unit's Region as it would be without that unit."""


@inlined
def value_of(game: State, side: int, region: int) -> float:
    return squashed(game.rules.regions[region].value[side], 2)


@apart
def survey(game: State, mind: GameMind, side: int) -> None:
    """Look over the enemy's forces. They stand still while this side mobilizes or moves."""
    rules, position = game.rules, game.position
    mind.phase, mind.surveyed_for = position.phase, mind.network
    mind.garrisons = regions_to_garrison(game) * (side == GOVERNMENT)
    rolled = MEAN_OF_A_DIE * rules.garrison_dice
    mind.penalty = squashed(rolled if shortfall_is_rolled(game) else rules.garrison_penalty, 2)
    for region in range(rules.region_count):
        mind.mobile[region] = mind.sightings[region].irregulars = 0
    for slot in range(position.unit_count[1 - side]):
        unit = position.units[position.roster[1 - side, slot]]
        mind.mobile[unit.region] += unit.factor * (1 - rules.kinds[unit.kind].static)
        if not rules.kinds[unit.kind].conventional:
            within = rules.regions[unit.region].neighbours
            for other in each(rules.regions[unit.region].neighbours):
                within |= rules.regions[other].neighbours
            for other in each(within):
                mind.sightings[other].irregulars += unit.factor
    for region in range(rules.region_count):
        sighting, enemy = mind.sightings[region], position.stacks[region, 1 - side]
        sighting.noted, sighting.known, sighting.near = NONE, 0, mind.mobile[region]
        for other in each(rules.regions[region].neighbours):
            sighting.near += mind.mobile[other]
        sighting.box, sighting.defence = OPEN, enemy.strength[OPEN]
        for box in each(0 if sighting.defence else enemy.boxes):
            if not sighting.defence or enemy.strength[box] < sighting.defence:
                sighting.box, sighting.defence = box, enemy.strength[box]
    for region in range(rules.region_count):
        mind.sightings[region].far = 0
        for other in each(rules.regions[region].neighbours):
            mind.sightings[region].far += mind.sightings[other].near


@inlined
def keep_survey(game: State, mind: GameMind, side: int) -> None:
    if mind.phase != game.position.phase or mind.surveyed_for != mind.network:
        survey(game, mind, side)


@inlined
def keep_noted(game: State, mind: GameMind, side: int, region: int) -> None:
    """Note a Region in the slot of its own number, unless it is as it was."""
    own = game.position.stacks[region, side]
    counts = own.boxes | own.conventional << 9 | own.brigades << 19
    brief = (own.total * 4099 + own.strength[OPEN]) << 31 | counts
    if mind.sightings[region].noted != brief:
        mind.sightings[region].noted = brief
        note_region(game, mind, side, region, NONE)


@apart
def note_region(game: State, mind: GameMind, side: int, region: int, lifted: int) -> None:
    """With a unit's number as `lifted`, the Region without that unit, in `OWN_REGION`."""
    rules, position, sighting = game.rules, game.position, mind.sightings[region]
    own, enemy = position.stacks[region, side], position.stacks[region, 1 - side]
    held, strength, in_the_open = own.boxes, own.total, own.strength[OPEN]
    conventional, brigades = own.conventional, own.brigades
    if lifted != NONE:
        unit = position.units[lifted]
        held, strength = boxes_without(game, unit), strength - unit.factor
        in_the_open -= unit.factor * (unit.box == OPEN)
        conventional -= rules.kinds[unit.kind].conventional
        brigades -= rules.kinds[unit.kind].brigades
    boxes, theirs = size(rules.regions[region].boxes), size(enemy.boxes)
    share, worth, enemy_worth = (
        1 / max(1, boxes),
        value_of(game, side, region),
        value_of(game, 1 - side, region),
    )
    is_urban, is_settled = (
        has(rules.urban, region),
        has((rules.urban | rules.rural) & ~position.resettled, region),
    )
    features = (
        worth,
        enemy_worth,
        has(position.terror, region),
        is_urban,
        is_settled,
        boxes == 0,
        size(held) * share,
        theirs * share,
        squashed(boxes - size(held) - theirs, 1),
        worth * has(position.all_boxes[side], region) * (held == own.boxes),
        enemy_worth * has(position.all_boxes[1 - side], region),
        worth * (theirs == 1 and size(held) + 1 == boxes),
        squashed(enemy.strength[OPEN], 3),
        squashed(sighting.defence, 3),
        squashed(enemy.total, 4),
        enemy.conventional > 0,
        has(position.fronts, region),
        squashed(in_the_open, 3),
        squashed(strength, 4),
        conventional > 0,
        squashed(sighting.near, 6),
        squashed(sighting.far, 30),
        is_settled and side == GOVERNMENT and conventional < rules.area_garrison,
        is_urban * (side == GOVERNMENT) * squashed(max(0, rules.tight_garrison - brigades), 1),
        is_settled and side == DSE and enemy.conventional <= rules.area_garrison,
        squashed(size(rules.regions[region].neighbours), 4),
        squashed(sighting.irregulars, 2),
    )
    note_place(mind, region if lifted == NONE else OWN_REGION, features)


@inlined
def boxes_without(game: State, unit: Unit) -> int:
    """The boxes that a unit's side would still hold in its Region, if it left."""
    own = game.position.stacks[unit.region, unit.side]
    return own.boxes & ~(bit(unit.box) * (own.strength[unit.box] == unit.factor))


@apart
def traits(game: State, code: int, level: int) -> tuple[float, ...]:
    """What a unit of this kind and level can do."""
    kind = game.rules.kinds[code]
    return (
        squashed(kind.factor[level], 3),
        1.0 * kind.conventional,
        1.0 * kind.static,
        1.0 * infiltrates(game, code),
        1.0 * (kind.fragile and level == 1),
        1.0 * (level < kind.levels),
        squashed(kind.movement, 3),
        squashed(kind.brigades, 2),
        1.0 * (kind.like == Kind.CADRE),
    )


@apart
def duties(game: State, unit: Unit) -> tuple[float, ...]:
    """What a unit is doing where it stands."""
    position, side, region = game.position, unit.side, unit.region
    own, enemy = position.stacks[region, side], position.stacks[region, 1 - side]
    left = boxes_without(game, unit)
    is_garrison = side == GOVERNMENT and has(regions_to_garrison(game), region)
    lacking = garrison_shortfall(game, region)
    return (
        1.0 * (unit.box == OPEN),
        1.0 * (left != own.boxes),
        value_of(game, side, region) * (left != own.boxes) * has(position.all_boxes[side], region),
        value_of(game, 1 - side, region) * (own.boxes != 0 and left == 0),
        1.0 * (is_garrison and lacking <= 0 < lacking + counts_in_garrison(game, unit.kind)),
        squashed(enemy.total, 4),
        squashed(own.strength[unit.box] - unit.factor, 3),
        1.0 * has(game.rules.foreign, region),
    )


@apart
def moment(game: State, side: int) -> tuple[float, ...]:
    """What may have changed since the turn began."""
    score, doctrine = game.position.score, game.position.politics[Politics.DOCTRINE]
    return (
        1.0 * (game.position.first == side),
        10 / (score[side] + 10),
        10 / (score[1 - side] + 10),
        (score[side] - score[1 - side]) / 50,
        1.0 * (doctrine == Doctrine.TIGHT),
        1.0 * (doctrine == Doctrine.AREA),
    )
