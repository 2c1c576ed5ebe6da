"""An Algerian position as plain data, with names in place of codes."""

from typing import Any

from gcwsim.engine.bits import each
from gcwsim.games.algeria.codes import SIDES, Box, Kind, Stock
from gcwsim.games.algeria.spec.kinds import counts_in, types_in
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, Position
from gcwsim.rules.ruleset import Rules


def describe(rules: Rules, position: Position) -> dict[str, Any]:
    areas = [area.name for area in rules.values.map.areas]
    types = types_in(rules.values)

    def named(members: int) -> list[str]:
        return [areas[area] for area in each(members)]

    return {
        "turn": int(position.turn),
        "scores": dict(zip(SIDES, map(int, position.score), strict=True)),
        "control": dict(zip(SIDES, map(named, position.control), strict=True)),
        "terror": named(position.terror),
        "resettled": named(position.resettled),
        "independent": named(position.independent),
        **{stock.label: int(position.stock[stock]) for stock in Stock},
        "units": [
            {
                "side": SIDES[types[kind].like >= Kind.CADRE],
                "type": kind,
                "count": number,
                "area": name,
                "box": Box(pile % NEUTRALIZED).label,
                "neutralized": pile >= NEUTRALIZED,
            }
            for area, name in enumerate(areas)
            for pile in range(PILES)
            for kind, number in counts_in(types, position.units[area, pile])
        ],
    }
