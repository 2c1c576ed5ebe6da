"""Printing: JSON alone on standard output, or sentences and tables for a reader."""

import re
import sys
from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import Any

from rich.console import Console

from gcwsim.analysis.result import Listing, Result, json_text
from gcwsim.cli.fitting import fitted

PIPED_WIDTH = 160
COMMAND = re.compile(r"(^ *|: )gcwsim [a-z]")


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
    """Sentences wrap on a terminal. A command never does, so that it can be pasted."""
    for line in text.split("\n"):
        console().print(line, soft_wrap=not sys.stdout.isatty() or bool(COMMAND.search(line)))


def warn(text: str) -> None:
    print(f"gcwsim: {text}", file=sys.stderr)


def print_json(data: Mapping[str, Any]) -> None:
    print(json_text(data))


def print_listing(listing: Listing) -> None:
    screen = console()
    say()
    screen.print(listing.title, style="bold")
    for index, table in enumerate(fitted(listing, screen.width)):
        if index:
            say()
        screen.print(table)
    if listing.note:
        say(listing.note)


def show(result: Result, as_json: bool, out: Path | None = None, verbose: bool = False) -> None:
    """Save a result first, and print it even if that fails, so that neither loses the other."""
    try:
        written = result.save(out) if out else []
    finally:
        _print_result(result, as_json, verbose)
    if written and not as_json:
        say("\nWrote " + ", ".join(map(str, written)))


def _print_result(result: Result, as_json: bool, verbose: bool) -> None:
    if as_json:
        print_json(result.to_json())
        return
    say(result.headline)
    for part in result.listings() if verbose else result.brief():
        if isinstance(part, str):
            say(f"\n{part}")
        else:
            print_listing(part)
