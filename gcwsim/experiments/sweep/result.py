"""What `sweep` found, as a frame, sentences, tables, a chart and JSON."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from gcwsim.analysis.records import Column, Records
from gcwsim.analysis.result import Chart, Frame, Listing
from gcwsim.errors import InputError
from gcwsim.experiments.compare.result import Comparison
from gcwsim.experiments.shared.experiment import Experiment
from gcwsim.experiments.shared.measures import outcomes
from gcwsim.experiments.shared.settings import WORTH_TELLING, direction
from gcwsim.experiments.shared.vary import value_text
from gcwsim.games import load
from gcwsim.runs.totals import Totals
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate, Limits, mean_of_sums, wilson
from gcwsim.stats.paired import EVEN_WITHIN, is_even, paired_rates

MOST_CROSSINGS_TOLD = 4
MARKS = ("even", "too few games to tell", "current")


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
        """Whether neither side is ahead, in games enough to have shown it."""
        return is_even(self.lead, 1 - self.undecided.value)

    @property
    def leader(self) -> int:
        """1 if the first side clearly wins more, -1 if the second does, and else 0."""
        return direction(self.lead)

    @property
    def is_unclear(self) -> bool:
        """Whether games are won, but too few to tell who wins more."""
        return self.undecided.value < 1 and not (self.leader or self.is_even)

    @property
    def rates(self) -> tuple[Estimate, ...]:
        return (*self.wins, self.undecided)

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={value_text(value)}" for key, value in self.values.items())


class Crossing(NamedTuple):
    """Where the lead changes hands along a numeric key, with any other key `held` at a value."""

    key: str
    held: Mapping[str, Any]
    between: tuple[float, float]
    """The nearest values at which each side is clearly ahead."""
    at: float | None
    """The possible value nearest to a linear interpolation. None if none lies between the two."""


def is_numeric(values: Sequence[Any]) -> bool:
    return all(isinstance(value, int | float) and not isinstance(value, bool) for value in values)


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Experiment):
    name = "sweep"
    axes: Mapping[str, Sequence[Any]]
    points: Sequence[Point]
    warnings: Sequence[str] = ()
    """Those that every edit draws, such as that no rule reads the key."""

    @property
    def _records(self) -> Records:
        def axis(key: str, is_worded: bool) -> Column:
            def read(point: Point) -> Any:
                return value_text(point.values[key]) if is_worded else point.values[key]

            return Column("", read, key, framed=key, is_label=is_worded)

        def wins(index: int) -> Column:
            side, heading = self.game.sides[index], f"{self.game.side_names[index]} wins"
            return Column("", lambda p: p.wins[index], heading, Estimate.percent, side)

        columns = [
            *(axis(key, not is_numeric(values)) for key, values in self.axes.items()),
            *map(wins, range(2)),
            Column("values", framed=""),
            Column(
                "win_rate", lambda p: dict(zip(self.game.sides, p.wins, strict=True)), framed=""
            ),
            Column(
                "undecided_rate", lambda p: p.undecided, "undecided", Estimate.percent, "undecided"
            ),
            Column("lead", self._lead),
            Column("length", heading="turns"),
            Column("even", lambda point: point.is_even),
            Column("current", lambda point: point.is_current),
            Column("games"),
            Column("too_few_games", lambda point: point.is_unclear),
            Column(
                "",
                lambda p: compress(MARKS, (p.is_even, p.is_unclear, p.is_current)),
                "",
                ", ".join,
            ),
        ]
        return Records(self.points, columns)

    @cached_property
    def frame(self) -> Frame:
        """A row for each point. `lead` is the side's win rate less its opponent's."""
        return self._records.frame

    @cached_property
    def crossings(self) -> list[Crossing]:
        return [each for each in self._changes_of_lead if each.at is not None]

    @cached_property
    def jumps(self) -> list[Crossing]:
        """Where the lead changes hands from one possible value to the next."""
        return [each for each in self._changes_of_lead if each.at is None]

    @cached_property
    def _changes_of_lead(self) -> list[Crossing]:
        return list(self._crossings())

    @property
    def summary(self) -> str:
        span = "".join(f"Warning: {each}. " for each in self.warnings) + (
            f"Over {len(self.points)} settings of {self.points[0].games:,} games each, "
            f"{self._spans()}."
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
        note = (
            "Each interval is 95%. A setting is even if neither side clearly wins more games, and "
            f"neither can be winning over {percent((1 + EVEN_WITHIN) / 2, 0)} of the decided ones."
        )
        return [self._records.listing(f"{self.points[0].games:,} games for each setting", note)]

    def plot(self) -> Chart:
        from gcwsim.charts.sweep import heat_chart, line_chart

        keys = list(self.axes)
        if len(keys) == 2:
            return heat_chart(self.frame, keys, self.game, self.side, self.summary)
        places = [each.at for each in self.crossings if each.at is not None]
        return line_chart(self.frame, keys[0], self.game, places, self.summary)

    def json_fields(self) -> dict[str, Any]:
        points = self._records.to_json()
        crossings = [crossing._asdict() for crossing in self.crossings]
        found = {"keys": list(self.axes), "points": points, "crossings": crossings}
        found["jumps"] = [jump._asdict() for jump in self.jumps]
        return self.setting() | found

    def _lead(self, point: Point) -> Estimate:
        value, low, high = point.lead
        return Estimate(-value, -high, -low) if self.game.side_index(self.side) else point.lead

    def _crossings(self) -> Iterator[Crossing]:
        numeric = [
            key
            for key, values in self.axes.items()
            if is_numeric(values) and key != self.game.board_key
        ]
        for key in numeric[:1]:
            lines: dict[str, list[Point]] = {}
            for point in sorted(self.points, key=lambda point: point.values[key]):
                held = [value for name, value in point.values.items() if name != key]
                lines.setdefault(repr(held), []).append(point)
            for line in lines.values():
                clear = [index for index, point in enumerate(line) if point.leader]
                for start, end in pairwise(clear):
                    if line[start].leader != line[end].leader:
                        yield self._crossing(key, line[start : end + 1])

    def _crossing(self, key: str, line: Sequence[Point]) -> Crossing:
        """Only the ends of `line` have a clear leader, and not the same one."""
        one, other = next(p for p in pairwise(line) if p[1].lead.value * line[0].leader < 0)
        left, right, before = one.values[key], other.values[key], one.lead.value
        at = left + (right - left) * before / (before - other.lead.value)
        ends = line[0].values[key], line[-1].values[key]
        held = {name: value for name, value in one.values.items() if name != key}
        whole = sorted((floor(at), ceil(at)), key=lambda value: abs(value - at))
        for value in (at, *whole, *(point.values[key] for point in line)):
            if ends[0] < value < ends[1]:
                with suppress(InputError):
                    load(self.job.rules, held | {key: value})
                    return Crossing(key, held, ends, float(value))
        return Crossing(key, held, ends, None)

    def _spans(self) -> str:
        """The widest first. The other side's wins are left out if they only mirror the side's."""
        side, spans = self.game.side_index(self.side), []
        for measure, index in zip(outcomes(self.game, self.side), (side, 1 - side, 2), strict=True):
            by_rate = sorted(self.points, key=lambda point: point.rates[index].value)
            low, high = by_rate[0], by_rate[-1]
            least, most = low.rates[index], high.rates[index]
            text = (
                f"{measure.subject} runs from {least.percent()} at {low.label} to "
                f"{most.percent()} at {high.label}"
            )
            spans.append((most.value - least.value, text))
        # The last is that of undecided games, which must differ by more than chance.
        told = spans if spans[-1][0] > WORTH_TELLING and most.low > least.high else spans[:1]
        return "; ".join(text for _, text in sorted(told, key=lambda span: -span[0]))

    def _where_even(self) -> str:
        told = [self._in_words(each) for each in self._changes_of_lead[:MOST_CROSSINGS_TOLD]]
        if len(self._changes_of_lead) > len(told):
            told.append("The lead changes hands elsewhere too.")
        evens, unclear = sum(p.is_even for p in self.points), sum(p.is_unclear for p in self.points)
        if evens:
            told.append(f"The game is even at {evens} of the settings.")
        if unclear:
            told.append(
                f"At {unclear} of the settings there are too few games to tell who is ahead."
            )
        return " ".join(told) or "The game is even at none of them."

    def _in_words(self, change: Crossing) -> str:
        key, (left, right) = change.key, change.between
        held = "".join(f" when {name}={value_text(v)}" for name, v in change.held.items())
        if change.at is None:
            return f"The lead changes hands in the one step from {key}={left:g} to {right:g}{held}."
        return f"The lead changes hands with {key} between {left:g} and {right:g}{held}."


@dataclass(frozen=True, eq=False, repr=False)
class Switches(Comparison):
    """Each optional rule switched in turn, against the rules as they stand."""

    name = "sweep"

    def brief(self) -> list[Listing | str]:
        return [*self.listings()]

    def listings(self) -> list[Listing]:
        rows = [
            [each.name, *(s.measure.change(s.difference) for s in each.shifts[:4])]
            for each in self.pairings
        ]
        title = f"Each optional rule switched, over {self.pairings[0].games:,} games each"
        columns = ["switch", *(shift.measure.label for shift in self.pairings[0].shifts[:4])]
        return [Listing(title, columns, rows, f"Rates change in percentage points. {self.method}")]
