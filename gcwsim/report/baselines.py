"""The rules that others are measured against: a name, a file, or `git:REVISION` of their file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.games import LOADER, game_of, load
from gcwsim.rules.files import is_file
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.revisions import GIT, at_revision
from gcwsim.rules.ruleset import Rules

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
        baseline = at_revision(LOADER, Path(of).expanduser(), baseline.removeprefix(GIT))
    elif str(baseline).startswith(LIKE_REVISIONS) and not is_file(Path(str(baseline))):
        raise InputError(f"there is no file '{baseline}'; for a revision, write {GIT}{baseline}")
    if (found := load(baseline)).game != rules.game:
        titles = " and ".join(game_of(each).title for each in (found, rules))
        raise InputError(f"{found.name} is no baseline for {rules.name}: they are of {titles}")
    return replace(load(found, overrides), notes=found.notes)
