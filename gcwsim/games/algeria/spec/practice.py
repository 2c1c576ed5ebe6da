"""The many boards on which the shipped experts practise."""

from random import Random
from typing import Any

from gcwsim.games.algeria.codes import SIDES
from gcwsim.kit.protocol import Lesson, Practice, free_round
from gcwsim.rules.ruleset import Rules

Row = dict[str, Any]


def other_board(rules: Rules, rng: Random) -> Row:
    scenario, edits = rules["scenario"], dict[str, Any]()
    edits |= {"placement": "fixed"} if rng.random() < 0.15 else {}
    if rng.random() < 0.2:
        edits["map.areas"] = other_map(rules, rng, scenario)
    if rng.random() < 0.15:
        edits["modifiers"] = [_modifier(rng) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.12:
        edits |= _new_type(rules, rng)
    if rng.random() < 0.12:
        edits["counters.police"] = rng.randint(8, 16)
    for rule in ("slow_reaction", "timed_independence", "shorter_game"):
        edits |= {f"optional.{rule}": True} if rng.random() < 0.08 else {}
    return edits


def other_map(rules: Rules, rng: Random, scenario: int, most_added: int = 14) -> list[Row]:
    """Some empty areas go, others are added, and terrain changes where no Front is listed."""
    forces = rules[f"scenarios.{scenario}.forces"]
    held, fronts = {e["area"] for e in forces}, {e["area"] for e in forces if e["front"]}
    loss = rng.choice([0, 0, 0.6])
    areas = [
        area.model_dump()
        for area in rules.values.map.areas
        if area.abroad or area.name in held or rng.random() >= loss
    ]
    names = {area["name"] for area in areas}
    for number in range(0 if loss else rng.randint(0, most_added)):
        wilaya = rng.choice(rules.values.map.wilayas)
        areas.append(
            {"name": f"A{number}", "wilaya": wilaya, "terrain": _terrain(rng), "borders": []}
        )
    for area in areas:
        area["borders"] = [name for name in area["borders"] if name in names]
        if area["wilaya"] and area["name"] not in fronts and rng.random() < 0.15:
            area["terrain"] = _terrain(rng)
    return areas


def _terrain(rng: Random) -> str:
    return rng.choices(["urban", "rural", "remote"], [3, 14, 8])[0]


def _modifier(rng: Random) -> Row:
    conditions = {
        "terrain": ["urban", "rural", "remote"],
        "side": list(SIDES),
        "unit": ["elite", "dispersed", "police", "cadre", "band"],
        "mission": ["propaganda", "strike", "raid", "flush", "civil_affairs", "suppression"],
    }
    chosen = {key: rng.choice(conditions[key]) for key in rng.sample(list(conditions), 2)}
    return chosen | {rng.choice(["die", "die", "shift"]): rng.choice([-2, -1, -1, 1, 1, 2])}


def _new_type(rules: Rules, rng: Random) -> Row:
    like = rng.choice(["division", "brigade", "elite", "police", "cadre", "band", "front"])
    usual = rules.values.units.model_dump()[like]
    own = {key: max(1, round(value * rng.uniform(0.6, 2))) for key, value in usual.items()}
    cost = round(rules[f"costs.{like}"] * rng.uniform(0, 1.5))
    return {
        "units.new": {"like": like, **own},
        "costs.new": cost,
        "counters.new": rng.randint(2, 7),
    }


PLAYERS = ("racer", "hunter", "warden")
NO_RACE = ("civil_affairs",)
"""Left to itself the Government races by Civil Affairs, and never finds that it can hunt."""
RECIPE = (
    (
        Lesson("racer", 150_000, 1, 0.02, ("standard", "standard")),
        Lesson("hunter", 150_000, 2, 0.02, ("long-game", "guerrilla"), forbid=NO_RACE),
        Lesson("warden", 150_000, 3, 0.02, ("quadrillage", "political"), forbid=("strike",)),
    ),
    (
        Lesson("racer", 150_000, 4, 0.02),
        Lesson("hunter", 150_000, 5, 0.02, forbid=NO_RACE),
        Lesson("warden", 150_000, 6, 0.02),
    ),
    free_round(PLAYERS, 7, games=400_000, rate=0.015, repriced=0.4),
    free_round(PLAYERS, 10, games=330_000, rate=0.006, repriced=0.4),
    (
        Lesson("racer", 300_000, 13, 0.02, forbid=NO_RACE),
        Lesson("hunter", 300_000, 14, 0.015, repriced=0.55),
        Lesson("warden", 300_000, 15, 0.02, forbid=NO_RACE),
    ),
    free_round(PLAYERS, 16, games=500_000, rate=0.014, repriced=0.45, levelled=True),
    free_round(PLAYERS, 19, games=600_000, rate=0.008, repriced=0.4, levelled=True),
    free_round(PLAYERS, 22, games=400_000, rate=0.004, repriced=0.35, levelled=True),
)

PRACTICE = Practice(
    batch_games=16,
    default_games=100_000,
    recipe=RECIPE,
    other_board=other_board,
    main_rules=(
        *[("algeria-2000", {})] * 3,
        *[("algeria-2015", {"scenario": year}) for year in (1954, 1958, 1960)] * 2,
        *[("algeria", {"scenario": year}) for year in (1954, 1958, 1960)],
    ),
)
