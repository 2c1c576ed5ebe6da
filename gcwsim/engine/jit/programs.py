"""Compiling a program: whole, on the versions of numba where that is tested, or else by `njit`.

Both ways play the same games. Plain `njit` takes longer to compile, and plays more slowly.
"""

import gc
import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import numba
from numba.extending import register_jitable, typeof_impl

from gcwsim.engine.codes import Code, CodeType
from gcwsim.engine.jit.cache import cache_folder, function_cache, is_sealed
from gcwsim.engine.jit.options import NO_WRAPPERS, OPTIONS
from gcwsim.locks import compile_lock

TESTED_VERSIONS = [(0, 68)]
IS_WHOLE = numba.version_info.short in TESTED_VERSIONS
IS_DISABLED = numba.config.DISABLE_JIT

if IS_WHOLE:
    from gcwsim.engine.jit import compiler


@typeof_impl.register(Code)
def _code_is_an_integer(*_: Any) -> Any:
    return numba.int64


@typeof_impl.register(CodeType)
def _enumeration_is_a_namespace(enumeration: CodeType, _: Any) -> Any:
    # numba's own enum types neither index arrays nor mix with the integers stored in records.
    return numba.types.Module(enumeration)


def register(function: Callable[..., Any], inline: bool | None) -> None:
    """Let compiled code call `function`. With `inline` None, the compiler chooses."""
    if IS_WHOLE:
        compiler.register(function, inline)
    else:
        register_jitable(forceinline=bool(inline), **OPTIONS, **NO_WRAPPERS)(function)


def build(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    while_compiling: Callable[[], AbstractContextManager[Any]],
) -> tuple[Callable[..., Any], int]:
    """`function` from the cache, or else compiled, and the address at which C could call it."""
    pipeline = {"pipeline_class": compiler.Pipeline} if IS_WHOLE else {}
    dispatcher = numba.njit(nogil=True, **pipeline, **OPTIONS)(function)
    signature = tuple(numba.typeof(argument) for argument in arguments)
    folder = cache_folder(Path(inspect.getfile(function)))
    if folder is None:
        with while_compiling(), _uncollected():
            dispatcher.compile(signature)
    else:
        dispatcher._cache = function_cache(function, folder)
        if is_sealed(folder):  # it is only read, so it needs no lock
            dispatcher.compile(signature)
        else:
            with while_compiling(), compile_lock(folder), _uncollected():
                dispatcher.compile(signature)
    result = dispatcher.overloads[signature]
    address = result.library.get_pointer_to_function(result.fndesc.llvm_cfunc_wrapper_name)
    return result.entry_point, address


@contextmanager
def _uncollected() -> Iterator[None]:
    """Compiling makes millions of objects that stay in use, which Python would scan in vain."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
