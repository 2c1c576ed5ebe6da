"""A Greek position as plain data, with names in place of codes."""

from itertools import product
from typing import Any

from gcwsim.engine.codes import NONE
from gcwsim.games.greece.codes import DSE, GOVERNMENT, SIDES, Doctrine, Kind
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.state import Position
from gcwsim.games.insurgency import markers_and_scores, victory_checks
from gcwsim.kit.house_rules import rules_done
from gcwsim.rules.ruleset import Rules


def describe(rules: Rules, position: Position) -> dict[str, Any]:
    """`turns_left` are the doctrine's, after this turn. It is None until it is first rolled."""
    regions = [region.name for region in rules.values.map.regions]
    types = list(kinds_in(rules.values))

    units = [
        position.units[position.roster[side, slot]]
        for side in (GOVERNMENT, DSE)
        for slot in range(position.unit_count[side])
    ]
    doctrine, limit, duration = map(int, position.politics)
    return {
        **markers_and_scores(position, SIDES, regions),
        "doctrine": Doctrine(doctrine).label if duration else None,
        "limit": limit if duration else None,
        "duration": duration or None,
        "turns_left": max(0, int(position.politics_due - position.turn) - 1),
        **victory_checks(position, SIDES),
        **rules_done(rules, position),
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


def saved(rules: Rules, position: Position) -> dict[str, Any]:
    """The `[position]` table of a game whose turn has just ended.

    The order of the units, and that of their arrival in each stack, decide who is asked first.
    """
    table, arrivals = describe(rules, position), dict[int, int]()
    for region, side in product(range(len(rules.values.map.regions)), range(2)):
        newest_first, number = [], position.stacks[region, side].first
        while number != NONE:
            newest_first.append(int(number))
            number = position.units[number].next
        if len(newest_first) > 1:
            arrivals |= {unit: place for place, unit in enumerate(newest_first[::-1], 1)}
    for unit in table["units"]:
        del unit["side"], unit["factor"]
        unit["arrival"] = arrivals.get(unit["unit"])
    free = [int(position.free[index]) for index in reversed(range(position.free_count))]
    return table | {"turn": table["turn"] + 1, "free_numbers": free}
