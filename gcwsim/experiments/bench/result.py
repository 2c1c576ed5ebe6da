"""What `bench` found, as a frame, sentences, tables, a chart and JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gcwsim.analysis.records import Column, Records
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.stats.figures import counted

COMPILED, UNCOMPILED, CLUSTER = "compiled", "uncompiled", "cluster"


@dataclass(frozen=True)
class Timing:
    rules: str
    engine: str
    workers: int
    games: int
    turns: int
    seconds: float
    digest: str

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds

    @property
    def turns_per_second(self) -> float:
        return self.turns / self.seconds

    @property
    def label(self) -> str:
        workers = counted(self.workers, "worker")
        return {COMPILED: workers, CLUSTER: f"cluster of {workers}"}.get(self.engine, self.engine)


@dataclass(frozen=True, eq=False, repr=False)
class Bench(Result):
    name = "bench"
    timings: Sequence[Timing]
    repeats: int
    machine: str

    def speedup(self, timing: Timing) -> float:
        """In turns a second, against the same rules on the fewest workers."""
        first = next(each for each in self.timings if each.rules == timing.rules)
        return timing.turns_per_second / first.turns_per_second

    @property
    def _records(self) -> Records:
        columns = [
            Column("rules", heading="rules", is_label=True),
            Column("", lambda timing: timing.label, "played on"),
            Column("engine", is_label=True),
            Column("workers"),
            Column("games", None, "games", "{:,}".format),
            *map(Column, ("turns", "seconds", "digest")),
            Column("games_per_second", None, "games/s", lambda n: f"{n:,.{1 if n < 100 else 0}f}"),
            Column("turns_per_second", None, "turns/s", "{:,.0f}".format),
            Column("speedup", self.speedup, "relative speed", _ratio),
        ]
        return Records(self.timings, columns)

    @property
    def frame(self) -> Frame:
        return self._records.frame

    @property
    def summary(self) -> str:
        by_speed = sorted(self.timings, key=lambda timing: timing.turns_per_second)
        best = {timing.rules: timing for timing in [*self.timings, *by_speed]}
        speeds = (
            f"{t.rules} plays {60 * t.games_per_second:,.0f} games a minute ({t.label})"
            for t in best.values()
        )
        return f"At best, {'; '.join(speeds)}."

    def listings(self) -> list[Listing]:
        note = f"Compiled times are medians of {self.repeats}, without loading. {self.machine}."
        return [self._records.listing("Speed", note)]

    def plot(self) -> Chart:
        from gcwsim.charts.speed import speed_chart

        labels = [f"{timing.rules}, {timing.label}" for timing in self.timings]
        return speed_chart(labels, [t.turns_per_second for t in self.timings], self.summary)

    def json_fields(self) -> dict[str, Any]:
        return {
            "machine": self.machine,
            "repeats": self.repeats,
            "timings": self._records.to_json(),
        }


def _ratio(speedup: float) -> str:
    return f"{speedup:.2f}" if speedup >= 0.1 else f"1/{1 / speedup:,.0f}"
