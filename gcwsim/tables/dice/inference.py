"""Which dice a table is rolled on, and how we know."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gcwsim.errors import InputError
from gcwsim.tables.dice.chances import D66, Dice
from gcwsim.tables.dice.notation import EXAMPLES, in_notation, mentions
from gcwsim.tables.dice.rows import about, spans_of
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import Span, closed, row_spans, shortened

COMMON = (
    *(Dice(1, sides) for sides in (6, 10, 20, 100)),
    *(Dice(2, 6), Dice(3, 6), Dice(2, 10), Dice(1, 10, first=0), Dice(1, 100, first=0), D66),
)
"""Dice that rows hardly fit by chance. Rows 1 to 8 are as often a d6 with room for modifiers."""
_USUAL = tuple(
    sorted(
        (*COMMON, Dice(1, 4), Dice(1, 8), Dice(1, 12)),
        key=lambda dice: (dice.digits, -dice.first, dice.count, dice.sides),
    )
)
_GUESS = "guessed from its rows"
_ROLLING = re.compile(
    r"\b(?:roll|throw|cast\b|dice\b|die\b|us(?:e|ing)\b)|^\W*\d*[dw]\d+\W*$", re.I
)
_MODIFIED = re.compile(r"\b(?:modifi|adjusted|drms?\b|add(?:ing)?\b|net\b)", re.IGNORECASE)
_COUNTED = re.compile(r"\b(a|[1-9]) di(?:e|ce)\b")


class FoundDice(NamedTuple):
    """A table's dice. `source` says where they came from, and `notes` what was passed over."""

    dice: Dice
    source: str
    notes: tuple[str, ...] = ()

    @property
    def is_guess(self) -> bool:
        """Whether nothing but the rows says what the dice are."""
        return self.source.startswith(_GUESS)


def find_dice(grid: Grid) -> FoundDice:
    """A table's dice: those named in its corner, its title or the text by it, or else by its rows.

    Parameters
    ----------
    grid : Grid
        The table, as the reader gives it.

    Returns
    -------
    FoundDice
        Dice that are not understood, or that nothing settles, are an InputError.

    Examples
    --------
    >>> found = find_dice(Grid(("x",), ("2-7", "8-12"), (("a",), ("b",))))
    >>> found.dice.name, found.source
    ('2d6', 'guessed from its rows, 2-7 to 8-12')
    """
    notes: list[str] = []
    try:
        for text, source, is_own in _texts(grid):
            dice = _named(text, grid.rows, notes)
            if dice and (is_own or _covers(grid.rows, dice)):
                return FoundDice(dice, source, tuple(notes))
            if dice:
                notes.append(f"{dice.name} is {source}, but the rows do not cover that roll")
        return _from_rows(grid)._replace(notes=tuple(notes))
    except InputError as error:
        raise InputError(*about(grid, error.problems)) from None


def dice_for(grid: Grid) -> Dice:
    """The dice of `find_dice` alone."""
    return find_dice(grid).dice


def _texts(grid: Grid) -> Iterator[tuple[str, str, bool]]:
    """What may name the dice, the surest first: text, source, and if it is the table's own."""
    yield grid.corner, grid.reading.dice_from or f"named in the heading '{grid.corner}'", True
    yield grid.title, "named in the title", True
    for line in grid.reading.text:
        for sentence in filter(_ROLLING.search, re.split(r"(?<=[.!]) ", line)):
            yield sentence, f"named in the text '{shortened(sentence, 60)}'", False


def _named(text: str, rows: Sequence[str], notes: list[str]) -> Dice | None:
    found = [each for each in mentions(text) if not each.rest.startswith(" twice")]
    kinds = list(dict.fromkeys(_as_numbered(each.dice, rows) for each in found if each.dice))
    if any(each.dice is None for each in found):
        raise InputError(
            f"the dice in '{shortened(text, 80)}' are not understood; "
            f"name the dice with --dice, such as {EXAMPLES}"
        )
    if len(kinds) > 1 and len(kinds := fitting_dice(rows, kinds)) != 1:
        raise InputError(f"'{shortened(text, 80)}' names several dice; choose with --dice")
    if kinds and any(re.match(r" ?[+±]|-\w| -[0-9]", each.rest) for each in found):
        notes.append(
            f"'{shortened(text, 60)}' adds something to the roll that is not counted here; "
            "give it with --modifier"
        )
    return kinds[0] if kinds else None


def _as_numbered(dice: Dice, rows: Sequence[str]) -> Dice:
    """Some names are also used for faces from 0, and for two dice read as digits."""
    if dice not in (Dice(1, 10), Dice(1, 100), Dice(2, 6)):
        return dice
    other = D66 if dice.count == 2 else Dice(1, dice.sides, first=0)
    is_other = fitting_dice(rows, [dice, other]) == [other]
    return other if is_other or (_covers(rows, other) and not _covers(rows, dice)) else dice


def _from_rows(grid: Grid) -> FoundDice:
    """The dice that the rows fit, unless the text about the table casts doubt on them."""
    words = in_notation(" ".join((grid.corner, grid.title, *grid.reading.text)))
    counts = {int(count.replace("a", "1")) for count in _COUNTED.findall(words)}
    try:
        dice = infer_dice(grid.rows)
        if dice not in COMMON and _MODIFIED.search(words):
            raise InputError(
                f"the rows fit {dice.name}, but the roll is modified, so they may run past a "
                "smaller die; name the dice with --dice, such as d6"
            )
    except InputError:
        six_sided = Dice(counts.pop(), 6) if len(counts) == 1 else None
        if six_sided and _covers(grid.rows, six_sided) and _is_near(grid.rows, six_sided):
            return FoundDice(six_sided, "taking the dice in its text to be six-sided")
        raise
    return FoundDice(dice, f"{_GUESS}, {grid.rows[0]} to {grid.rows[-1]}")


def infer_dice(rows: Sequence[str]) -> Dice:
    """The only usual dice whose lowest and highest rolls are where the rows begin and end.

    An open last row such as `10+` takes dice of whose rolls it is in the top half. If several then
    fit, six-sided dice are taken: `2-4` to `10+` is 2d6. Rows that are open at both ends
    settle only six-sided dice that they match exactly, as `1 or less` to `6 or more` do.
    """
    spans = spans_of([closed(row) for row in rows])
    fits = [dice for dice in _USUAL if _fits(dice, spans)]
    if any(span.high is None for span in spans):
        highest = max(end for span in spans for end in span.ends)
        likely = [dice for dice in fits if _is_in_top_half(highest, dice)]
        if all(span.low is not None for span in spans):
            fits = [dice for dice in likely if dice.sides == 6] or likely
        else:
            ends = [Span(span.ends[0], span.ends[-1]) for span in spans]
            exact = [dice for dice in likely if dice.sides == 6 and _fits(dice, ends)]
            fits = exact or (fits if likely else [])
    if len(fits) == 1:
        return fits[0]
    could = "could be " + " or ".join(d.name for d in fits) if fits else "fit no usual dice exactly"
    raise InputError(
        f"the rows '{rows[0]}' to '{rows[-1]}' {could}; "
        f"name the dice with --dice, such as {fits[0].name if fits else EXAMPLES}"
    )


def fitting_dice(rows: Sequence[str], among: Iterable[Dice] = _USUAL) -> list[Dice]:
    """The dice whose rolls begin and end with the rows; none if a row is not a roll."""
    spans = [span for span in row_spans(rows) if span]
    return [dice for dice in among if _fits(dice, spans)] if 0 < len(spans) == len(rows) else []


def _is_in_top_half(roll: int, dice: Dice) -> bool:
    rolls = dice.chances()
    return 2 * roll > min(rolls) + max(rolls)


def _fits(dice: Dice, spans: list[Span]) -> bool:
    rolls = dice.chances()
    ends = [end for span in spans for end in span.ends]
    if not all(end in rolls for end in ends):
        return False
    open_below = any(span.low is None for span in spans)
    open_above = any(span.high is None for span in spans)
    return (open_below or min(ends) == min(rolls)) and (open_above or max(ends) == max(rolls))


def _covers(rows: Sequence[str], dice: Dice) -> bool:
    """Whether the lowest and the highest roll each have a row."""
    spans, rolls = [span for span in row_spans(rows) if span], dice.chances()
    return all(any(roll in span for span in spans) for roll in (min(rolls), max(rolls)))


def _is_near(rows: Sequence[str], dice: Dice) -> bool:
    """Whether the rows end close enough to the top roll to be there for modifiers."""
    return max(end for span in spans_of(rows) for end in span.ends) <= max(dice.chances()) + 2
