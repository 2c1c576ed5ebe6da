"""The Parquet files of a stored run: a folder for each table, and in it a file for each part."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from gcwsim.errors import InputError
from gcwsim.games import game_of
from gcwsim.rules.ruleset import Rules
from gcwsim.runs import frames
from gcwsim.runs.chunk import Chunk
from gcwsim.runs.store.manifest import PATIENCE_SECONDS, Manifest, Part
from gcwsim.runs.versions import how_to_play
from gcwsim.writing import write_whole

TABLES = ("games", "turns", "rolls", "conflicts", "regions", "positions", "purchases")


def part_path(folder: Path, table: str, first: int) -> Path:
    return folder / table / f"{first:09d}.parquet"


def part_frames(
    rules: Rules, chunks: Sequence[Chunk], manifest: Manifest
) -> dict[str, pd.DataFrame]:
    """The first part has every table, even if empty, so that their columns are on record."""
    games = np.concatenate([chunk.games for chunk in chunks], dtype=np.int32)
    tables = {"games": frames.games_frame(rules, games)}
    turns = np.concatenate([chunk.turns for chunk in chunks])
    if len(turns) or games[0, 0] == 0:
        rolls = frames.rolls_frame(rules, np.concatenate([chunk.rolls for chunk in chunks]))
        # A run that an earlier release began goes on with the columns that it has.
        fields = game_of(rules).roll_fields
        rolls = rolls.drop(columns=[f.name for f in fields[len(manifest.layout["roll_fields"]) :]])
        # Which sets occur differs from part to part, so they are stored as text.
        rolls = rolls.astype({f.name: "string" for f in fields if f.is_set and f.name in rolls})
        purchases = np.concatenate([chunk.purchases for chunk in chunks])
        tables |= {
            "turns": frames.turns_frame(rules, turns),
            "rolls": rolls,
            "conflicts": frames.conflict_rows(rules, rolls),
            "regions": frames.region_counts(rules, turns, rules.values.turn_limit),
            "positions": frames.positions_frame(rules, turns),
            "purchases": frames.purchases_frame(rules, purchases),
        }
    return tables


def categories(tables: Mapping[str, pd.DataFrame]) -> dict[str, dict[str, list[Any]]]:
    return {
        table: {
            name: frame[name].cat.categories.tolist() for name in frame.select_dtypes("category")
        }
        for table, frame in tables.items()
    }


def write_part(folder: Path, tables: Mapping[str, pd.DataFrame]) -> Part:
    first, checksums = int(tables["games"]["game"].iloc[0]), {}
    for table, frame in tables.items():
        sink = pa.BufferOutputStream()
        arrow = pa.Table.from_pandas(frame, preserve_index=False, nthreads=1)
        pq.write_table(arrow.replace_schema_metadata(), sink, compression="zstd")
        content = sink.getvalue().to_pybytes()
        write_whole({part_path(folder, table, first): content}, patience=PATIENCE_SECONDS)
        checksums[table] = hashlib.sha256(content).hexdigest()
    return Part(first, len(tables["games"]), checksums)


@dataclass(frozen=True)
class StoredRows:
    folder: Path
    manifest: Manifest

    def frame(self, name: str) -> pd.DataFrame:
        frame = self._read(name, self.manifest.parts)
        if name != "regions":
            return frames.without_unused_cells(frame) if name == "conflicts" else frame
        counts = frame.groupby(["region", "turn"], observed=True, as_index=False).sum()
        turns = self._read("turns", self.manifest.parts, ["turn"])["turn"].to_numpy()
        return frames.region_shares(counts[counts["turn"] <= turns.max(initial=0)])

    def confirm(self, rules: Rules, rows: np.ndarray) -> None:
        """Refuse games that, played again, differ from the stored ones. Versions can miss that."""
        again = frames.games_frame(rules, rows[rows[:, 0] < self.manifest.games])
        numbers = again["game"].to_numpy()
        for part in self.manifest.parts:
            mine = again[(numbers >= part.first) & (numbers < part.numbers.stop)]
            if mine.empty:
                continue
            stored = self._read("games", [part]).iloc[mine["game"] - part.first]
            if (differs := (stored.to_numpy() != mine.to_numpy()).any(axis=1)).any():
                raise InputError(
                    f"{self.folder} was played by another engine: game "
                    f"{mine['game'].iloc[differs.argmax()]} now goes differently. "
                    + how_to_play(self.manifest.package_version, self.manifest.engine_version)
                )

    def is_missing(self, part: Part) -> bool:
        return not all(part_path(self.folder, t, part.first).exists() for t in self._tables(part))

    def check(self, *, allow_missing: bool = False) -> None:
        for part in self.manifest.parts:
            for table in self._tables(part):
                if not allow_missing or part_path(self.folder, table, part.first).exists():
                    self._content(table, part)

    def _tables(self, part: Part) -> list[str]:
        return [table for table in TABLES if table in part.sha256]

    def _content(self, table: str, part: Part) -> bytes:
        path = part_path(self.folder, table, part.first)
        remedy = "repeat the command that made the run, which plays those games again"
        if not path.is_file():
            raise InputError(f"{path} is missing; {remedy}")
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() != part.sha256[table]:
            raise InputError(f"{path} is damaged: its checksum is wrong. Delete it and {remedy}")
        return content

    def _read(
        self, table: str, parts: Sequence[Part], columns: list[str] | None = None
    ) -> pd.DataFrame:
        if table not in self.manifest.categories:
            raise InputError(
                f"{self.folder} has no {table}: the release that stored it did not keep them. "
                "Play the run again, into a new folder"
            )
        files = (self._content(table, part) for part in parts if table in part.sha256)
        pieces = [pq.ParquetFile(pa.BufferReader(file)).read(columns) for file in files]
        frame = pa.concat_tables(pieces).to_pandas(ignore_metadata=True)
        # Parquet does not promise to keep the labels that no row uses, or their order.
        for name, known in self.manifest.categories[table].items():
            if name in frame:
                frame[name] = frame[name].astype("category").cat.set_categories(known)
        for name in frame.select_dtypes(exclude=["number", "bool", "category"]):  # the sets
            frame[name] = frames.as_sets(frame[name].to_numpy(object, na_value=None))
        return frame
