"""What a game declares about its assumptions, beyond the marks on single values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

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
