"""Importing this module attaches the scripted players' answer to every decision."""

from gcwsim.games.greece.players import (
    aftermath,
    attacking,
    doctrine,
    moving,
    organizing,
    spending,
    yes_or_no,
)
from gcwsim.games.greece.players.worth_tables import study

__all__ = [
    "aftermath",
    "attacking",
    "doctrine",
    "moving",
    "organizing",
    "spending",
    "study",
    "yes_or_no",
]
