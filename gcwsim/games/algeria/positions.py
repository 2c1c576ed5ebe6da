"""An Algerian position as plain data, with names in place of codes."""

from collections import Counter
from typing import Any

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.games.algeria.codes import SIDES, Box, Kind, Stock
from gcwsim.games.algeria.spec.kinds import counts_in, types_in
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, Position
from gcwsim.games.insurgency import markers_and_scores, names_in, victory_checks
from gcwsim.kit.house_rules import rules_done
from gcwsim.rules.ruleset import Rules


def describe(rules: Rules, position: Position) -> dict[str, Any]:
    areas = [area.name for area in rules.values.map.areas]
    types = types_in(rules.values)

    return {
        **markers_and_scores(position, SIDES, areas),
        "independent": names_in(position.independent, areas),
        **{stock.label: int(position.stock[stock]) for stock in Stock},
        "border_zones": {
            areas[country]: int(position.zones[country])
            for country in each(position.independent if rules["border_zone.by_country"] else 0)
        },
        "air_used": int(position.air_used),
        "helicopters_used": int(position.helicopters_used),
        "enlisted": [
            {"type": kind, "count": number}
            for kind, number in counts_in(types, position.task_force)
        ],
        "engaged": [
            {"type": kind, "count": number, "neutralized": neutralized}
            for neutralized in (False, True)
            for kind, number in counts_in(types, position.engaged[int(neutralized)])
        ],
        "past_events": names_in(position.past_events, list(rules.values.events)),
        "slow_reaction": bool(position.slow),
        "oas": bool(position.oas_in_play),
        "oas_area": None if position.oas_area == NONE else areas[position.oas_area],
        **victory_checks(position, SIDES),
        **rules_done(rules, position),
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


def saved(rules: Rules, position: Position) -> dict[str, Any]:
    """The `[position]` table of a game whose turn has just ended."""
    table, types = describe(rules, position), types_in(rules.values)
    del table["independent"]  # it follows from the past events
    for key in ("air_used", "helicopters_used", "enlisted", "engaged"):
        del table[key]  # between turns there are none
    table["border_zones"] = table["border_zones"] or None
    for unit in table["units"]:
        if unit["box"] == Box.PTL.label and types[unit["type"]].like != Kind.POLICE:
            unit["on_patrol"] = True
        del unit["side"], unit["box"]
    table["units"] += [
        {"area": area.name, "type": kind, "count": number, "at_suez": True}
        for index, area in enumerate(rules.values.map.areas)
        for kind, number in counts_in(types, position.at_suez[position.turn % 2, index])
    ]
    # Counters with NATO are free again as the next turn begins. What is nowhere was disbanded.
    missing = Counter(dict(rules.values.counters))
    missing.subtract(dict(counts_in(types, position.pool + position.with_nato)))
    for unit in table["units"]:
        is_dispersed = unit["type"] == Kind.DISPERSED.label
        missing[Kind.DIVISION.label if is_dispersed else unit["type"]] -= unit["count"]
    return table | {
        "turn": table["turn"] + 1,
        "disbanded": list(missing.elements()),
        "fln_missions": int(position.fln_missions),
        "crossings": int(position.crossings),
    }
