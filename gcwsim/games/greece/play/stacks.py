"""Finding units among those of one side in one Region."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.games.greece.state import KINDS, State, Unit


@kernel
def kinds_like(game: State, kind: int) -> int:
    """The set of a built-in kind and of any types that are like it."""
    kinds = bit(kind)
    for new in range(KINDS, game.rules.kind_count):
        kinds |= bit(new) * (game.rules.kinds[new].like == kind)
    return kinds


@kernel
def find_unit(game: State, side: int, region: int, kind: int) -> Unit:
    """A unit of this kind or like it, which must be there."""
    position = game.position
    number = position.stacks[region, side].first
    while game.rules.kinds[position.units[number].kind].like != kind:
        number = position.units[number].next
    return position.units[number]


@kernel
def gather(game: State, side: int, region: int, kinds: int) -> int:
    """List as `affected` the units of these kinds that have not acted, and count them."""
    position = game.position
    position.affected_count = 0
    number = position.stacks[region, side].first
    while number != NONE:
        unit = position.units[number]
        position.affected[position.affected_count] = number
        position.affected_count += has(kinds, unit.kind) and unit.acted != position.phase
        number = unit.next
    return position.affected_count


@kernel
def take_affected(game: State, number: int) -> Unit:
    """Strike a unit from the list of those affected."""
    position, index = game.position, 0
    while position.affected[index] != number:
        index += 1
    position.affected_count -= 1
    position.affected[index] = position.affected[position.affected_count]
    return position.units[number]
