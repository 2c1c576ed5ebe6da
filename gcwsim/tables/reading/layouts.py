"""The layouts of published tables. Each explains a whole block, or declines with no tables."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from gcwsim.tables.dice import D66, Dice, mentions
from gcwsim.tables.labels import canonical, parse_span
from gcwsim.tables.reading.blocks import Cell, Rows
from gcwsim.tables.reading.frame import framed
from gcwsim.tables.reading.hints import Hints
from gcwsim.tables.reading.ranges import rolls_in_cells
from gcwsim.tables.reading.sides import rolls_on_one_side
from gcwsim.tables.reading.table import MOST_CAPTION_ROWS, Table, filled, texts
from gcwsim.tables.reading.words import (
    are_a_run,
    is_label,
    is_only_roll,
    names_roll,
    rising,
    rolls_in,
)

Layout = Callable[[Rows, Hints], list[Table]]

_END = r"(?i)(?:(?:die|roll|[0-9]*d[0-9]+)[ _(]+)?(?:{})(?:[ _(]+(?:die|roll|[0-9]*d[0-9]+))?[.:)]?"
_LOW = re.compile(_END.format("lo|low|lower|lowest|min|minimum|from|start|von"))
_HIGH = re.compile(_END.format("hi|high|upper|highest|max|maximum|to|end|bis"))
_EACH_DIE = re.compile(
    r"\b(?:1st|2nd|first|second|red|white|tens|other) (?:die|d[0-9]|roll|digit)|\btwice\b"
    r"|\bdie (?:1|one|a)\b.*\bdie\b|\b1?d[0-9]+ ?[/\\x×] ?1?d[0-9]",
    re.IGNORECASE,
)


def two_dice_grid(rows: Rows, hints: Hints) -> list[Table]:
    """One die picks the row and another the column."""
    table = framed(rows)
    down, across = (_faces(table.rolls), _faces(table.columns)) if table else ({}, {})
    if not (table and down and across):
        return []
    words = [table.corner.text, *hints.text, *(cell.text for cell in rows[0])]
    named = {hints.dice} if hints.dice else {m.dice for text in words for m in mentions(text)}
    size = len(down) * len(across)
    is_d66 = list(down) == list(across) == [1, 2, 3, 4, 5, 6]
    fitting = {Dice(1, size), Dice(1, size, first=0)} if size > 20 else set()
    if len(down) == len(across):
        fitting |= {Dice(2, len(down)), *([D66] if is_d66 else [])}
    is_said = not hints.dice and any(map(_EACH_DIE.search, words))
    is_one_die = Dice(1, len(down)) in named
    if size > 100 or not (is_said or (named & fitting and not is_one_die)):
        return []
    rolls, cells = [], []
    for count, (first, second) in enumerate(product(down, across), start=1):
        cell = table.cells[down[first]][across[second]]
        rolls.append(cell._replace(text=str(10 * first + second if is_d66 else count)))
        cells.append([cell])
    corner = table.corner._replace(text="d66" if is_d66 else f"d{size}")
    layout = "one die picks the row and another the column, so each pair of faces is as likely"
    grid = replace(table, corner=corner, rolls=rolls, columns=[], cells=cells, layout=layout)
    return [replace(grid, headers=[], dice_from="which stands for those two dice")]


def _faces(labels: Sequence[Cell]) -> dict[int, int]:
    """The place among the labels of each face of one die; none if they are not a die's faces."""
    rolls = texts(labels)
    if len(rolls) > 3 and all(re.fullmatch("[0-9]0", roll) for roll in rolls):
        rolls = [roll[0] for roll in rolls]
    if not are_a_run(rolls):
        return {}
    spans = [parse_span("10" if at and roll == "0" else roll) for at, roll in enumerate(rolls)]
    faces: dict[int, int] = {}
    for at, span in enumerate(spans):
        if not span or span.low is None or span.high is None or span.high > 20 or span.low < 0:
            return {}
        faces |= dict.fromkeys(range(span.low, span.high + 1), at)
    is_die = min(faces) <= 1 and len(faces) in (4, 6, 8, 10, 12, 20)
    return dict(sorted(faces.items())) if is_die else {}


def folded_list(rows: Rows, _: Hints) -> list[Table]:
    """A long table cut into parts that stand side by side, under the same or blank headings."""
    width = len(rows[0])
    top = next((at for at, row in enumerate(rows) if is_label(row[0].text)), 0)
    header = texts(rows[top - 1]) if top and filled(rows[top - 1][1:]) else [""] * width
    for step in (step for step in range(2, width // 2 + 1) if width % step == 0):
        firsts = texts(rows[top][::step])
        are_rolls = all(map(is_label, firsts)) and len(set(firsts)) == len(firsts)
        if not are_rolls or any(
            text not in ("", header[at % step]) for at, text in enumerate(header)
        ):
            continue
        parts = [row[at : at + step] for at in range(0, width, step) for row in rows[top:]]
        whole = framed([row[:step] for row in rows[:top]] + list(filter(filled, parts)))
        if not whole:
            continue
        rolls = rolls_in(texts(whole.rolls))
        order = rising(rolls)
        if len(rolls) == len(whole.rolls) and are_a_run([rolls[i] for i in order]):
            whole.rolls, whole.cells = (
                [whole.rolls[i] for i in order],
                [whole.cells[i] for i in order],
            )
            return [replace(whole, layout=f"it is folded into {width // step} parts, side by side")]
    return []


def low_and_high(rows: Rows, _: Hints) -> list[Table]:
    """Two columns hold the two ends of each range of rolls."""
    headed = _low_and_high_headings(rows)
    top, low, high = headed or (None, 0, 1)
    joined = [
        [_range(row[low], row[high]), *(c for at, c in enumerate(row) if at not in (low, high))]
        for row in rows
    ]
    if top is not None and not names_roll(joined[top][0].text):
        joined[top][0] = joined[top][0]._replace(text="roll")
    if not (table := framed(joined)):
        return []
    # Without headings that say so, only the two columns together may make a run of rolls.
    rolls, lows = texts(table.rolls), [row[low].text for row in rows if is_label(row[low].text)]
    is_plain = len(rolls) > 2 and are_a_run(rolls) and not are_a_run(lows) and not table.problems
    layout = "two columns give the lowest and highest roll of each row"
    return [replace(table, layout=layout)] if headed or is_plain else []


def _low_and_high_headings(rows: Rows) -> tuple[int, int, int] | None:
    """The header's row, and its low and high columns."""
    for top, row in enumerate(rows[:MOST_CAPTION_ROWS]):
        low, high = (
            next((at for at, cell in enumerate(row) if word.fullmatch(cell.text[:30])), None)
            for word in (_LOW, _HIGH)
        )
        if low is None or high is None:
            continue
        # Beside a column of rolls, `Low` and `High` are results for low and high ground.
        others = [at for at, cell in enumerate(row) if names_roll(cell.text)]
        if not any(is_label(rows[-1][at].text) for at in set(others) - {low, high}):
            return top, low, high
    return None


def _range(low: Cell, high: Cell) -> Cell:
    first, last = (re.fullmatch(r"-?[0-9]{1,4}", canonical(cell.text)) for cell in (low, high))
    if first and last:
        return low._replace(text=first[0] if first[0] == last[0] else f"{first[0]}-{last[0]}")
    if first and (high.text in ("+", "or more") or re.fullmatch(r"[0-9]+\+", high.text)):
        return low._replace(text=f"{first[0]}+")
    if last and not any(map(str.isalnum, low.text)):
        return low._replace(text=f"<={last[0]}")
    if high.text in ("", "-") or (high.text == low.text and not is_label(low.text)):
        return low
    return low._replace(text=f"{low.text} {high.text}".strip())


LAYOUTS: tuple[Layout, ...] = (
    two_dice_grid,
    folded_list,
    low_and_high,
    rolls_in_cells,
    rolls_on_one_side,
)
"""The most particular first, since the last would take the first column of any for its rolls."""


def explain(rows: Rows, hints: Hints) -> list[Table]:
    """The tables of the first layout that explains the block."""
    rows = _without_side_label(rows)
    return next((tables for layout in LAYOUTS if (tables := layout(rows, hints))), [])


def _without_side_label(rows: Rows) -> Rows:
    """`Die roll` may be written down the side of the rolls, in a column of its own."""
    top = next((at for at, row in enumerate(rows) if is_label(row[1].text)), 0)
    labels = set(texts(filled(row[0] for row in rows)))
    if not top or rows[0][0].text or len(labels) != 1 or not is_only_roll(label := labels.pop()):
        return rows
    rest = [row[1:] for row in rows]
    if not rest[top - 1][0].text:
        rest[top - 1][0] = rest[top - 1][0]._replace(text=label)
    return rest if len(rest[0]) > 1 else rows
