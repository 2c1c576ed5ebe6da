"""Writing tuned rules as a small file that extends others."""

import os
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.folders import prepare_folder
from gcwsim.games import LOADER, load
from gcwsim.rules.entries import toml_key, toml_text
from gcwsim.rules.keys import children
from gcwsim.rules.ruleset import Rules

WIDTH = 100


def check_destination(path: str | Path, extends: str, overwrite: bool) -> Path:
    """Refuse now, rather than after the search, a file that cannot or should not be written."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a rules file to write, such as tuned.toml")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} already exists; choose another name, or add --force")
    if path.exists() and any(path.samefile(parent) for parent in LOADER.files(extends)):
        raise InputError(f"{path} holds rules that the tuned ones extend; choose another name")
    prepare_folder(path.parent)
    return path


def write_changes(path: Path, rules: Rules, extends: str, remark: str) -> Path:
    parent = load(extends)
    if files := LOADER.files(extends):
        extends = Path(os.path.relpath(files[0].resolve(), path.parent.resolve())).as_posix()
        # A file named like a built-in rule set must not be taken for it.
        extends = f"./{extends}" if extends in LOADER.schemas else extends
    sections: dict[str, list[str]] = {"": [f"extends = {toml_text(extends)}"]}
    values = _differences(rules.values.model_dump(), parent.values.model_dump())
    for keys, value in (*values, *_table_differences(rules, parent)):
        section = toml_key(keys[0]) if len(keys) > 1 else ""
        line = f"{toml_key(*keys[bool(section) :])} = {toml_text(value)}"
        sections.setdefault(section, []).append(line)
    printable = "".join(letter if letter.isprintable() else " " for letter in remark)
    lines = textwrap.wrap(printable, WIDTH, initial_indent="# ", subsequent_indent="# ")
    for section, entries in sections.items():
        lines += ["", *[f"[{section}]"] * bool(section), *entries]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


Difference = tuple[tuple[str, ...], Any]


def _differences(mine: Mapping[str, Any], theirs: Mapping[str, Any]) -> Iterator[Difference]:
    for key, value in mine.items():
        if value is None or value == theirs.get(key):
            continue
        parts, others = children(value), children(theirs.get(key))
        # A list of named items is edited by name, unless its items or their order changed.
        if parts and others and (isinstance(value, dict) or list(parts) == list(others)):
            yield from (((key, *keys), inner) for keys, inner in _differences(parts, others))
        else:
            yield (key,), value


def _table_differences(rules: Rules, parent: Rules) -> Iterator[Difference]:
    for name, grid in rules.tables.items():
        other = parent.tables[name]
        if (grid.columns, grid.rows) != (other.columns, other.rows):
            yield ("tables", name), grid.to_text()
            continue
        for row, line, before in zip(grid.rows, grid.cells, other.cells, strict=True):
            for column, cell, was in zip(grid.columns, line, before, strict=True):
                if cell != was:
                    yield ("cells", f"{name}.{column}.{row}"), cell
