"""What `sweep` found, as a frame, sentences, tables, a chart and JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gcwsim.analysis.result import Listing
from gcwsim.experiments.compare.result import Comparison
from gcwsim.experiments.shared.experiment import Experiment, columns_of, signed, tidy
from gcwsim.experiments.shared.vary import value_text
from gcwsim.runs.totals import Totals
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate, Limits, mean_of_sums, wilson
from gcwsim.stats.paired import paired_rates

if TYPE_CHECKING:
    import pandas as pd

    from gcwsim.charts.style import Chart

MOST_CROSSINGS_TOLD = 4


class Point(NamedTuple):
    values: Mapping[str, Any]
    is_current: bool
    """Whether these are the values that the rules already have."""
    games: int
    wins: tuple[Estimate, Estimate]
    undecided: Estimate
    lead: Estimate
    """The first side's win rate less the second's."""
    length: Estimate

    @classmethod
    def of(cls, values: Mapping[str, Any], is_current: bool, totals: Totals) -> "Point":
        first, second, undecided = totals.endings.sum(axis=(1, 2)).tolist()
        games, turns = totals.games, np.arange(len(totals.lengths))
        return cls(
            values,
            is_current,
            games,
            (wilson(first, games), wilson(second, games)),
            wilson(undecided, games),
            # Each game counts +1, -1 or 0, just as a paired difference does.
            paired_rates(first, second, games),
            mean_of_sums(
                totals.lengths @ turns, totals.lengths @ turns**2, games, Limits(1, turns[-1])
            ),
        )

    @property
    def is_even(self) -> bool:
        """Whether games are won, and neither side clearly wins more of them."""
        return self.undecided.value < 1 and self.lead.low <= 0 <= self.lead.high

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={value_text(value)}" for key, value in self.values.items())


class Crossing(NamedTuple):
    """Where the lead changes hands along a numeric key, with any other key `held` at a value."""

    key: str
    held: Mapping[str, Any]
    between: tuple[float, float]
    at: float
    """By linear interpolation."""


def is_numeric(values: Sequence[Any]) -> bool:
    return all(isinstance(value, int | float) and not isinstance(value, bool) for value in values)


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Experiment):
    name = "sweep"
    axes: Mapping[str, Sequence[Any]]
    points: Sequence[Point]

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each point. `lead` is the side's win rate less its opponent's."""
        worded = [key for key, values in self.axes.items() if not is_numeric(values)]
        rows = []
        for point in self.points:
            row = {k: value_text(v) if k in worded else v for k, v in point.values.items()}
            for name, estimate in self._estimates(point).items():
                row |= columns_of(name, estimate)
            rows.append(
                row | {"even": point.is_even, "current": point.is_current, "games": point.games}
            )
        return tidy(rows, *worded)

    @cached_property
    def crossings(self) -> list[Crossing]:
        return list(self._crossings())

    @property
    def summary(self) -> str:
        side = self.game.side_index(self.side)
        by_rate = sorted(self.points, key=lambda point: point.wins[side].value)
        low, high = by_rate[0], by_rate[-1]
        span = (
            f"Over {len(self.points)} settings of {low.games:,} games each, the "
            f"{self.win_rate_name} runs from {low.wins[side].percent()} at {low.label} to "
            f"{high.wins[side].percent()} at {high.label}."
        )
        decided = [point for point in self.points if point.undecided.value < 1]
        if not decided:
            return f"{span} No game was decided."
        nearest = min(decided, key=lambda p: abs(p.lead.value) / (1 - p.undecided.value))
        rates = " to ".join(
            f"{name} {rate.percent()}"
            for name, rate in zip(self.game.side_names, nearest.wins, strict=True)
        )
        return (
            f"{span} {self._where_even()} The nearest to even is {nearest.label}: {rates}, with "
            f"{percent(nearest.undecided.value)} undecided."
        )

    def listings(self) -> list[Listing]:
        rows = [
            [
                *map(value_text, point.values.values()),
                *(rate.percent() for rate in (*point.wins, point.undecided)),
                str(point.length),
                ", ".join(["even"] * point.is_even + ["current"] * point.is_current),
            ]
            for point in self.points
        ]
        columns = [
            *self.axes,
            *(f"{n} wins" for n in self.game.side_names),
            "undecided",
            "turns",
            "",
        ]
        note = "Each interval is 95%. A setting is even if neither side clearly wins more games."
        return [Listing(f"{self.points[0].games:,} games for each setting", columns, rows, note)]

    def plot(self) -> "Chart":
        from gcwsim.charts.sweep import heat_chart, line_chart

        keys = list(self.axes)
        if len(keys) == 2:
            return heat_chart(self.frame, keys, self.game, self.side, self.summary)
        evens = [crossing.at for crossing in self.crossings]
        return line_chart(self.frame, keys[0], self.game, evens, self.summary)

    def json_fields(self) -> dict[str, Any]:
        points = [
            {
                "values": point.values,
                "games": point.games,
                "win_rate": dict(zip(self.game.sides, point.wins, strict=True)),
                "undecided_rate": point.undecided,
                "lead": self._estimates(point)["lead"],
                "length": point.length,
                "even": point.is_even,
            }
            for point in self.points
        ]
        crossings = [crossing._asdict() for crossing in self.crossings]
        found = {"keys": list(self.axes), "points": points, "crossings": crossings}
        return self.setting() | found

    def _estimates(self, point: Point) -> dict[str, Estimate]:
        lead = point.lead
        if self.game.side_index(self.side):
            lead = Estimate(-lead.value, -lead.high, -lead.low)
        wins = dict(zip(self.game.sides, point.wins, strict=True))
        return wins | {"undecided": point.undecided, "lead": lead, "length": point.length}

    def _crossings(self) -> Iterator[Crossing]:
        numeric = [key for key, values in self.axes.items() if is_numeric(values)]
        for key in numeric[:1]:
            lines: dict[str, list[Point]] = {}
            for point in sorted(self.points, key=lambda point: point.values[key]):
                held = [value for name, value in point.values.items() if name != key]
                lines.setdefault(repr(held), []).append(point)
            for line in lines.values():
                for one, other in pairwise(point for point in line if point.lead.value):
                    before, after = one.lead.value, other.lead.value
                    if before * after < 0:
                        left, right = one.values[key], other.values[key]
                        at = left + (right - left) * before / (before - after)
                        others = {name: v for name, v in one.values.items() if name != key}
                        yield Crossing(key, others, (left, right), at)

    def _where_even(self) -> str:
        if told := self.crossings[:MOST_CROSSINGS_TOLD]:
            places = [
                f"between {c.between[0]:g} and {c.between[1]:g}"
                + "".join(f" when {key}={value_text(value)}" for key, value in c.held.items())
                for c in told
            ]
            more = ", and elsewhere" * (len(self.crossings) > len(told))
            return f"The game is even with {told[0].key} {', '.join(places)}{more}."
        if evens := sum(point.is_even for point in self.points):
            return f"At {evens} of them, neither side clearly wins more."
        return "The game is even at none of them."


@dataclass(frozen=True, eq=False, repr=False)
class Switches(Comparison):
    """Each optional rule switched in turn, against the rules as they stand."""

    name = "sweep"

    def brief(self) -> list[Listing | str]:
        return [*self.listings()]

    def listings(self) -> list[Listing]:
        measures = [shift.measure for shift in self.pairings[0].shifts[:4]]
        rows = [
            [
                pairing.name,
                *(
                    signed(s.difference, 100 if s.measure.is_rate else 1, 1)
                    for s in pairing.shifts[:4]
                ),
            ]
            for pairing in self.pairings
        ]
        title = f"Each optional rule switched, over {self.pairings[0].games:,} games each"
        columns = ["switch", *(measure.label for measure in measures)]
        return [Listing(title, columns, rows, f"Rates change in percentage points. {self.method}")]
