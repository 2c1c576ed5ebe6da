"""Finding units among those of one side in one Region."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record


@kernel
def find_unit(game: Record, side: int, region: int, kind: int) -> int:
    """The number of a unit of this kind, or NONE."""
    number = game.regions[region].stacks[side].first
    while number != NONE and game.units[number].kind != kind:
        number = game.units[number].next
    return number


@kernel
def gather(game: Record, side: int, region: int, kind: int) -> int:
    """List in `game.affected` the units of this kind that have not acted, and count them."""
    game.affected_count = 0
    number = game.regions[region].stacks[side].first
    while number != NONE:
        unit = game.units[number]
        game.affected[game.affected_count] = number
        game.affected_count += unit.kind == kind and unit.acted != game.phase
        number = unit.next
    return game.affected_count


@kernel
def take_affected(game: Record, index: int) -> Record:
    """Strike a unit from the list in `game.affected`."""
    unit = game.units[game.affected[index]]
    game.affected_count -= 1
    game.affected[index] = game.affected[game.affected_count]
    return unit
