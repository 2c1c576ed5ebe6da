"""What is on the table in a Greek position, in words for the replay page."""

from collections.abc import Iterator, Mapping
from typing import Any

from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine
from gcwsim.games.greece.replay.phrases import UNIT_NAMES
from gcwsim.kit.protocol import Piece, Tabletop


def tabletop(position: Mapping[str, Any]) -> Tabletop:
    return Tabletop([*map(_piece, position["units"])], position["control"], [*_facts(position)])


def _piece(unit: Mapping[str, Any]) -> Piece:
    name = UNIT_NAMES.get(unit["type"], unit["type"])
    box = f"box {unit['box']}" if unit["box"] else "Open"
    return Piece(unit["side"], unit["region"], f"{name} #{unit['unit']} L{unit['level']} ({box})")


def _facts(position: Mapping[str, Any]) -> Iterator[str]:
    if position["turn"] and position["doctrine"]:
        yield f"Doctrine: {DOCTRINE_NAMES[Doctrine[position['doctrine'].upper()]]}"
        yield f"Spending limit: {position['limit']}%"
    yield f"Airstrikes: {position['airstrikes']}"
    yield f"Stalin Score: {position['stalin_score']}"
    if position["conventional_warfare"]:
        yield "Conventional Warfare is declared"
