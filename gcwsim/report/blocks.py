"""What a report is made of, before it is HTML or Markdown. All text in it is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass

from gcwsim.analysis.result import Listing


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
class Picture:
    name: str
    png: bytes
    alt: str


@dataclass(frozen=True)
class Fold:
    """Detail that stays shut until it is asked for."""

    title: str
    blocks: Sequence["Block"]


Block = str | Heading | Bullets | Caution | Code | Picture | Listing | Fold


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: Sequence[Block]
