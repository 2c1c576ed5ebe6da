"""Warnings of edits that change no game: values that nothing reads, and idle modifiers."""

from collections.abc import Collection, Iterator, Mapping

from gcwsim.rules.modifiers import NO_EFFECT
from gcwsim.rules.ruleset import Rules

Warnings = Iterator[tuple[str, str]]


def unread_keys(rules: Rules) -> dict[str, str]:
    """The keys and sections that no rule reads, each with the reason."""
    reasons: dict[str, str] = {}
    for case in (case for case in rules.schema.unread(rules) if case.holds):
        for key in case.keys.split() if isinstance(case.keys, str) else case.keys:
            reasons.setdefault(key, case.why)
    return reasons


def unread_edits(rules: Rules) -> Warnings:
    """One warning for each of those keys that a user has changed, or changed something within."""
    reasons = unread_keys(rules)
    for change in rules.changes(rules.base):
        # What a new item leaves at its default is no edit.
        key = change.key if change.after or (change.before and change.after is not None) else ""
        while key and key not in reasons:
            key = key.rpartition(".")[0]
        if key:
            yield change.key, f"no rule reads this, since {reasons.pop(key)}"


def idle_modifiers(
    rules: Rules, terrains: Mapping[str, Collection[str]], **possible: Collection[str]
) -> Warnings:
    """`terrains` has those that each Region can be, and `possible` other conditions' values."""
    last = rules.values.turn_limit
    for number, modifier in enumerate(getattr(rules.values, "modifiers", ()), 1):
        key, asked = f"modifiers.{modifier.name or f'item {number}'}", modifier.conditions
        places = [asked["region"]] if "region" in asked else terrains
        can_be = {"terrain": {each for place in places for each in terrains.get(place, ())}}
        never = [k for k, own in (can_be | possible).items() if k in asked and asked[k] not in own]
        if modifier.effect == NO_EFFECT:
            continue  # a sweep over its value passes through 0
        if not modifier.turns_up_to(last):
            yield key, f"it never applies: it is due {modifier.when}, and the last turn is {last}"
        elif never:
            yield key, f"it never applies: no roll is made where {never[0]} is {asked[never[0]]}"
