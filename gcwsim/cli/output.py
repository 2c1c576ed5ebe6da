"""Printing: JSON alone on standard output, or sentences and tables for a reader."""

import sys
from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gcwsim.analysis.result import Listing, Result, json_text

PIPED_WIDTH = 160


class Exit(IntEnum):
    GATE_FAILED = 1
    BAD_INPUT = 2
    GATE_INCONCLUSIVE = 3
    INTERNAL_ERROR = 4
    INTERRUPTED = 130


def console() -> Console:
    """Users' text is never read as markup."""
    width = None if sys.stdout.isatty() else PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def say(text: str = "") -> None:
    console().print(text, soft_wrap=not sys.stdout.isatty())


def warn(text: str) -> None:
    print(f"gcwsim: {text}", file=sys.stderr)


def print_json(data: Mapping[str, Any]) -> None:
    print(json_text(data))


def print_listing(listing: Listing) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading, numeric in zip(listing.columns, listing.numeric, strict=True):
        table.add_column(Text(heading), justify="right" if numeric else "left", overflow="fold")
    for row in listing.rows:
        table.add_row(*map(Text, row))
    say()
    console().print(listing.title, style="bold")
    console().print(table)
    if listing.note:
        say(listing.note)


def show(result: Result, as_json: bool, out: Path | None = None) -> None:
    """Print a result, and then save it, so that a failure to write loses nothing."""
    if as_json:
        print_json(result.to_json())
    else:
        say(result.summary)
        for listing in result.listings():
            print_listing(listing)
    if out:
        written = result.save(out)
        if not as_json:
            say("\nWrote " + ", ".join(map(str, written)))
