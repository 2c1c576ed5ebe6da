"""A cache of compiled games that cannot go stale.

numba checks only the file of the function that it caches, and ignores flags such as
NUMBA_BOUNDSCHECK. Here the folder's name is a hash of every source and flag that matters.
"""

import hashlib
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching

from gcwsim.folders import cache_root

PACKAGE = Path(__file__).parents[2]
FLAGS = ("BOUNDSCHECK", "OPT", "CPU_NAME", "CPU_FEATURES", "DEBUGINFO_DEFAULT")
SEAL = "checksum"
IMPORT = re.compile(
    r"^from gcwsim\.((?:engine|players|games)\.[\w.]+|rules\.limits) import (\([^)]*|.*)",
    re.MULTILINE,
)


def sources(start: Path) -> list[Path]:
    """`start`, and every module that it imports, however indirectly, that may hold kernels."""
    found, waiting = {start}, [start]
    while waiting:
        for module, names in IMPORT.findall(waiting.pop().read_text(encoding="utf-8")):
            path = PACKAGE.joinpath(*module.split("."))
            inner = (path / f"{name}.py" for name in re.findall(r"\w+", names))
            files = [path.with_suffix(".py"), *(inner if path.is_dir() else ())]
            waiting += (new := [file for file in files if file not in found and file.is_file()])
            found.update(new)
    return sorted(found)


def fingerprint(start: Path) -> str:
    digest = hashlib.sha256()
    flags = [getattr(numba.config, flag) for flag in FLAGS]
    digest.update(repr([sys.version, numba.__version__, np.__version__, flags]).encode())
    for source in sources(start):
        digest.update(hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:20]


def cache_folder(start: Path) -> Path | None:
    """Where the program in the module `start` belongs, or None if nothing can be written there."""
    folder = cache_root() / f"{start.parent.name}-{start.stem}-{fingerprint(start)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def function_cache(function: Callable[..., Any], folder: Path) -> Any:
    """numba's own cache, kept in `folder` and blind to where and when the source was saved."""

    class Locator(caching._CacheLocator):
        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> str:
            return folder.name

        def get_disambiguator(self) -> str:
            return "0"

        @classmethod
        def from_function(cls, *_: Any) -> "Locator":
            return cls()

    class Implementation(caching.CompileResultCacheImpl):
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):
        _impl_class = Implementation

        def load_overload(self, signature: Any, context: Any) -> Any:
            # numba's own method first imports all that compiling needs, scipy included, which
            # takes longer than the rest of a short run. Kernels use none of it once compiled.
            return self._load_overload(signature, context) if is_sealed(folder) else None

        def save_overload(self, signature: Any, compiled: Any) -> None:
            with suppress(OSError):  # a full disk only means compiling again next time
                if not is_sealed(folder):
                    for path in _cached_files(folder):
                        path.unlink()
                self._save_overload(signature, compiled)
                (folder / SEAL).write_bytes(_checksum(folder))

    return Cache(function)


def is_sealed(folder: Path) -> bool:
    """Whether the folder holds compiled code just as it was saved. Damaged code would crash."""
    try:
        return (folder / SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _cached_files(folder))).digest()


def _cached_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.nb[ci]"))
