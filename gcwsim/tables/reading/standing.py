"""Whether a table is rolled on, or is a look-up such as a table of ranges or of turns."""

import re
from collections.abc import Sequence
from enum import IntEnum

from gcwsim.tables.dice import fitting_dice, mentions
from gcwsim.tables.dice.inference import COMMON
from gcwsim.tables.labels import are_consecutive, are_odds
from gcwsim.tables.reading.table import Table, texts
from gcwsim.tables.reading.words import is_label, is_neutral, names_roll, rolls_in

_LOOKED_UP = re.compile(
    r"\b(?:distance|range|hex(?:es)?|inch(?:es)?|cm|miles?|km|yards?|met(?:er|re)s?|turns?|rounds?"
    r"|years?|months?|weeks?|days?|hours?|time|phase|steps?|levels?|rank|rating|size|speed|cost"
    r"|players?|units?|points?|vps?|strength|factors?|altitude|depth|age|count"
    r"|number of|no\. of)\b",
    re.IGNORECASE,
)
_OVER_COLUMNS = re.compile(r"strength|fire|factor|point|column|differen|attack", re.IGNORECASE)
_RESULT = re.compile(r"result|outcome|event|encounter", re.IGNORECASE)
_ADJUSTMENT = re.compile(r"modif|\bdrm\b|penalty|bonus|cost|shift|limit|allowance", re.IGNORECASE)
_TRACK = re.compile(r"\b(?:track|record|calendar|schedule|sequence)\b", re.IGNORECASE)


class Standing(IntEnum):
    """How sure it is that a table is rolled on."""

    LOOK_UP = 0
    """Read only if the user names the dice."""
    DOUBTFUL = 1
    """Read only if the file has nothing better."""
    LIKELY = 2
    SURE = 3


def standing_of(table: Table, title: str, text: Sequence[str]) -> tuple[Standing, str]:
    """The table's standing, and what speaks against its being rolled on, if anything does."""
    corner, headings = table.corner.text, texts(table.columns)
    if names_roll(corner):
        return Standing.SURE, ""
    rolls = rolls_in([cell.text for cell in table.rolls if is_label(cell.text)])
    are_labels = len(headings) > 1 and all(map(is_label, headings))
    # The corner may name what runs along the top, or the first of several header rows.
    is_of_columns = bool(table.headers) or (
        are_labels and (are_odds(headings) or bool(_OVER_COLUMNS.search(corner)))
    )
    is_of_rolls = corner.casefold() == "range" and any(map(_RESULT.search, headings))
    is_silent = is_neutral(corner) or is_of_columns or is_of_rolls
    not_a_roll = f"its numbers are headed '{corner[:60]}', which does not name a roll"
    if not is_silent and _LOOKED_UP.search(corner):
        return Standing.LOOK_UP, not_a_roll
    is_run = are_consecutive(rolls)
    if any(map(mentions, (title, *text))) and (is_run or fitting_dice(rolls)):
        return Standing.SURE, ""
    if _TRACK.search(title):
        return Standing.LOOK_UP, "it names no dice, and its title is that of a look-up"
    if is_list(table) and not any(names_roll(line, 200) for line in (title, *text)):
        return Standing.LOOK_UP, "it is a numbered list, and nothing above it names dice"
    if is_silent or are_labels:
        is_evident = fitting_dice(rolls) or (headings and is_run and len(rolls) > 2)
        doubt = "" if is_silent else not_a_roll
        return (Standing.LIKELY, doubt) if is_evident else (Standing.DOUBTFUL, "it names no dice")
    if not fitting_dice(rolls, COMMON) or (headings and all(map(_ADJUSTMENT.search, headings))):
        return Standing.LOOK_UP, not_a_roll
    return Standing.LIKELY if table.is_turned else Standing.DOUBTFUL, not_a_roll


def is_list(table: Table) -> bool:
    """Whether the rows are the items of a numbered list: `1.`, `2.` and so on."""
    return not table.columns and all(roll.endswith((".", ")")) for roll in texts(table.rolls))
