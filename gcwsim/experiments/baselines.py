"""The rules that others are measured against: a name, a file, or `git:REVISION` of their file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.compare.variants import unlike
from gcwsim.experiments.panel.seats import load_beside
from gcwsim.games import LOADER, PLUGINS, game_of, load
from gcwsim.rules.files import is_file
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.revisions import GIT, beside, is_bare_revision, revision_and_file
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.sources import refuse_script

LIKE_REVISIONS = ("HEAD", "origin/")


def located(source: str, folder: Path) -> str:
    """A file named inside another is relative to that one's folder."""
    refuse_script(source)
    if source in LOADER.schemas or is_bare_revision(source):
        return source
    if source.startswith(GIT):
        revision, file = revision_and_file(source)
        return f"{GIT}{revision}:{folder / file}"
    name, path = source.strip(), folder / source
    if is_file(path):
        return str(path)
    if name.lower() in LOADER.schemas:
        return name.lower()
    return name if PLUGINS.named(name) else str(path)


def load_baseline(baseline: RulesSource, of: RulesSource, overrides: Mapping[str, Any]) -> Rules:
    """`of` names the rules to be measured. `overrides` apply to both."""
    PLUGINS.expect(baseline)
    rules = load(of)
    baseline = beside(baseline, [] if of in LOADER.schemas else [of])
    if str(baseline).startswith(LIKE_REVISIONS) and not is_file(Path(str(baseline))):
        raise InputError(f"there is no file '{baseline}'; for a revision, write {GIT}{baseline}")
    if not game_of(found := load(baseline)).is_like(game_of(rules)):
        raise InputError(f"{found.name} is no baseline for {rules.name}: {unlike(found, rules)}")
    return replace(load_beside(rules, found, overrides), notes=found.notes)


def unedited(rules: Rules) -> Rules | None:
    """The built-in rules on the same board or scenario. None if they are no different.

    A position is no edit, and cannot be set against a game from the start.
    """
    key = game_of(rules).board_key
    built_in = LOADER.built_in(rules.schema, rules.base.name)
    if rules.flat.get(key) != built_in.flat.get(key):
        built_in = load(built_in, {key: rules[key]})
    return None if rules.is_position or not rules.changes(built_in) else built_in
