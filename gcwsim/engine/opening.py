"""Where a game begins: at its set-up, or at a position in the rules."""

from collections.abc import Collection, Sequence

from gcwsim.engine.bits import bits_of
from gcwsim.engine.codes import NONE
from gcwsim.engine.state import SharedPosition
from gcwsim.rules.position import Position


def places_in(names: Collection[str], places: Sequence[str]) -> int:
    """Some Regions by name, as the set that kernels hold."""
    return bits_of(map(places.index, names))


def pack_opening(
    opening: SharedPosition,
    position: Position,
    sides: Sequence[str],
    places: Sequence[str],
    control: Sequence[Collection[str]],
) -> None:
    """What `begin_game` starts from. For the set-up, give a position with all its defaults.

    The scores and everything else are left to the game's own set-up.
    """
    opening.turn = position.turn - 1
    opening.terror = places_in(position.terror, places)
    opening.check_leader = sides.index(position.check_leader) if position.check_leader else NONE
    opening.checks_running = position.checks_running
    opening.control[:] = [places_in(names, places) for names in control]


def victory_checks(position: SharedPosition, sides: Sequence[str]) -> dict[str, object]:
    """The Victory Check's part of a position, as plain data."""
    leader = None if position.check_leader == NONE else sides[position.check_leader]
    return {"check_leader": leader, "checks_running": int(position.checks_running)}
