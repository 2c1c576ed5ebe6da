"""Marking compiled code: `kernel` for a game's verbs, and `Entry` for a whole program."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import numpy as np

from gcwsim.engine.jit.arguments import unpacked
from gcwsim.engine.jit.source import INLINING

Function = TypeVar("Function", bound=Callable[..., Any])

IS_DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("0", "")


def kernel(function: Function) -> Function:
    """Compile `function` into the kernels that call it. Called from Python, it stays Python."""
    INLINING[function] = None
    return function


def inlined(function: Function) -> Function:
    """A `kernel` that is copied into each caller, because it is small and called very often."""
    INLINING[function] = True
    return function


def apart(function: Function) -> Function:
    """A `kernel` that is never copied into a caller, where it would only slow the compiler."""
    INLINING[function] = False
    return function


class Entry:
    """A program, such as a game's batch loop: compiled once, cached, and run without the GIL.

    It is compiled for its function's annotations. For a `Part`, give it an array of one record.
    """

    def __init__(self, function: Callable[..., int], home: str = "") -> None:
        self.function, self.home = function, home
        """`home` is the module in which another process can find it."""
        self.compiled: Callable[..., int] | None = None
        self.address = 0
        """Where other compiled code can call it, once it is prepared."""
        self._lock = threading.Lock()

    def prepare(
        self, while_compiling: Callable[[], AbstractContextManager[Any]] = nullcontext
    ) -> None:
        """Load the compiled program, or compile it inside the context `while_compiling`."""
        with self._lock:
            if self.compiled is None and not IS_DISABLED:
                from gcwsim.engine.jit.programs import build

                self.compiled, self.address = build(self.function, while_compiling)

    def compile_ahead(self) -> None:
        """Unless it is cached, have another process compile it while this one goes on."""
        from gcwsim.engine.jit.programs import build_elsewhere

        if self.compiled is None and self.home and not IS_DISABLED:
            build_elsewhere(self.function, self.home)

    def __call__(self, *arguments: Any) -> int:
        self.prepare()
        return (self.compiled or self.uncompiled)(*arguments)

    def uncompiled(self, *arguments: Any) -> int:
        """The same program in plain Python, thousands of times slower."""
        with np.errstate(over="ignore"):  # the dice multiply modulo 2**64 on purpose
            return self.function(*map(unpacked, arguments))
