"""Which items of two rule sets' lists are the same, whatever their names and their order."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gcwsim.rules.keys import children

UNITS = "units"
PLACE_FIELDS = ("region", "area")
LEAST_LIKENESS = 0.75
"""A renamed item keeps at least this share of its values."""


class Stack(NamedTuple):
    """Units of one type in one place that are alike in all else, such as level and box."""

    place: str
    type: str
    details: tuple[tuple[str, Any], ...] = ()


def stacks(rows: Any) -> Counter[Stack] | None:
    """The units that rows of a set-up or a position hold. None for any other value."""
    if not isinstance(rows, list):
        return None
    found = Counter[Stack]()
    for row in rows:
        field = next((key for key in PLACE_FIELDS if isinstance(row, dict) and key in row), None)
        if field is None or "die" in row or "shift" in row:  # a modifier may name a Region too
            return None
        rest = {key: value for key, value in row.items() if key != field}
        if "type" in rest:
            name, count = rest.pop("type"), rest.pop("count")
            found[Stack(row[field], name, tuple(rest.items()))] += count
        else:
            found.update({Stack(row[field], name): count for name, count in rest.items()})
    return +found


def renames(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, str]:
    """The new name of each Region, modifier or type of unit that has one, by its old name."""
    # A name that also means something else, such as a terrain, cannot be swapped throughout.
    words, found = set(_words(before)), dict[str, str]()
    for old, new in _named_lists(before, after):
        matched = _matched(old, new)
        found |= {was: now for was, now in matched.items() if now in old or now not in words}
    return found


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """A copy of some values, with these names swapped wherever they stand."""
    if isinstance(value, dict):
        return {names.get(key, key): renamed(part, names) for key, part in value.items()}
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def in_order_of(value: Any, model: Any) -> Any:
    """`value`, where each list that has the same items as in `model` has them in that order."""
    parts, others = children(value), children(model)
    if isinstance(value, dict) and isinstance(model, dict):
        return {key: in_order_of(part, model.get(key)) for key, part in value.items()}
    if parts and others:
        order = others if parts.keys() == others.keys() else parts
        return [in_order_of(parts[name], others.get(name)) for name in order]
    if not (isinstance(value, list) and isinstance(model, list)):
        return value
    if (units := stacks(value)) is not None:
        return model if units == stacks(model) else value
    # In a list of numbers, such as a unit's factors, the place of each is part of its meaning.
    has_numbers = any(isinstance(item, int | float) for item in value)
    return model if not has_numbers and _sorted(value) == _sorted(model) else value


def _sorted(items: list[Any]) -> list[str]:
    return sorted(map(str, items))


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(part)
    elif isinstance(value, str):
        yield value


def _named_lists(before: Any, after: Any, key: str = "") -> Iterator[tuple[Any, Any]]:
    old, new = children(before), children(after)
    if old and new and (isinstance(before, list) or key == UNITS):
        yield old, new
    elif old and new:
        for name in old:
            yield from _named_lists(old[name], new.get(name), name)


def _matched(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    by_place = {was: now for was, now in zip(old, new, strict=False) if was != now}
    if old != new == renamed(old, by_place):
        return by_place
    kept, found = old.keys() & new.keys(), {}
    fresh = [name for name in new if name not in kept]
    for was in (name for name in old if name not in kept):
        likeness = {now: _likeness(old[was], new[now], kept) for now in fresh}
        best = max(fresh, key=lambda now: (likeness[now], now == by_place.get(was)), default="")
        if best and likeness[best] >= LEAST_LIKENESS:
            found[was] = best
            fresh.remove(best)
    # In a list that is mostly new, such as another map, a few items are alike by chance.
    return found if 2 * (len(kept) + len(found)) >= len(old) else {}


def _likeness(old: dict[str, Any], new: dict[str, Any], kept: set[str]) -> float:
    def blurred(value: Any) -> Any:
        """Its neighbours may have been renamed too."""
        if not isinstance(value, list):
            return value
        return _sorted(
            ["" if isinstance(item, str) and item not in kept else item for item in value]
        )

    fields = (old.keys() | new.keys()) - {"name"}
    return sum(blurred(old.get(key)) == blurred(new.get(key)) for key in fields) / len(fields)
