"""Writing policies as the commented files that `--policy` loads."""

import os
import textwrap
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from gcwsim.engine.codes import Style
from gcwsim.folders import check_free
from gcwsim.players.policy import EXPERT, Player, Policy
from gcwsim.players.trained import Trained
from gcwsim.writing import write_whole


def comments(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 98, break_on_hyphens=False))


def policy_json(policy: Policy) -> dict[str, Any]:
    """A policy as results show it. A learned one's networks are only for its own file."""
    data = policy.to_data()
    return data | {"weights": {}} if data.pop("networks", None) else data


def as_trained(player: Player, policy: Policy, **training: Any) -> Trained:
    """The shipped experts, with this learned policy in the place of its side's."""
    shipped = player.shipped
    networks = {**shipped.networks, **({policy.side: policy.networks} if policy.networks else {})}
    return replace(shipped, networks=networks, training=training)


def files_of(
    player: Player, policy: Policy, path: Path, heading: str = "", before: Policy | None = None
) -> dict[Path, str]:
    """The text of each file that a policy needs, starting with `path`.

    A learned one needs a file of trained players. That cannot hold what it forbids, so with bans,
    or if `path` is a `.toml` file, there is also a policy file that extends it.
    """
    if not policy.networks:
        return {path: policy_text(player, policy, heading, before)}
    trained = as_trained(player, policy, note=heading).text
    if path.suffix.lower() != ".toml":
        short = learned_text(policy, heading, path.name)
        return {path: trained} | ({path.with_suffix(".toml"): short} if policy.forbid else {})
    if policy.networks == player.shipped.networks.get(policy.side):
        return {path: learned_text(policy, heading, EXPERT)}
    beside = path.with_suffix(".json")
    return {path: learned_text(policy, heading, beside.name), beside: trained}


def learned_text(policy: Policy, heading: str, extends: str) -> str:
    head = {"extends": extends, "side": policy.side, "description": policy.description}
    return comments(heading) + tomlkit.dumps(head | {"forbid": list(policy.forbid)})


def policy_text(
    player: Player, policy: Policy, heading: str = "", before: Policy | None = None
) -> str:
    """Every weight is written, so that the file plays the same whatever becomes of `standard`."""
    head = {"side": policy.side, "description": policy.description, "forbid": list(policy.forbid)}
    if policy.style != Style.WEIGHTED.label:
        head["style"] = policy.style
    settings = {name: f"{name} = {policy.weights[name]!r}" for name in player.weights}
    width = max(map(len, settings.values()), default=0)
    lines = []
    for name, setting in settings.items():
        moved = before and before.weights[name] != policy.weights[name]
        was = f" (was {before.weights[name]:g})" if before and moved else ""
        weight = player.weights[name]
        span = f"{weight.low:g} to {weight.high:g}"
        lines.append(f"{setting:<{width}} # {span}: {weight.meaning}{was}\n")
    return f"{comments(heading)}{tomlkit.dumps(head)}\n[weights]\n{''.join(lines)}"


def write_texts(texts: Mapping[Path, str], overwrite: bool, inputs: Collection[str]) -> list[Path]:
    """None is written unless all may be."""
    check_free(texts, overwrite, inputs)
    write_whole({path: text.encode() for path, text in texts.items()})
    return list(texts)


def unused(path: Path, *suffixes: str) -> Path:
    """`path`, or the first of NAME-2, NAME-3... that is free, also with these other suffixes."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(
        name
        for name in numbered
        if not any(map(os.path.lexists, (name, *map(name.with_suffix, suffixes))))
    )
