"""Every check of a table: its rolls, its headings, its results and their order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from gcwsim.errors import suggest
from gcwsim.tables.dice import Dice, coverage_faults, describe_fault, dice_for, rows_for_rolls
from gcwsim.tables.exact import (
    BLANK,
    NO_ROW,
    SEVERAL_ROWS,
    ColumnChances,
    analyse,
    is_nothing,
    result_names,
)
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import (
    are_consecutive,
    code_key,
    direction,
    label_key,
    odd_heading,
    parse_number,
    quoted,
    strengths,
)
from gcwsim.tables.meaning import NUMBERS, Meaning, Measure
from gcwsim.tables.warnings.fault import Kind, Skipped, TableWarning
from gcwsim.tables.warnings.slips import USUAL_CODES, slips
from gcwsim.tables.warnings.trends import (
    against_the_trend,
    rows_by_rising_roll,
    worse_at_better_odds,
    worse_at_better_roll,
)

MOST_CELLS_NAMED = 3


def find_warnings(
    grid: Grid,
    dice: Dice | None = None,
    *,
    measures: Sequence[Measure] = (),
    stakes: Sequence[Measure] = (),
    is_graded: bool = False,
    codes: Iterable[str] | None = None,
    used_elsewhere: Iterable[str] = (),
    modifiers: tuple[int, int] = (0, 0),
    has_unknown_modifiers: bool = False,
) -> list[TableWarning]:
    """Every warning about a table.

    `measures`, `stakes` and `is_graded` are as `better`, `stakes` and `is_graded` in a Meaning.
    `codes` are the defined results; without them none is undefined or unused. `used_elsewhere`
    are the results of other tables with the same codes. `modifiers` are the lowest and highest
    total modifier that the game allows; if it `has_unknown_modifiers`, rows that carry on past the
    ends of the dice are no fault.
    """
    dice = dice or dice_for(grid)
    defined = None if codes is None else list(codes)
    columns = analyse(grid, dice, codes=defined or ())
    names = result_names(grid, defined or ())
    places = _places(grid, names)
    warnings = [*_rolls(grid, dice, modifiers), *_unclaimed(places)]
    if has_unknown_modifiers and are_consecutive([grid.rows[r] for r in rows_by_rising_roll(grid)]):
        warnings = [each for each in warnings if each.kind != Kind.UNREACHABLE_ROW]
    order = _order(grid, names, columns, measures, stakes, is_graded)
    warnings += [each for each in order if isinstance(each, TableWarning)]
    warnings += [*_headings(grid), *_duplicate_columns(grid, names), *_blanks(places)]
    if defined is None:
        return [*warnings, *_mixed_case(names), *_stray_marks(places)]
    return warnings + list(_results(places, defined, used_elsewhere))


def skipped_checks(grid: Grid, dice: Dice, meaning: Meaning) -> list[Skipped]:
    """What could not be checked in a table of this meaning, and why."""
    columns, names = analyse(grid, dice), result_names(grid)
    measures, stakes = [meaning.better] if meaning.better else [], meaning.stakes_in(grid, dice)
    skipped, what = [], "Rolls"
    if len(grid.columns) > 1 and strengths(grid.columns):
        what = "Columns and rolls"
    elif len(grid.columns) > 1:
        why = f"of the heading {quoted([odd_heading(grid.columns)])}"
        remedy = "Only odds, numbers or ranges show which column should be the better."
        skipped.append(Skipped("Columns not compared", why, remedy))
    order = _order(grid, names, columns, measures, stakes, meaning.is_graded)
    skipped += [each for each in order if isinstance(each, Skipped)]
    has_values = bool(measures or stakes) or any(column.mean is not None for column in columns)
    if lacking := meaning.without_number(names.values()):
        what += " not compared in full" if has_values else " not compared and no means given"
        why = f"there is no number for {quoted(lacking)}"
        skipped.append(Skipped(what, why, meaning.remedy))
    if has_values and not (measures or stakes):
        why = "nothing says whether a high number is good"
        skipped.append(Skipped("Rolls compared only to find a cell far out of line", why))
    return skipped


def _order(
    grid: Grid,
    names: dict[str, str],
    columns: list[ColumnChances],
    measures: Sequence[Measure],
    stakes: Sequence[Measure],
    is_graded: bool,
) -> list[TableWarning | Skipped]:
    """Results that are out of order. A cell that is told as a slip is not told again by roll."""
    if not (measures or stakes):
        has_means = any(column.mean is not None for column in columns)
        return [
            *against_the_trend(columns),
            *slips(grid, names, [NUMBERS if has_means else USUAL_CODES]),
        ]
    told = [each for each in (*measures, *stakes) if not each.only_pays]
    # In a graded table every step the wrong way is told, so slips would add nothing.
    found = [] if is_graded else slips(grid, names, told)
    cells = {slip.subject for slip in found if isinstance(slip, TableWarning)}
    by_roll = [
        each
        for each in worse_at_better_roll(grid, names, [*measures, *stakes], is_graded)
        if isinstance(each, Skipped)
        or cells.isdisjoint((each.subject[0], row) for row in each.subject[1:])
    ]
    return [*worse_at_better_odds(columns, measures, stakes), *by_roll, *found]


def _unclaimed(places: dict[str, list[str]]) -> Iterator[TableWarning]:
    """Where the cells held the rolls, one column alone may have a gap or an overlap."""
    faults = ((NO_ROW, Kind.NO_ROW, "no result"), (SEVERAL_ROWS, Kind.SEVERAL_ROWS, "two results"))
    for name, kind, fault in faults:
        if name in places:
            yield TableWarning(
                kind, (name,), f"The ranges give {fault} in {_listed(places[name])}."
            )


def _rolls(grid: Grid, dice: Dice, modifiers: tuple[int, int]) -> Iterator[TableWarning]:
    low, high = min(modifiers), max(modifiers)
    reached, told = set[int](), set[int]()
    for modifier in sorted(range(low, high + 1), key=abs):
        landings = rows_for_rolls(grid, dice, modifier)
        reached.update(row for rows in landings.values() for row in rows)
        for rolls, rows in coverage_faults(grid, dice, modifier, skip=told):
            kind = Kind.SEVERAL_ROWS if rows else Kind.NO_ROW
            yield TableWarning(kind, (rolls,), _sentence(describe_fault(grid, dice, rolls, rows)))
        told.update(dice.modified(roll, modifier) for roll in landings)
    allowed = f"with modifiers of {low:+} to {high:+}" if low or high else "without a modifier"
    for index, label in enumerate(grid.rows):
        if index not in reached:
            message = f"No roll of {dice.name} reaches row {label} {allowed}."
            yield TableWarning(Kind.UNREACHABLE_ROW, (label,), message)


def _headings(grid: Grid) -> Iterator[TableWarning]:
    repeated = _alike(grid.columns, map(label_key, grid.columns))
    for labels in repeated:
        message = f"{len(labels)} columns have the heading {labels[0]}."
        yield TableWarning(Kind.DUPLICATE_HEADING, (labels[0],), message)
    if not repeated and len(strengths(grid.columns) or ()) > 2 and not direction(grid.columns):
        message = f"The columns are out of order ({', '.join(grid.columns)}), which upsets shifts."
        yield TableWarning(Kind.COLUMNS_OUT_OF_ORDER, (), message)


def _duplicate_columns(grid: Grid, names: dict[str, str]) -> Iterator[TableWarning]:
    contents = (tuple(names[cell] for cell in grid.column(i)) for i in range(len(grid.columns)))
    for labels in _alike(grid.columns, contents):
        for first, second in pairwise(labels):
            message = f"Columns {first} and {second} give the same result on every roll."
            yield TableWarning(Kind.DUPLICATE_COLUMNS, (first, second), message)


def _blanks(places: dict[str, list[str]]) -> Iterator[TableWarning]:
    if BLANK in places:
        message = f"Nothing is written in {_listed(places[BLANK])}. Write - for no effect."
        yield TableWarning(Kind.BLANK_CELLS, (), message)


def _mixed_case(names: dict[str, str]) -> Iterator[TableWarning]:
    """Some games tell `Dr` from `DR`, and gcwsim does not."""
    for cells in _alike(names, names.values()):
        if len({"".join(filter(str.isalpha, cell)) for cell in cells}) > 1:
            message = " and ".join(f"'{cell}'" for cell in cells) + " are counted as one result."
            yield TableWarning(Kind.MIXED_CASE, (code_key(cells[0]),), message)


def _stray_marks(places: dict[str, list[str]]) -> Iterator[TableWarning]:
    for alike in _alike(places, map(_without_marks, places)):
        usual = max(alike, key=lambda result: (result[-1] not in ".,;", len(places[result])))
        for result in alike:
            if result != usual:
                message = (
                    f"'{result}' in {_listed(places[result])} is counted apart from '{usual}'."
                )
                yield TableWarning(Kind.STRAY_MARK, (code_key(result),), message)


def _without_marks(result: str) -> str:
    """`AE.` is `AE`, and `A1/D1` is `A1D1`. Beside a bare figure, as in `1/R`, a mark counts."""
    key = code_key(result.rstrip(".,;") or result)
    parts = re.split("[/,;+&-]", key)
    return "".join(parts) if all(re.search("[a-z]", part) for part in parts) else key


def _results(
    places: dict[str, list[str]], defined: list[str], used_elsewhere: Iterable[str]
) -> Iterator[TableWarning]:
    for result, where in places.items():
        if result not in defined and not is_nothing(result) and parse_number(result) is None:
            message = f"'{result}' in {_listed(where)} is never defined{suggest(result, defined)}"
            yield TableWarning(Kind.UNDEFINED_RESULT, (code_key(result),), _sentence(message))
    used = {code_key(result) for result in (*places, *used_elsewhere)}
    for code in defined:
        if code_key(code) not in used:
            message = f"'{code}' is defined but never used."
            yield TableWarning(Kind.UNUSED_RESULT, (code_key(code),), message)


def _alike(labels: Iterable[str], keys: Iterable[object]) -> list[list[str]]:
    """The groups of two or more labels that have one key."""
    groups: dict[object, list[str]] = {}
    for label, key in zip(labels, keys, strict=True):
        groups.setdefault(key, []).append(label)
    return [group for group in groups.values() if len(group) > 1]


def _places(grid: Grid, names: dict[str, str]) -> dict[str, list[str]]:
    """Where each result stands."""
    places: dict[str, list[str]] = {}
    for row, cells in zip(grid.rows, grid.cells, strict=True):
        for column, cell in zip(grid.columns, cells, strict=True):
            places.setdefault(names[cell], []).append(f"column {column}, roll {row}")
    return places


def _listed(places: list[str]) -> str:
    rest = len(places) - MOST_CELLS_NAMED
    return "; ".join(places[:MOST_CELLS_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith("?") else ".")
