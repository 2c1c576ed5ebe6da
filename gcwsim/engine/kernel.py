"""The two decorators of compiled code: `kernel` for a game's verbs, `Entry` for its batch loop."""

import inspect
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import typeof_impl

from gcwsim.engine.codes import Code, CodeType
from gcwsim.engine.jit.cache import cache_folder, function_cache, is_sealed
from gcwsim.engine.jit.compiler import OPTIONS, Pipeline, register
from gcwsim.locks import compile_lock

Function = TypeVar("Function", bound=Callable[..., Any])


@typeof_impl.register(Code)
def _code_is_an_integer(*_: Any) -> Any:
    return numba.int64


@typeof_impl.register(CodeType)
def _enumeration_is_a_namespace(enumeration: CodeType, _: Any) -> Any:
    # numba's own enum types neither index arrays nor mix with the integers stored in records.
    return numba.types.Module(enumeration)


def kernel(function: Function) -> Function:
    """Compile `function` into the kernels that call it. Called from Python, it stays Python."""
    register(function, inline=False)
    return function


def inlined(function: Function) -> Function:
    """A `kernel` that is copied into each caller, because it is small and called very often."""
    register(function, inline=True)
    return function


class Entry:
    """A game's batch loop: compiled once, cached on disk, and run without the GIL."""

    def __init__(self, function: Callable[..., None]) -> None:
        self.function = function
        self.compiled: Any = None
        self._lock = threading.Lock()

    def prepare(
        self,
        arguments: tuple[Any, ...],
        while_compiling: Callable[[], AbstractContextManager[Any]] = nullcontext,
    ) -> None:
        """Load the compiled loop, or compile it inside the context `while_compiling`."""
        with self._lock:
            if self.compiled is not None or numba.config.DISABLE_JIT:
                return
            dispatcher = numba.njit(nogil=True, pipeline_class=Pipeline, **OPTIONS)(self.function)
            signature = tuple(numba.typeof(argument) for argument in arguments)
            folder = cache_folder(Path(inspect.getfile(self.function)).parent)
            if folder is None:
                with while_compiling():
                    dispatcher.compile(signature)
            else:
                dispatcher._cache = function_cache(self.function, folder)
                if is_sealed(folder):  # it is only read, so it needs no lock
                    dispatcher.compile(signature)
                else:
                    with while_compiling(), compile_lock(folder):
                        dispatcher.compile(signature)
            self.compiled = dispatcher.get_overload(signature)

    def __call__(self, *arguments: Any) -> None:
        self.prepare(arguments)
        (self.compiled or self.uncompiled)(*arguments)

    def uncompiled(self, *arguments: Any) -> None:
        """The same loop in plain Python, thousands of times slower."""
        with np.errstate(over="ignore"):  # the dice multiply modulo 2**64 on purpose
            self.function(*arguments)
