"""Saving the workbench's rules, and never over a file that it has not seen as it now is."""

import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from gcwsim.errors import InputError
from gcwsim.games import LOADER, load
from gcwsim.rules.differences import differences
from gcwsim.rules.entries import toml_text
from gcwsim.rules.revisions import GIT
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.rules_file import write_changes
from gcwsim.stats.figures import listed
from gcwsim.tables.text import read_text
from gcwsim.writing import UNFINISHED, write_whole

SUFFIXES = (".toml", ".xlsx")
LONGEST_NAME = 100
REMARK = "Saved from the workbench."


class Folder:
    """That of the opened rules file, or else the current one. No file elsewhere is written."""

    def __init__(self, source: str) -> None:
        files = [] if source.startswith(GIT) else LOADER.files(source)
        self.opened = files[0].resolve() if files else None
        self.path = self.opened.parent if self.opened else Path.cwd().resolve()
        self._read: dict[Path, str] = {}
        self._written: dict[Path, str] = {}

    def read(self, source: str, overrides: Mapping[str, Any]) -> Rules:
        """The files are hashed first, so that a save during the reading counts as a change."""
        earlier = {path: _digest(path) for path in [*self._read, *filter(None, [self.opened])]}
        rules = load(source, overrides)
        paths = [] if source.startswith(GIT) else map(Path, sorted(rules.inputs))
        self._read = {path: earlier.get(path) or _digest(path) for path in paths}
        return rules

    @property
    def changed(self) -> list[str]:
        """The names of the rules' files that are no longer as they were read."""
        return [path.name for path, digest in self._read.items() if _digest(path) != digest]

    @property
    def usual_name(self) -> str:
        """The file that was last saved or opened, or else a name that is free."""
        known = [
            p.name for p in (self.opened, *self._written) if p and p.suffix.lower() in SUFFIXES
        ]
        names = ("variant.toml" if n == 1 else f"variant-{n}.toml" for n in count(1))
        return known[-1] if known else next(n for n in names if not (self.path / n).exists())

    def save(self, rules: Rules, name: str) -> tuple[Path, Path | None]:
        """The file, and the copy of what it held, if the user's own layout could not be kept."""
        target, copy = self._target(name.strip()), None
        content = self._edited(target, rules) if target.exists() else None
        files = {target: content or self._afresh(rules, target.name)}
        if target.exists() and not content and _digest(target) != self._written.get(target):
            copies = (target.with_stem(f"{target.stem}-before-{number}") for number in count(1))
            copy = next(each for each in copies if not os.path.lexists(each))
            files = {copy: target.read_bytes()} | files
        self._check_unchanged(target)
        write_whole(files)
        self._written.pop(target, None)
        self._written[target] = sha256(files[target]).hexdigest()
        return target, copy

    def _target(self, name: str) -> Path:
        is_plain = name.isprintable() and not any(each in name for each in '/\\:*?"<>|')
        if not is_plain or name.startswith(".") or len(name) > LONGEST_NAME:
            raise InputError(
                f"give a plain file name, such as mine.toml; it is saved in {self.path}"
            )
        if Path(name).suffix.lower() not in SUFFIXES:
            raise InputError("the name ends in .toml for a rules file, or .xlsx for a workbook")
        self._check_unchanged(self.path / name)
        return self.path / name

    def _check_unchanged(self, target: Path) -> None:
        if target == self.opened and target.exists():
            if self.changed:
                raise InputError(
                    f"{listed(self.changed)} has changed since the workbench read it, so nothing "
                    "is saved; choose another name, or read the file again"
                )
        elif os.path.lexists(target) and _digest(target) != self._written.get(target):
            why = "has changed since it was saved" if target in self._written else "already exists"
            raise InputError(f"{target.name} {why}, so it is left as it is; choose another name")

    def _edited(self, target: Path, rules: Rules) -> bytes | None:
        """A TOML file with just the values changed, and its comments kept, if that can be done."""
        if target.suffix.lower() != ".toml":
            return None
        # Only a file in the same folder finds what this one extends.
        draft = target.with_name(f"{UNFINISHED}-{os.getpid()}.toml")
        with suppress(ValueError, TypeError, KeyError, tomlkit.exceptions.TOMLKitError):
            document = tomlkit.parse(read_text(target))
            for keys, value in differences(rules, load(target)):
                _set(document, keys, tomlkit.value(toml_text(value)))
            try:
                write_whole({draft: (content := document.as_string().encode())})
                return content if load(draft) == rules else None
            finally:
                draft.unlink(missing_ok=True)
        return None

    def _afresh(self, rules: Rules, name: str) -> bytes:
        """It extends the built-in rules, so that no later change to another file alters it."""
        with TemporaryDirectory() as folder:
            return write_changes(Path(folder, name), rules, rules.base.name, REMARK).read_bytes()


def _set(document: Any, keys: tuple[str, ...], value: Any) -> None:
    if ".".join(keys) in document:
        document[".".join(keys)] = value
        return
    for name in keys[:-1]:
        document = document.setdefault(name, tomlkit.table())
    document[keys[-1]] = value


def _digest(path: Path) -> str:
    with suppress(OSError):
        return sha256(path.read_bytes()).hexdigest()
    return ""
