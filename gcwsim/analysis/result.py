"""What every analysis and experiment returns: a frame, a chart and a sentence."""

import json
import math
import re
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from gcwsim.errors import InputError
from gcwsim.folders import write_own
from gcwsim.inputs import files_read
from gcwsim.stats.intervals import Estimate
from gcwsim.version import SCHEMA_VERSION

if TYPE_CHECKING:
    from pandas import DataFrame as Frame

    from gcwsim.charts.style import Chart as Chart
else:
    Frame = Chart = Any  # pandas and matplotlib are slow to import


@dataclass(frozen=True)
class Listing:
    """A small table of finished text, for a terminal, a notebook or a page."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold figures, and so align to the right."""
        return [
            index > 0 and all(re.match(r"[-+−±]?\d|\W?$", row[index]) for row in self.rows)
            for index in range(len(self.columns))
        ]

    def to_html(self) -> str:
        aligns = ["right" if numeric else "left" for numeric in self.numeric]

        def line(tag: str, cells: Iterable[str]) -> str:
            inner = (
                f'<{tag} style="text-align:{align}">{escape(cell)}</{tag}>'
                for align, cell in zip(aligns, cells, strict=True)
            )
            return f"<tr>{''.join(inner)}</tr>"

        head, body = line("th", self.columns), "".join(line("td", row) for row in self.rows)
        note = f"<p><small>{escape(self.note)}</small></p>" if self.note else ""
        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead>{head}</thead><tbody>{body}</tbody></table>{note}"
        )


class Result(ABC):
    """Subclass it with `@dataclass(frozen=True, eq=False, repr=False)`."""

    name: ClassVar[str]
    """Names the files that `save` writes."""
    inputs: frozenset[str]
    """What the call that made it had read, if that call was `recording`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "inputs", files_read())

    @property
    @abstractmethod
    def frame(self) -> Frame:
        """The figures, tidy."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """The finding, in plain words."""

    @property
    def headline(self) -> str:
        """The summary, and how the forces were placed in the games behind it."""
        return "\n".join(filter(None, (self.summary, self.set_up_note)))

    @property
    def set_up_note(self) -> str:
        """Empty unless the result played a `job` in a game that has a choice of set-up."""
        return getattr(getattr(self, "job", None), "set_up_note", "")

    @abstractmethod
    def plot(self) -> Chart:
        """The main chart, a matplotlib Figure."""

    @abstractmethod
    def json_fields(self) -> dict[str, Any]:
        """What the JSON holds. An `Estimate` or an array may be left as it is."""

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints, in JSON's own types."""
        return as_json(self.json_fields())

    def listings(self) -> list[Listing]:
        return []

    def brief(self) -> Sequence[Listing | str]:
        """What a terminal shows after the summary, unless more is asked for."""
        return self.listings()

    def charts(self) -> dict[str, Chart]:
        """Every chart, by the name of its file."""
        return {self.name: self.plot()}

    def frames(self) -> dict[str, Frame]:
        """Every frame, by the name of its file."""
        return {self.name: self.frame}

    def save(self, folder: str | Path) -> list[Path]:
        """Write the frame as CSV, the JSON and each chart. No file of the user's is replaced."""
        files = {
            f"{name}.csv": _csv_text(frame).encode("utf-8-sig", errors="replace")
            for name, frame in self.frames().items()
        }
        files[f"{self.name}.json"] = (json_text(self.to_json()) + "\n").encode()
        charts = {f"{name}.png": chart.to_png() for name, chart in self.charts().items()}
        return write_own(folder, files | charts, self.inputs)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary}>"

    def _repr_html_(self) -> str:
        listings = "".join(listing.to_html() for listing in self.listings())
        return (
            f'<p style="white-space: pre-line">{escape(self.headline)}</p>{self._image()}{listings}'
        )

    def _image(self) -> str:
        try:
            chart = self.plot()
        except InputError:  # there is nothing to draw
            return ""
        png = b64encode(chart._repr_png_()[0]).decode()
        return f'<img alt="{escape(chart.alt)}" src="data:image/png;base64,{png}">'


def _csv_text(frame: Frame) -> str:
    """Text that a spreadsheet would run as a formula stays text."""
    from gcwsim.tables.writer import csv_safe

    safe = frame.astype(object).map(lambda cell: csv_safe(cell) if isinstance(cell, str) else cell)
    return str(safe.rename(columns=lambda name: csv_safe(str(name))).to_csv(index=False))


def json_text(data: Mapping[str, Any]) -> str:
    return json.dumps(as_json(data), indent=2)


def as_json(data: Mapping[str, Any]) -> dict[str, Any]:
    return {"schema_version": SCHEMA_VERSION, **plain(data)}


def plain(value: Any) -> Any:
    """`value` as JSON's own types. A number that is not finite becomes null."""
    if isinstance(value, Estimate):
        value = value.to_json()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if isinstance(value, str | int | float | None) else str(value)
