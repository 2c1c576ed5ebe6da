"""What Greek players do, for telling how one differs from another."""

from math import inf

from gcwsim.games.greece.codes import Cause, Event
from gcwsim.kit.protocol import BUYING, OTHER, Deed, Topic

ATTACKING = Topic("Which tables it attacks on", "attacks")
ODDS = Topic("At what odds it attacks", "attacks", in_shares=True)
MOVING = Topic("Where it moves")


def _attacks(odds: str, low: float, high: float) -> Deed:
    return Deed(
        ODDS,
        f"attacks at {odds}",
        Event.ATTACK,
        when=lambda e: (low <= (ratio := e["attack"] / e["defence"].clip(1))) & (ratio < high),
    )


def _moves(words: str, to_open: bool) -> Deed:
    return Deed(
        MOVING,
        words,
        Event.MOVE,
        when=lambda e: (e["cause"] == Cause.MOVEMENT) & ((e["box"] == 0) == to_open),
    )


DEEDS = (
    Deed(BUYING, "{} purchases", Event.BUY, "type", but=("commando",)),
    Deed(ATTACKING, "{} attacks", Event.ATTACK, "table"),
    _attacks("under 1 to 1", 0, 1),
    _attacks("1 to 1 or a little better", 1, 2),
    _attacks("2 or 3 to 1", 2, 4),
    _attacks("4 to 1 or better", 4, inf),
    _moves("moves to the Open", True),
    _moves("moves into other boxes", False),
    Deed(OTHER, "airstrikes flown", Event.AIRSTRIKE),
    Deed(OTHER, "resettlements", Event.RESETTLE),
    Deed(OTHER, "divisions broken down", Event.BREAK_DOWN),
    Deed(OTHER, "divisions formed", Event.REFORM),
    Deed(OTHER, "changes of LOK mode", Event.LOK_MODE),
    Deed(OTHER, "declarations of Conventional Warfare", Event.CONVENTIONAL_WARFARE),
)
