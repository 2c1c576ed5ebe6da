"""Compiling a program by `njit`, with numba's own cache, on a version of numba that is untested.

It plays the same games as `compiler.py` gives, but takes longer to compile and to play.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.extending import register_jitable

from gcwsim.engine.jit import instructions, vectors  # noqa: F401  (they teach numba as they load)
from gcwsim.engine.jit.arguments import declared, example, unpacked
from gcwsim.engine.jit.options import CHECKS, NO_WRAPPERS, OPTIONS, TESTED_VERSIONS
from gcwsim.engine.jit.source import CHECKED, Source


def build(function: Callable[..., Any], folder: Path | None) -> tuple[Callable[..., int], int]:
    _say_that_it_is_slower()
    for each, inline in Source(function).kernels.items():
        _register(each, inline)
    signature = tuple(numba.typeof(example(kind)) for kind in declared(function))
    dispatcher = (folder and _cached(function, folder)) or _dispatcher(function, cache=False)
    try:
        dispatcher.compile(signature)
    except OSError:  # a full disk only means compiling again next time
        if signature not in dispatcher.signatures:
            raise
    address = numba.types.CompileResultWAP(dispatcher.overloads[signature]).__wrapper_address__()
    return lambda *arguments: dispatcher(*map(unpacked, arguments)), address


def _dispatcher(function: Callable[..., Any], cache: bool) -> Any:
    return numba.njit(nogil=True, cache=cache, **OPTIONS)(function)


def _cached(function: Callable[..., Any], folder: Path) -> Any:
    """One that is cached in `folder`, or None. Anywhere else it would miss edits to kernels."""
    with suppress(AttributeError, RuntimeError):
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher = _dispatcher(function, cache=True)
        finally:
            numba.config.CACHE_DIR = usual
        if Path(dispatcher.stats.cache_path).is_relative_to(folder):
            return dispatcher
    return None


@cache
def _register(function: Callable[..., Any], inline: bool | None) -> None:
    options = OPTIONS | NO_WRAPPERS | (CHECKS if function in CHECKED else {})
    register_jitable(forceinline=bool(inline), **options)(function)


@cache
def _say_that_it_is_slower() -> None:
    tested = ".".join(map(str, max(TESTED_VERSIONS)))
    print(
        f"gcwsim: note: with numba {numba.__version__}, games are the same but compile and play "
        f'more slowly. For full speed: pip install "numba=={tested}.*"',
        file=sys.stderr,
    )
