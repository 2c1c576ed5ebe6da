"""The rules that others are measured against: a name, a file, or `git:REVISION` of their file."""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.games import LOADER, game_of, load
from gcwsim.rules.files import is_file
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules

GIT = "git:"
LIKE_REVISIONS = ("HEAD", "origin/")


def located(source: str, folder: Path) -> str:
    """A file named inside another is relative to that one's folder."""
    if source in LOADER.schemas or source.startswith(GIT):
        return source
    name, path = source.strip().lower(), folder / source
    return name if name in LOADER.schemas and not is_file(path) else str(path)


def load_baseline(baseline: RulesSource, of: RulesSource, overrides: Mapping[str, Any]) -> Rules:
    """`of` names the rules to be measured. `overrides` apply to both."""
    rules = load(of)
    if isinstance(baseline, str) and baseline.startswith(GIT):
        if isinstance(of, Rules) or of in LOADER.schemas:
            raise InputError(
                f"the baseline {baseline} is a revision of a file, so name a rules file"
            )
        baseline = _at_revision(Path(of).resolve(), baseline.removeprefix(GIT), rules.base)
    elif str(baseline).startswith(LIKE_REVISIONS) and not is_file(Path(str(baseline))):
        raise InputError(f"there is no file '{baseline}'; for a revision, write {GIT}{baseline}")
    if (found := load(baseline)).game != rules.game:
        titles = " and ".join(game_of(each).title for each in (found, rules))
        raise InputError(f"{found.name} is no baseline for {rules.name}: they are of {titles}")
    return replace(load(found, overrides), notes=found.notes)


def _at_revision(path: Path, revision: str, built_in: Rules) -> Rules:
    """The file as it then was, with the files that it extends and the tables that it names."""
    missing = f"{path.name} is not in a git repository, so it has no revision '{revision}'"
    root = Path(_git(path.parent, missing, "rev-parse", "--show-toplevel")).resolve()
    unknown = (
        f"git knows no revision '{revision}'. For your last commit, give --baseline git:HEAD; "
        "in CI, fetch the history with fetch-depth: 0"
    )
    commit = _git(
        root, unknown, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        # An index of its own leaves the user's checkout untouched.
        tree, index = Path(scratch, "tree"), {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
        failed = f"git could not read the revision '{revision}'"
        _git(root, failed, "read-tree", "--no-sparse-checkout", commit, **index)
        _git(root, failed, "checkout-index", "--all", f"--prefix={tree.as_posix()}/", **index)
        then = tree / path.relative_to(root)
        if not then.exists():
            note = (
                f"{path.name} is not in {revision}, so its baseline is the built-in {built_in.name}"
            )
            return replace(built_in, notes=(note,))
        try:
            return replace(load(then), name=f"{path.stem} at {revision}", notes=())
        except InputError as error:
            problems = (p.replace(f"{tree}{os.sep}", f"{revision}:") for p in error.problems)
            raise InputError(*problems) from None


def _git(folder: Path, failure: str, *arguments: str, **environment: str) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=os.environ | environment, capture_output=True
        )
    except FileNotFoundError:
        raise InputError("a git: baseline needs git, which is not installed") from None
    if done.returncode:
        said = os.fsdecode(done.stderr).strip().partition("\n")[0]
        raise InputError(f"{failure} ({said})" if said else failure)
    return os.fsdecode(done.stdout).strip()
