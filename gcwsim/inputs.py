"""The files that a command or a call has read, none of which it may replace.

The readers themselves note each file, so no chain of files that name others can be missed.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from gcwsim.errors import InputError

_RECORDS: ContextVar[tuple[set[str], ...]] = ContextVar("records", default=())


@contextmanager
def recording() -> Iterator[set[str]]:
    """Collect the files read within a block, or within a function that this decorates."""
    token = _RECORDS.set((*_RECORDS.get(), record := set[str]()))
    try:
        yield record
    finally:
        _RECORDS.reset(token)


def note_read(*paths: str | Path) -> None:
    """Each is kept by its full path, since a notebook may change folder before it saves."""
    for path in filter(os.path.isfile, paths):
        for record in _RECORDS.get():
            record.add(os.path.realpath(path))


def files_read() -> frozenset[str]:
    """So far, by the command or call in hand."""
    return frozenset().union(*_RECORDS.get())


def is_among(path: Path, files: Iterable[str]) -> bool:
    """Under any name: through a link, or in another case on a disk that ignores case."""
    for file in files:
        with suppress(OSError):
            if os.path.samefile(os.path.realpath(path), file):
                return True
    return False


def refuse_inputs(paths: Iterable[Path], inputs: Collection[str] = ()) -> None:
    """`inputs` are what an earlier call read, whose result is to be written."""
    for path in paths:
        if is_among(path, {*inputs, *files_read()}):
            raise InputError(
                f"{path} is an input here, named directly or by a file that extends or uses it, "
                "so it cannot be replaced; write somewhere else"
            )
