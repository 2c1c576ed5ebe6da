"""The usual layout: the rolls run along one side, and each cell is a result."""

from collections.abc import Sequence
from dataclasses import replace

from gcwsim.tables.dates import best_readings
from gcwsim.tables.dice import fitting_dice, named_dice
from gcwsim.tables.grid import same_label
from gcwsim.tables.labels import are_consecutive, are_odds, parse_span
from gcwsim.tables.reading.blocks import Rows
from gcwsim.tables.reading.frame import framed
from gcwsim.tables.reading.hints import Hints
from gcwsim.tables.reading.table import MOST_CAPTION_ROWS, Table, texts, turned
from gcwsim.tables.reading.words import are_a_run, names_roll, rolls_in

MOST_ROLL_COLUMNS_TRIED = 4
EITHER_SIDE = "the rolls could run down the side or along the top; the side was taken"
BOTH_SIDES = " (if one die picks the row and another the column, give --dice d66)"


def rolls_on_one_side(rows: Rows, hints: Hints) -> list[Table]:
    """The rolls run down one column, or along the top."""
    upright, sideways = _upright(rows), framed(turned(rows))
    if sideways:
        top = rolls_in(texts(sideways.rolls))
        are_rolls = not are_odds(top) and (are_consecutive(top) or fitting_dice(top))
        if are_rolls and len(top) > 1 and (not upright or _is_sideways(upright, top, hints)):
            sideways.notes.append(
                (
                    sideways.corner,
                    "the rolls ran along the top, so the table was turned on its side",
                )
            )
            return [replace(sideways, layout="the rolls run along the top", is_turned=True)]
    return [upright] if upright else []


def _upright(rows: Rows) -> Table | None:
    """The rolls are in the first column, or else in one that says so, or else in the last."""
    first = framed(rows)
    if first and (names_roll(first.corner.text) or are_a_run(texts(first.rolls))):
        return first
    top, last = rows[:MOST_CAPTION_ROWS], len(rows[0]) - 1
    named = [key for key in range(1, last + 1) if any(names_roll(row[key].text) for row in top)]
    for key in [*named[:MOST_ROLL_COLUMNS_TRIED], *([last] if not first and last == 1 else [])]:
        table = framed(rows, key)
        rolls = rolls_in(texts(table.rolls)) if table else []
        if table and are_consecutive(rolls) and (key in named or not _are_single(rolls)):
            return replace(table, layout=f"the rolls run down column {key + 1}")
    return first


def _is_sideways(upright: Table, top: Sequence[str], hints: Hints) -> bool:
    """Which way to read a block that has numbers both down the side and along the top."""
    side = rolls_in(texts(upright.rolls)) or best_readings(texts(upright.rolls))[0]
    if not all(map(parse_span, side)) or (len(side) > 1 and are_odds(side)):
        return True
    if like := hints.like:
        as_it_is = _shared(side, like.rows) + _shared(top, like.columns)
        on_its_side = _shared(top, like.rows) + _shared(side, like.columns)
        if as_it_is != on_its_side:
            return on_its_side > as_it_is
    named = (named_dice(text) for text in (upright.corner.text, *hints.text))
    if dice := hints.dice or next(filter(None, named), None):
        is_room_for_modifiers = _are_single(side) and len(side) > len(dice.chances())
        fits_side = fitting_dice(side, [dice]) or (is_room_for_modifiers and are_consecutive(side))
        return bool(fitting_dice(top, [dice])) and not fits_side
    if not _could_be_rolls(top):
        return False
    # Single numbers past the ends of a die are how tables make room for modifiers.
    if _could_be_rolls(side) or (upright.columns and are_consecutive(side) and _are_single(side)):
        is_square = list(side) == list(top) == list("123456")
        upright.notes.append((upright.corner, EITHER_SIDE + BOTH_SIDES * is_square))
        return False
    return True


def _could_be_rolls(labels: Sequence[str]) -> bool:
    """Whether usual dice fit. Strengths that end in `51+` fit a d100 only by accident."""
    is_open = any(span and span.high is None for span in map(parse_span, labels))
    return any(dice.sides < 100 or not is_open for dice in fitting_dice(labels))


def _are_single(labels: Sequence[str]) -> bool:
    return all(span and len(set(span.ends)) == 1 for span in map(parse_span, labels))


def _shared(labels: Sequence[str], others: Sequence[str]) -> int:
    return sum(bool(same_label(label, others)) for label in labels)
