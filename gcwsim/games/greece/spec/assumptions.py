"""How the stand-in map, counters and set-up are varied, since their values have no ranges."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from gcwsim.games.greece.codes import MAX_BOXES, SIDE_NAMES, SIDES, Kind, side_of
from gcwsim.rules.marks import Assumptions, Data, Group

Overrides = dict[str, Any]
QUESTIONS = {
    "set-up": "How many units does the {} start with?",
    "counter mix": "How many counters does the {} have?",
    "combat factors": "How strong are the {}'s units?",
    "movement": "How far do the {}'s units move?",
    "Region points": "How much PI does each Region pay the {}?",
}


def _scaled(number: int, level: int) -> int:
    return round(number * (1 + level / 3))


def _like(data: Data, name: str) -> Kind:
    return Kind[data["units"].get(name, {}).get("like", name).upper()]


def _on_the_map(data: Data) -> list[Data]:
    """The units that play begins with."""
    units: list[Data] = data.get("position", {}).get("units", data["setup"]["units"])
    return units


def _counters_used(entries: list[Data]) -> Counter[str]:
    used: Counter[str] = Counter()
    for entry in entries:
        used["lok" if entry["type"] == "commando" else entry["type"]] += entry["count"]
    return used


def _set_up(side: int, data: Data, level: int) -> Overrides:
    entries = [dict(entry) for entry in data["setup"]["units"]]
    # A Region holds only one Front, so those stay as they are.
    kinds = [(entry, _like(data, entry["type"])) for entry in entries]
    own = [entry for entry, kind in kinds if side_of(kind) == side and kind != Kind.FRONT]
    for entry in own[2::5]:
        entry["count"] *= 1 + level
    kept: list[Data] = [entry for entry in entries if entry["count"]]
    short = {name: n for name, n in _counters_used(kept).items() if n > data["counters"][name]}
    return {"setup.units": kept} | {f"counters.{name}": n for name, n in short.items()}


def _counter_mix(side: int, data: Data, level: int) -> Overrides:
    used = _counters_used(_on_the_map(data))
    used["airstrike"] = data.get("position", {}).get("airstrikes", 0)
    return {
        f"counters.{name}": max(used[name], _scaled(count, level))
        for name, count in data["counters"].items()
        if side_of(_like(data, name)) == side
    }


def _units(side: int, data: Data) -> dict[str, Data]:
    return {
        name: unit for name, unit in data["units"].items() if side_of(_like(data, name)) == side
    }


def _factors(side: int, data: Data, level: int) -> Overrides:
    return {
        f"units.{name}.factors": [_scaled(factor, level) for factor in unit["factors"]]
        for name, unit in _units(side, data).items()
        if "factors" in unit
    }


def _movement(side: int, data: Data, level: int) -> Overrides:
    return {
        f"units.{name}.movement": max(1, unit["movement"] + level)
        for name, unit in _units(side, data).items()
        if "movement" in unit and not unit.get("static")
    }


def _region_points(side: int, data: Data, level: int) -> Overrides:
    terrain, key = "urban" if level > 0 else "remote", SIDES[side]
    return {
        f"map.regions.{region['name']}.{key}": max(0, region[key] + level)
        for region in data["map"]["regions"]
        if region["terrain"] == terrain
    }


def _boxes(data: Data, level: int) -> Overrides:
    overrides = {}
    for region in data["map"]["regions"]:
        if region["terrain"] in ("urban", "rural"):
            held = [e["box"] for e in _on_the_map(data) if e["region"] == region["name"]]
            boxes = max(1, region["boxes"] + level, *held)
            overrides[f"map.regions.{region['name']}.boxes"] = min(MAX_BOXES, boxes)
    return overrides


def _by_side(
    name: str, section: str, less: str, more: str, vary: Callable[[int, Data, int], Overrides]
) -> list[Group]:
    return [
        Group(
            f"{side_name} {name}",
            section,
            less,
            more,
            partial(vary, side),
            QUESTIONS[name].format(side_name),
        )
        for side, side_name in enumerate(SIDE_NAMES)
    ]


# The set-up comes first, as the counter mix and the boxes must have room for it.
ASSUMPTIONS = Assumptions(
    groups=(
        *_by_side("set-up", "setup", "a fifth fewer units", "a fifth more units", _set_up),
        *_by_side("counter mix", "counters", "a third fewer", "a third more", _counter_mix),
        *_by_side("combat factors", "units", "a third lower", "a third higher", _factors),
        *_by_side("movement", "units", "1 less", "1 more", _movement),
        *_by_side("Region points", "map", "1 less if Remote", "1 more if Urban", _region_points),
        Group(
            "Urban and Rural boxes",
            "map",
            "1 fewer",
            "1 more",
            _boxes,
            "How many boxes does each Region have?",
        ),
    ),
    needs={"stalin": "optional.stalin_score", "victory_check": "optional.victory_check"},
)
