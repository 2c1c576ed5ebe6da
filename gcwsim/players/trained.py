"""The file of trained players: JSON that holds both sides' networks, and the value network.

It is only ever read as numbers. A network is its rows of 16-bit floats, compressed and in base64.
"""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from gcwsim.engine.vectors import WIDTH
from gcwsim.errors import InputError
from gcwsim.players.mind import MOST_KINDS, ROWS, VALUE_NETWORK
from gcwsim.tables.text import read_bytes

FORMAT, VERSION = "gcwsim trained players", 1
VALUE_KEY = "chance of winning"
FOREIGN = "this is neither a policy file nor players written by `gcwsim train`"
DAMAGED = "these trained players are damaged or cut short; copy the file again, or train anew"
MARK = re.compile(rb'[^{#]{0,20}\{.*?"format": ?"gcwsim trained', re.DOTALL)
"""A tool that tidies JSON may put the keys in any order."""
MOST_BYTES = 8_000_000
LARGEST_WEIGHT = 1000
NETWORK_BYTES = 2 * ROWS * WIDTH


@dataclass(frozen=True)
class Trained:
    game: str
    networks: Mapping[str, str]
    """For each side, and for `VALUE_KEY`, the text that `encoded` gives."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """How they were trained, for whoever opens the file."""
    signature: str = ""
    """As `Player.signature` was when they learned."""

    @classmethod
    def of(cls, players: Sequence[Any], weights: np.ndarray, **training: Any) -> "Trained":
        """From all the networks, in the order of `Mind.weights`."""
        parts = {player.side: weights[1 + index :: 2] for index, player in enumerate(players)}
        parts[VALUE_KEY] = weights[VALUE_NETWORK : VALUE_NETWORK + 1]
        networks = {name: encoded(part) for name, part in parts.items()}
        return cls(players[0].game, networks, training, players[0].signature)

    @property
    def checksum(self) -> str:
        return _checksum(self.game, self.networks)

    @property
    def text(self) -> str:
        head = {"format": FORMAT, "version": VERSION, "game": self.game, "training": self.training}
        head |= {"signature": self.signature} if self.signature else {}
        body = {"checksum": self.checksum, "networks": self.networks}
        return json.dumps(head | body, indent=2) + "\n"


def encoded(networks: np.ndarray) -> str:
    rounded = networks.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).astype("<f2")
    return base64.b64encode(zlib.compress(rounded.tobytes())).decode()


@lru_cache(maxsize=16)
def decoded(text: str) -> np.ndarray:
    """Networks by kind of decision, row and hidden unit."""
    try:
        inflater = zlib.decompressobj()
        raw = inflater.decompress(base64.b64decode(text), MOST_KINDS * NETWORK_BYTES)
        networks = np.frombuffer(raw, "<f2").reshape(-1, ROWS, WIDTH).astype(np.float32)
        if inflater.eof and len(networks) and (abs(networks) <= LARGEST_WEIGHT).all():
            networks.flags.writeable = False
            return networks
    except (ValueError, TypeError, zlib.error):
        pass
    raise InputError(
        "the networks of a learned player are missing or damaged; `gcwsim train` makes them"
    )


def damage_in(text: Any) -> list[str]:
    try:
        decoded(str(text))
    except InputError as error:
        return list(error.problems)
    return []


def is_trained_file(path: Path) -> bool:
    """Whether the file is marked as trained players, whatever its name or encoding."""
    try:
        with path.open("rb") as file:
            return bool(MARK.match(file.read(MOST_BYTES).replace(b"\0", b"")))
    except OSError:
        return False


def game_trained_for(path: Path) -> str | None:
    """None if the file is missing, or too damaged to say."""
    try:
        return str(_json(path)["game"])
    except (InputError, KeyError, TypeError):
        return None


def _json(path: Path) -> Any:
    if len(content := read_bytes(path, MOST_BYTES)) > MOST_BYTES:
        raise InputError(f"it is over {MOST_BYTES // 10**6} MB, the limit for trained players")
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise InputError(DAMAGED) from None


def read_trained(path: Path, game: str) -> Trained:
    try:
        return _checked(_json(path), game)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _checked(data: Any, game: str) -> Trained:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(FOREIGN)
    if data.get("version") != VERSION:
        raise InputError(
            f"these players are in format {data.get('version')!r}, and this gcwsim reads "
            f"format {VERSION}; upgrade it, or train them again"
        )
    networks = data.get("networks")
    if data.get("checksum") != _checksum(data.get("game"), networks):
        raise InputError(DAMAGED)
    if data.get("game") != game:
        raise InputError(
            f"these players were trained for {data.get('game')}, not for {game}; train others"
        )
    if not isinstance(networks, dict) or not all(isinstance(n, str) for n in networks.values()):
        raise InputError(DAMAGED)
    return Trained(game, networks, data.get("training", {}), data.get("signature", ""))


def _checksum(game: Any, networks: Any) -> str:
    return hashlib.sha256(json.dumps([game, networks], sort_keys=True).encode()).hexdigest()
