"""What is known of a table from outside its cells."""

from typing import NamedTuple

from gcwsim.tables.dice import Dice
from gcwsim.tables.grid import Grid


class Hints(NamedTuple):
    """The table that it replaces, the dice that the user gave, and the lines above it."""

    like: Grid | None = None
    dice: Dice | None = None
    text: tuple[str, ...] = ()
