"""Reading the TOML files that users write: rules, policies and gates."""

import re
import tomllib
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.tables.text import read_text

MAX_NESTING = 12


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but a name that the system cannot take is simply not a file."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def is_rules_file(path: Path) -> bool:
    """By its name, or by its `extends` line: Notepad saves `variant.toml` as `variant.toml.txt`."""
    if path.suffix.lower() == ".toml":
        return True
    try:
        return is_file(path) and bool(re.search(r"(?m)^[ \t]*extends[ \t]*=", read_text(path)))
    except InputError:
        return False


def read_toml(path: Path) -> dict[str, Any]:
    # Text copied from a web page or a word processor is spaced with non-breaking spaces.
    text = read_text(path).replace("\u00a0", " ")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: values are nested too deeply") from None
    except ValueError as error:
        hint = '; use straight quotes ("), not curly ones' if "“" in text or "”" in text else ""
        raise InputError(f"{path}: not valid TOML: {error}{hint}") from None
    if _is_too_deep(data, MAX_NESTING):
        raise InputError(f"{path}: values are nested too deeply")
    return data


def _is_too_deep(value: Any, allowed: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return allowed == 0 or any(_is_too_deep(child, allowed - 1) for child in children)


def parse_value(text: str) -> Any:
    """A value typed on the command line: TOML if it reads as that, or else the text itself."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
    plain = isinstance(value, int | float | str | list | dict)
    return value if plain and not _is_too_deep(value, MAX_NESTING) else text
