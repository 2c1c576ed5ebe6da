"""Dotted keys into nested rules data. An item of a list is reached by its `name`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gcwsim.errors import InputError, suggest


def children(value: Any) -> dict[str, Any] | None:
    """The named parts of a table or of a list of named tables; None for a single value."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and value and all(is_named(item) for item in value):
        return {item["name"]: item for item in value}
    return None


def is_named(item: Any) -> bool:
    return isinstance(item, dict) and isinstance(item.get("name"), str)


def flatten(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    parts = children(value)
    if parts is None:
        yield prefix, value
        return
    for name, part in parts.items():
        yield from flatten(part, f"{prefix}.{name}" if prefix else name)


def sections(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """All that `flatten` passes through on its way down."""
    for name, part in (children(value) or {}).items():
        yield (key := f"{prefix}.{name}" if prefix else name), part
        yield from sections(part, key)


def merge(base: dict[str, Any], changes: Mapping[str, Any]) -> None:
    """Maps merge and lists replace. A map over a list of named items edits or adds by name."""
    for key, value in changes.items():
        parts = children(base.get(key)) if isinstance(value, dict) else None
        if base.get(key) == [] and isinstance(value, dict) and _are_tables(value):
            parts = {}
        if parts is None:
            base[key] = value
        elif isinstance(base[key], dict):
            merge(parts, value)
        else:
            for name, item in value.items():
                if name in parts and isinstance(item, dict):
                    merge(parts[name], item)
                else:
                    base[key].append({"name": name} | item if isinstance(item, dict) else item)


def _are_tables(items: Mapping[str, Any]) -> bool:
    return all(isinstance(item, dict) for item in items.values())


def assign(data: dict[str, Any], key: str, value: Any) -> None:
    """Set one key. Whether a new name in a table is allowed is left to validation."""
    *path, last = key.split(".")
    here: Any = data
    rows = data.get(path[0]) if len(path) == 1 else None
    if isinstance(rows, list) and isinstance(value, dict) and (not rows or children(rows)):
        merge(data, {path[0]: {last: value}})
        return
    if isinstance(rows, list) and value == "none" and last in (children(rows) or ()):
        data[path[0]] = [row for row in rows if row["name"] != last]
        return
    for name in path:
        parts = children(here)
        if parts is None:
            break
        if name not in parts and isinstance(here, list):
            raise InputError(
                f"unknown key '{key}': nothing is named '{name}'{suggest(name, parts)}"
            )
        here = parts.setdefault(name, {})
    if (
        isinstance(here, list)
        and any(isinstance(item, dict) for item in here)
        and not children(here)
    ):
        raise InputError(
            f"unknown key '{key}': that list has keys only if all its items have names"
        )
    if not isinstance(here, dict):
        raise InputError(f"unknown key '{key}': that value has no part named '{last}'")
    merge(here, {last: value})


def follow(data: Any, location: Sequence[str | int]) -> tuple[list[str | int], str]:
    """The part of a validation error's location that exists in `data`, and its dotted key."""
    path: list[str | int] = []
    names = []
    for step in location:
        if isinstance(data, list) and isinstance(step, int) and step < len(data):
            names.append(data[step]["name"] if is_named(data[step]) else f"item {step + 1}")
        elif isinstance(data, dict) and step in data:
            names.append(str(step))
        else:
            break
        path.append(step)
        data = data[step]
    return path, ".".join(names)
