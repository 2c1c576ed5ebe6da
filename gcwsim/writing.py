"""The one way in which gcwsim writes a file: whole, or not at all."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from gcwsim.errors import WriteError

UNFINISHED = ".unfinished"
"""A file's name begins so until it is whole. pandas and DuckDB never look at such a name."""


def write_whole(files: Mapping[Path, bytes], *, patience: float = 1, sync: bool = True) -> None:
    """Whatever stops this, each path holds either all of its content or what it held before.

    All are written out before any takes its place, so a full disk changes none of them. They take
    their places in the order given. Only a cache that checks what it reads may do without `sync`.
    """
    drafts = {}
    with ExitStack() as undo:
        for path, content in files.items():
            with _naming(path):
                if _is_stream(path):
                    path.write_bytes(content)
                    continue
                target = Path(os.path.realpath(path))
                draft = target.with_name(f"{UNFINISHED}-{secrets.token_hex(8)}")
                undo.callback(_discard, draft)
                _write_draft(draft, target, content, sync)
                drafts[path] = draft, target
        for path, (draft, target) in drafts.items():
            with _naming(path):
                if not target.exists():
                    undo.callback(_discard, target)
                when_free(draft.replace, patience, target)
        undo.pop_all()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The system names a temporary file, or none. The user knows only this one."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"cannot write to {path}: {error.strerror or error}") from None


def when_free(action: Callable[..., Any], seconds: float, *arguments: Any) -> Any:
    """Windows refuses to replace a file that is being read, and to read one being replaced."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action(*arguments)
        except PermissionError as error:
            if time.monotonic() > deadline:
                error.strerror = f"{error.strerror}; close any program that has it open"
                raise
            time.sleep(0.05)


def _is_stream(path: Path) -> bool:
    """A pipe, a device, or where standard output goes. Its reader would miss a replacement."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return False
    with suppress(OSError):
        if any(os.path.samestat(found, os.fstat(output)) for output in (1, 2)):
            return True
    return not path.is_file()


def _write_draft(draft: Path, target: Path, content: bytes, sync: bool) -> None:
    # Renaming asks only the folder's permission, and would pass over a file's own.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        with suppress(OSError):  # a new file, or a disk that keeps no permissions
            shutil.copymode(target, draft)
        file.write(content)
        file.flush()
        if sync:
            os.fsync(file.fileno())


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
