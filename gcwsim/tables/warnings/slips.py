"""A likely slip of the pen: one cell far out of line with its neighbours, in an orderly table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import median

from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import strengths
from gcwsim.tables.meaning import Measure
from gcwsim.tables.warnings.fault import Kind, Skipped, TableWarning
from gcwsim.tables.warnings.trends import rows_by_rising_roll

USUAL_CODES = Measure(
    "result", {"AE": -2, "AL": -1, "AR": -1, "NE": 0, "DR": 1, "DL": 1, "DE": 2}, is_closed=True
)
"""The order that these codes have in most games. It serves to find slips, and for no figure."""
STEPS_OUT = 2
"""A slip stands at least this many of the table's usual steps beyond both its neighbours."""
CELLS_A_SLIP, STEPS_A_REVERSAL = 15, 6
"""A table with more slips or more steps against its trend than this is irregular by design."""
IRREGULAR = Skipped(
    "Cells far out of line not all named", "the table is too irregular to tell a slip from design"
)

Place = tuple[int, int]
Values = Mapping[Place, Fraction]


def slips(
    grid: Grid, names: Mapping[str, str], measures: Sequence[Measure]
) -> list[TableWarning | Skipped]:
    """A warning for each cell that is far out of line by any of the measures."""
    rows, order = rows_by_rising_roll(grid), strengths(grid.columns)
    columns = sorted(range(len(grid.columns)), key=order.__getitem__) if order else []
    down = [[(row, column) for row in rows] for column in range(len(grid.columns))]
    across = [[(row, column) for column in columns] for row in rows]
    # Columns headed by words may each run their own way.
    groups = [[down, across]] if order else [[[line]] for line in down]
    found: dict[Place, tuple[Place, ...]] = {}
    skipped: list[Skipped] = []
    for measure in measures:
        worth = {text: measure.of(name) for text, name in names.items()}
        for axes in groups:
            places = (place for line in axes[0] for place in line)
            values = {p: v for p in places if (v := worth[grid.cells[p[0]][p[1]]]) is not None}
            spikes = _out_of_line(axes, values, least=3 if measure is USUAL_CODES else 0)
            if spikes is None:
                skipped = [IRREGULAR]
            found = (spikes or {}) | found
    return [*(_warning(grid, place, found[place]) for place in sorted(found)), *skipped]


def _out_of_line(
    axes: Sequence[Sequence[list[Place]]], values: Values, least: int
) -> dict[Place, tuple[Place, ...]] | None:
    """Each such cell, with the neighbours that show it up; None if they may well be meant."""
    found: dict[Place, tuple[Place, ...]] = {}
    steps: list[tuple[Place, Place, Fraction]] = []
    for lines in axes:
        pairs = [(a, b) for line in lines for a, b in pairwise(line) if a in values and b in values]
        changes = [values[b] - values[a] for a, b in pairs]
        way = -1 if sum((change > 0) - (change < 0) for change in changes) < 0 else 1
        steps += [(a, b, way * change) for (a, b), change in zip(pairs, changes, strict=True)]
        usual = median([way * change for change in changes if way * change > 0] or [Fraction(0)])
        if usual:
            for line in lines:
                rising = {place: way * values[place] for place in line if place in values}
                found |= _spikes(line, rising, least or STEPS_OUT * usual)
    rest = [step for a, b, step in steps if step and a not in found and b not in found]
    is_orderly = STEPS_A_REVERSAL * sum(step < 0 for step in rest) <= len(rest) and len(rest) > 1
    are_few = len(found) <= max(1, len(values) // CELLS_A_SLIP)
    return found if (is_orderly and are_few) or not found else None


def _spikes(
    line: list[Place], values: Values, least: Fraction | int
) -> Iterator[tuple[Place, tuple[Place, ...]]]:
    """The cells of a rising line without which it would be in order."""
    inner = set()
    for before, place, after in zip(line, line[1:], line[2:], strict=False):
        if all(each in values for each in (before, place, after)):
            low, value, high = values[before], values[place], values[after]
            if low <= high and max(value - high, low - value) >= max(least, high - low):
                inner.add(place)
                yield place, (before, after)
    for way, ends in ((1, line[:3]), (-1, line[:-4:-1])):
        if len(line) > 3 and all(each in values for each in ends) and ends[1] not in inner:
            end, second, third = (way * values[each] for each in ends)
            if second <= third and end - third >= least:
                yield ends[0], tuple(ends[1:])


def _warning(grid: Grid, place: Place, neighbours: tuple[Place, ...]) -> TableWarning:
    (row, column), beside = place, " and ".join(grid.cells[r][c] for r, c in neighbours)
    return TableWarning(
        Kind.LIKELY_SLIP,
        (grid.columns[column], grid.rows[row]),
        f"{grid.cells[row][column]} in column {grid.columns[column]}, roll {grid.rows[row]} is far "
        f"out of line with its neighbours, {beside}. It may be a slip.",
    )
