"""Opening a stored run. All that it shows comes from its folder, whichever release wrote it."""

import os
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from gcwsim.engine.codes import Code
from gcwsim.engine.fields import Field
from gcwsim.errors import InputError
from gcwsim.games import LOADER, game_of
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import Policy
from gcwsim.runs.job import Job
from gcwsim.runs.run import Run
from gcwsim.runs.store.manifest import Manifest, layout
from gcwsim.runs.store.snapshot import revive
from gcwsim.runs.versions import ENGINE_VERSION, how_to_play


@dataclass(frozen=True, kw_only=True)
class StoredGame(Game):
    """A game's declaration, with the columns that it had when a run was stored."""

    stored_sources: tuple[str, ...]

    @property
    def ledger_sources(self) -> tuple[str, ...]:
        return self.stored_sources


@dataclass(frozen=True)
class StoredJob(Job):
    folder: Path
    manifest: Manifest = field(compare=False, repr=False)

    @classmethod
    def read(cls, folder: Path, manifest: Manifest) -> "StoredJob":
        policies = tuple(map(Policy.from_data, manifest.policies.values()))
        return cls(revive(manifest.game, manifest.rules), policies, manifest.seed, folder, manifest)

    @cached_property
    def game(self) -> Game:
        today, stored = game_of(self.rules), self.manifest.layout
        # Fields that were added to the end of a roll's row change nothing that was counted.
        earlier = {"roll_fields": layout(today)["roll_fields"][: len(stored["roll_fields"])]}
        if stored == layout(today) | earlier:
            return today
        metrics = [(name.upper(), code) for code, name in enumerate(stored["metrics"])]
        declared: dict[str, Any] = {each.name: getattr(today, each.name) for each in fields(Game)}
        declared |= {
            "metrics": Code("Metric", metrics),  # type: ignore[call-arg, arg-type]
            "turn_fields": tuple(map(Field, stored["turn_fields"])),
            "roll_fields": tuple(map(Field, stored["roll_fields"])),
        }
        return StoredGame(**declared, stored_sources=tuple(stored["ledger_sources"]))

    def playable(self) -> Job:
        return self._validated

    @cached_property
    def _validated(self) -> Job:
        if any(policy.choosers for policy in self.policies):
            raise InputError(
                f"{self.folder} was played with a Python policy, and only its name is stored. The "
                "run can still be read and reported, but not replayed or resumed"
            )
        version = self.manifest.engine_version
        if version != ENGINE_VERSION:
            reason = f"was played by engine version {version}, and this is {ENGINE_VERSION}"
        elif self.manifest.layout.get("code") != layout(self.game).get("code"):
            raise InputError(
                f"{self.folder} was played before the file of {self.game.name} was last edited. "
                "The run can still be read. To replay or resume it, put that file back as it was"
            )
        elif isinstance(self.game, StoredGame):
            reason = "was played by an engine that counted other things"
        else:
            try:
                return super().playable()
            except InputError as error:
                reason = f"has rules or policies that this engine refuses ({error.problems[0]})"
        remedy = how_to_play(self.manifest.package_version, version)
        raise InputError(f"{self.folder} {reason}. {remedy}")


def is_run_folder(source: Any) -> bool:
    """Whether a command's argument means a stored run, rather than rules by name or file.

    A built-in name wins over a folder of that name, which `./greece` reaches. Any other folder
    counts, so that `read_run` can say what it lacks.
    """
    if isinstance(source, str):
        return source not in LOADER.schemas and os.path.isdir(os.path.expanduser(source))
    return isinstance(source, os.PathLike) and os.path.isdir(os.path.expanduser(source))


def as_folder(folder: Any) -> Path:
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder):
        raise InputError(f"give the path of a folder, not {folder!r}")
    return Path(os.path.expanduser(folder))


def read_run(folder: str | os.PathLike[str]) -> Run:
    """Open a stored run, finished or not.

    Parameters
    ----------
    folder
        Where `gcwsim run --out` or `simulate(out=...)` stored it.

    Returns
    -------
    Run
        Its frames are read from the folder when first used.

    Examples
    --------
    >>> _ = gcwsim.simulate("greece", games=20, out="my-run")
    >>> len(read_run("my-run"))
    20
    """
    from gcwsim.runs.store.parts import StoredRows

    folder = as_folder(folder)
    manifest = Manifest.read(folder)
    if not manifest.parts:
        raise InputError(f"{folder} holds no games yet; repeat the command that began the run")
    StoredRows(folder, manifest).check()
    return stored_run(folder, manifest)


def stored_run(folder: Path, manifest: Manifest) -> Run:
    from gcwsim.runs.store.parts import StoredRows

    notes = []
    if manifest.games < manifest.games_asked:
        notes.append(
            f"{folder} is unfinished: it holds {manifest.games:,} of the "
            f"{manifest.games_asked:,} games asked for"
        )
    # Frames are read when first used, perhaps after a notebook has changed its directory.
    job, rows = StoredJob.read(folder, manifest), StoredRows(folder.absolute(), manifest)
    return Run(job, manifest.read_totals(), rows, manifest.seconds, tuple(notes))
