"""Rules and policies as the command line would take them, for commands that a reader can paste."""

import os
from collections.abc import Mapping
from typing import Any

from gcwsim.players.policy import STANDARD
from gcwsim.rules.entries import toml_text
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Policies


def assignments(changes: Mapping[str, Any]) -> list[str]:
    return [
        f"{key}={toml_text(value) if isinstance(value, bool | list | dict) else value}"
        for key, value in changes.items()
    ]


def set_flags(changes: Mapping[str, Any]) -> list[str]:
    return [word for assignment in assignments(changes) for word in ("--set", assignment)]


def rules_arguments(source: RulesSource, overrides: Mapping[str, Any]) -> list[str]:
    if not isinstance(source, Rules):
        return [os.fspath(source), *set_flags(overrides)]
    return [source.base.name, *set_flags(source.edits | dict(overrides))]


def policy_flags(policies: Policies) -> list[str]:
    """A policy that is only an object in memory is spelt by its name."""
    names = {
        side: os.fspath(source) if isinstance(source, str | os.PathLike) else source.name
        for side, source in (policies or {}).items()
    }
    return [w for s, name in names.items() if name != STANDARD for w in ("--policy", f"{s}={name}")]
