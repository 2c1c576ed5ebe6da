"""Carrying an edit onto other rules, so that the two sides differ there by the edit alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.draft import Draft
from gcwsim.rules.keys import children
from gcwsim.rules.matching import in_order_of, renamed, renames, stacks
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.validation import validate


def reordered(rules: Rules, model: Rules) -> Rules:
    """The rules with their lists in the order of `model`. The order decides only the dice."""
    mine, theirs = rules.values.model_dump(), model.values.model_dump()
    return _with_values(rules, in_order_of(mine, renamed(theirs, renames(theirs, mine))))


def aligned(rules: Rules, model: Rules) -> Rules:
    """The rules with the order and the names of `model`, so that only what is a rule differs."""
    mine, theirs = rules.values.model_dump(), model.values.model_dump()
    old_names = {new: old for old, new in renames(theirs, mine).items()}
    return _with_values(rules, in_order_of(renamed(mine, old_names), theirs))


def carried(base: Rules, variants: Sequence[Rules], onto: Rules) -> list[Rules]:
    """`onto` without the variants' edits of `base`, and then with each. They must be `aligned`.

    An edited number starts as in `onto` if the edit then goes the same way. If not it starts as in
    `base`, or a rise from 40 to 45 would be a fall where `onto` has 59.
    Units come and go in the set-up of `onto`, and an `InputError` tells of any that it lacks.
    """
    before, start = base.values.model_dump(), onto.values.model_dump()
    afters = [rules.values.model_dump() for rules in variants]
    for after in afters:
        start = _merged(before, after, start)[0]
    edited = (
        _with_values(replace(onto, tables=rules.tables), _merged(before, after, start)[1], True)
        for rules, after in zip(variants, afters, strict=True)
    )
    return [_with_values(onto, start), *edited]


def moved(base: Rules, variant: Rules, onto: Rules, loaded: Rules) -> Rules:
    """`loaded`, with the values of `onto` in all that the variant does not edit of `base`."""
    before, after = base.values.model_dump(), aligned(variant, base).values.model_dump()
    _, values = _merged(before, after, onto.values.model_dump())
    return _with_values(loaded, renamed(values, renames(before, variant.values.model_dump())))


def _merged(before: Any, after: Any, onto: Any) -> tuple[Any, Any]:
    """What `onto` becomes without the edit, and with it. None stands for an absent value."""
    if before == after:
        return onto, onto
    if before == onto:
        return before, after
    old, new, other = children(before), children(after), children(onto)
    if old and new and other:
        names = {**new, **other, **old}
        pairs = {name: _merged(old.get(name), new.get(name), other.get(name)) for name in names}
        start = {name: pairs[name][0] for name in {**other, **old} if pairs[name][0] is not None}
        end = {name: pair[1] for name, pair in pairs.items() if pair[1] is not None}
        return (start, end) if isinstance(onto, dict) else ([*start.values()], [*end.values()])
    if stacks(onto):
        return onto, _with_units_of(before, after, onto)
    are_numbers = all(type(each) in (int, float) for each in (before, after, onto))
    return (onto if are_numbers and (after - onto) * (after - before) > 0 else before), after


def _with_units_of(before: Any, after: Any, onto: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows `onto`, less the units that an edit takes away and with those that it adds."""
    change = Counter(stacks(after))
    change.subtract(stacks(before))
    rows = []
    for row in [*onto, *(row | {"count": 0} for row in after)]:
        (stack,) = Counter(stacks([row | {"count": 1}]))
        count = max(0, row["count"] + change[stack])
        change[stack] -= count - row["count"]
        if count:
            rows.append(row | {"count": count})
    if lacking := next(iter(-change), None):
        raise InputError(f"its set-up lacks the {lacking.type} in {lacking.place} that is changed")
    return rows


def _with_values(rules: Rules, values: dict[str, Any], is_new: bool = False) -> Rules:
    if values == rules.values.model_dump() and not is_new:
        return rules
    draft = Draft(rules.schema, values, dict(rules.tables), dict(rules.marks))
    made = validate(draft, rules.name, rules.base)
    return replace(made, notes=rules.notes, given=rules.given, inputs=rules.inputs)
