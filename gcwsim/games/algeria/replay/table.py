"""What is on the table in an Algerian position, in words for the replay page."""

from collections import Counter
from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any

from gcwsim.games.algeria.replay.phrases import SIDE_NAMES, STOCKS, UNITS
from gcwsim.kit.protocol import Piece, Tabletop


def tabletop(position: Mapping[str, Any]) -> Tabletop:
    pieces = [*map(_piece, position["units"])]
    return Tabletop(pieces, position["control"], [*_facts(position)], [*_badges(position)])


def _piece(unit: Mapping[str, Any]) -> Piece:
    state = unit["box"].upper() + (", neutralized" if unit["neutralized"] else "")
    words = f"{UNITS.get(unit['type'], unit['type'])} ({state})"
    return Piece(unit["side"], unit["area"], words, unit["count"])


def _badges(position: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    neutralized: Counter[tuple[str, str]] = Counter()
    for unit in filter(itemgetter("neutralized"), position["units"]):
        neutralized[unit["area"], SIDE_NAMES[unit["side"]]] += unit["count"]
    for area in dict.fromkeys(area for area, _ in neutralized):
        counts = {side: count for (at, side), count in neutralized.items() if at == area}
        whose = " and ".join(f"{count} {side}" for side, count in counts.items())
        yield area, f"N{sum(counts.values())}", f"neutralized: {whose}"
    if position["oas_area"]:
        yield position["oas_area"], "OAS", "the OAS"


def _facts(position: Mapping[str, Any]) -> Iterator[str]:
    for stock, name in STOCKS.items():
        if stock != "border_zone" or not position["border_zones"]:
            yield f"{name}: {position[stock]}"
    for country, steps in position["border_zones"].items():
        yield f"Border Zone steps against {country}: {steps}"
    if position["oas"]:
        yield f"The OAS is in {position['oas_area'] or 'play'}"
    if position["independent"]:
        yield f"Independent: {', '.join(position['independent'])}"
