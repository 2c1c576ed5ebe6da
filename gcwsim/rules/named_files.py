"""The files that a rules file may draw on: the one that it extends, its tables and its lists."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.files import is_rules_file, read_toml

LONGEST_NAME = 1000


def names_in(path: Path) -> set[str]:
    """Every text in the file that could name another. Most name none, so the caller looks.

    This asks nothing of the rules but that they can be read, so it serves for invalid ones too.
    """
    try:
        texts = set(_texts(read_toml(path))) if is_rules_file(path) else set()
    except InputError:
        return set()
    texts |= {text.rpartition("#")[0] for text in texts}
    texts |= {text.strip().replace("\\", "/") for text in texts}
    names = (text for text in texts if text.isprintable() and 0 < len(text) < LONGEST_NAME)
    return set(map(os.path.expanduser, names))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for part in value.values():
            yield from _texts(part)
