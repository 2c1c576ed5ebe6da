"""The kinds of fault that a table can have, a warning of one, and a check not made."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    WORSE_AT_BETTER_ODDS = "worse-at-better-odds"
    WORSE_AT_BETTER_ROLL = "worse-at-better-roll"
    AGAINST_THE_TREND = "against-the-trend"
    LIKELY_SLIP = "likely-slip"
    DUPLICATE_COLUMNS = "duplicate-columns"
    DUPLICATE_HEADING = "duplicate-heading"
    COLUMNS_OUT_OF_ORDER = "columns-out-of-order"
    NO_ROW = "no-row"
    SEVERAL_ROWS = "several-rows"
    UNREACHABLE_ROW = "unreachable-row"
    UNUSED_RESULT = "unused-result"
    UNDEFINED_RESULT = "undefined-result"
    BLANK_CELLS = "blank-cells"
    MIXED_CASE = "mixed-case"
    STRAY_MARK = "stray-mark"


@dataclass(frozen=True)
class Skipped:
    """A check that could not be made, or not in full. It is no warning, and no clean bill."""

    what: str
    why: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.what}, because {self.why}. {self.remedy}".strip()


@dataclass(frozen=True)
class TableWarning:
    """One fault. Two warnings are equal if they are of one kind and subject, whatever the figures.

    So `set(after) - set(before)` holds the warnings that an edit brought in.
    """

    kind: Kind
    subject: tuple[str, ...]
    message: str = field(compare=False)
    trade: tuple[str, ...] = field(default=(), compare=False)
    """If the drop buys something: what is given up, and what is gained."""

    def __str__(self) -> str:
        return self.message

    @property
    def identity(self) -> tuple[str, ...]:
        """What stays the same for as long as the fault does."""
        return (self.kind.value, *self.subject)
