"""What a report is made of, before it is HTML or Markdown. All text in it is plain text."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gcwsim.analysis.result import Chart, Listing, as_json

DPI = 190
"""Twice as fine as the page shows it, for sharp screens."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Caution:
    """What a reader must not miss."""

    items: Sequence[str]
    title: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    """To another page, which is saved beside the report. Markdown leaves it out."""

    text: str
    file: str
    page: Callable[[], str]


@dataclass(frozen=True)
class Picture:
    name: str
    png: bytes
    alt: str


@dataclass(frozen=True)
class Pictures:
    """Side by side where there is room. Each is as wide as a phone."""

    items: Sequence[Picture]


@dataclass(frozen=True)
class Data:
    """A chart's figures, to be saved as JSON from the page. Markdown leaves them out."""

    name: str
    fields: Any

    @property
    def json(self) -> bytes:
        return json.dumps(as_json({self.name: self.fields})).encode()


@dataclass(frozen=True)
class Fold:
    """Detail that stays shut until it is asked for."""

    title: str
    blocks: Sequence["Block"]


class Item(NamedTuple):
    title: str
    text: str
    command: str
    anchor: str
    """The section that has the figures."""


@dataclass(frozen=True)
class Advice:
    items: Sequence[Item]


Block = str | Heading | Bullets | Caution | Code | Link | Pictures | Data | Listing | Fold | Advice


def picture(name: str, chart: Chart) -> Picture:
    return Picture(name, chart.to_png(DPI), chart.alt)
