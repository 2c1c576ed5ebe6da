"""A rules file as it was at a git revision, with the files that it named then."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.files import is_file
from gcwsim.rules.git import Commit
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.sources import WORKBOOKS, names_in
from gcwsim.tables.text import read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES
from gcwsim.writing import write_whole

GIT = "git:"
REVISION = r"(?:[^:{]|\{[^}]*\})+"
"""It holds a colon only within braces, as in `HEAD@{9:30}`."""
MOST_CANDIDATES = 50
"""How many files that have gone since the revision are tried as a renamed file's former self."""


Load = Callable[[Path], Rules]


def revision_and_file(source: str) -> tuple[str, Path]:
    """The parts of `git:REVISION:FILE`."""
    found = re.fullmatch(f"{GIT}({REVISION}):(.+)", source)
    if not found:
        revision = source if source != GIT else f"{GIT}HEAD"
        raise InputError(
            f"{revision} is a revision of a file, so name a rules file too: beside it, as in "
            f"`compare {revision} mine.xlsx`, or after it, as in {revision}:mine.xlsx"
        )
    return found[1], Path(os.path.expanduser(found[2]))


def is_bare_revision(source: Any) -> bool:
    return isinstance(source, str) and bool(re.fullmatch(GIT + REVISION, source))


def beside(source: Any, others: Iterable[Any]) -> Any:
    """A bare `git:REVISION` means the first file among `others`. Any other source is as it was."""
    paths = (os.fspath(each) for each in others if isinstance(each, str | os.PathLike))
    file = next((path for path in paths if is_file(Path(os.path.expanduser(path)))), None)
    return f"{source}:{file}" if is_bare_revision(source) and file else source


def at_revision(load: Load, revision: str, path: Path) -> Rules:
    """Its notes say whatever had to stand in for the file, or for a file that it names."""
    typed, path = path, path.resolve()
    commit = Commit.beside(path, revision)
    with tempfile.TemporaryDirectory() as scratch:
        past = _Past(load, commit, Path(scratch))
        if commit.find([path]):
            return past.load(path)
        if known := commit.find(commit.former_names(path)):
            former, how = next(iter(known)), "was"
        elif likeliest := past.likeliest(path, today := load(typed)):
            former, how = likeliest, "seems to have been"
        else:
            note = (
                f"{path.name} is not in {revision}, so its baseline is the built-in "
                f"{today.base.name}"
            )
            return replace(today.base, notes=(note,))
        rules = past.load(former)
    old_name = former.relative_to(commit.root).as_posix()
    note = f"{path.name} {how} called {old_name} in {revision}, so that file is its baseline"
    return replace(rules, notes=(note, *rules.notes))


class _Past:
    """A scratch folder that mirrors the disk, and holds only the files that are asked for."""

    def __init__(self, load: Load, commit: Commit, scratch: Path) -> None:
        self._load, self.commit, self.scratch = load, commit, scratch

    def load(self, path: Path) -> Rules:
        revision, unversioned = self.commit.revision, self._extract(path)
        try:
            rules = self._load(self._mirror(path))
        except InputError as error:
            root = f"{self._mirror(self.commit.root)}{os.sep}"
            raise InputError(*(p.replace(root, f"{revision}:") for p in error.problems)) from None
        notes = (
            f"the baseline reads {file} as it is today and not as in {revision}, because it lies "
            "outside the repository or is named by its full path"
            for file in sorted(unversioned)
        )
        return replace(rules, name=f"{path.stem} at {revision}", notes=tuple(notes))

    def likeliest(self, path: Path, today: Rules) -> Path | None:
        """Of the rules files that have gone since, the nearest to this one.

        git misses a rename that is not staged, and one with an edit if the file is short.
        """

        def likeness(other: Path) -> float:
            return SequenceMatcher(None, str(other), str(path)).ratio()

        gone = [
            each for each in self.commit.gone() if each.suffix in (path.suffix, ".toml", *WORKBOOKS)
        ]
        distances = {}
        for other in sorted(gone, key=likeness, reverse=True)[:MOST_CANDIDATES]:
            try:
                rules = self.load(other)
            except InputError:
                continue
            if rules.game == today.game:
                distances[other] = len(today.changes(rules))
        return min(distances, key=distances.__getitem__, default=None)

    def _extract(self, path: Path) -> set[Path]:
        """Write this file and all that it names. Returns those that git cannot give."""
        wanted, seen, unversioned = {path}, set[Path](), set[Path]()
        while wanted:
            seen |= wanted
            blobs, named = self.commit.find(wanted), set[Path]()
            for file in wanted:
                is_outside = file in blobs or not file.is_relative_to(self.commit.root)
                if not blobs.get(file) and not (is_outside and is_file(file)):
                    continue
                copy = self._mirror(file)
                if blob := blobs.get(file):
                    content = self.commit.read(file, blob)
                else:
                    content = read_bytes(file, MOST_WORKBOOK_BYTES)
                    unversioned.add(file)
                write_whole({copy: content}, sync=False)
                for name in names_in(copy):
                    if not os.path.isabs(name):
                        named.add(Path(os.path.normpath(file.parent / name)))
                    elif is_file(Path(name)):
                        unversioned.add(Path(name))
            wanted = named - seen
        return unversioned

    def _mirror(self, path: Path) -> Path:
        return self.scratch / path.relative_to(path.anchor)
