"""Turns and rolls as a designer writes them, such as `4-6, 12`, and the rules that keep to them."""

import re
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator

from gcwsim.rules.schema import Sparse, Turns
from gcwsim.tables.labels import Span, parse_span

LONGEST_TEXT = 400
FORMS = "a number or ranges of numbers, such as 3, 4-6 or 10+"


@lru_cache(maxsize=1024)
def spans_in(text: str) -> tuple[Span, ...]:
    """
    >>> [each.ends for each in spans_in("4-6, 12 and 20+")]
    [(4, 6), (12, 12), (20,)]
    """
    parts = re.split(r"[,;]|\band\b|\bor\b(?!\s*[a-z])", text) if len(text) <= LONGEST_TEXT else []
    spans = [parse_span(part.strip()) for part in parts if part.strip()]
    if not spans or None in spans:
        raise ValueError(f"it should be {FORMS}")
    return tuple(filter(None, spans))


def covers(text: str | None, number: int) -> bool:
    """A condition that is left out covers every number."""
    return text is None or any(number in span for span in spans_in(text))


def _spelt(span: Span) -> str:
    if span.low is None:
        return f"{span.high} or less"
    if span.high is None:
        return f"{span.low}+"
    joint = "-" if span.low >= 0 else " to "
    return str(span.low) if span.low == span.high else f"{span.low}{joint}{span.high}"


def _as_text(given: Any) -> str:
    parts = given if isinstance(given, list) else [given]
    return ", ".join(map(_spelt, spans_in(", ".join(map(str, parts)))))


def _one_range(given: Any) -> str:
    if len(spans_in(text := _as_text(given))) > 1:
        raise ValueError("it should be one range, such as 20-40, 60+ or 10 or less")
    return text


Numbers = Annotated[str, BeforeValidator(_as_text)]
Range = Annotated[str, BeforeValidator(_one_range)]


class Timed(Sparse):
    """Something that holds only on some turns. If it gives both keys, a turn must meet both."""

    turns: Numbers | None = None
    every: Turns | None = None
    """The turns that are divisible by this."""

    def turns_up_to(self, last: int) -> list[int]:
        step = self.every or 1
        return [turn for turn in range(step, last + 1, step) if covers(self.turns, turn)]

    @property
    def when(self) -> str:
        """Such as "on turns 4-6, 12", or nothing."""
        plural = "" if (self.turns or "").isdigit() else "s"
        if self.turns and (self.every or 1) > 1:
            return f"on those of turn{plural} {self.turns} that are divisible by {self.every}"
        if self.turns:
            return f"on turn{plural} {self.turns}"
        return f"every {self.every} turns" if (self.every or 1) > 1 else ""
