"""Dice, their exact chances, and which row of a table each roll lands on."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby

from gcwsim.errors import InputError
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import Span, code_key, row_spans, tidy

MOST_DICE = 20
MOST_SIDES = 100
EXAMPLES = "d6, 2d6, 3d6, d10, 'd10 (0-9)', d20, d66 or d100"


@dataclass(frozen=True)
class Dice:
    """`count` dice whose faces run up from `first`, added or read as tens and units."""

    count: int
    sides: int
    first: int = 1
    digits: bool = False

    @property
    def name(self) -> str:
        """The usual notation, which `parse_dice` reads back."""
        if self.digits:
            return "d" + str(self.sides) * self.count
        name = f"{self.count if self.count > 1 else ''}d{self.sides}"
        return name if self.first == 1 else f"{name} (0-{self.sides - 1})"

    @property
    def is_sum(self) -> bool:
        """Whether the roll is the plain sum of `count` dice numbered from 1."""
        return self.first == 1 and not self.digits

    def chances(self) -> dict[int, Fraction]:
        """The chance of each roll, lowest roll first."""
        return dict(_chances(self))

    def modified(self, roll: int, modifier: int) -> int:
        """The roll after a modifier. On d66 it steps along the rolls: 16 plus 1 is 21."""
        if not self.digits:
            return roll + modifier
        rolls = list(_chances(self))
        return rolls[min(max(rolls.index(roll) + modifier, 0), len(rolls) - 1)]


@cache
def _chances(dice: Dice) -> dict[int, Fraction]:
    ways = Counter({0: 1})
    for _ in range(dice.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(dice.first, dice.first + dice.sides):
                ways[total * (10 if dice.digits else 1) + face] += count
    return {roll: Fraction(ways[roll], dice.sides**dice.count) for roll in sorted(ways)}


D66 = Dice(2, 6, digits=True)
_USUAL = (
    *(Dice(1, sides) for sides in (4, 6, 8, 10, 12, 20, 100)),
    *(Dice(2, 6), Dice(3, 6), Dice(2, 10), Dice(1, 10, first=0), Dice(1, 100, first=0), D66),
)
_NAMED = re.compile(
    r"(?<![a-z0-9])[0-9]{0,2}[dw](?:[0-9]{1,3}|%)(?![a-z0-9])(?: ?\(0+-9+\))?( twice)?"
)


def parse_dice(text: str) -> Dice:
    """Dice from their notation: `2d6`, `d66`, `d%`, and `d10 (0-9)` or `0-9` for faces from 0."""
    key = code_key(text).replace("d%", "d100")
    key = {"0-9": "d10(0-9)", "1-10": "d10", "00-99": "d100(0-99)"}.get(key, key)
    match = re.fullmatch(
        r"([0-9]{0,4})[dw]([0-9]{1,4}?)(?:(?:[(:_,-]|(?=0-9|1-10))(0?[01])-([0-9]{1,4})\)?)?", key
    )
    if not match:
        raise InputError(f"'{text}' names no dice; give dice such as {EXAMPLES}")
    count, sides, first = int(match[1] or 1), int(match[2]), int(match[3] or 1)
    if count == 1 and sides in (66, 666) and not match[3]:
        return Dice(len(str(sides)), 6, digits=True)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise InputError(f"'{text}': the limit is 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    if match[4] and int(match[4]) != first + sides - 1:
        raise InputError(f"'{text}': a d{sides} is numbered 1-{sides} or 0-{sides - 1}")
    return Dice(count, sides, first)


def named_dice(text: str) -> Dice | None:
    """The dice that a heading such as `Roll (2d6)` names, if it names just one kind."""
    found = set()
    for match in _NAMED.finditer(tidy(text).casefold()):
        try:
            dice = parse_dice(match[0].removesuffix(" twice"))
        except InputError:
            continue
        # "1d6 twice" may be 2d6 or d66: only the rows can tell.
        if not match[1]:
            found.add(dice)
    return found.pop() if len(found) == 1 else None


def infer_dice(rows: Sequence[str]) -> Dice:
    """The only usual dice whose lowest and highest rolls are where the rows begin and end.

    An open end such as `10+` takes any dice that reach it. If several then fit, six-sided dice
    are taken when that row is in the top half of their rolls: `2-4` to `10+` is 2d6.
    """
    spans = _spans(rows)
    fits = fitting_dice(rows)
    if any(span.high is None for span in spans) and all(span.low is not None for span in spans):
        highest = max(end for span in spans for end in span.ends)
        fits = [dice for dice in fits if _nearly_ends_at(dice, highest)] or fits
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


def dice_for(grid: Grid) -> Dice:
    """A table's dice: those named in its corner or title, or else those its rows settle."""
    dice = named_dice(grid.corner) or named_dice(grid.title)
    if dice is None:
        try:
            return infer_dice(grid.rows)
        except InputError as error:
            raise InputError(*_about(grid, error.problems)) from None
    if dice in (Dice(1, 10), Dice(1, 100), Dice(2, 6)):
        # These names are also used for faces from 0, and for two dice read as digits.
        other = D66 if dice.count == 2 else Dice(1, dice.sides, first=0)
        if fitting_dice(grid.rows, [dice, other]) == [other]:
            return other
    return dice


def _nearly_ends_at(dice: Dice, roll: int) -> bool:
    rolls = _chances(dice)
    return dice.sides == 6 and 2 * roll > min(rolls) + max(rolls)


def _fits(dice: Dice, spans: list[Span]) -> bool:
    rolls = _chances(dice)
    ends = [end for span in spans for end in span.ends]
    if not all(end in rolls for end in ends):
        return False
    open_below = any(span.low is None for span in spans)
    open_above = any(span.high is None for span in spans)
    return (open_below or min(ends) == min(rolls)) and (open_above or max(ends) == max(rolls))


def _spans(rows: Sequence[str]) -> list[Span]:
    spans = row_spans(rows)
    if bad := [row for row, span in zip(rows, spans, strict=True) if span is None]:
        raise InputError(*(f"row '{row}' is not a roll such as 3, 2-4 or 10+" for row in bad))
    if not spans:
        raise InputError("the table has no rows")
    return [span for span in spans if span]


def rows_for_rolls(grid: Grid, dice: Dice, modifier: int = 0) -> dict[int, list[int]]:
    """For each natural roll, every row that it lands on after the modifier.

    A roll that the modifier carries past the first or last row counts as that row.
    """
    try:
        spans = _spans(grid.rows)
    except InputError as error:
        raise InputError(*_about(grid, error.problems)) from None
    ends = [end for span in spans for end in span.ends]
    lowest, highest = min(ends), max(ends)
    landings, rows_holding = {}, _row_finder(grid.rows)
    for roll in _chances(dice):
        total = dice.modified(roll, modifier)
        if modifier:
            total = max(total, lowest) if modifier < 0 else min(total, highest)
        landings[roll] = list(rows_holding(total))
    return landings


@lru_cache(maxsize=64)
def _row_finder(rows: tuple[str, ...]) -> Callable[[int], tuple[int, ...]]:
    """Warnings try every modifier, and so ask for the same totals again and again."""
    spans = _spans(rows)
    return cache(lambda total: tuple(row for row, span in enumerate(spans) if total in span))


def coverage_faults(
    grid: Grid, dice: Dice, modifier: int = 0, skip: Container[int] = ()
) -> list[tuple[str, tuple[int, ...]]]:
    """Each run of modified rolls, such as `5-6`, that has no row or several, with those rows."""
    landings = rows_for_rolls(grid, dice, modifier)
    totals = {dice.modified(roll, modifier): rows for roll, rows in landings.items()}
    faults = []
    for rows, run in groupby((total for total in totals if total not in skip), totals.__getitem__):
        if len(rows) != 1:
            low, *rest = run
            faults.append((f"{low}-{rest[-1]}" if rest else str(low), tuple(rows)))
    return faults


def describe_fault(grid: Grid, dice: Dice, rolls: str, rows: Sequence[int]) -> str:
    """One of `coverage_faults` in words."""
    if not rows:
        return f"a roll of {rolls} on {dice.name} has no row"
    labels = " and ".join(f"'{grid.rows[row]}'" for row in rows)
    return f"a roll of {rolls} on {dice.name} has {len(rows)} rows: {labels}"


def rows_by_roll(grid: Grid, dice: Dice, modifier: int = 0) -> dict[int, int]:
    """The one row of each natural roll. It is an InputError if any roll has none, or two."""
    if faults := coverage_faults(grid, dice, modifier):
        raise InputError(*_about(grid, (describe_fault(grid, dice, *fault) for fault in faults)))
    return {roll: rows[0] for roll, rows in rows_for_rolls(grid, dice, modifier).items()}


def _about(grid: Grid, problems: Iterable[str]) -> list[str]:
    return [f"{grid.title}: {problem}" if grid.title else problem for problem in problems]
