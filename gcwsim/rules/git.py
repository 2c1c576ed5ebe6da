"""One commit of a git repository, read without touching the user's checkout."""

import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gcwsim.errors import InputError

HOOK_VARIABLES = {
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"),
    *("GIT_PREFIX", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE"),
    *("GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_QUARANTINE_PATH"),
}
"""A git hook sets these for its own repository and folder, which need not be the file's."""
LINK_OUT = b"symlink"
LINK_REPORTS = (LINK_OUT, b"dangling", b"loop", b"notdir")


@dataclass(frozen=True)
class Commit:
    root: Path
    revision: str
    """As the user typed it."""
    id: str

    @classmethod
    def beside(cls, path: Path, revision: str) -> "Commit":
        missing = f"{path.name} is not in a git repository, so it has no revision '{revision}'"
        folder = next(each for each in path.parents if each.is_dir())
        root = Path(_text(_git(folder, missing, "rev-parse", "--show-toplevel"))).resolve()
        unknown = (
            f"git knows no revision '{revision}'. For your last commit, give git:HEAD; "
            "in CI, fetch the history with fetch-depth: 0"
        )
        arguments = ("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return cls(root, revision, _text(_git(root, unknown, *arguments)))

    def find(self, paths: Iterable[Path]) -> dict[Path, str | None]:
        """The object behind each of these that was a file. None is a link out of the repository."""
        asked = [path for path in paths if path.is_relative_to(self.root)]
        questions = b"".join(os.fsencode(f"{self.id}:{self._name(path)}\n") for path in asked)
        form = "--batch-check=%(objecttype) %(objectname)"
        answers = iter(self._git("cat-file", form, "--follow-symlinks", ask=questions).split(b"\n"))
        found: dict[Path, str | None] = {}
        for path in asked:
            kind, _, name = next(answers).partition(b" ")
            if kind in LINK_REPORTS:
                next(answers)
            if kind in (b"blob", LINK_OUT):
                found[path] = name.decode() if kind == b"blob" else None
        return found

    def read(self, path: Path, blob: str) -> bytes:
        """As a checkout would write it, so that a workbook kept in Git LFS is whole."""
        return self._git("cat-file", "--filters", f"--path={self._name(path)}", blob)

    def former_names(self, path: Path) -> list[Path]:
        """What git knows this file to have been called since the commit, the earliest first."""
        log = ("log", "--follow", "--name-status", "--format=", "-z", f"{self.id}..HEAD", "--")
        staged = self._fields("diff", "--cached", "--name-status", "--diff-filter=R", "-M", "-z")
        renamed = dict(zip(staged[2::3], staged[1::3], strict=True))
        committed = renamed.get(self._name(path), self._name(path))
        fields = self._fields(*log, f":(literal){committed}")
        before = [fields[at + 1] for at, each in enumerate(fields[:-2]) if _is_rename(each)]
        return [self.root / name for name in (*reversed(before), committed)]

    def gone(self) -> list[Path]:
        """The commit's files that are no longer there."""
        paths = (
            self.root / name for name in self._fields("ls-tree", "-rz", "--name-only", self.id)
        )
        return [path for path in paths if not os.path.lexists(path)]

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _fields(self, *arguments: str) -> list[str]:
        return [os.fsdecode(field) for field in self._git(*arguments).split(b"\0") if field]

    def _git(self, *arguments: str, ask: bytes = b"") -> bytes:
        failed = f"git could not read the revision '{self.revision}'"
        return _git(self.root, failed, *arguments, ask=ask)


def _is_rename(status: str) -> bool:
    return status[0] == "R" and status[1:].isdigit()


def _git(folder: Path, failure: str, *arguments: str, ask: bytes = b"") -> bytes:
    variables = {name: value for name, value in os.environ.items() if name not in HOOK_VARIABLES}
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=variables, input=ask, capture_output=True
        )
    except FileNotFoundError:
        raise InputError("git:REVISION needs git, which is not installed") from None
    if done.returncode:
        said = _text(done.stderr).partition("\n")[0]
        raise InputError(f"{failure} ({said})" if said else failure)
    return done.stdout


def _text(output: bytes) -> str:
    return os.fsdecode(output).strip()
