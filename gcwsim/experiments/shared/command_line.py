"""Rules and policies as the command line would take them, for commands that a reader can paste.

Each spelling is read back before it is given out. What cannot be spelt, such as a policy that
exists only in Python, gives None, and then no command is printed.
"""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from gcwsim.errors import InputError
from gcwsim.games import LOADER, load
from gcwsim.players.policy import Player, Policy
from gcwsim.rules.differences import differences
from gcwsim.rules.entries import toml_text
from gcwsim.rules.files import parse_setting
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.shell import as_argument, command

LONGEST_ON_WINDOWS = 7000
"""cmd takes lines of 8,191 letters at most, quotes included."""


def assignments(changes: Mapping[str, Any]) -> list[str]:
    return [
        f"{key}={toml_text(value) if isinstance(value, bool | list | dict) else value}"
        for key, value in changes.items()
    ]


def job_arguments(job: Job, seed: bool = True) -> list[str] | None:
    """The rules, policies and seed, as `run` and `replay` take them."""
    words = rules_arguments(job.rules)
    sources = [_policy_source(*each) for each in zip(job.game.players, job.policies, strict=True)]
    if words is None or None in sources:
        return None
    chosen = {p.side: s for p, s in zip(job.game.players, sources, strict=True) if s != p.usual}
    if chosen and sources[0] == sources[1]:
        words += ["--players", str(sources[0])]
    else:
        words += repeated("--policy", assignments(chosen))
    return [*words, "--seed", str(job.seed)] if seed else words


def repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def untrained_note(job: Job) -> list[str]:
    """A warning and a command, if the game has no experts and no trained players were given."""
    if job.game.has_experts or job.has_learned_player or not job.game.players[0].options:
        return []
    warning = (
        f"No experts come with {job.game.title}, so this is about {job.players}, and good ones may "
        "differ. To ask about those, train some as below, and then add --players trained.json."
    )
    words = rules_arguments(job.rules) or ["RULES"]
    return [warning, command("train", *words, "--out", "trained.json")]


def rules_arguments(rules: Rules) -> list[str] | None:
    """As they were given if that still works, or else as changes to the built-in rules."""
    (source, overrides), built_in = rules.origin, LOADER.built_in(rules.schema, rules.base.name)
    changes = ((".".join(keys), value) for keys, value in differences(rules, built_in))
    return _spelt(rules, source, overrides) or _spelt(rules, built_in.origin[0], changes)


def _spelt(rules: Rules, source: str, changes: Iterable[tuple[str, Any]]) -> list[str] | None:
    texts = assignments(dict(changes))
    if sys.platform == "win32" and (
        len(line := " ".join(texts)) > LONGEST_ON_WINDOWS or "\n" in line
    ):
        return None
    typed = {key: parse_setting(key, value) for key, _, value in (t.partition("=") for t in texts)}
    if not source or not _gives(lambda: load(source, typed), rules):
        return None
    plugin = (
        ["--plugin", as_argument(file)] if (file := rules.schema.file) not in ("", source) else []
    )
    return [as_argument(source), *plugin, *repeated("--set", texts)]


def _policy_source(player: Player, policy: Policy) -> str | None:
    def read(source: str) -> bool:
        return _gives(lambda: replace(player.load(source), name=policy.name), policy)

    return next(filter(read, filter(None, (policy.name, policy.file))), None)


def _gives(read: Callable[[], Any], wanted: Any) -> bool:
    try:
        return bool(read() == wanted)
    except InputError:
        return False
