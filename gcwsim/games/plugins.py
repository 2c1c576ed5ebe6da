"""Designers' own games: from a file that the user names, or installed. No data file loads one."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.folders import cache_root
from gcwsim.inputs import note_read
from gcwsim.kit.protocol import Game
from gcwsim.kit.script import Script
from gcwsim.rules.files import is_file
from gcwsim.rules.schema import Schema
from gcwsim.rules.sources import is_script
from gcwsim.writing import write_whole

ENTRY_POINTS = "gcwsim.games"


class Plugins:
    def __init__(self, built_in: Iterable[Game]) -> None:
        self.by_schema = {game.schema: game for game in built_in}
        """Every game that some rules may still belong to, whatever has become of its file."""
        self.files: dict[str, Path] = {}
        """By the name of its game, the file that the user named last."""
        self._taken = {name for schema in self.by_schema for name in schema.rule_sets}
        self._loaded: dict[str, Game] = {}

    def expect(self, *sources: Any) -> None:
        """Let data files name the games of any of these that are Python files."""
        for path in (Path(os.path.expanduser(each)) for each in sources if is_script(each)):
            if is_file(path):
                self.files[path.stem] = path.absolute()

    def check_name(self, path: Path) -> None:
        if path.stem.lower() in self._taken:
            raise InputError(f"{path}: {path.stem} is the name of a built-in game; rename the file")

    def from_file(self, path: Path) -> Schema[Any]:
        self.check_name(path)
        if not is_file(path):
            raise InputError(f"{path}: no such file. To start a game: gcwsim new {path.name}")
        return self._load(Script(path), path.stem)

    def named(self, name: str) -> Schema[Any] | None:
        if name in self.files:
            path = self.files[name]
            is_near = path.is_relative_to(Path.cwd())
            return self.from_file(path.relative_to(Path.cwd()) if is_near else path)
        from importlib.metadata import entry_points

        for entry in entry_points(group=ENTRY_POINTS, name=name):
            try:
                spec = find_spec(entry.module)
            except ImportError:
                spec = None
            if not (spec and spec.origin):
                raise InputError(f"the game {name} is installed as {entry.value}, which is missing")
            return self._load(Script(Path(spec.origin), entry.module), name)
        return None

    def _load(self, script: Script, name: str) -> Schema[Any]:
        """The file is run every time, so no edit is missed. An unchanged game stays compiled."""
        from gcwsim.kit.derived.game import identity, load_game

        game = load_game(script, name)
        note_read(*script.sources)
        game = self._loaded.setdefault(identity(game), game)
        self.by_schema[game.schema] = game
        return game.schema

    def packed(self, game: Game) -> dict[str, Any]:
        """What a cluster's worker needs to play this game. An installed one must be there too."""
        if not (script := game.script):
            return {}
        files = {
            os.path.relpath(path, script.folder): text for path, text in script.sources.items()
        }
        return {"digest": script.digest, "main": script.path.name} | (
            {} if script.module else {"files": files}
        )

    def unpack(self, name: str, code: Mapping[str, Any]) -> Schema[Any] | None:
        if files := code.get("files"):
            folder = cache_root() / "sent" / hashlib.sha256(json.dumps(files).encode()).hexdigest()
            write_whole({folder / path: text.encode() for path, text in files.items()})
            self.expect(folder / code["main"])
        schema = self.named(name) if code else None
        script = self.by_schema[schema].script if schema else None
        if code and (not script or script.digest != code["digest"]):
            raise InputError(
                f"a worker of the cluster lacks this version of {name}; install it there"
            )
        return schema
