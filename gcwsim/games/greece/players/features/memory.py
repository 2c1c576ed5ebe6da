"""What the features keep from one decision to the next, within a phase."""

from gcwsim.engine.parts import Array, Part, array
from gcwsim.games.greece.state import ODDS_STEPS
from gcwsim.players.mind import Mind
from gcwsim.rules.limits import MAX_REGIONS

ATTACK_FIGURES = 7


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
    known: int
    """The set of the rows of `attacks` that have been worked out."""
    attacks: Array[float] = array(4 * ODDS_STEPS, ATTACK_FIGURES)


class GameMind(Mind):
    phase: int
    surveyed_for: int
    """The phase and the network that `sightings` and the noted places belong to."""
    garrisons: int
    penalty: float
    """The mean cost of a missing garrison."""
    sightings: Array[Sighting] = array(MAX_REGIONS)
    mobile: Array[int] = array(MAX_REGIONS)
