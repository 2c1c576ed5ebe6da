"""What makes a house rule impossible to play, and what keeps a valid one from ever acting."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import product

from gcwsim.errors import suggest
from gcwsim.rules.house_rules import USUAL_DICE, HouseRule, named_rules
from gcwsim.rules.limits import MAX_HOUSE_ROWS, MAX_HOUSE_UNITS
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.rules.timing import covers, spans_in
from gcwsim.rules.unit_rows import ANYWHERE, Row, counts_of, place_field
from gcwsim.rules.wording import HOUSE_RULES

Problems = Iterator[tuple[str, str]]
DONE = "house_rules_done"
"""In a position: the rules that act only once, and have."""


@dataclass(frozen=True)
class Setting:
    """What a game's house rules can name, under one set of rules. Lists are in order of code."""

    sides: tuple[str, ...]
    scores: range
    """Those that a side can have as a turn starts."""
    regions: list[str] = field(default_factory=list)
    abroad: Collection[str] = ()
    """The Regions that nobody controls, and that take no marker."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """How many there are of each type of unit."""
    misplaced: Callable[[Row], str] = lambda row: ""
    """Why the units of a row could never arrive so, if they could not."""
    stances: Collection[str] = ()
    """Those that can come into force."""
    opens_in_play: bool = False
    """Whether there can be control, or a stance, as the first turn starts."""


def keyed(rules: Rules) -> Iterator[tuple[str, HouseRule]]:
    """Each house rule, with the key by which a message names it."""
    for number, rule in enumerate(named_rules(rules.values).values(), 1):
        yield f"{HOUSE_RULES}.{rule.name or f'item {number}'}", rule


def house_rule_problems(rules: Rules, setting: Setting) -> Problems:
    given = getattr(rules.values, HOUSE_RULES)
    names = Counter(rule.name or f"house rule {n}" for n, rule in enumerate(given, 1))
    if twice := [name for name, count in names.items() if count > 1]:
        yield f"{HOUSE_RULES}.{twice[0]}", f"{names[twice[0]]} house rules have this name"
        return
    tables = {rule.table for rule in given if rule.table}
    dice, units = dict[str, str | None](), 0
    for key, rule in keyed(rules):
        if rule.table and dice.setdefault(rule.table, rule.dice) != rule.dice:
            yield f"{key}.dice", f"another row of '{rule.table}' is rolled on {dice[rule.table]}"
        if rule.name in tables and not rule.table:
            yield f"{key}.name", "a table has this name too; give the rule another"
        if (rule.table or rule.dice) and not rule.roll:
            yield f"{key}.roll", "say on which rolls it acts, such as 5-6"
        yield from _unknown_places(key, rule, setting)
        for effect in ("units", "units_leave"):
            if (rows := sum(len(counts_of(row)) for row in rule.given(effect))) > MAX_HOUSE_ROWS:
                yield f"{key}.{effect}", f"{rows} sorts of unit, but the limit is {MAX_HOUSE_ROWS}"
            for row in rule.given(effect):
                units += sum(counts_of(row).values())
                if fault := _row_fault(row, setting, leaves=effect == "units_leave"):
                    yield f"{key}.{effect}", fault
    if units > MAX_HOUSE_UNITS:
        yield HOUSE_RULES, f"they name {units:,} units in all, but the limit is {MAX_HOUSE_UNITS:,}"


def _unknown_places(key: str, rule: HouseRule, setting: Setting) -> Problems:
    lists = {f"controls.{side}": places for side, places in rule.given("controls").items()}
    lists |= {effect: rule.given(effect) for effect in rule.marker_keys}
    for part, places in lists.items():
        for name in places:
            if name not in setting.regions:
                yield f"{key}.{part}", f"the map has no '{name}'{suggest(name, setting.regions)}"
            elif name in setting.abroad:
                yield f"{key}.{part}", f"{name} is abroad, which is never controlled or marked"


def _row_fault(row: Row, setting: Setting, leaves: bool) -> str:
    place = row[place_field(row)]
    if place not in setting.regions and not (leaves and place == ANYWHERE):
        hint = suggest(place, setting.regions)
        return "say where they arrive" if place == ANYWHERE else f"the map has no '{place}'{hint}"
    for name in counts_of(row):
        if name not in setting.counters:
            return f"no type of unit is named '{name}'{suggest(name, setting.counters)}"
    return "" if leaves else setting.misplaced(row)


def idle_house_rules(rules: Rules, setting: Setting) -> Problems:
    """A warning for each rule, or part of one, that can do nothing."""
    tables = Counter(rule.table for _, rule in keyed(rules) if rule.table)
    for key, rule in keyed(rules):
        if why := why_never(rule, rules.values.turn_limit, setting):
            yield key, f"it can never act: {why}"
        elif not _has_effect(rule):
            yield key, "it does nothing: give it points, units or another effect"
        elif slip := _likely_slip(rule, tables):
            yield key, slip
        arriving = Counter[str]()
        for row in rule.given("units"):
            arriving.update(counts_of(row))
        for name, count in arriving.items():
            if count > (mix := setting.counters[name]):
                yield f"{key}.units", f"it brings on {count} {name}, but the counter mix has {mix}"
    names = named_rules(rules.values)
    for name in rules.flat.get(f"{POSITION}.{DONE}", ()):
        if name not in names:
            yield f"{POSITION}.{DONE}", f"no house rule is named '{name}'{suggest(name, names)}"


def _likely_slip(rule: HouseRule, tables: Counter[str]) -> str:
    ends = [end for span in spans_in(rule.roll) for end in span.ends] if rule.roll else []
    if ends and max(ends) > max(rule.throws):
        return f"{rule.dice or USUAL_DICE} never rolls {max(ends)}; did you mean other dice?"
    if rule.table and tables[rule.table] == 1 and not rule.dice:
        alike = get_close_matches(rule.table, tables.keys() - {rule.table}, 1, 0.85)
        if alike:
            return f"it is the only row of '{rule.table}'; did you mean '{alike[0]}'?"
    return ""


def _has_effect(rule: HouseRule) -> bool:
    rows = [*rule.given("units"), *rule.given("units_leave")]
    has_units = any(any(counts_of(row).values()) for row in rows)
    return any(rule.given("points").values()) or has_units or any(map(rule.given, rule.marker_keys))


def why_never(rule: HouseRule, last_turn: int, setting: Setting) -> str:
    """Nothing, if its conditions can all hold."""
    turns, stance = rule.turns_up_to(last_turn), rule.given(rule.STANCE)
    controlled = [place for places in rule.given("controls").values() for place in set(places)]
    if not turns:
        return f"it is due {rule.when}, and the last turn is {last_turn}"
    if not rule.chance:
        return f"{rule.dice or USUAL_DICE} never rolls {rule.roll}"
    if stance and stance not in setting.stances:
        return f"the {rule.STANCE} is never {rule.WORDS[stance]} under these rules"
    if len(set(controlled)) < len(controlled):
        return "both sides cannot control one place"
    if turns == [1] and (stance or controlled) and not setting.opens_in_play:
        return f"as turn 1 starts there is no {rule.STANCE if stance else 'control'} yet"
    return _why_no_score_fits(rule, setting)


def _why_no_score_fits(rule: HouseRule, setting: Setting) -> str:
    ranges, ends = rule.given("score"), {}
    for side in setting.sides:
        fitting = [score for score in setting.scores if covers(ranges.get(side), score)]
        if not fitting:
            return f"as a turn starts, a score is from {setting.scores[0]} to {setting.scores[-1]}"
        ends[side] = fitting[0], fitting[-1]
    for leader, other in product(ends, repeat=2):
        if rule.given("leads") == leader != other and ends[leader][1] <= ends[other][0]:
            return f"the {rule.WORDS[leader]} cannot lead with those scores"
    return ""
