"""What the features keep from one decision to the next, within a turn."""

from gcwsim.engine.kernel import inlined
from gcwsim.engine.parts import Array, Part, array
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.players.mind import Mind
from gcwsim.rules.limits import MAX_REGIONS

AREA_FEATURES = 28
"""A multiple of four."""
MOMENT_FEATURES = 9
PARTS_AN_AREA = 40
"""More than there are orders, or FLN missions and sorts of leader."""
PARTS = 4 * MAX_REGIONS
"""The slots below this describe areas. From here, each side has some for options in each area."""
GROUP = PARTS + 2 * MAX_REGIONS * PARTS_AN_AREA
"""And from here, a few hold what the options of one decision share."""


class Sighting(Part):
    """An area as it was when its features were last worked out."""

    occasion: int
    """The turn and the area's markers."""
    active: int
    hidden: int
    in_ops: int
    on_patrol: int
    neutralized: int
    version: int
    """No other sighting of any area has the same."""


class Lures(Part):
    """What one kind of unit would find at each destination. It holds until a unit has Moved."""

    occasion: int
    areas: int
    """Those that have been worked out."""
    figures: Array[float] = array(MAX_REGIONS, 3, stored_as="f4")


class Openings(Part):
    """What the map offers to units that are activated. It holds for the whole of that step."""

    occasion: int
    prey: int
    quarry: float
    known: int
    by_count: Array[int] = array(MOST_COUNT + 1)
    """The areas whose control a unit with that count would turn, for the counts `known`."""


class GameMind(Mind):
    notings: int
    moves: int
    policed: int
    lifted: int
    """Where it has built Police in this step, and where it has lifted some."""
    sightings: Array[Sighting] = array(MAX_REGIONS)
    area_features: Array[float] = array(2 * MAX_REGIONS, AREA_FEATURES, stored_as="f4")
    openings: Openings
    step: int
    """The turn and the kind of decision that `moment` belongs to."""
    moment: Array[float] = array(1, MOMENT_FEATURES, stored_as="f4")
    stamps: Array[int] = array(GROUP)
    """All that the features in each slot were worked out from, in brief."""
    is_futile: Array[bool] = array(GROUP)
    lures: Array[Lures] = array(2, 4)
    """From within Algeria and from abroad, for each of the FLN's built-in kinds."""


@inlined
def part_slot(side: int, area: int, index: int) -> int:
    return PARTS + (side * MAX_REGIONS + area) * PARTS_AN_AREA + index


@inlined
def is_stale(mind: GameMind, slot: int, place: int, facts: int) -> bool:
    """Whether a part must be noted afresh, which it then must be.

    It holds while its `place` is unchanged, and so are `facts`, which has up to 24 bits.
    """
    stamp, held = mind.stamps[place] << 24 | facts, mind.stamps[slot]
    mind.stamps[slot] = stamp
    return stamp != held
