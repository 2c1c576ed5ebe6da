"""What is on the table in an Algerian position, in words for the replay page."""

from collections.abc import Iterator, Mapping
from typing import Any

from gcwsim.games.algeria.replay.phrases import STOCKS, UNITS


def piece(unit: Mapping[str, Any]) -> tuple[str, str, int]:
    """Where some units are, what to call one, and how many they are."""
    state = unit["box"].upper() + ", neutralized" * unit["neutralized"]
    return unit["area"], f"{UNITS.get(unit['type'], unit['type'])} ({state})", unit["count"]


def facts(position: Mapping[str, Any]) -> Iterator[str]:
    """What the map does not show."""
    yield from (f"{name}: {position[stock]}" for stock, name in STOCKS.items())
    if position["independent"]:
        yield f"Independent: {', '.join(position['independent'])}"
