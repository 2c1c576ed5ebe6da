"""Importing this module attaches the scripted players' answer to every decision."""

from gcwsim.games.algeria.players import (
    fln_building,
    fln_operations,
    forced_choices,
    government_building,
    government_operations,
    government_postings,
    government_upkeep,
    placing,
)

__all__ = [
    "fln_building",
    "fln_operations",
    "forced_choices",
    "government_building",
    "government_operations",
    "government_postings",
    "government_upkeep",
    "placing",
]
