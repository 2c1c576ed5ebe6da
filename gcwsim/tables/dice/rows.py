"""Which row of a table each roll lands on."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby

from gcwsim.errors import InputError
from gcwsim.tables.dice.chances import Dice
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import Span, row_spans


def spans_of(rows: Sequence[str]) -> list[Span]:
    """The span of each row. It is an InputError if a row is not a roll."""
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
        spans = spans_of(grid.rows)
    except InputError as error:
        raise InputError(*about(grid, error.problems)) from None
    ends = [end for span in spans for end in span.ends]
    lowest, highest = min(ends), max(ends)
    landings, rows_holding = {}, _row_finder(grid.rows)
    for roll in dice.chances():
        total = dice.modified(roll, modifier)
        if modifier:
            total = max(total, lowest) if modifier < 0 else min(total, highest)
        landings[roll] = list(rows_holding(total))
    return landings


@lru_cache(maxsize=64)
def _row_finder(rows: tuple[str, ...]) -> Callable[[int], tuple[int, ...]]:
    """Warnings try every modifier, and so ask for the same totals again and again."""
    spans = spans_of(rows)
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
        raise InputError(*about(grid, (describe_fault(grid, dice, *fault) for fault in faults)))
    return {roll: rows[0] for roll, rows in rows_for_rolls(grid, dice, modifier).items()}


def about(grid: Grid, problems: Iterable[str]) -> list[str]:
    """The problems, each with the table's title in front."""
    return [f"{grid.title}: {problem}" if grid.title else problem for problem in problems]
