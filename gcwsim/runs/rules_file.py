"""Writing rules, such as tuned ones or a saved position, as a small file that extends others."""

import textwrap
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.folders import check_free
from gcwsim.games import LOADER, load
from gcwsim.rules.differences import differences
from gcwsim.rules.entries import toml_key, toml_text
from gcwsim.rules.ruleset import Rules
from gcwsim.shell import path_from
from gcwsim.writing import write_whole

WIDTH = 100


def check_destination(
    path: str | Path, extends: str, overwrite: bool, inputs: Collection[str] = ()
) -> Path:
    """Refuse at once, before any work is done, a file that cannot or should not be written."""
    path = Path(path)
    if path.suffix.lower() == ".ods":
        raise InputError(f"{path}: gcwsim writes rules as .toml or .xlsx")
    extended = load(extends).inputs if LOADER.files(extends) else ()
    check_free([path], overwrite, {*inputs, *extended})
    return path


def write_changes(path: Path, rules: Rules, extends: str, remark: str) -> Path:
    parent = load(extends)
    if files := LOADER.files(extends):
        extends = path_from(path.parent, files[0])
        # A file named like a built-in rule set must not be taken for it.
        extends = f"./{extends}" if extends in LOADER.schemas else extends
    else:
        extends = parent.name
    if path.suffix.lower() == ".xlsx":
        from gcwsim.rules.workbook.writer import to_rules_workbook

        write_whole({path: to_rules_workbook(rules, extends)})
        return path
    sections: dict[str, list[str]] = {"": [f"extends = {toml_text(extends)}"]}
    for keys, value in differences(rules, parent):
        is_new_section = len(keys) == 1 and isinstance(value, dict)
        section = toml_key(keys[0]) if len(keys) > 1 or is_new_section else ""
        inner = value.items() if is_new_section else []
        entries = [_entry([k], v) for k, v in inner] or [_entry(keys[bool(section) :], value)]
        sections.setdefault(section, []).extend(entries)
    printable = "".join(letter if letter.isprintable() else " " for letter in remark)
    lines = textwrap.wrap(printable, WIDTH, initial_indent="# ", subsequent_indent="# ")
    for section, entries in sections.items():
        lines += ["", *([f"[{section}]"] if section else []), *entries]
    write_whole({path: "\n".join([*lines, ""]).encode()})
    return path


def _entry(keys: Sequence[str], value: Any) -> str:
    """A long list of rows gets a line for each."""
    text = toml_text(value)
    if isinstance(value, list) and len(text) > WIDTH and isinstance(value[0], dict):
        text = "\n".join(["[", *(f"  {toml_text(row)}," for row in value), "]"])
    return f"{toml_key(*keys)} = {text}"
