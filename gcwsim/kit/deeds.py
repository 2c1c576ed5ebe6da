"""How a game declares what its players do, so that two players can be compared in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from gcwsim.engine.codes import Code


@dataclass(frozen=True)
class Topic:
    title: str
    whole: str = ""
    """What its deeds add up to, such as "attacks", if each is one of several alternatives."""
    in_shares: bool = False
    """Whether a deed is told as its share of that whole. If not, as a count in ten turns."""


BUYING = Topic("What it buys", "purchases")
OTHER = Topic("What else it does")


@dataclass(frozen=True)
class Deed:
    """Something that a side chooses to do, which is counted from the event log."""

    topic: Topic
    words: str
    """A plural, such as "{} attacks". Any braces take the label of the field `by`."""
    event: Code
    by: str = ""
    """A field of the event. Each of its labels is counted apart."""
    when: Callable[[Mapping[str, Any]], Any] | None = None
    """Which of the events count, given an array of codes for each field."""
    but: tuple[str, ...] = ()
    """Labels that no player can choose here."""
