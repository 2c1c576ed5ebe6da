"""House rules for an author's game, as far as its position has `units`, a `holder` and a marker."""

from functools import cache
from typing import Any

from pydantic import create_model

from gcwsim.engine.codes import NONE
from gcwsim.engine.house_rules import house_rules_step
from gcwsim.engine.instructions import put_word, word_at
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Units
from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.house_rules import pack_house_rules
from gcwsim.kit.state import FIRST_WORD, PLAY, AnyState, State
from gcwsim.kit.verbs import log_changes
from gcwsim.rules.house_checks import Setting
from gcwsim.rules.house_rules import house_rules_for
from gcwsim.rules.limits import MAX_HOUSE_UNITS
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Counters, Name, Sparse
from gcwsim.rules.unit_rows import ANYWHERE


@cache
def _unit_words(plan: Blueprint) -> dict[int, str]:
    """By its word, the type of each count of units: its side, joined to any other names."""
    found = {}
    for word, (side, region) in plan.on_the_map.items():
        steps = zip(plan.position[word].path[1:], plan.position[word].keys[1:], strict=True)
        if side is not None:
            found[word] = "_".join(key for step, key in steps if step is not region)
    return found


def _types(plan: Blueprint) -> list[str]:
    return list(dict.fromkeys(_unit_words(plan).values()))


def _marker(plan: Blueprint) -> tuple[str, dict[int, int]]:
    """The first field with a yes or no for each Region, and its words by Region."""
    markers: dict[str, dict[int, int]] = {}
    for word, slot in enumerate(plan.position):
        is_by_region = len(slot.path) == 2 and slot.name_in(plan.design.regions) is not None
        if is_by_region and slot.kind is bool:
            markers.setdefault(slot.path[0], {})[int(slot.path[1])] = word
    return next(iter(markers.items()), ("", {}))


def annotation(plan: Blueprint) -> Any:
    """Of the key `house_rules`."""
    counts: dict[str, Any] = dict.fromkeys(_types(plan), (Counters | None, None))
    arrival = create_model("Arrival", __base__=Sparse, region=(Name, ...), **counts)
    departure = create_model("Departure", __base__=Sparse, region=(Name, ANYWHERE), **counts)
    marker = _marker(plan)[0]
    return house_rules_for(
        {side.label: side.words for side in plan.design.sides},
        arrival=arrival if counts else None,
        departure=departure if counts else None,
        has_control=any(side is None for side, _ in plan.on_the_map.values()),
        marker=(marker, marker.replace("_", " ")),
    )


def setting_of(plan: Blueprint, rules: Rules) -> Setting:
    design = plan.design
    top = rules[design.max_score] if isinstance(design.max_score, str) else design.max_score
    return Setting(
        plan.sides,
        range(int(design.zero_loses), top + 1 - design.top_wins),
        [region.label for region in design.regions],
        counters=dict.fromkeys(_types(plan), MAX_HOUSE_UNITS),
        opens_in_play=True,
    )


def pack_house(game: AnyState, plan: Blueprint, rules: Rules) -> None:
    types, kit = _types(plan), game.kit
    sources = PLAY + 1 + len(plan.design.sources or ())
    pack_house_rules(game.rules, rules, setting_of(plan, rules), sources, types)
    kit.types[:] = NONE
    for word, name in _unit_words(plan).items():
        kit.types[word], kit.is_switch[word] = types.index(name), plan.position[word].kind is bool
    for region, word in _marker(plan)[1].items():
        kit.marker_words[region] = word


@kernel
def _set_marker(game: State, region: int, is_placed: bool) -> None:
    put_word(game.position, FIRST_WORD + game.kit.marker_words[region], int(is_placed))
    log_changes(game)


@kernel
def _take_off(game: State, units: Units) -> None:
    """Each leaves from where there are most of them."""
    kit = game.kit
    for _ in range(units.count):
        fullest, most = NONE, 0
        for word in range(kit.word_count):
            number = word_at(game.position, FIRST_WORD + word)
            is_such = kit.types[word] == units.kind and units.region in (NONE, kit.regions[word])
            if is_such and number > most:
                fullest, most = word, number
        if most:
            put_word(game.position, FIRST_WORD + fullest, most - 1)
    log_changes(game)


@kernel
def _bring_on(game: State, units: Units) -> tuple[int, bool]:
    """The kit knows no limit on units, but a yes-or-no field holds only one."""
    kit, arrived = game.kit, 0
    for word in range(kit.word_count):
        if kit.types[word] == units.kind and kit.regions[word] == units.region:
            number = word_at(game.position, FIRST_WORD + word)
            arrived = min(units.count, 1 - number) if kit.is_switch[word] else units.count
            put_word(game.position, FIRST_WORD + word, number + arrived)
    log_changes(game)
    return arrived, False


house_rules = house_rules_step(_set_marker, _take_off, _bring_on)
