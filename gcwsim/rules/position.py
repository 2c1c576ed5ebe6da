"""`[position]`: a game in progress, from which play goes on in place of the set-up."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from pydantic import Field

from gcwsim.errors import suggest
from gcwsim.rules.limits import MAX_REGIONS, MAX_TURNS
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.rules.schema import Name, Sparse, Turns

Places = Annotated[list[Name], Field(max_length=MAX_REGIONS)]


class Position(Sparse):
    """What is on the table as a turn begins. A game adds `scores`, `control` and its own keys.

    The first two have a key for each side, and a game narrows `check_leader` to its sides.
    """

    turn: Turns = 1
    terror: Places = Field(default_factory=list)
    resettled: Places = Field(default_factory=list)
    check_leader: str | None = None
    """The side that led at the last Victory Check, and at how many `checks_running`."""
    checks_running: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0


def position_problems(
    rules: Rules, places: Sequence[str], abroad: Collection[str], max_score: int
) -> Iterator[tuple[str, str]]:
    """What makes a position impossible in any game. `abroad` are places that take no marker."""
    position = rules.values.position
    if position.turn > rules.values.turn_limit:
        yield f"{POSITION}.turn", f"is past turn_limit, {rules.values.turn_limit}"
    for side, score in position.scores:
        if score is not None and score > max_score:
            yield f"{POSITION}.scores.{side}", f"is above the top of the track, {max_score}"
    if bool(position.check_leader) != bool(position.checks_running):
        yield f"{POSITION}.checks_running", "give both this and check_leader, or neither"
    control = dict(position.control or ())
    marked = {"terror": position.terror, "resettled": position.resettled}
    for key, names in (marked | {f"control.{s}": names for s, names in control.items()}).items():
        for name in names:
            if name not in places:
                yield f"{POSITION}.{key}", f"the map has no '{name}'{suggest(name, places)}"
            elif name in abroad:
                yield f"{POSITION}.{key}", f"{name} is abroad, so it cannot be among these"
    if control and (both := set.intersection(*map(set, control.values()))):
        yield f"{POSITION}.control", f"both sides control {', '.join(sorted(both))}"
