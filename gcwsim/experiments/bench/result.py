"""What `bench` found, as a frame, sentences, tables, a chart and JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from gcwsim.analysis.result import Listing, Result

if TYPE_CHECKING:
    import pandas as pd

    from gcwsim.charts.style import Chart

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
        workers = f"{self.workers} worker{'s' * (self.workers != 1)}"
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
    def _rows(self) -> list[dict[str, Any]]:
        return [
            asdict(timing)
            | {
                "games_per_second": timing.games_per_second,
                "turns_per_second": timing.turns_per_second,
                "speedup": self.speedup(timing),
            }
            for timing in self.timings
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._rows).astype({"rules": "category", "engine": "category"})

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
        rows = []
        for timing in self.timings:
            speedup, games = self.speedup(timing), timing.games_per_second
            rows.append(
                (
                    *(timing.rules, timing.label, f"{timing.games:,}"),
                    f"{games:,.{1 if games < 100 else 0}f}",
                    f"{timing.turns_per_second:,.0f}",
                    f"{speedup:.2f}" if speedup >= 0.1 else f"1/{1 / speedup:,.0f}",
                )
            )
        columns = ("rules", "played on", "games", "games/s", "turns/s", "relative speed")
        note = f"Compiled times are medians of {self.repeats}, without loading. {self.machine}."
        return [Listing("Speed", columns, rows, note)]

    def plot(self) -> "Chart":
        from gcwsim.charts.speed import speed_chart

        labels = [f"{timing.rules}, {timing.label}" for timing in self.timings]
        return speed_chart(labels, [t.turns_per_second for t in self.timings], self.summary)

    def json_fields(self) -> dict[str, Any]:
        return {"machine": self.machine, "repeats": self.repeats, "timings": self._rows}
