"""A result's rows, with each column declared once for its frame, its JSON and its text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from gcwsim.analysis.result import Frame, Listing
from gcwsim.stats.intervals import Estimate

LOW_HIGH = ("low", "high")


@dataclass(frozen=True)
class Column:
    key: str
    """Its name in JSON and in the frame. Without one, it is only shown."""
    read: Callable[[Any], Any] | None = None
    """From a row to its fact. By default that is the row's attribute `key`."""
    heading: str | None = None
    """Without one, it is not shown."""
    show: Callable[[Any], str] = str
    framed: str | None = None
    """Its name in the frame, if that differs. An empty one leaves it out."""
    ends: tuple[str, ...] = ("{}_low", "{}_high")
    """What the frame calls the ends of an `Estimate`."""
    is_label: bool = False

    def of(self, row: Any) -> Any:
        return (self.read or attrgetter(self.key))(row)

    def in_frame(self, row: Any) -> dict[str, Any]:
        if not (name := self.key if self.framed is None else self.framed):
            return {}
        if isinstance(fact := self.of(row), Estimate):
            return dict(zip([name, *(end.format(name) for end in self.ends)], fact, strict=False))
        return {name: fact}


@dataclass(frozen=True)
class Records:
    rows: Sequence[Any]
    columns: Sequence[Column]

    @property
    def frame(self) -> Frame:
        rows = [
            {name: fact for each in self.columns for name, fact in each.in_frame(row).items()}
            for row in self.rows
        ]
        return tidy(rows, *(each.framed or each.key for each in self.columns if each.is_label))

    def to_json(self) -> list[dict[str, Any]]:
        return [{each.key: each.of(row) for each in self.columns if each.key} for row in self.rows]

    def listing(self, title: str, note: str = "") -> Listing:
        shown = {each: each.heading for each in self.columns if each.heading is not None}
        rows = [[each.show(each.of(row)) for each in shown] for row in self.rows]
        return Listing(title, list(shown.values()), rows, note)


def columns_of(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate as three columns of a frame."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def tidy(rows: Sequence[Any], *labels: str, columns: Sequence[str] | None = None) -> Frame:
    """A frame whose `labels` columns are categorical, in order of first appearance."""
    import pandas as pd

    frame = pd.DataFrame(rows, columns=columns)
    for name in labels:
        frame[name] = pd.Categorical(frame[name], categories=frame[name].dropna().unique())
    return frame


def with_sorted_labels(frame: Frame) -> Frame:
    """For a frame whose categories are in sorted order, which `groupby` then follows."""
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.reorder_categories(frame[name].cat.categories.sort_values())
    return frame
