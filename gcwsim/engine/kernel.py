"""Marking compiled code: `kernel` for a game's verbs, and `Entry` for a whole program."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import numpy as np

from gcwsim.engine.jit.programs import IS_DISABLED, build, register

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` into the kernels that call it. Called from Python, it stays Python."""
    register(function, inline=None)
    return function


def inlined(function: Function) -> Function:
    """A `kernel` that is copied into each caller, because it is small and called very often."""
    register(function, inline=True)
    return function


def apart(function: Function) -> Function:
    """A `kernel` that is never copied into a caller, where it would only slow the compiler."""
    register(function, inline=False)
    return function


class Entry:
    """A program, such as a game's batch loop: compiled once, cached, and run without the GIL."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.compiled: Any = None
        self.address = 0
        """Where other compiled code can call it, once it is prepared."""
        self._lock = threading.Lock()

    def prepare(
        self,
        arguments: tuple[Any, ...],
        while_compiling: Callable[[], AbstractContextManager[Any]] = nullcontext,
    ) -> None:
        """Load the compiled program, or compile it inside the context `while_compiling`."""
        with self._lock:
            if self.compiled is None and not IS_DISABLED:
                self.compiled, self.address = build(self.function, arguments, while_compiling)

    def __call__(self, *arguments: Any) -> Any:
        self.prepare(arguments)
        return (self.compiled or self.uncompiled)(*arguments)

    def uncompiled(self, *arguments: Any) -> Any:
        """The same program in plain Python, thousands of times slower."""
        with np.errstate(over="ignore"):  # the dice multiply modulo 2**64 on purpose
            return self.function(*arguments)
