"""What the two games have in common: Terror, Resettlement, and the Victory Check."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gcwsim.engine.bits import bits_of, each
from gcwsim.engine.codes import NONE
from gcwsim.engine.state import SharedPosition
from gcwsim.errors import suggest
from gcwsim.rules import modifiers
from gcwsim.rules.house_rules import RuleNames
from gcwsim.rules.limits import MAX_REGIONS, MAX_TURNS
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.rules.schema import Name, Sparse, Turns

TERROR = ("terror", "Terror")
FAMILY: Mapping[str, Any] = {
    "designer": "Brian Train",
    "comeback": 25,
    "markers": {"terror": "Terror", "resettled": "Resettlement"},
    "switches": ("optional",),
}
"""The fields of `Game` on which they agree."""
MAP_KEY = "T is Terror, R is Resettlement, and a dashed tile is abroad."
WORKBOOK: Mapping[str, Any] = {
    "sheets": {
        "setup": "set-up",
        "forces": "set-up",
        "results": "result codes",
        "units": "units and costs",
    },
    "beside_units": {"cost": "costs", "counters": "counters"},
}
"""The fields of `Schema` that lay a workbook out."""
TERMS = {"position.units": "Position", r"units\.(.+)": r"Unit type \1", "many police": "police"}

Places = Annotated[list[Name], Field(max_length=MAX_REGIONS)]


class Modifier(modifiers.Modifier):
    """Each game narrows these conditions to its own words, and adds others."""

    terrain: str | None = None
    region: Name | None = None
    attacker: str | None = None
    unit: str | None = None
    terror: bool | None = None

    PHRASES: ClassVar[Mapping[str, str]] = {
        **modifiers.Modifier.PHRASES,
        "terrain": "in {} terrain",
        "attacker": "when the {} attacks",
        "unit": "with a {} unit taking part",
        "terror": "where there is {}Terror",
    }
    WORDS: ClassVar[Mapping[str, Mapping[Any, str]]] = {"terror": {True: "", False: "no "}}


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
    house_rules_done: RuleNames | None = None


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


def places_in(names: Collection[str], places: Sequence[str]) -> int:
    """Some Regions by name, as the set that kernels hold."""
    return bits_of(map(places.index, names))


def names_in(members: int, names: Sequence[str]) -> list[str]:
    return [names[member] for member in each(members)]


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
    opening.check_leader = sides.index(position.check_leader) if position.check_leader else NONE
    opening.checks_running = position.checks_running
    opening.control[:] = [places_in(names, places) for names in control]


def markers_and_scores(
    position: Any, sides: Sequence[str], places: Sequence[str]
) -> dict[str, object]:
    """How both games' positions begin, as plain data."""
    control = [names_in(members, places) for members in position.control]
    return {
        "turn": int(position.turn),
        "scores": dict(zip(sides, map(int, position.score), strict=True)),
        "control": dict(zip(sides, control, strict=True)),
        "terror": names_in(position.terror, places),
        "resettled": names_in(position.resettled, places),
    }


def victory_checks(position: SharedPosition, sides: Sequence[str]) -> dict[str, object]:
    """The Victory Check's part of a position, as plain data."""
    leader = None if position.check_leader == NONE else sides[position.check_leader]
    return {"check_leader": leader, "checks_running": int(position.checks_running)}
