"""A bounded cache of a baseline's games and judges, so that edit after edit can use them again.

It only ever saves time: a file that is missing, damaged or cannot be written is passed over.
"""

import os
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import numpy as np

from gcwsim.folders import cache_root
from gcwsim.runs.work import BLOCK_GAMES
from gcwsim.writing import UNFINISHED, write_whole

LIMIT_VARIABLE, DEFAULT_MEGABYTES = "GCWSIM_GAME_CACHE_MB", 100
WRITES_BETWEEN_PRUNING = 100
_writes = count()


def remembered_rows(key: str, numbers: range, play: Callable[[range], np.ndarray]) -> np.ndarray:
    """What `play` gives for these games, from the cache as far as it has them.

    `key` is 32 hexadecimal digits, which stand for all that decides the rows.
    """
    if not _room() or numbers.start % BLOCK_GAMES:
        return play(numbers)
    folder, found, start = cache_root() / "games", [], numbers.start
    while start < numbers.stop:
        wanted = min(BLOCK_GAMES, numbers.stop - start)
        rows = _read(folder / f"{key}-{start}")
        if rows is None or len(rows) < wanted:
            break
        found.append(rows[:wanted])
        start += wanted
    if start < numbers.stop:
        found.append(rows := play(range(start, numbers.stop)))
        for first in range(0, len(rows), BLOCK_GAMES):
            _write(folder / f"{key}-{start + first}", rows[first : first + BLOCK_GAMES])
    return np.concatenate(found)


def remembered_numbers(key: str, work_out: Callable[[], np.ndarray]) -> np.ndarray:
    """The 32-bit floats that `work_out` gives, from the cache if it has them."""
    path = cache_root() / "games" / f"{key}-0"
    if _room() and (rows := _read(path)) is not None:
        return rows[0].view("<f4")
    numbers = work_out().astype("<f4")
    if _room():
        _write(path, numbers.view("<i4")[None])
    return numbers


def _room() -> float:
    with suppress(ValueError):
        return max(0.0, 1e6 * float(os.environ.get(LIMIT_VARIABLE, DEFAULT_MEGABYTES)))
    return 1e6 * DEFAULT_MEGABYTES


def _read(path: Path) -> np.ndarray | None:
    """A file holds its own name, the number of columns, and the columns. zlib checks them all."""
    with suppress(OSError, ValueError, IndexError, zlib.error):
        name, _, content = zlib.decompress(path.read_bytes()).partition(b"\n")
        if name == path.name.encode():
            with suppress(OSError):
                os.utime(path)
            values = np.frombuffer(content, "<i4")
            return values[1:].reshape(values[0], -1).T
    return None


def _write(path: Path, rows: np.ndarray) -> None:
    content = np.append(rows.shape[1], rows.T).astype("<i4").tobytes()
    with suppress(OSError):
        write_whole({path: zlib.compress(f"{path.name}\n".encode() + content, 1)}, sync=False)
        if not next(_writes) % WRITES_BETWEEN_PRUNING:
            _prune(path.parent)


def _prune(folder: Path) -> None:
    """Delete the files that have gone longest unused, until the rest fit."""
    files = []
    for entry in os.scandir(folder):
        with suppress(OSError):
            if re.fullmatch(r"[0-9a-f]{32}-\d+", entry.name) or entry.name.startswith(UNFINISHED):
                files.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    room = _room()
    for _, size, path in sorted(files, reverse=True):
        if (room := room - size) < 0:
            with suppress(OSError):
                os.remove(path)
