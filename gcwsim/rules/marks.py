"""Where each value comes from: printed, reported, assumed or edited. And groups of assumptions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

PRINTED, REPORTED, ASSUMED, EDITED = "printed", "reported", "assumed", "edited"
DECLARED = "declared"
"""In the file of a designer's own game."""
MARK_KEYS = ("mark", "why", "question", "range", "alternatives")


@dataclass(frozen=True)
class Mark:
    kind: str
    why: str = ""
    range: tuple[Any, ...] = ()
    """The lowest and highest plausible value, if it is a number."""
    alternatives: tuple[Any, ...] = ()
    question: str = ""
    """An assumption's plain name: what an owner of the game would look up in its rulebook."""


def strip_marks(data: Mapping[str, Any], marks: dict[str, Mark], prefix: str = "") -> Any:
    """The bare values of a rules file. Its marks go into `marks`, by key.

    A marked value is `{ value = 4, mark = "printed" }`. A mark on a table covers all within it.
    """
    if prefix and isinstance(data.get("mark"), str):
        ranges = {key: tuple(data[key]) for key in MARK_KEYS[3:] if isinstance(data.get(key), list)}
        why, question = (str(data.get(key, "")) for key in ("why", "question"))
        marks[prefix] = Mark(data["mark"], why, question=question, **ranges)
        data = {key: value for key, value in data.items() if key not in MARK_KEYS}
    if prefix and data.keys() == {"value"}:
        return data["value"]
    return {
        key: strip_marks(value, marks, f"{prefix}.{key}" if prefix else key)
        if isinstance(value, dict)
        else value
        for key, value in data.items()
    }


def nearest(by_key: Mapping[str, Any], key: str) -> Any:
    """The entry for `key`, or for the closest table around it, or None."""
    while key and key not in by_key:
        key = key.rpartition(".")[0]
    return by_key.get(key)


Data = Mapping[str, Any]
"""The values of a rule set as plain, nested data."""


@dataclass(frozen=True)
class Group:
    """Assumed values that have no range each, and so are varied together as one factor."""

    name: str
    section: str
    """The assumed table that they belong to."""
    less: str
    more: str
    """The two levels besides the rules as they stand, in words."""
    overrides: Callable[[Data, int], dict[str, Any]]
    """For level -1 or 1. The data that it is given hold the changes of the groups before it."""
    question: str = ""
    """What an owner of the game would look up."""


@dataclass(frozen=True)
class Assumptions:
    groups: tuple[Group, ...] = ()
    needs: Mapping[str, str] = field(default_factory=dict)
    """A key or table that matters only under an optional rule, and that rule's switch."""
