"""Enumerations that kernels see as plain integers, and the ones that every game shares."""

from enum import EnumType, IntEnum

NONE = -1
"""No unit, no Region, no side."""


class CodeType(EnumType):
    """The class of `Code` enumerations, by which `kernel` recognises them."""


class Code(IntEnum, metaclass=CodeType):
    """A member's name, in lower case, is its label in frames, files and logs."""

    @property
    def label(self) -> str:
        return self.name.lower()


def labels(*enumerations: type[Code]) -> tuple[str, ...]:
    """Labels in the order of their codes. A later enumeration continues an earlier one."""
    members = [member for enumeration in enumerations for member in enumeration]
    if members != list(range(len(members))):
        raise ValueError(f"the codes of {enumerations} must count up from 0")
    return tuple(member.label for member in members)


UNDECIDED = 2
"""Stands for the winner of a game that neither side 0 nor side 1 won."""


class Ending(Code):
    COLLAPSE = 0
    VICTORY_CHECK = 1
    BOTH_COLLAPSE = 2
    TURN_LIMIT = 3


class OwnEnding(Code):
    """The further endings of a game that is written on the kit alone."""

    VICTORY = 4
    DRAW = 5


class Style(Code):
    WEIGHTED = 0
    RANDOM = 1
    PASSIVE = 2


class TrackSource(Code):
    """Ledger entries made by the ends of the score track. A game's own sources follow on."""

    ABOVE_MAXIMUM = 0
    OPPONENT_OVERFLOW = 1
    BELOW_ZERO = 2


class SharedEvent(Code):
    """Log entries that the engine writes. A game's own events follow on."""

    DRAW = 0
    SCORE = 1
    VICTORY_CHECK = 2
    GAME_OVER = 3
    HOUSE_ROLL = 4
    HOUSE_RULE = 5
    HOUSE_MISSING = 6
    """Units that a house rule could not bring on."""


POLICY_NOISE = 0
"""The dice purpose kept for policies. A game's own purposes count up from 1."""
HOUSE_DICE = 31
"""And the last, which is kept for house rules."""
