"""The exception for bad input, and the hints that go in its messages."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

MOST_CHOICES_LISTED = 20
MOST_PROBLEMS = 50


class InputError(ValueError):
    """Something that the user gave is wrong. Each problem names its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n  - ".join([f"{len(self.problems)} problems:", *self.problems])


class WriteError(InputError, OSError):
    """A file could not be written, as on a full disk. The message names it."""


def first_few(problems: Iterable[str]) -> list[str]:
    """As many problems as anyone would read. A generator is spared the wording of the rest."""
    found = list(islice(problems, MOST_PROBLEMS + 1))
    return [*found[:-1], "and more"] if len(found) > MOST_PROBLEMS else found


def suggest(name: str, known: Iterable[str], most: int = MOST_CHOICES_LISTED) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the choices.

    >>> "unknown unit 'brigde'" + suggest("brigde", ["brigade", "police"])
    "unknown unit 'brigde'; did you mean 'brigade'?"
    """
    by_lower = {choice.lower(): choice for choice in known}
    if close := get_close_matches(name.lower(), by_lower, n=1):
        return f"; did you mean '{by_lower[close[0]]}'?"
    if 0 < len(by_lower) <= most:
        return "; choose from " + ", ".join(by_lower.values())
    return ""
