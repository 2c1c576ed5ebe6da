"""A rules file, whether TOML or a workbook, and the other files that it names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.files import is_file, read_toml
from gcwsim.rules.workbook.book import Book
from gcwsim.rules.workbook.rows import Reading
from gcwsim.tables.text import read_bytes, read_text
from gcwsim.tables.workbook import is_workbook

WORKBOOKS = (".xlsx", ".ods")
LONGEST_NAME = 1000
IMPORTED = re.compile(r"(?m)^(?:from|import) ([\w.]+)")

Content = dict[str, Any] | Book


def is_script(source: Any) -> bool:
    """Whether a name is that of a game's Python file."""
    return isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".py")


def refuse_script(source: str, where: str = "") -> None:
    """For a name that stands in a data file, which must never cause code to run."""
    if is_script(source.strip()):
        name = Path(source.strip().rpartition(":")[2]).stem
        raise InputError(
            f'{where}a data file cannot load {source}. Name the game as "{name}", and give its '
            f"file in the command, as in --plugin {name}.py"
        )


def read_rules(path: Path) -> Content:
    if _is_workbook(path):
        if (book := Book.open(path)).holds_rules:
            return book
    elif path.suffix.lower() in WORKBOOKS:
        raise InputError(f"{path} is empty, damaged, or not an xlsx or ods workbook")
    else:
        try:
            return read_toml(path)
        except InputError:
            if is_rules_file(path):
                raise
    raise InputError(
        f"{path} is not a rules file, which is TOML or a workbook from `gcwsim new mine.xlsx`. "
        f"If it holds a table, play it with --set tables.NAME={path}, or name it under [tables] "
        "in a TOML file"
    )


def is_rules_file(path: Path) -> bool:
    """By its name, or by its `extends` line: Notepad saves `variant.toml` as `variant.toml.txt`."""
    if path.suffix.lower() in (".toml", ".py"):
        return True
    try:
        if is_file(path) and _is_workbook(path):
            return Book.open(path).holds_rules
        return is_file(path) and bool(re.search(r"(?m)^[ \t]*extends[ \t]*=", read_text(path)))
    except InputError:
        return False


def _is_workbook(path: Path) -> bool:
    return is_workbook(read_bytes(path, 8))


def names_in(path: Path) -> set[str]:
    """Every text in a rules file that could name another file. Most do not, so the caller looks.

    This asks nothing of the rules but that they can be read, so it serves for invalid ones too.
    """
    try:
        if is_script(path):
            return {f"{name.replace('.', '/')}.py" for name in IMPORTED.findall(read_text(path))}
        content = read_rules(path)
        if isinstance(content, Book):
            texts = {row["value"] for row in content.settings(Reading(path))}
        else:
            texts = set(_texts(content))
    except InputError:
        return set()
    return {name for text in texts for name in file_names(text)}


def file_names(text: str) -> set[str]:
    """The files that this text might mean, as in `book.xlsx#sheet` or a path from Windows."""
    texts = {text, text.rpartition("#")[0]}
    texts |= {each.strip().replace("\\", "/") for each in texts}
    return {os.path.expanduser(t) for t in texts if t.isprintable() and 0 < len(t) < LONGEST_NAME}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for part in value.values():
            yield from _texts(part)
