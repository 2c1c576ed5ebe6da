"""Writing a designer's house rules into the state of any game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any
from zlib import crc32

import numpy as np

from gcwsim.engine.bits import bits_of, each
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import DRAW_BITS, KEY_BITS
from gcwsim.engine.state import HouseRule as Packed
from gcwsim.engine.state import SharedPosition, SharedRules
from gcwsim.rules.house_checks import DONE, Setting, why_never
from gcwsim.rules.house_rules import HouseRule, named_rules
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.rules.timing import covers
from gcwsim.rules.unit_rows import Row, counts_of, place_field

TURNS_FOR_A_PRIZE = 10
"""Players spread the worth of a prize that is given only once over this many turns."""


def pack_house_rules(
    packed: SharedRules,
    rules: Rules,
    setting: Setting,
    sources: int,
    types: Sequence[str],
) -> None:
    """`sources` counts those of the game's own ledger. `types` names its units, by code."""
    house, named, last = packed.house_rules, named_rules(rules.values), rules.values.turn_limit
    house.count, house.first_source = len(named), sources
    done = rules.flat.get(f"{POSITION}.{DONE}", ())
    packed.opening.house_rules_done = bits_of(
        number for number, (name, rule) in enumerate(named.items()) if rule.once and name in done
    )
    dice_names = _dice_names(named.values())
    for number, (name, rule) in enumerate(named.items()):
        own = house.rules[number]
        _pack_roll(own, rule, dice_names, number)
        _pack_conditions(own, rule, setting)
        _pack_effects(own, rule, setting, types)
        if why_never(rule, last, setting):
            continue
        turns = rule.turns_up_to(last)
        house["due"][turns] |= 1 << number
        if not (rule.roll or rule.conditions or (rule.once and name in done)):
            to_come = [turn for turn in turns if turn >= rules.first_turn]
            house["sure_losses"][to_come[: 1 if rule.once else None]] -= own["points"]
        if rule.conditions == {"controls"}:
            # Nothing that a player does bears on who has control as turn 1 starts.
            share = len(set(turns) - {1}) / last
            _add_prizes(house, own, min(share, 1 / TURNS_FOR_A_PRIZE) if rule.once else share)
    house["sure_losses"].clip(0, None, out=house["sure_losses"])


def _dice_names(every_rule: Iterable[HouseRule]) -> list[str]:
    """A rule with no name goes by its roll, and by how many before it have that too."""
    names, alike = [], Counter[str]()
    for rule in every_rule:
        roll = f"{rule.when} {rule.dice} {rule.roll}"
        alike[roll] += not (rule.table or rule.name)
        own = f"rule {rule.name}" if rule.name else f"roll {roll} {alike[roll]}"
        names.append(f"table {rule.table}" if rule.table else own)
    return names


def _pack_roll(packed: Packed, rule: HouseRule, dice_names: Sequence[str], number: int) -> None:
    packed.roll_number = dice_names.index(dice_names[number]) if rule.roll else NONE
    packed.dice_key = crc32(dice_names[number].encode(errors="replace")) % 2**KEY_BITS
    packed.once, packed.chance, throws = bool(rule.once), float(rule.chance), rule.throws
    packed.rolls[: len(throws)] = list(throws)
    packed.acts_on[: len(throws)] = [covers(rule.roll, roll) for roll in throws]
    packed.limits[: len(throws)] = [round(p * 2**DRAW_BITS) for p in accumulate(throws.values())]


def _pack_conditions(packed: Packed, rule: HouseRule, setting: Setting) -> None:
    leader, stance = rule.given("leads"), rule.given(rule.STANCE)
    packed.leader = setting.sides.index(leader) if leader else NONE
    packed.stance = rule.STANCES.index(stance) if stance else NONE
    ranges, controls = rule.given("score"), rule.given("controls")
    for index, side in enumerate(setting.sides):
        scores = [score for score in setting.scores if covers(ranges.get(side), score)] or [NONE]
        packed.least_score[index], packed.most_score[index] = scores[0], scores[-1]
        packed.controls[index] = bits_of(map(setting.regions.index, controls.get(side, ())))


def _pack_effects(packed: Packed, rule: HouseRule, setting: Setting, types: Sequence[str]) -> None:
    def units_in(rows: Iterable[Row]) -> list[tuple[int, ...]]:
        found = list[tuple[int, ...]]()
        for row in rows:
            place, details = row[place_field(row)], (row.get("level", 1), row.get("box", 0))
            region = setting.regions.index(place) if place in setting.regions else NONE
            found += [
                (region, types.index(name), n, *details) for name, n in counts_of(row).items()
            ]
        return found

    packed.points[:] = [rule.given("points").get(side, 0) for side in setting.sides]
    packed.unmarks, packed.marks = (
        bits_of(map(setting.regions.index, rule.given(key))) for key in rule.marker_keys
    )
    arrivals, departures = units_in(rule.given("units")), units_in(rule.given("units_leave"))
    packed.arrival_count, packed.departure_count = len(arrivals), len(departures)
    for room, rows in ((packed.arrivals, arrivals), (packed.departures, departures)):
        for index, row in enumerate(rows):
            room[index] = row


def _add_prizes(house: Any, rule: Packed, share_of_turns: float) -> None:
    for side in range(2):
        regions = list(each(rule.controls[side]))
        lead = (rule.points[side] - rule.points[1 - side]) * rule.chance * share_of_turns
        np.add.at(house["prizes"][side], regions, lead / max(len(regions), 1))
        house.has_prizes |= bool(lead and regions)


def rules_done(rules: Rules, position: SharedPosition) -> dict[str, list[str]]:
    """The part of a position that says which rules have acted for the only time, if any has."""
    names = list(named_rules(rules.values))
    done = [names[number] for number in each(position.house_rules_done)]
    return {DONE: done} if done else {}
