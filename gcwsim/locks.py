"""Taking turns in a folder that processes share, even on a disk that cannot lock files."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from gcwsim.errors import InputError

LOCK = ".lock"
"""The system frees this lock when its process ends, so a kill leaves nothing to clear."""
MARKER = ".in-use"
"""Stands in for the lock where the disk has none. A kill may leave it behind."""
COMPILE_SECONDS = 300


@contextmanager
def compile_lock(folder: Path) -> Iterator[None]:
    """Make processes that start together wait for one compilation.

    The lock only saves work, since the cache is checked whenever it is read. So on a disk that
    has no locks, each process simply compiles for itself.
    """
    if not _can_lock(folder):
        yield
        return
    busy = (
        f"waited {COMPILE_SECONDS} seconds for another gcwsim to finish compiling in {folder}; "
        "end that one if it is stuck, or set GCWSIM_CACHE_DIR to another folder on a local disk"
    )
    with _holding(FileLock(folder / LOCK), COMPILE_SECONDS, busy):
        yield


@contextmanager
def writer_lock(folder: Path) -> Iterator[None]:
    """Be the only process that writes to `folder`, or refuse at once."""
    lock: BaseFileLock
    if _can_lock(folder):
        lock = FileLock(folder / LOCK)
        busy = f"another gcwsim is writing to {folder}; wait for it, or choose another folder"
    else:
        lock = SoftFileLock(folder / MARKER)
        busy = (
            f"{folder} is marked as in use, and its disk cannot lock files, so gcwsim cannot tell "
            f"whether it still is. If no gcwsim is writing there, delete {folder / MARKER} and "
            "repeat the command"
        )
    with _holding(lock, 0, busy):
        yield


@contextmanager
def _holding(lock: BaseFileLock, seconds: float, busy: str) -> Iterator[None]:
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        raise InputError(busy) from None
    except OSError as error:
        raise InputError(
            f"cannot lock {lock.lock_file}: {error.strerror}. If no gcwsim is running, delete "
            "that file; otherwise use a folder of your own on a local disk"
        ) from None
    try:
        yield
    finally:
        lock.release()


def _can_lock(folder: Path) -> bool:
    """Try a file that nobody else has: some network disks answer "busy" to every lock."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
