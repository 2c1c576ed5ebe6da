"""A stored run's `manifest.json`. A game belongs to the run once the manifest lists its part."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from gcwsim.engine.codes import labels
from gcwsim.errors import InputError
from gcwsim.games import game_named
from gcwsim.kit.protocol import Game
from gcwsim.rules.files import is_file
from gcwsim.runs.job import Job
from gcwsim.runs.store.snapshot import snapshot
from gcwsim.runs.totals import Totals
from gcwsim.runs.versions import ENGINE_VERSION, FORMAT_VERSION
from gcwsim.version import __version__
from gcwsim.writing import when_free, write_whole

MANIFEST = "manifest.json"
FORMAT = "gcwsim run"
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Part:
    """Consecutive games that were written together, as one file in each of some tables."""

    first: int
    games: int
    sha256: dict[str, str]
    """Of its file, by table."""

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.games)


@dataclass(frozen=True)
class Manifest:
    package_version: str
    engine_version: int
    game: str
    seed: int
    games_asked: int
    detail: int | None
    """How many games have their turns and rolls kept. None stands for all."""
    seconds: float
    policies: dict[str, Any]
    layout: dict[str, list[str]]
    categories: dict[str, dict[str, list[Any]]]
    """The labels of each categorical column in their order, by table."""
    rules: dict[str, Any]
    parts: tuple[Part, ...]
    totals: dict[str, Any]

    @classmethod
    def begin(cls, job: Job, games: int, detail: int | None) -> "Manifest":
        return cls(
            package_version=__version__,
            engine_version=ENGINE_VERSION,
            game=job.game.name,
            seed=job.seed,
            games_asked=games,
            detail=detail,
            seconds=0.0,
            policies={policy.side: policy.to_data() for policy in job.policies},
            layout=layout(job.game),
            categories={},
            rules=snapshot(job.rules),
            parts=(),
            totals={},
        )

    @property
    def games(self) -> int:
        return self.parts[-1].numbers.stop if self.parts else 0

    def read_totals(self) -> Totals:
        arrays = {field.name: _dense(**self.totals[field.name]) for field in fields(Totals)}
        stored, today = arrays["endings"], game_named(self.game).endings
        arrays["endings"] = np.zeros((len(stored), len(today), stored.shape[2]), np.int64)
        arrays["endings"][:, [today.index(e) for e in self.layout["endings"]]] = stored
        return Totals(**arrays)

    def write(self, folder: Path) -> None:
        data = {"format": FORMAT, "format_version": FORMAT_VERSION, "games": self.games}
        data |= vars(self) | {"parts": [asdict(part) for part in self.parts]}
        write_manifest(folder, data)

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not is_file(path):
            lack = f"it has no {MANIFEST}" if os.path.isdir(folder) else "there is no such folder"
            raise InputError(f"{folder} is not a stored run: {lack}")
        try:
            data = json.loads(when_free(path.read_bytes, 1))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is damaged: it is not JSON ({error})") from None
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f"{folder} is not a stored run: gcwsim did not write its {MANIFEST}")
        version = data.get("format_version")
        is_later = isinstance(version, int) and version > FORMAT_VERSION
        if not is_later and data.pop("checksum", None) != _checksum(data):
            raise InputError(f"{path} is damaged or was edited: its checksum does not match")
        if is_later:
            raise InputError(
                f"{folder} holds a run of {data.get('game')} in format "
                f"{version}, from gcwsim {data.get('package_version')}; "
                f"this is {__version__}, which cannot read it, so upgrade gcwsim"
            )
        try:
            game_named(data["game"])
        except InputError as error:
            raise InputError(f"{folder} holds a run of another game: {error}") from None
        data["parts"] = tuple(Part(**part) for part in data["parts"])
        return cls(**{field.name: data[field.name] for field in fields(cls)})


def layout(game: Game) -> dict[str, list[str]]:
    """The names behind the totals' axes and the tables' own columns."""
    return {
        "sides": list(game.sides),
        "endings": list(game.endings),
        "ledger_sources": list(game.ledger_sources),
        "metrics": list(labels(game.metrics)),
        "turn_fields": [field.name for field in game.turn_fields],
        "roll_fields": [field.name for field in game.roll_fields],
    } | ({"code": [game.script.digest]} if game.script else {})


def totals_data(totals: Totals) -> dict[str, Any]:
    """Each array by its cells that are not zero, which are few."""
    return {
        name: {
            "type": array.dtype.name,
            "shape": array.shape,
            "cells": np.flatnonzero(array).tolist(),
            "values": array[array != 0].tolist(),
        }
        for name, array in vars(totals).items()
    }


def _dense(type: str, shape: list[int], cells: list[int], values: list[float]) -> np.ndarray:
    array = np.zeros(shape, type)
    array.flat[cells] = np.array(values, type)
    return array


def write_manifest(folder: Path, data: dict[str, Any]) -> None:
    """A key to a line, so that `head` shows what the run is."""
    entries = (data | {"checksum": _checksum(data)}).items()
    lines = ",\n".join(f"{json.dumps(key)}: {_compact(value)}" for key, value in entries)
    write_whole({folder / MANIFEST: f"{{\n{lines}\n}}\n".encode()}, patience=PATIENCE_SECONDS)


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _checksum(data: dict[str, Any]) -> str:
    """Of the content, not the bytes: git may change line endings, and an editor the indents."""
    return hashlib.sha256(_compact(data).encode()).hexdigest()
