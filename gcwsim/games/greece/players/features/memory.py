"""What the features keep from one decision to the next, so as not to work it out again."""

from gcwsim.engine.kernel import inlined
from gcwsim.engine.parts import Array, Part, array
from gcwsim.games.greece.codes import MAX_LEVELS
from gcwsim.games.greece.state import MAX_KINDS, ODDS_STEPS
from gcwsim.players.mind import Mind
from gcwsim.rules.limits import MAX_REGIONS

ATTACK_FIGURES, BOX_FIGURES = 7, 4
OWN_REGION = MAX_REGIONS
"""The slot for a unit's Region as it would be without that unit. Others have their own number."""
SURROUNDINGS = MAX_REGIONS + 1
"""From here, a slot for each Region holds what the side's own moves do not change."""
DEALS = SURROUNDINGS + MAX_REGIONS
"""And from here, one for each sort of unit holds the purchase of its next level."""
SORTS = MAX_KINDS * (MAX_LEVELS + 1)
MOVERS = DEALS + SORTS
"""Then one for each sort holds the question of where it moves."""


@inlined
def sort_of(kind: int, level: int) -> int:
    return kind * (MAX_LEVELS + 1) + level


class Sighting(Part):
    """One Region, as the side that is moving sees it."""

    noted: int
    """The side's own units there when its place was last noted, in brief."""
    near: int
    far: int
    """The enemy's mobile strength within one step, and roughly that within two."""
    irregulars: int
    """The enemy's unconventional strength within two steps, which may use the Kinetic CRT."""
    box: int
    """What an attack there would go at: the Open box, or else the weakest one."""
    defence: int


class Vacancy(Part):
    """What one more unit would find in a Region."""

    lacking: int
    """From its garrison."""
    in_the_open: int
    box: int
    """The one most worth entering, or `OPEN` if there is none."""
    in_the_box: int
    gains: Array[float] = array(BOX_FIGURES, stored_as="f4")


class Attacks(Part):
    """What one side's attacks on a Region would give."""

    target: int
    """All that the figures depend on, in brief."""
    known: int
    """The set of the rows that have been worked out."""
    figures: Array[float] = array(4 * ODDS_STEPS, ATTACK_FIGURES, stored_as="f4")


class Ranking(Part):
    """The scores of posts for one sort of unit. They hold until a Region changes."""

    occasion: int
    open_known: int
    boxes_known: int
    open: Array[float] = array(OWN_REGION + 1, stored_as="f4")
    boxes: Array[float] = array(OWN_REGION + 1, stored_as="f4")


class GameMind(Mind):
    occasion: int
    """The phase, side and kind of decision that `sightings` and the noted places belong to."""
    ranked_count: int
    garrisons: int
    surrounded: int
    """The Regions whose `SURROUNDINGS` are noted."""
    with_box: int
    """Those whose vacancy has a box."""
    penalty: float
    """The mean cost of a missing garrison."""
    sightings: Array[Sighting] = array(MAX_REGIONS)
    vacancies: Array[Vacancy] = array(OWN_REGION + 1)
    mobile: Array[int] = array(MAX_REGIONS)
    attacks: Array[Attacks] = array(2, MAX_REGIONS)
    ranked: Array[int] = array(SORTS)
    """The sorts that have a ranking on this occasion."""
    rankings: Array[Ranking] = array(SORTS)
    deals: Array[int] = array(MAX_KINDS)
    """The levels whose `DEALS` are noted, for the purchase in hand."""
