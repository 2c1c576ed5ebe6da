"""Warnings that a better column or a better roll gives a worse result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from gcwsim.tables.exact import ColumnChances, moved_chances, weakest_first
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import are_odds, row_spans
from gcwsim.tables.meaning import Measure, figure_text
from gcwsim.tables.warnings.fault import Kind, Skipped, TableWarning

STEPS_A_REVERSAL = 6
"""Some designers shuffle a column's results on purpose, so only rare reversals are faults."""


class _Change(NamedTuple):
    """One measure from a column or roll to the next. `gain` is a share of the measure's range."""

    measure: Measure
    before: Fraction
    after: Fraction
    gain: Fraction

    def told(self, first: str, second: str, expected: str = "") -> str:
        way = "rise" if self.after > self.before else "drop"
        return (
            f"a {way} in {expected}{self.measure.name} from {figure_text(self.before)} at {first} "
            f"to {figure_text(self.after)} at {second}"
        )


class _Scales:
    """Weighs unlike things against each other, each by its range over the table's results."""

    def __init__(self, measures: Sequence[Measure], results: Iterable[str]) -> None:
        ranges, results = dict[str, Fraction](), set(results)
        for measure in measures:
            values = [value for value in map(measure.of, results) if value is not None]
            unit = measure.unit or measure.name
            width = max(values) - min(values) if values else Fraction(0)
            ranges[unit] = max(ranges.get(unit, width), width)
        self.weights = [
            (measure, (-1 if measure.is_cost else 1) / width)
            for measure in measures
            if (width := ranges[measure.unit or measure.name])
        ]

    def changes(self, first: Mapping[str, Fraction], then: Mapping[str, Fraction]) -> list[_Change]:
        """What differs between two sets of outcomes, in the measures that value them both."""
        means = ((m, m.mean(first), m.mean(then), weight) for m, weight in self.weights)
        return [
            _Change(measure, before, after, (after - before) * weight)
            for measure, before, after, weight in means
            if before is not None and after is not None and before != after
        ]

    def most_gain(
        self, first: Mapping[str, Fraction], then: Mapping[str, Fraction]
    ) -> Fraction | None:
        """The most that the change can be worth; None if a result with no number may pay for it."""
        total = Fraction(0)
        for result, chance in moved_chances(first, then).items():
            for measure, weight in self.weights:
                value = measure.of(result)
                if value is None and chance * weight > 0 and not measure.only_pays:
                    return None
                total += (value or 0) * chance * weight
        return total


def worse_at_better_odds(
    columns: Sequence[ColumnChances], measures: Sequence[Measure], stakes: Sequence[Measure]
) -> Iterator[TableWarning]:
    """A drop in one of `measures` is always told; one in `stakes`, unless the gains pay for it."""
    better = "Better odds give" if are_odds([c.label for c in columns]) else "More strength gives"
    scales = _Scales([*measures, *stakes], (result for c in columns for result in c.outcomes))
    for weaker, stronger in pairwise(weakest_first(columns)):
        changes = scales.changes(weaker.outcomes, stronger.outcomes)
        gain = scales.most_gain(weaker.outcomes, stronger.outcomes)
        is_paid = gain is None or gain >= 0
        drops = [c for c in changes if c.gain < 0 and (c.measure in measures or not is_paid)]
        if drops := [drop for drop in drops if not drop.measure.only_pays]:
            told = ", and ".join(d.told(weaker.label, stronger.label, "expected ") for d in drops)
            given, gained = drops[0].measure, drops[0].measure.in_return
            trade = _trade(weaker, stronger, gained)
            yield TableWarning(
                Kind.WORSE_AT_BETTER_ODDS,
                (", ".join(drop.measure.name for drop in drops), weaker.label, stronger.label),
                f"{better} a worse result: {told}.{trade}",
                (given.name, gained.name) if trade and gained and len(drops) == 1 else (),
            )


def worse_at_better_roll(
    grid: Grid, names: Mapping[str, str], measures: Sequence[Measure], is_graded: bool
) -> Iterator[TableWarning | Skipped]:
    """Steps from one roll to the next that go against the table, and that nothing pays for.

    The table itself says whether high or low rolls are the better. If it `is_graded`, the first
    measure says so, and only a gain in that one is sure to pay for the rest; otherwise any does.
    """
    scales, order = _Scales(measures, names.values()), rows_by_rising_roll(grid)
    certain = {cell: {name: Fraction(1)} for cell, name in names.items()}
    steps = [
        (at, low, high, scales.changes(certain[a], certain[b]))
        for low, high in pairwise(order)
        for at, (a, b) in enumerate(zip(grid.cells[low], grid.cells[high], strict=True))
        if a != b
    ]
    trends = dict.fromkeys((measure.name for measure in measures), Fraction(0))
    for change in (change for *_, changes in steps for change in changes):
        trends[change.measure.name] += change.gain
    way = -1 if ((is_graded and trends[measures[0].name]) or sum(trends.values())) < 0 else 1
    reversals = [step for step in steps if way * sum(change.gain for change in step[3]) < 0]
    if not is_graded and STEPS_A_REVERSAL * len(reversals) > len(steps):
        yield Skipped(
            "Rolls that give a worse result not named",
            f"{len(reversals)} of the {len(steps)} changes from one roll to the next go the wrong "
            "way, so the results may be shuffled on purpose",
        )
        return
    for at, low, high, changes in reversals:
        if any(way * c.gain > 0 for c in changes if not is_graded or c.measure is measures[0]):
            continue
        column, rows = grid.columns[at], (low, high)[::way]
        worse, better = (grid.rows[row] for row in rows)
        # What gets worse with the roll across the whole table is the price of the rest.
        drops = [c for c in changes if way * c.gain < 0 <= way * trends[c.measure.name]]
        if scales.most_gain(*(certain[grid.cells[row][at]] for row in rows)) is None:
            drops = [drop for drop in drops if not drop.measure.is_closed]
        if way < 0:
            drops = [drop._replace(before=drop.after, after=drop.before) for drop in drops]
        if drops := [drop for drop in drops if not drop.measure.only_pays]:
            told = ", and ".join(drop.told(f"roll {worse}", f"roll {better}") for drop in drops)
            where = f" in column {column}" if len(grid.columns) > 1 else ""
            message = f"A better roll gives a worse result{where}: {told}."
            yield TableWarning(Kind.WORSE_AT_BETTER_ROLL, (column, worse, better), message)


def against_the_trend(columns: Sequence[ColumnChances]) -> Iterator[TableWarning | Skipped]:
    """Bare numbers may be hits or own losses, so the table's own trend says which is better."""
    means = [(c.label, c.mean) for c in weakest_first(columns) if c.mean is not None]
    if len(means) == 2:
        yield Skipped("Columns not compared", "two means do not show which way the table runs")
    if len(means) < 3:
        return
    trend = -1 if means[-1][1] < means[0][1] else 1
    for (weaker, before), (stronger, after) in pairwise(means):
        if (after - before) * trend < 0:
            yield TableWarning(
                Kind.AGAINST_THE_TREND,
                (weaker, stronger),
                f"A better column gives a worse result: the mean goes from {figure_text(before)} "
                f"at {weaker} to {figure_text(after)} at {stronger}, "
                "against the trend of the table.",
            )


def rows_by_rising_roll(grid: Grid) -> list[int]:
    """The rows' places, from the lowest roll to the highest."""
    starts = {row: span.ends[0] for row, span in enumerate(row_spans(grid.rows)) if span}
    return sorted(starts, key=starts.__getitem__)


def _trade(weaker: ColumnChances, stronger: ColumnChances, measure: Measure | None) -> str:
    before, after = (measure.mean(c.outcomes) if measure else None for c in (weaker, stronger))
    if measure is None or before is None or after is None or after <= before:
        return ""
    return (
        f" In return, expected {measure.name} rise "
        f"from {figure_text(before)} to {figure_text(after)}."
    )
