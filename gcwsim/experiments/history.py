"""The trials that a designer has made, in the workbench or with `compare`.

They are kept in one SQLite file in the user's own state folder, each with its rules whole, so that
a trial outlasts the file that it came from.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any

from gcwsim.analysis.result import plain
from gcwsim.errors import InputError
from gcwsim.experiments.shared.experiment import signed
from gcwsim.games import game_of, restore
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema
from gcwsim.runs.job import Job
from gcwsim.stats.intervals import Estimate

VARIABLE, OFF = "GCWSIM_HISTORY", "off"
FILE, FORMAT_VERSION = "history.sqlite", 1
MOST_TRIALS, MOST_BYTES, MOST_DESKS = 500, 50_000_000, 50
LONGEST_NAME = 80
MISSING = "there is no trial {}; `gcwsim history` lists those that are kept"
TABLES = f"""
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS trials (
    number INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT UNIQUE, used INTEGER,
    made TEXT, command TEXT, game TEXT, against TEXT, name TEXT, edits TEXT, answer TEXT,
    base BLOB, rules BLOB
);
CREATE TABLE IF NOT EXISTS desks (source TEXT UNIQUE, state TEXT);
PRAGMA user_version = {FORMAT_VERSION};
"""
LISTED = "number, made, command, game, against, name, edits, answer"
DROP_OLDEST = """
DELETE FROM trials WHERE number IN (
    SELECT number FROM (
        SELECT number, COUNT(*) OVER kept AS place,
            SUM(LENGTH(base) + LENGTH(rules) + LENGTH(edits)) OVER kept AS bytes
        FROM trials WINDOW kept AS (ORDER BY number = :newest DESC, name = '', used DESC)
    ) WHERE place > 1 AND (place > :trials OR bytes > :bytes)
)
"""


@dataclass(frozen=True)
class Trial:
    number: int
    made: str
    command: str
    game: str
    """The built-in rule set that it extends."""
    against: str
    """The name of the rules that its edits and its answer are measured from."""
    name: str
    edits: Sequence[str]
    answer: Mapping[str, Any]
    """Its `side`, `players`, `summary` and `games`, and the estimates `experts` or `standard`."""

    def change(self, players: str) -> Estimate | None:
        return Estimate(**found) if (found := self.answer.get(players)) else None

    @property
    def in_brief(self) -> str:
        """The change in the side's win rate, in percentage points."""
        names = {"experts": self.answer.get("players"), "standard": "beginners"}
        changes = ((name, self.change(key)) for key, name in names.items())
        told = [f"{signed(change, 100, 1)} with {name}" for name, change in changes if change]
        where = ", on one board" if self.answer.get("one_board") else ""
        return f"{self.answer['side']}: {'; '.join(told)}{where}." if told else "Not played."


def digest_of(rules: Rules) -> str:
    script = game_of(rules).script
    whole = [rules.base.name, script and script.digest, rules.to_data()["values"]]
    return sha256(json.dumps(whole).encode()).hexdigest()


def history_folder() -> Path:
    from platformdirs import user_state_path

    chosen = os.environ.get(VARIABLE, "")
    return Path(chosen) if chosen and chosen.lower() != OFF else user_state_path("gcwsim")


def is_kept() -> bool:
    return os.environ.get(VARIABLE, "").lower() != OFF and not (history_folder() / OFF).exists()


def switch(on: bool) -> None:
    (folder := history_folder()).mkdir(parents=True, exist_ok=True)
    if on:
        (folder / OFF).unlink(missing_ok=True)
    else:
        (folder / OFF).touch()


class History:
    """Threads may share one, and processes its file. Without a `path` it lasts only in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._lock = path, RLock()
        with self._explaining():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._file = sqlite3.connect(path or ":memory:", timeout=10, check_same_thread=False)
            (version,) = self._file.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise InputError(f"{path} was written by a later gcwsim; upgrade this one")
            if not version:
                self._file.executescript(TABLES)

    @classmethod
    def open(cls) -> "History":
        return cls(history_folder() / FILE if is_kept() else None)

    def close(self) -> None:
        with self._lock:  # SQLite crashes if it is closed while another thread reads.
            self._file.close()

    def add(self, base: Job, rules: Rules, command: str) -> int:
        """Its number. The same edit of the same rules, for the same players, keeps its own."""
        before, after = (json.dumps(each.to_data()) for each in (base.rules, rules))
        players = [(policy.name, policy.networks) for policy in base.policies]
        values = digest_of(base.rules), digest_of(rules)
        row = {
            "digest": sha256(json.dumps([values, players]).encode()).hexdigest(),
            "made": datetime.now().astimezone().isoformat(timespec="seconds"),
            "command": command,
            "game": rules.base.name,
            "against": _storable(base.rules.name + base.rules.name_suffix),
            "edits": json.dumps([*map(str, rules.changes_in_words(base.rules))]),
            "base": zlib.compress(before.encode()),
            "rules": zlib.compress(after.encode()),
        }
        with self._writing() as file:
            file.execute(
                f"INSERT INTO trials ({', '.join(row)}, name, answer) "
                f"SELECT :{', :'.join(row)}, '', '{{}}' "
                "WHERE NOT EXISTS (SELECT 1 FROM trials WHERE digest = :digest)",
                row,
            )
            (number,) = file.execute(
                "SELECT number FROM trials WHERE digest = :digest", row
            ).fetchone()
            newest = "(SELECT COALESCE(MAX(used), 0) + 1 FROM trials)"
            file.execute(f"UPDATE trials SET used = {newest} WHERE number = ?", [number])
            file.execute(
                DROP_OLDEST, {"newest": number, "trials": MOST_TRIALS, "bytes": MOST_BYTES}
            )
        return int(number)

    def note_answer(self, number: int, answer: Mapping[str, Any]) -> None:
        """One that rests on fewer games never replaces a better one."""

        def worth(each: Mapping[str, Any]) -> tuple[bool, bool, int]:
            return bool(each) and not each.get("quick"), "experts" in each, each.get("games", 0)

        with self._writing() as file:
            held = file.execute("SELECT answer FROM trials WHERE number = ?", [number]).fetchone()
            if held and worth(answer) >= worth(json.loads(held[0])):
                text = json.dumps(plain(answer))
                file.execute("UPDATE trials SET answer = ? WHERE number = ?", [text, number])

    def rename(self, number: int, name: str) -> None:
        if len(name := " ".join(name.split())) > LONGEST_NAME:
            raise InputError(f"a trial's name has {LONGEST_NAME} letters at most")
        with self._writing() as file:
            file.execute("UPDATE trials SET name = ? WHERE number = ?", [_storable(name), number])

    def trials(self, game: str | None = None) -> list[Trial]:
        """The newest first."""
        query = f"SELECT {LISTED} FROM trials WHERE game = COALESCE(?, game) ORDER BY number DESC"
        rows = self._read(query, [game])
        return [Trial(*row[:-2], *map(json.loads, row[-2:])) for row in rows]

    def find(self, wanted: str) -> Trial:
        """By its number, or else the newest of that name."""
        trials = self.trials()
        found = [each for each in trials if str(each.number) == wanted.strip()]
        found += [
            each
            for each in trials
            if each.name and each.name.casefold() == wanted.strip().casefold()
        ]
        if not found:
            raise InputError(MISSING.format(wanted))
        return found[0]

    def rules_of(self, number: int, schema: Schema[Rules] | None = None) -> tuple[Rules, Rules]:
        """Those that a trial started from, and its own."""
        for row in self._read("SELECT base, rules FROM trials WHERE number = ?", [number]):
            with self._explaining():
                base, rules = (json.loads(zlib.decompress(each)) for each in row)
            return restore(base, schema), restore(rules, schema)
        raise InputError(MISSING.format(number))

    def desk(self, source: str) -> dict[str, Any]:
        """Where the workbench stood when it last had these rules open."""
        rows = self._read("SELECT state FROM desks WHERE source = ?", [_storable(source)])
        return dict(json.loads(rows[0][0])) if rows else {}

    def keep_desk(self, source: str, state: Mapping[str, Any]) -> None:
        with self._writing() as file:
            file.execute("REPLACE INTO desks VALUES (?, ?)", [_storable(source), json.dumps(state)])
            newest = "SELECT rowid FROM desks ORDER BY rowid DESC LIMIT ?"
            file.execute(f"DELETE FROM desks WHERE rowid NOT IN ({newest})", [MOST_DESKS])

    def clear(self) -> None:
        with self._writing() as file:
            file.execute("DELETE FROM trials")
            file.execute("DELETE FROM desks")

    def _read(self, query: str, values: Any) -> list[Any]:
        with self._lock, self._explaining(), closing(self._file.execute(query, values)) as rows:
            return rows.fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explaining(), self._file:
            yield self._file

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, zlib.error) as error:
            raise InputError(
                f"the history in {self.path} cannot be used ({error}). If it is damaged, delete "
                f"it; or set {VARIABLE} to another folder, or to {OFF}"
            ) from None


def _storable(text: str) -> str:
    """A file's name may hold bytes that are no letters."""
    return text.encode(errors="replace").decode()
