"""What is on the table in a Greek position, in words for the replay page."""

from collections.abc import Iterator, Mapping
from typing import Any

from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine
from gcwsim.games.greece.replay.phrases import UNIT_NAMES


def piece(unit: Mapping[str, Any]) -> tuple[str, str, int]:
    """Where a unit is, what to call it, and how many counters it stands for."""
    name = UNIT_NAMES.get(unit["type"], unit["type"])
    box = f"box {unit['box']}" if unit["box"] else "Open"
    return unit["region"], f"{name} #{unit['unit']} L{unit['level']} ({box})", 1


def badges(_: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """What else the map shows: its Region, its label, and that in words."""
    yield from ()


def facts(position: Mapping[str, Any]) -> Iterator[str]:
    """What the map does not show."""
    if position["turn"] and position["doctrine"]:
        yield f"Doctrine: {DOCTRINE_NAMES[Doctrine[position['doctrine'].upper()]]}"
        yield f"Spending limit: {position['limit']}%"
    yield f"Airstrikes: {position['airstrikes']}"
    yield f"Stalin Score: {position['stalin_score']}"
    if position["conventional_warfare"]:
        yield "Conventional Warfare is declared"
