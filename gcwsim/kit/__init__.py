"""All that a game's author imports. docs/your-own-game.md shows how."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.parts import Array, array
from gcwsim.kit.design import Design
from gcwsim.kit.fields import Names, value
from gcwsim.kit.state import State
from gcwsim.kit.verbs import award, draw, neighbours, odds_column, offer, roll, roll_on, win

__all__ = [
    "NONE",
    "Array",
    "Design",
    "Names",
    "State",
    "array",
    "award",
    "draw",
    "neighbours",
    "odds_column",
    "offer",
    "roll",
    "roll_on",
    "value",
    "win",
]
