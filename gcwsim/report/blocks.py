"""What a report is made of, before it is HTML or Markdown. All text in it is plain text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gcwsim.analysis.result import Listing, Result

if TYPE_CHECKING:
    from gcwsim.charts.style import Chart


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
    page: str


@dataclass(frozen=True)
class Picture:
    name: str
    png: bytes
    alt: str


@dataclass(frozen=True)
class Fold:
    """Detail that stays shut until it is asked for."""

    title: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Advice:
    """Each row is how sure it is, what was found, and what to try."""

    rows: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class Card:
    """One finding in full."""

    sureness: str
    title: str
    parts: Mapping[str, str]
    command: str
    small_print: str
    anchor: str


Block = str | Heading | Bullets | Caution | Code | Link | Picture | Listing | Fold | Advice | Card
Blocks = Iterator[Block]


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: Sequence[Block]


def picture(name: str, chart: "Chart", players: str = "") -> Picture:
    """`players` go in the chart's title, so that no chart is taken for that of other players."""
    if players:
        chart.set_heading(f"{chart.get_suptitle()}, with {players}")
    return Picture(name, chart.to_png(), chart.alt)


def whole(result: Result, prefix: str = "") -> Blocks:
    yield result.summary
    yield from (picture(prefix + name, chart) for name, chart in result.charts().items())
    if listings := result.listings():
        yield Fold("The figures", listings)
