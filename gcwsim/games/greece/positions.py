"""A Greek position as plain data, with names in place of codes."""

from typing import Any

from gcwsim.engine.bits import each
from gcwsim.games.greece.codes import DSE, GOVERNMENT, SIDES, Doctrine, Kind, Politics
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.state import Position
from gcwsim.rules.ruleset import Rules


def describe(rules: Rules, position: Position) -> dict[str, Any]:
    regions = [region.name for region in rules.values.map.regions]
    types = list(kinds_in(rules.values))

    def named(members: int) -> list[str]:
        return [regions[region] for region in each(members)]

    units = [
        position.units[position.roster[side, slot]]
        for side in (GOVERNMENT, DSE)
        for slot in range(position.unit_count[side])
    ]
    return {
        "turn": int(position.turn),
        "scores": dict(zip(SIDES, map(int, position.score), strict=True)),
        "control": dict(zip(SIDES, map(named, position.control), strict=True)),
        "terror": named(position.terror),
        "resettled": named(position.resettled),
        "doctrine": Doctrine(position.politics[Politics.DOCTRINE]).label,
        "limit": int(position.politics[Politics.LIMIT]),
        "airstrikes": int(position.in_play[Kind.AIRSTRIKE]),
        "conventional_warfare": bool(position.declared),
        "stalin_score": int(position.stalin_score),
        "units": [
            {
                "unit": int(unit.number),
                "side": SIDES[unit.side],
                "type": types[unit.kind],
                "level": int(unit.level),
                "factor": int(unit.factor),
                "region": regions[unit.region],
                "box": int(unit.box),
            }
            for unit in units
        ],
    }
