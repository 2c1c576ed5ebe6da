"""The many boards on which the shipped experts practise."""

import math
from random import Random
from typing import Any

from gcwsim.games.greece.codes import SIDES
from gcwsim.kit.protocol import Lesson, Practice, free_round
from gcwsim.rules.ruleset import Rules

Row = dict[str, Any]


def other_board(rules: Rules, rng: Random) -> dict[str, Any]:
    edits: dict[str, Any] = {f"start.{side}": rng.randint(25, 75) for side in SIDES}
    edits = edits if rng.random() < 0.5 else {}
    if rng.random() < 0.35:
        edits |= random_map(rules, rng)
    if rng.random() < 0.2:
        edits["modifiers"] = [_modifier(rng) for _ in range(rng.randint(1, 3))]
    for rule in ("stalin_score", "aid_for_level_4", "victory_check"):
        edits |= {f"optional.{rule}": True} if rng.random() < 0.08 else {}
    return edits


def random_map(rules: Rules, rng: Random, most_regions: int = 40, top_value: int = 10) -> Row:
    """Regions scattered on a plane, with forces and counters in proportion to their number."""
    count, top = rng.randint(10, most_regions), rng.choice([1, 2, 3, top_value // 2, top_value])
    regions = [_region(rng, number, count, top) for number in range(count + 2)]
    for region in regions:
        others = sorted(
            regions, key=lambda r: math.dist((r["x"], r["y"]), (region["x"], region["y"]))
        )
        earlier = [r for r in others if regions.index(r) < regions.index(region)]
        for other in [*others[1 : rng.randint(3, 5)], *earlier[:1]]:
            if other["name"] not in region["neighbours"]:
                region["neighbours"].append(other["name"])
                other["neighbours"].append(region["name"])
    units = [unit for region in regions for unit in _forces(rng, region)]
    scale = count / 20 * rng.uniform(0.7, 1.4)
    counters = {
        f"counters.{name}": max(
            round(mix * scale * rng.uniform(0.7, 1.4)), sum(u["type"] == name for u in units)
        )
        for name, mix in rules.values.counters.model_dump().items()
    }
    return {"map.regions": regions, "setup.units": units, **counters}


def _region(rng: Random, number: int, count: int, top: int) -> Row:
    region: Row = {"name": f"R{number}", "x": rng.random(), "y": rng.random(), "neighbours": []}
    if number >= count:
        return region | {"terrain": "foreign", "y": 1.05, "closes": number == count}
    terrain = rng.choices(["urban", "rural", "remote"], [3, 11, 6])[0]
    boxes = rng.choice(
        {"urban": [2, 3, 3, 4], "rural": [1, 2, 2, 2, 3], "remote": [1, 1, 2]}[terrain]
    )
    values = {
        side: rng.randint(int(rng.random() < 0.9), top) + (terrain == "urban") for side in SIDES
    }
    return region | {"terrain": terrain, "boxes": boxes, **values}


def _forces(rng: Random, region: Row) -> list[Row]:
    def unit(kind: str, box: int, chance: float) -> list[Row]:
        level = 1 if kind == "cadre" else rng.randint(1, 2)
        placed = {"region": region["name"], "type": kind, "level": level, "box": box}
        return [placed] if rng.random() < chance and box <= region.get("boxes", 0) else []

    if region["terrain"] == "urban":
        return unit("division", 0, 0.9) + unit("police", 1, 0.7) + unit("lok", 0, 0.6)
    if region["terrain"] == "rural":
        return unit("brigade", 1, 0.85) + unit(rng.choice(["front", "cadre", "band"]), 2, 0.55)
    return unit(rng.choice(["band", "band", "cadre"]), int(region["terrain"] == "remote"), 0.9)


def _modifier(rng: Random) -> Row:
    conditions = {
        "table": ["civic", "guerrilla", "kinetic"],
        "terrain": ["urban", "rural", "remote"],
        "attacker": list(SIDES),
        "unit": ["brigade", "lok", "band", "cadre", "partisan"],
    }
    chosen = {key: rng.choice(conditions[key]) for key in rng.sample(list(conditions), 2)}
    return chosen | {rng.choice(["die", "shift"]): rng.choice([-2, -1, -1, 1, 1, 2])}


PLAYERS = ("all-rounder", "soldier", "politician")
RECIPE = (
    (
        Lesson("all-rounder", 120_000, 1, 0.02, ("standard", "standard")),
        Lesson("soldier", 120_000, 2, 0.02, ("search-and-destroy", "conventional")),
        Lesson("politician", 120_000, 3, 0.02, ("hearts-and-minds", "political")),
    ),
    free_round(PLAYERS, 4, games=250_000, rate=0.015, repriced=0.35),
    free_round(PLAYERS, 7, games=200_000, rate=0.006, repriced=0.35),
)

PRACTICE = Practice(
    batch_games=12,
    default_games=45_000,
    recipe=RECIPE,
    other_board=other_board,
    main_rules=[("greece", {"board": board}) for board in (0, 0, 0, 0, 0, 1, 2, 3, 4, 5)],
)
