"""Writing policies as the commented files that `--policy` loads."""

import os
import textwrap
from itertools import count
from pathlib import Path

import tomlkit

from gcwsim.engine.codes import Style
from gcwsim.errors import InputError
from gcwsim.folders import prepare_folder
from gcwsim.players.policy import Player, Policy


def comments(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 98, break_on_hyphens=False))


def policy_text(
    player: Player, policy: Policy, heading: str = "", before: Policy | None = None
) -> str:
    """Every weight is written, so that the file plays the same whatever becomes of `standard`."""
    head = {"side": policy.side, "description": policy.description, "forbid": list(policy.forbid)}
    if policy.style != Style.WEIGHTED.label:
        head["style"] = policy.style
    settings = {name: f"{name} = {policy.weights[name]!r}" for name in player.weights}
    width = max(map(len, settings.values()))
    lines = []
    for name, setting in settings.items():
        moved = before and before.weights[name] != policy.weights[name]
        was = f" (was {before.weights[name]:g})" if before and moved else ""
        weight = player.weights[name]
        span = f"{weight.low:g} to {weight.high:g}"
        lines.append(f"{setting:<{width}} # {span}: {weight.meaning}{was}\n")
    return f"{comments(heading)}{tomlkit.dumps(head)}\n[weights]\n{''.join(lines)}"


def check_free(path: Path, overwrite: bool) -> None:
    """Refuse a path that cannot or must not be written."""
    prepare_folder(path.parent)
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists already; choose another name, or replace it with --force")


def write_text(path: Path, text: str, overwrite: bool = False) -> Path:
    check_free(path, overwrite)
    path.write_text(text, encoding="utf-8")
    return path


def unused(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3... that is free."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in numbered if not os.path.lexists(name))
