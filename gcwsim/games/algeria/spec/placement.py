"""Who places the forces at the start: the players, or the rules file."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from gcwsim.rules.matching import renamed, renames
from gcwsim.rules.ruleset import Rules


def implied(values: Mapping[str, Any], given: Collection[str]) -> dict[str, Any]:
    """A file that lists forces, and says nothing of `placement`, means them to start as listed."""
    lists_forces = any(re.fullmatch(r"scenarios\.[^.]+\.forces", key) for key in given)
    is_silent = "placement" not in given and values.get("placement") == "auto"
    return {"placement": "fixed"} if lists_forces and is_silent else {}


def players_place(rules: Rules) -> bool:
    # A run stored before there was a choice has no such key.
    placement, key = rules.flat.get("placement"), f"scenarios.{rules['scenario']}.forces"
    if placement != "auto":
        return placement == "players"
    built_in, own = ({"map": each.values.map.model_dump()} for each in (rules.base, rules))
    return bool(rules[key] == renamed(rules.base.flat.get(key), renames(built_in, own)))


def set_up_note(rules: Rules) -> str:
    if "position.units" in rules.flat:
        return f"Play went on from a position at turn {rules.first_turn}."
    if players_place(rules):
        return "The players placed their own forces."
    return "The forces started in a fixed placement."


def set_up_advice(*compared: Rules) -> str:
    """Nothing, if the user chose the placement or gave a position."""
    if any("placement" in rules.given or "position.units" in rules.flat for rules in compared):
        return ""
    return (
        "Rules that list their own forces start them as listed, and the figures above include that "
        "change. To measure the rest of the edit alone, add --set placement=fixed."
    )
