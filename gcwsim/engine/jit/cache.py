"""A cache of compiled programs that cannot go stale.

A folder's name is a hash of all that decides the machine code: the program's source and arguments,
the compiler, its flags and the processor. Damaged code would crash, so a checksum seals the folder.
"""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import numpy as np
from llvmlite import binding as llvm

from gcwsim.engine.jit.arguments import declared, described
from gcwsim.engine.jit.source import Source, bytecode
from gcwsim.folders import cache_root
from gcwsim.writing import write_whole

NOT_THE_COMPILER = ("cache", "programs", "source")
"""Every other module of this folder shapes the machine code."""
HARMLESS_FLAGS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS", "NUMBA_DISABLE_JIT")
SEAL, MACHINE_CODE = "checksum", "program.o"


def fingerprint(function: Callable[..., Any]) -> str:
    flags = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("NUMBA_") and name not in HARMLESS_FLAGS
    )
    arguments = [described(kind) for kind in declared(function)]
    whole = [Source(function).text, arguments, flags, _compiler(), processor()]
    return hashlib.sha256(repr(whole).encode()).hexdigest()[:20]


def processor() -> tuple[str, str, str]:
    """A home folder may be shared by machines whose instructions differ."""
    features = ""
    with suppress(RuntimeError):  # LLVM cannot list them on every system
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


@cache
def _compiler() -> list[Any]:
    names = sorted(each.name for each in iter_modules([str(Path(__file__).parent)]))
    specs: list[Any] = [
        find_spec(f"{__package__}.{name}") for name in names if name not in NOT_THE_COMPILER
    ]
    own = [bytecode(spec.loader.get_code(spec.name)) for spec in specs]
    return [sys.version, version("numba"), llvm.llvm_version_info, np.__version__, own]


def cache_folder(function: Callable[..., Any]) -> Path:
    return cache_root() / f"{function.__name__}-{fingerprint(function)}"


def can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def is_sealed(folder: Path) -> bool:
    """Whether the folder holds compiled code just as it was saved."""
    try:
        return (folder / SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def seal(folder: Path, machine_code: bytes | None = None) -> None:
    """Vouch for what the folder holds, after adding any `machine_code` to it."""
    with suppress(OSError):  # a full disk only means compiling again next time
        if machine_code:
            write_whole({folder / MACHINE_CODE: machine_code}, sync=False)
        if _cached_files(folder):
            write_whole({folder / SEAL: _checksum(folder)}, sync=False)


def clear(folder: Path) -> None:
    for path in _cached_files(folder):
        path.unlink(missing_ok=True)


def stored_machine_code(folder: Path) -> bytes | None:
    """It is checked as it is read, since another process may be writing there."""
    with suppress(OSError):
        code = (folder / MACHINE_CODE).read_bytes()
        if hashlib.sha256(code).digest() == (folder / SEAL).read_bytes():
            return code
    return None


def _checksum(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _cached_files(folder))).digest()


def _cached_files(folder: Path) -> list[Path]:
    return sorted([*folder.glob(MACHINE_CODE), *folder.rglob("*.nb[ci]")])
