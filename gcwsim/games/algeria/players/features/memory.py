"""What the features keep from one decision to the next, within a turn."""

from gcwsim.engine.parts import Array, Part, array
from gcwsim.players.mind import Mind
from gcwsim.rules.limits import MAX_REGIONS


class Sighting(Part):
    """An area as it was when its features were last noted."""

    occasion: int
    """The turn, the network and the area's markers."""
    active: int
    hidden: int
    in_ops: int
    on_patrol: int
    neutralized: int


class GameMind(Mind):
    sightings: Array[Sighting] = array(2 * MAX_REGIONS)
    """By slot: the Government's view of each area, then the FLN's."""
