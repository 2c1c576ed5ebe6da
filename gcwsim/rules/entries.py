"""A rule set as lines for a reader: each value under its key, with its mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gcwsim.errors import InputError, suggest
from gcwsim.rules.keys import children, flatten
from gcwsim.rules.marks import ASSUMED, DECLARED, EDITED, PRINTED, REPORTED, Mark, nearest
from gcwsim.rules.ruleset import Rules

KINDS = (PRINTED, REPORTED, ASSUMED, DECLARED, EDITED)
LONGEST_GROUP = 220


@dataclass(frozen=True)
class Entry:
    """A value, or a small group of them with one mark, such as a Region."""

    key: str
    value: Any
    mark: Mark


def toml_text(value: Any) -> str:
    """A value on one line, as a rules file would have it."""
    import tomlkit

    if isinstance(value, dict):
        parts = [f"{toml_key(k)} = {toml_text(v)}" for k, v in value.items() if v is not None]
        return "{ " + ", ".join(parts) + " }" if parts else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_text, value)) + "]"
    return "none" if value is None else str(tomlkit.item(value).as_string())


def toml_key(*names: str) -> str:
    import tomlkit

    return ".".join(tomlkit.key(name).as_string() for name in names)


def reason(mark: Mark) -> str:
    """Why a value is as it is, and what else it might be."""
    parts = [mark.question] if mark.question else []
    if mark.why:
        parts.append(mark.why.rstrip(".") + ".")
    if mark.range:
        parts.append("Range: " + " to ".join(map(toml_text, mark.range)) + ".")
    if mark.alternatives:
        parts.append("Or: " + ", ".join(map(toml_text, mark.alternatives)) + ".")
    return " ".join(parts)


def select(rules: Rules, prefixes: Sequence[str] = (), kinds: Sequence[str] = ()) -> list[str]:
    """The keys at or under any of the prefixes that carry any of these marks."""
    problems = [f"unknown mark '{k}'{suggest(k, KINDS)}" for k in kinds if k not in KINDS]
    for prefix in prefixes:
        if not any(is_under(key, prefix) for key in rules.flat):
            known = {*rules.flat, *(key.partition(".")[0] for key in rules.flat)}
            problems.append(f"unknown key '{prefix}'{suggest(prefix, known)}")
    if problems:
        raise InputError(*problems)
    return [
        key
        for key in rules.flat
        if (not prefixes or any(is_under(key, prefix) for prefix in prefixes))
        and (not kinds or rules.mark(key).kind in kinds)
    ]


def is_under(key: str, prefix: str) -> bool:
    return key == prefix or key.startswith(f"{prefix}.")


def entries(rules: Rules, keys: Sequence[str]) -> list[Entry]:
    """The values with these keys, but for the cells of tables."""
    full, brief = rules.values.model_dump(), rules.values.model_dump(exclude_defaults=True)
    return list(_entries(rules, set(keys), "", full, brief))


def _entries(rules: Rules, keys: set[str], key: str, full: Any, brief: Any) -> Iterator[Entry]:
    parts = children(full)
    if parts is None:
        if key in keys:
            yield Entry(key, full if brief is None else brief, rules.mark(key))
        return
    within = [name for name, _ in flatten(full, key)]
    if "." in key and isinstance(full, dict) and within and keys.issuperset(within):
        first, *others = map(rules.mark, within)
        shown = {name: value for name, value in (brief or full).items() if name != "name"}
        if all(mark == first for mark in others) and len(toml_text(shown)) <= LONGEST_GROUP:
            yield Entry(key, shown, first)
            return
    for name, part in parts.items():
        inner = f"{key}.{name}" if key else name
        yield from _entries(rules, keys, inner, part, (children(brief) or {}).get(name))


def table_mark(rules: Rules, name: str) -> Mark:
    """A table is edited once any of its cells is."""
    is_same = rules.tables[name].lines()[1:] == rules.base.tables[name].lines()[1:]
    if is_same and rules.tables[name].columns == rules.base.tables[name].columns:
        mark: Mark = nearest(rules.marks, f"tables.{name}")
        return mark
    return Mark(EDITED)


def to_json(rules: Rules, keys: Sequence[str]) -> dict[str, Any]:
    values = {}
    for key in keys:
        mark = rules.mark(key)
        details = {"why": mark.why, "range": mark.range, "alternatives": mark.alternatives}
        details["question"] = mark.question
        values[key] = {"value": rules[key], "mark": mark.kind}
        values[key] |= {name: detail for name, detail in details.items() if detail}
    changes = [vars(change) for change in rules.changes()]
    told = {"changes": changes, "changes_in_words": [*map(str, rules.changes_in_words())]}
    return {"rules": rules.name, "extends": rules.base.name, "values": values} | told
