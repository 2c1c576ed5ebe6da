"""Getting a program: from the cache, or compiled, here or by another process.

`python -m gcwsim.engine.jit.programs MODULE` puts that module's into the cache.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gcwsim.engine.jit import machine_code
from gcwsim.engine.jit.arguments import declared
from gcwsim.engine.jit.cache import (
    cache_folder,
    can_write,
    clear,
    is_sealed,
    seal,
    stored_machine_code,
)
from gcwsim.engine.jit.options import TESTED_VERSIONS
from gcwsim.garbage import seldom_collected

Program = tuple[Callable[..., int], int]
"""A function, and the address at which C could call it."""


def build(
    function: Callable[..., Any],
    while_compiling: Callable[[], AbstractContextManager[Any]] = nullcontext,
) -> Program:
    folder = cache_folder(function)
    if program := _stored(function, folder):  # it is only read, so it needs no lock
        return program
    from gcwsim.locks import compile_lock  # slow to import

    with while_compiling(), seldom_collected():
        if not can_write(folder):
            return _compile(function, None)
        with compile_lock(folder):
            if program := _stored(function, folder):  # by the process that held the lock
                return program
            clear(folder)
            return _compile(function, folder)


def _stored(function: Callable[..., Any], folder: Path) -> Program | None:
    if code := stored_machine_code(folder):
        return machine_code.load(code, declared(function))
    if is_sealed(folder):
        from gcwsim.engine.jit import plain

        return plain.build(function, folder)
    return None


def _compile(function: Callable[..., Any], folder: Path | None) -> Program:
    import numba

    if numba.version_info.short in TESTED_VERSIONS:
        from gcwsim.engine.jit.compiler import compile_whole

        code = compile_whole(function)
        program = machine_code.load(code, declared(function))
    else:
        from gcwsim.engine.jit import plain

        code, program = None, plain.build(function, folder)
    if folder:
        seal(folder, code)
    return program


@cache
def build_elsewhere(function: Callable[..., Any], home: str) -> None:
    """It only saves time: `build` waits for that process, and does the work itself if it fails."""
    folder = cache_folder(function)
    if is_sealed(folder) or not can_write(folder):
        return
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, home],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(process.kill)


if __name__ == "__main__":
    for each in vars(import_module(sys.argv[1])).values():
        if getattr(each, "home", None) == sys.argv[1]:
            build(each.function)
