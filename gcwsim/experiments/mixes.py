"""Mixes of policies, and the files that hold them."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit

from gcwsim.errors import InputError
from gcwsim.experiments.policy_files import comments, files_of
from gcwsim.inputs import is_among
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import STANDARD, Player, Policy
from gcwsim.rules.files import is_file, locate, parse_value, read_toml
from gcwsim.stats.figures import percent

MixSource = str | os.PathLike[str] | Mapping[str, Mapping[Any, float]] | None
"""A mix file, or shares by side and policy. None is the game's shipped equilibrium mix."""


@dataclass(frozen=True)
class Mix:
    """A side that draws one of these policies before each game."""

    policies: tuple[Policy, ...]
    shares: tuple[float, ...]

    @classmethod
    def of(cls, policies: Sequence[Policy], shares: Sequence[float]) -> "Mix":
        kept = [index for index, share in enumerate(shares) if share > 0]
        total = sum(shares)
        return cls(tuple(policies[i] for i in kept), tuple(float(shares[i] / total) for i in kept))

    @classmethod
    def pure(cls, policy: Policy) -> "Mix":
        return cls((policy,), (1.0,))

    def pick(self, draws: np.ndarray) -> np.ndarray:
        """The index of the policy for each uniform draw."""
        return np.searchsorted(np.cumsum(self.shares)[:-1], draws, side="right")

    def to_json(self) -> dict[str, float]:
        return {
            policy.name: share for policy, share in zip(self.policies, self.shares, strict=True)
        }

    def __str__(self) -> str:
        if len(self.policies) == 1:
            return self.policies[0].name
        ranked = sorted(self.to_json().items(), key=lambda entry: -entry[1])
        return " + ".join(f"{percent(share, 0)} {name}" for name, share in ranked)


def shipped_path(game: Game, experts: bool = True) -> Path:
    """The equilibrium of all the built-in policies, or of all but the experts."""
    return game.schema.folder / "policies" / ("equilibrium.toml" if experts else "scripted.toml")


def load_mixes(game: Game, source: MixSource = None, experts: bool = True) -> list[Mix]:
    """A mix for each side. A side that the source leaves out plays `standard`."""
    if source is None:
        source = shipped_path(game, experts) if game.has_experts else {}
    if isinstance(source, Mapping):
        data, folder, where = source, None, "mix"
    elif isinstance(source, str | os.PathLike):
        data, folder, where = read_toml(Path(source)), Path(source).parent, os.fspath(source)
        if not data:
            raise InputError(f"{where}: it gives no shares; begin with [{game.sides[0]}]")
    else:
        raise InputError("give a mix as a file, or as {side: {policy: share}}")
    try:
        by_side = {game.side_index(str(side)): shares for side, shares in data.items()}
        return [
            _mix(player, by_side.get(index, {STANDARD: 1}), folder)
            for index, player in enumerate(game.players)
        ]
    except InputError as error:
        raise InputError(*(f"{where}: {problem}" for problem in error.problems)) from None


def _mix(player: Player, shares: Any, folder: Path | None) -> Mix:
    if not isinstance(shares, Mapping):
        raise InputError(f"give {player.side} a table of shares, as in {STANDARD} = 1")
    shares = {name: parse_value(s) if isinstance(s, str) else s for name, s in shares.items()}
    for name, share in shares.items():
        if isinstance(share, bool) or not isinstance(share, int | float) or not 0 <= share < 1e9:
            raise InputError(f"the share of '{name}' must be a number from 0 up, not {share!r}")
    if not math.fsum(shares.values()):
        raise InputError(f"no policy of {player.side} has a share above 0")
    members = [player.load(_member(player, name, folder)) for name in shares]
    return Mix.of(named_apart(members), list(shares.values()))


def _member(player: Player, name: str, folder: Path | None) -> str | Path:
    if folder is not None:
        for path in (folder / player.side / f"{name}.toml", locate(folder, name)):
            if is_file(path):
                return path
    return name


def named_apart(policies: Sequence[Policy]) -> list[Policy]:
    """Files in different folders may share a name. The later ones get a number."""
    named: dict[str, Policy] = {}
    for policy in policies:
        name, number = policy.name, 1
        while name in named:
            number += 1
            name = f"{policy.name}-{number}"
        named[name] = replace(policy, name=name)
    return list(named.values())


def member_files(player: Player, policy: Policy, mix_file: Path) -> dict[Path, str]:
    """What must be written beside a mix file for this member: SIDE/NAME.toml, unless built in."""
    path = mix_file.parent / player.side / f"{policy.name}.toml"
    is_built_in = policy.name in player.built_in and policy == player.load(policy.name)
    if is_built_in or is_among(path, [policy.file]):
        return {}
    texts = files_of(player, policy, path)
    return {file: text for file, text in texts.items() if not is_among(file, [policy.file])}


def mix_files(game: Game, mixes: Sequence[Mix], path: Path, heading: str) -> dict[Path, str]:
    """The text of a mix file, and of the files that its members need."""
    texts: dict[Path, str] = {}
    for player, mix in zip(game.players, mixes, strict=True):
        for policy in mix.policies:
            if policy.choosers:
                raise InputError(
                    f"cannot write {path}: the mix plays the Python policy '{policy.name}', and a "
                    "file never holds code"
                )
            texts |= member_files(player, policy, path)
    shares = {
        side: {name: round(share, 4) for name, share in mix.to_json().items()}
        for side, mix in zip(game.sides, mixes, strict=True)
    }
    texts[path] = f"{comments(heading)}\n{tomlkit.dumps(shares)}"
    return texts
