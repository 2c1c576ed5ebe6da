"""Units and the moment of play, as every kind of decision describes them."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Doctrine, Kind, Politics
from gcwsim.games.greece.play.garrisons import (
    counts_in_garrison,
    garrison_shortfall,
    regions_to_garrison,
)
from gcwsim.games.greece.play.reach import infiltrates
from gcwsim.games.greece.state import State, Unit
from gcwsim.players.network import squashed


@inlined
def value_of(game: State, side: int, region: int) -> float:
    return squashed(game.rules.regions[region].income[side], 2)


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
