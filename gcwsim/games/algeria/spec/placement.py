"""Who places the forces at the start: the players, or the rules file."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from gcwsim.rules.ruleset import Rules


def implied(values: Mapping[str, Any], given: Collection[str]) -> dict[str, Any]:
    """A file that lists forces, and says nothing of `placement`, means them to start as listed."""
    lists_forces = any(re.fullmatch(r"scenarios\.[^.]+\.forces", key) for key in given)
    is_silent = "placement" not in given and values.get("placement") == "auto"
    return {"placement": "fixed"} if lists_forces and is_silent else {}


def players_place(rules: Rules) -> bool:
    # A run stored before there was a choice has no such key.
    placement, key = rules.flat.get("placement"), f"scenarios.{rules['scenario']}.forces"
    return placement == "players" or (
        placement == "auto" and rules[key] == rules.base.flat.get(key)
    )


def set_up_note(rules: Rules) -> str:
    if "position.units" in rules.flat:
        return f"Play went on from a position at turn {rules.first_turn}."
    if players_place(rules):
        return "The players placed their own forces."
    return "The forces started in a fixed placement."
