"""A bounded cache of a baseline's games and judges, so that edit after edit can use them again.

It only ever saves time: whatever is missing, damaged or cannot be written is passed over.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import diskcache
import numpy as np

from gcwsim.folders import cache_root
from gcwsim.runs.work import BLOCK_GAMES

LIMIT_VARIABLE, DEFAULT_MEGABYTES = "GCWSIM_GAME_CACHE_MB", 100
FAULTS = (OSError, ValueError, TypeError, sqlite3.Error, diskcache.Timeout, zlib.error)


def remembered_rows(key: str, numbers: range, play: Callable[[range], np.ndarray]) -> np.ndarray:
    """What `play` gives for these games. `key` stands for all else that decides the rows."""
    first = start = numbers.start - numbers.start % BLOCK_GAMES
    found: list[np.ndarray] = []
    while _room() and start < numbers.stop and (rows := _read(f"{key}-{start}")) is not None:
        # A block that is too short is played again, but for any games that come before these.
        is_enough = len(rows) >= min(BLOCK_GAMES, numbers.stop - start)
        found.append(rows if is_enough else rows[: max(0, numbers.start - start)])
        start += len(found[-1])
        if not is_enough:
            break
    if not _room() or start < numbers.start:
        return play(numbers)
    if start < numbers.stop:
        found = [np.concatenate([*found, play(range(start, numbers.stop))])]
        for block in range(start - start % BLOCK_GAMES, numbers.stop, BLOCK_GAMES):
            _write(f"{key}-{block}", found[0][block - first :][:BLOCK_GAMES])
    return np.concatenate(found)[numbers.start - first : numbers.stop - first]


def remembered_numbers(key: str, work_out: Callable[[], np.ndarray]) -> np.ndarray:
    """The 32-bit floats that `work_out` gives, kept as if they were one game's row."""
    row = remembered_rows(key, range(1), lambda _: work_out().astype("<f4").view("<i4")[None])
    return row[0].view("<f4")


class _BytesOnly(diskcache.Disk):
    def fetch(self, mode: int, filename: Any, value: Any, read: bool) -> bytes:
        """diskcache would unpickle a value that is marked so."""
        return bytes(value)


@cache
def _opened(folder: str, room: int) -> Any:
    options = {"eviction_policy": "least-recently-used", "disk_min_file_size": 2**30}
    return diskcache.Cache(folder, timeout=1, disk=_BytesOnly, size_limit=room, **options)


def _room() -> int:
    with suppress(ValueError, OverflowError):
        return max(0, int(1e6 * float(os.environ.get(LIMIT_VARIABLE, DEFAULT_MEGABYTES))))
    return 10**6 * DEFAULT_MEGABYTES


def _read(key: str) -> np.ndarray | None:
    """A value holds the number of columns, and the columns. zlib checks them."""
    with suppress(*FAULTS):
        content = _opened(str(cache_root() / "games"), _room()).get(key)
        values = np.frombuffer(zlib.decompress(content), "<i4")
        return values[1:].reshape(values[0], -1).T
    return None


def _write(key: str, rows: np.ndarray) -> None:
    content = np.append(rows.shape[1], rows.T).astype("<i4").tobytes()
    with suppress(*FAULTS):
        _opened(str(cache_root() / "games"), _room()).set(key, zlib.compress(content, 1))
