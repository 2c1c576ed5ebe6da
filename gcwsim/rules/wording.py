"""What differs between two rule sets, with each change said once, in the game's words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gcwsim.rules.keys import children
from gcwsim.rules.matching import UNITS, Stack, in_order_of, renamed, renames, stacks
from gcwsim.tables.grid import Grid

MOST_PARTS, MOST_NAMES = 10, 4
"""A list with more changes than the first is told in one line, which gives so many names."""
LONGEST_LIST = 40
MODIFIERS, HOUSE_RULES, POSITION, TABLES = "modifiers", "house_rules", "position", "tables"
SHARED_TERMS = {
    "modifiers": "Modifiers",
    r"modifiers\.(.+)": r"Modifier \1",
    HOUSE_RULES: "House rules",
    r"house_rules\.([^.]+)": r"House rule \1",
}


class Edit(NamedTuple):
    """One change, as a designer would count them."""

    keys: tuple[str, ...]
    """The key that it lies at or under, and any others that it speaks for."""
    subject: str
    shift: str
    is_rule: bool = True
    """A new name or order is not."""

    def __str__(self) -> str:
        return f"{self.subject}: {self.shift}"


def shortlist(edits: Sequence[Edit], most: int) -> list[Edit]:
    """So many of the edits, and those of tables besides. No section crowds out another."""
    seen, ranks = Counter[str](), {}
    for edit in edits:
        seen[section := edit.keys[0].partition(".")[0]] += 1
        if section != TABLES:
            ranks[edit] = (not edit.is_rule, seen[section])
    dropped = set(sorted(ranks, key=ranks.__getitem__)[most:])
    return [edit for edit in edits if edit not in dropped]


@dataclass(frozen=True)
class Wording:
    terms: Mapping[str, str] = field(default_factory=dict)
    """As a game's schema has them."""
    models: Mapping[str, Any] = field(default_factory=dict)
    """By their key, the game's classes of modifier and house rule, which put one into words."""

    def edits(self, before: dict[str, Any], after: dict[str, Any]) -> list[Edit]:
        # Both get the new names, so that the places which only mention one do not differ.
        names = renames(before, after)
        stale = {old: new for old, new in names.items() if old not in names.values()}
        old, new = renamed(before, names), renamed(after, stale)
        found = list(self._walk("", old, new, {now: was for was, now in names.items()}))
        # The cost and the counters of a new type of unit are part of it.
        for name in sorted(_types(old) ^ _types(new)):
            holder = new if name in new[UNITS] else old
            keys = {f"{key}.{name}": key for key in holder if name in (children(holder[key]) or ())}
            own = {edit.keys[0]: edit for edit in found if edit.keys[0] in keys}
            unit = own.pop(f"{UNITS}.{name}")
            values = [f"{keys[key]} {new[keys[key]][name]}" for key in own if holder is new]
            whole = Edit((*unit.keys, *own), unit.subject, ", ".join([unit.shift, *values]))
            found = [whole if edit is unit else edit for edit in found if edit.keys[0] not in own]
        return found

    def _term(self, key: str, default: str | None = None) -> str:
        for pattern, term in (SHARED_TERMS | dict(self.terms)).items():
            if match := re.fullmatch(pattern, key):
                return match.expand(term)
        return key if default is None else default

    def _walk(self, key: str, before: Any, after: Any, was: Mapping[str, str]) -> Iterator[Edit]:
        old, new = children(before), children(after)
        if key == POSITION and (before is None or after is None):
            turn, units = (after or before)["turn"], stacks((after or before).get(UNITS))
            told = f"the start of turn {turn}" + (f", with {units.total()} units" if units else "")
            yield Edit((key,), "Position", f"play goes on from {told}" if after else "removed")
        elif old is None or new is None:
            yield from self._whole(key, before, after)
        elif isinstance(before, list):
            yield from self._items(key, old, new, was)
        else:
            for name in {**old, **new}:
                inner = f"{key}.{name}" if key else name
                if key == UNITS and name in was:
                    yield self._rename(key, was[name], name)
                yield from self._walk(inner, old.get(name), new.get(name), was)

    def _rename(self, key: str, old: str, new: str) -> Edit:
        keys = (f"{key}.{new}", f"{key}.{old}")
        return Edit(keys, self._term(keys[1]), f"renamed {new}", is_rule=False)

    def _whole(self, key: str, before: Any, after: Any) -> Iterator[Edit]:
        """A value that has no named parts on one side, if not on both."""
        if before == after:
            return
        if isinstance(before, dict) or isinstance(after, dict):
            told = f"added ({self._brief(key, after)})" if after else "removed"
            yield Edit((key,), self._term(key), told)
        elif in_order_of(after, before) == before:
            yield Edit((key,), self._term(key), "the same, listed another way", is_rule=False)
        elif (had := stacks(before)) is not None and (has := stacks(after)) is not None:
            yield from self._units(key, had, has)
        elif key in (MODIFIERS, HOUSE_RULES):
            title, exchanged = self._term(key), _exchanged(before or [], after or [])
            gone, come = ([self._brief(key, row) for row in rows] for rows in exchanged)
            told_each = [f"removed {each}" for each in gone] + [f"added {each}" for each in come]
            if len(gone) == len(come) == 1:
                told_each = [f"{gone[0]} → {come[0]}"]
            found = [Edit((key,), title, each) for each in told_each]
            yield from _folded(found, key, title, f"{len(gone)} removed, {len(come)} added")
        else:
            yield Edit((key,), key, shift(before, after))

    def _brief(self, key: str, item: dict[str, Any]) -> str:
        if model := self.models.get(key.partition(".")[0]):
            with suppress(ValueError):  # a stored run may hold what is now refused
                words: str = model.model_validate(item | {"name": None}).in_words()
                return f"{item['name']}: {words}" if "name" in item and "." not in key else words
        return brief({name: value for name, value in item.items() if name != "name"})

    def _items(
        self, key: str, old: dict[str, Any], new: dict[str, Any], was: Mapping[str, str]
    ) -> Iterator[Edit]:
        """A list of named items, such as a map."""
        kept = [name for name in new if name in old]
        found = [self._rename(key, was[name], name) for name in kept if name in was]
        gone, come = _exchanged(list(old), list(new))
        for name in [*gone, *come]:
            found += self._whole(f"{key}.{name}", old.get(name), new.get(name))
        borders: dict[frozenset[str], Edit] = {}
        alike: dict[tuple[str, str], list[str]] = {}
        for name, part in [(item, part) for item in kept for part in old[item] | new[item]]:
            before, after = old[name].get(part), new[name].get(part)
            if key == HOUSE_RULES and before != after:
                found += self._walk(f"{key}.{name}.{part}", before, after, was)
            elif isinstance(before, list) and isinstance(after, list):
                # A border is listed from both sides. Those of a new Region were told with it.
                for other in (other for other in kept if (other in before) != (other in after)):
                    keys = (f"{key}.{name}.{part}", f"{key}.{other}.{part}")
                    told = "added" if other in after else "removed"
                    edit = Edit(keys, f"Border of {name} and {other}", told)
                    borders.setdefault(frozenset(keys), edit)
            elif before != after:
                alike.setdefault((part, shift(before, after)), []).append(name)
        for (part, told), names in alike.items():
            subject = f"{self._term(key)}, {part} of {_some(names)}"
            paths = tuple(f"{key}.{name}.{part}" for name in names)
            found.append(Edit(paths, subject if len(names) > 1 else paths[0], told))
        found += borders.values()
        is_reordered = kept != [name for name in old if name in new]
        if is_reordered or (old != new and not found):
            found.append(Edit((key,), self._term(key), "listed in another order", is_rule=False))
        edited = {name for names in alike.values() for name in names}
        edited |= {path[len(key) + 1 :].rpartition(".")[0] for pair in borders for path in pair}
        kinds = {"added": come, "removed": gone, "renamed": [was[n] for n in kept if n in was]}
        kinds["changed"] = [name for name in kept if name in edited]
        tally = (f"{len(names)} {kind} ({_some(names)})" for kind, names in kinds.items() if names)
        yield from _folded(found, key, self._term(key), ", ".join(tally))

    def _units(self, key: str, had: Counter[Stack], has: Counter[Stack]) -> Iterator[Edit]:
        title, gone, come = self._term(key), had - has, has - had
        found = []

        def counted(number: int, name: str) -> str:
            return f"{number} {name if number == 1 else self._term(f'many {name}', f'{name}s')}"

        def tell(subject: str, told: str) -> None:
            found.append(Edit((key,), f"{title}, {subject}", told))

        for old in list(gone):
            # The same units elsewhere, or at another level, are one change and not two.
            likes = (new for new in come if new.type == old.type and come[new] == gone[old])
            new = next((n for n in likes if n.place == old.place or n.details == old.details), None)
            if new:
                units = counted(gone.pop(old), old.type)
                del come[new]
                was, now = dict(old.details), dict(new.details)
                parts = (k for k in {**was, **now} if was.get(k) != now.get(k))
                shifts = ", ".join(f"{k} {shift(was.get(k), now.get(k))}" for k in parts)
                tell(old.place, f"{units}, {shifts or f'moved to {new.place}'}")
        for stack in [*gone, *come]:
            has_peers = any(other[:2] == stack[:2] and other != stack for other in had + has)
            details = brief(dict(stack.details)) if has_peers or not had[stack] else ""
            told = f"{counted(had[stack], stack.type)} → {has[stack]}"
            tell(stack.place, f"{told} ({details})" if details else told)
        totals = [Counter(stack.type for stack in side.elements()) for side in (had, has)]
        types = [name for name in totals[0] + totals[1] if totals[0][name] != totals[1][name]]
        by_type = [f"{counted(totals[0][name], name)} → {totals[1][name]}" for name in types]
        in_all = f"replaced, {had.total()} units → {has.total()}"
        yield from _folded(found, key, title, in_all + (f" ({_some(by_type)})" if types else ""))


def _types(values: dict[str, Any]) -> set[str]:
    return set(children(values.get(UNITS)) or ())


def table_edits(name: str, title: str, before: Grid, after: Grid) -> Iterator[Edit]:
    """Each changed cell, unless most of a large table is new."""
    key = f"{TABLES}.{name}"
    old, new = (
        {
            f"{key}.{column}.{row}": cell
            for row, line in zip(grid.rows, grid.cells, strict=True)
            for column, cell in zip(grid.columns, line, strict=True)
        }
        for grid in (before, after)
    )
    axes = {"columns": (before.columns, after.columns), "rows": (before.rows, after.rows)}
    told = [
        f"{axis} {shift(list(was), list(now))}" for axis, (was, now) in axes.items() if was != now
    ]
    changed = [cell for cell in new if cell in old and old[cell] != new[cell]]
    if len(changed) > max(MOST_PARTS, len(new) / 2):
        told.insert(0, f"replaced, with another result in {len(changed)} of {len(new)} cells")
        changed = []
    if told:
        yield Edit((key,), title, "; ".join(told))
    yield from (Edit((cell,), cell, f"{old[cell]} → {new[cell]}") for cell in changed)


def shift(before: Any, after: Any) -> str:
    """From one value to another. Of a list of names or a long one, just what differs."""
    old, new = [] if before is None else before, [] if after is None else after
    if isinstance(old, list) and isinstance(new, list):
        gone, come = _exchanged(old, new)
        if (gone or come) and all(isinstance(item, str) for item in old + new):
            told = {"removed": gone, "added": come}
            return ", ".join(f"{verb} {_some(names)}" for verb, names in told.items() if names)
        if len(old) == len(new) and len(str(old)) > LONGEST_LIST:
            pairs = enumerate(zip(old, new, strict=True), 1)
            return _some([f"item {n}, {shift(was, now)}" for n, (was, now) in pairs if was != now])
    return f"{brief(before)} → {brief(after)}"


def brief(value: Any) -> str:
    """A value in a few words. A table leaves out what is off, zero or empty."""
    if isinstance(value, dict):
        told = []
        for key, part in value.items():
            if part is True:
                told.append(key)
            elif part and part != "none" and (text := brief(part)):
                told.append(f"{key} ({text})" if isinstance(part, dict) else f"{key} {text}")
        return ", ".join(told)
    if units := stacks(value):
        return f"{units.total()} units"
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "not set" if value is None else str(value)


def _exchanged(before: list[Any], after: list[Any]) -> tuple[list[Any], list[Any]]:
    """The items that have gone, and those that have come."""
    gone, come = list(before), []
    for item in after:
        if item in gone:
            gone.remove(item)
        else:
            come.append(item)
    return gone, come


def _folded(edits: list[Edit], key: str, subject: str, in_short: str) -> Iterable[Edit]:
    if len(edits) <= MOST_PARTS:
        return edits
    return [Edit((key,), subject, in_short, any(edit.is_rule for edit in edits))]


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMES
    return ", ".join(names[:MOST_NAMES]) + f" and {more} more" if more > 1 else ", ".join(names)
