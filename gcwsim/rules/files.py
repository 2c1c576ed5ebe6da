"""Reading the TOML files that users write: rules, policies and gates."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.inputs import note_read
from gcwsim.rules.keys import is_named
from gcwsim.tables.text import read_text

MAX_NESTING = 12
LONGEST_KEY = 300
TOO_DEEP = f"values are nested too deeply; the limit is {MAX_NESTING} levels"
TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)
DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_NESTING}}}")
SLIPS = (
    ("[“”‘’]", 'use straight quotes ("), not curly ones'),
    (r'"[^"]*\\', "write a path with / in place of each backslash"),
    (r"= *(True|False|TRUE|FALSE)\b", "true and false are in lower case"),
    (r"= *[0-9.]+ ?%", 'put a percentage in quotes, as in "20%"'),
    (r"= *[–−]", "use a plain minus (-)"),
    (r"""^[^="'\[]*[<(½][^=]*=""", "put the key in quotes"),
    (r"= *(?!true|false)[^\W\d]", "put text in quotes"),
)


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but a name that the system cannot take is simply not a file."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def locate(folder: Path, name: str) -> Path:
    """The file that a rules file names, even if it was written on Windows."""
    as_typed = folder / os.path.expanduser(name)
    elsewhere = folder / name.strip().replace("\\", "/")
    path = elsewhere if not is_file(as_typed) and is_file(elsewhere) else as_typed
    note_read(path)
    return path


def locate_sheet(folder: Path, name: str) -> tuple[Path, str | None]:
    """The file and the sheet in `file#sheet`. A file's own name may hold a # too."""
    path = locate(folder, name)
    if "#" not in name or is_file(path):
        return path, None
    file, _, sheet = name.rpartition("#")
    return locate(folder, file), sheet


def read_shipped(path: Path) -> dict[str, Any]:
    """One of gcwsim's own files, which needs none of the care that a user's does."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_toml(path: Path) -> dict[str, Any]:
    # Text copied from a web page or a word processor is spaced with non-breaking spaces.
    text = read_text(path).replace("\u00a0", " ")
    # One copied from a Markdown page may bring its fence along.
    text = re.sub(r"(?m)^```(?:toml)?[ \t]*$", "", text)
    try:
        return _parsed(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_hint(text, str(error))}") from None


def _parsed(text: str) -> dict[str, Any]:
    # tomllib's memory grows with the square of the number of parts in a dotted key.
    if DEEP_KEY.search(TEXT_OR_COMMENT.sub("x", text)):
        raise InputError(TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    check_keys(data)
    return data


def _hint(text: str, error: str) -> str:
    """The line at fault, and the usual cause if it shows one."""
    found = re.search(r"at line ([0-9]+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip()[:200] if found else ""
    if "twice" in error or "overwrite" in error:
        return f": {line}; it is set further up too, so keep one"
    remedy = next((f"; {remedy}" for slip, remedy in SLIPS if re.search(slip, line)), "")
    return f": {line}{remedy}" if line else ""


def check_keys(value: Any, key: str = "", depth: int = 0) -> None:
    """Refuse a key that is too long or too deep: each value under it would get a copy."""
    if len(key) > LONGEST_KEY:
        raise InputError(f"the key '{key[:40]}...' is over the limit of {LONGEST_KEY} characters")
    if isinstance(value, dict | list) and depth == MAX_NESTING:
        raise InputError(TOO_DEEP)
    if isinstance(value, dict):
        for name, part in value.items():
            check_keys(part, f"{key}.{name}" if key else str(name), depth + 1)
    elif isinstance(value, list):
        for item in value:
            check_keys(item, f"{key}.{item['name']}" if is_named(item) else key, depth + 1)


def parse_value(text: str) -> Any:
    """A value typed on the command line: TOML if it reads as that, or else the text itself."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        value = _parsed(f"value = {text}")["value"]
    except ValueError:
        return text
    return value if isinstance(value, int | float | str | list | dict) else text


def parse_setting(key: str, text: str) -> Any:
    """The value in `--set KEY=VALUE`. A table's cell or file stays as it was typed."""
    return text.strip() if key.startswith(("tables.", "cells.")) else parse_value(text)
