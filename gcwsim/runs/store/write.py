"""Playing a run into a folder, so that it can be stopped at any moment, resumed and extended."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Literal

from gcwsim.engine.output import Keep
from gcwsim.errors import InputError, WriteError
from gcwsim.folders import prepare_folder
from gcwsim.locks import LOCK, MARKER, writer_lock
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.chunk import Chunk
from gcwsim.runs.job import Job, policy_essence
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import DETAIL_GAMES, Run
from gcwsim.runs.store.manifest import MANIFEST, Manifest, totals_data
from gcwsim.runs.store.parts import (
    TABLES,
    StoredRows,
    categories,
    part_frames,
    part_path,
    write_part,
)
from gcwsim.runs.store.read import StoredJob, stored_run
from gcwsim.stats.precision import looks_for
from gcwsim.writing import UNFINISHED

LITTER = {LOCK, MARKER, ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", "lost+found"}
PART_BYTES = 24_000_000
"""With `PART_SECONDS`, this bounds both the memory held and the work that a kill can lose."""
PART_SECONDS = 10
GAMES_CONFIRMED = 20
MOST_DIFFERENCES = 5

Detail = int | Literal["all"] | None


def store_run(
    pool: Pool, job: Job, games: int, detail: Detail, folder: Path, precision: float | None = None
) -> Run:
    """Play the games that `folder` lacks. With no `detail`, a run keeps the one that it has.

    With `precision`, `games` is the cap.
    """
    _check_is_ours(folder)
    with writer_lock(prepare_folder(folder)):
        manifest = _agreed(folder, job, games, detail)
        rows = StoredRows(folder, manifest)
        rows.check(allow_missing=True)
        pool.prepare(job)
        if whole := [part for part in manifest.parts if not rows.is_missing(part)]:
            for chunk in pool.chunks(job, whole[-1].numbers[-GAMES_CONFIRMED:]):
                rows.confirm(job.rules, chunk.games)
        writer = _Writer(pool, job, folder, manifest)
        try:
            writer.mend()
            if precision:
                writer.refine(precision)
            else:
                writer.extend()
        except WriteError as error:
            raise WriteError(
                f"{error}. The run holds {writer.manifest.games:,} games, and the same command "
                "resumes from there"
            ) from None
    return stored_run(folder, writer.manifest)


def _check_is_ours(folder: Path) -> None:
    if (folder / MANIFEST).exists():
        Manifest.read(folder)
    elif others := {p.name for p in folder.glob("*") if not p.name.startswith(UNFINISHED)} - LITTER:
        raise InputError(
            f"{folder} is not a stored run, and holds other files such as {min(others)}; "
            "choose a new or empty folder"
        )


def _agreed(folder: Path, job: Job, games: int, detail: Detail) -> Manifest:
    """The manifest to carry on from, if what is asked continues what the folder holds."""
    kept = None if detail == "all" else DETAIL_GAMES if detail is None else detail
    held = Manifest.read(folder) if (folder / MANIFEST).exists() else None
    if held is None or not held.parts:
        return Manifest.begin(job, games, kept)
    if differences := _differences(StoredJob.read(folder, held).playable(), job):
        if len(differences) > MOST_DIFFERENCES:
            differences[MOST_DIFFERENCES:] = [f"and {len(differences) - MOST_DIFFERENCES} more"]
        raise InputError(
            f"{folder} holds a different run (stored → asked for: {'; '.join(differences)}). "
            "Choose another folder, or ask for the same run to resume it"
        )
    if games < held.games:
        raise InputError(
            f"{folder} already holds {held.games:,} games, more than the {games:,} asked for; "
            "ask for at least as many, or choose another folder"
        )
    asked = replace(held, games_asked=games, detail=held.detail if detail is None else kept)
    if min(_keep_below(asked), held.games) != min(_keep_below(held), held.games):
        raise InputError(
            f"{folder} was begun with a detail of {'all' if held.detail is None else held.detail}; "
            "leave detail out to resume it, or choose another folder"
        )
    return asked


def _differences(held: Job, asked: Job) -> list[str]:
    if held.game.name != asked.game.name:
        return [f"game: {held.game.title} → {asked.game.title}"]
    found = [f"seed: {held.seed} → {asked.seed}"] if held.seed != asked.seed else []
    for old, new in zip(held.policies, asked.policies, strict=True):
        if policy_essence(old) != policy_essence(new):
            edited = ", since edited" if old.name == new.name else ""
            found.append(f"{old.side} policy: {old.name} → {new.name}{edited}")
    if held.rules != asked.rules:
        found += map(str, asked.rules.changes_in_words(held.rules))
    return found


def _keep_below(manifest: Manifest) -> int:
    return MAX_GAMES if manifest.detail is None else manifest.detail


class _Writer:
    def __init__(self, pool: Pool, job: Job, folder: Path, manifest: Manifest) -> None:
        self.pool, self.job, self.folder, self.manifest = pool, job, folder, manifest

    def mend(self) -> None:
        """Play again each part that has lost a file. Its games are in the totals already."""
        for left_by_a_kill in self.folder.rglob(f"{UNFINISHED}*"):
            left_by_a_kill.unlink()
        rows = StoredRows(self.folder, self.manifest)
        for index, part in enumerate(self.manifest.parts):
            if rows.is_missing(part):
                tables = part_frames(self.job.rules, list(self._play(part.numbers)), self.manifest)
                parts = list(self.manifest.parts)
                parts[index] = write_part(self.folder, tables)
                self._commit(replace(self.manifest, parts=tuple(parts)))

    def extend(self) -> None:
        before = self.manifest
        self._commit(before)
        for table in TABLES:  # a part that was stopped before the manifest could list it
            part_path(self.folder, table, before.games).unlink(missing_ok=True)
        totals = before.read_totals() if before.parts else None
        start = perf_counter()
        for chunks in _in_parts(self._play(range(before.games, before.games_asked))):
            seconds = before.seconds + perf_counter() - start
            for chunk in chunks:
                totals = chunk.totals if totals is None else totals + chunk.totals
            assert totals is not None
            tables = part_frames(self.job.rules, chunks, self.manifest)
            chunks.clear()
            self._commit(
                replace(
                    self.manifest,
                    seconds=seconds,
                    categories=self.manifest.categories or categories(tables),
                    parts=(*self.manifest.parts, write_part(self.folder, tables)),
                    totals=totals_data(totals),
                )
            )
            del tables

    def refine(self, precision: float) -> None:
        """Extend the run until its win rates are known that well, or it has the games asked for."""
        cap, held = self.manifest.games_asked, self.manifest.games
        self.manifest = replace(self.manifest, games_asked=held)
        for numbers in looks_for(
            precision, lambda: self.manifest.read_totals().half_width, cap, held
        ):
            self.manifest = replace(self.manifest, games_asked=numbers.stop)
            self.extend()
        self._commit(self.manifest)

    def _play(self, numbers: range) -> Iterator[Chunk]:
        keep = Keep.DETAIL
        return self.pool.chunks(self.job, numbers, keep, _keep_below(self.manifest))

    def _commit(self, manifest: Manifest) -> None:
        manifest.write(self.folder)
        self.manifest = manifest


def _in_parts(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    held: list[Chunk] = []
    size, start = 0, perf_counter()
    for chunk in chunks:
        held.append(chunk)
        size += chunk.games.nbytes + chunk.detail_bytes
        if size >= PART_BYTES or perf_counter() - start >= PART_SECONDS:
            yield held
            held, size, start = [], 0, perf_counter()
    if held:
        yield held
