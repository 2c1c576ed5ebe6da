"""What a program is made of: every kernel that it can reach, and every constant that they name.

It is read from the functions as Python holds them. So a comment, a docstring or a function that no
kernel calls changes nothing, and nothing that the compiler would see is missed.
"""

from collections.abc import Callable, Iterator
from enum import EnumType
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import numpy as np

INLINING: WeakKeyDictionary[Callable[..., Any], bool | None] = WeakKeyDictionary()
"""Every kernel, and whether it is copied into its callers. With None, the compiler chooses."""
CHECKED: WeakSet[Callable[..., Any]] = WeakSet()
"""The kernels that an author wrote. Each index and division in them is checked."""
LIBRARIES = ("numpy", "math")
"""numba has its own code for their functions."""
OWN_OR_LIBRARY = ("gcwsim.", "numpy")


class Source:
    def __init__(self, entry: Callable[..., Any]) -> None:
        self.functions: list[Any] = [entry]
        self._numbers = {entry: 0}
        # The list grows as each function's names are followed.
        self.text = repr([self._function(function) for function in self.functions])
        """Equal for two programs only if they compile to the same thing."""

    @property
    def kernels(self) -> dict[Callable[..., Any], bool | None]:
        return {each: INLINING[each] for each in self.functions if each in INLINING}

    def _function(self, function: FunctionType) -> Any:
        code, scope = function.__code__, function.__globals__
        names = sorted(set(_names_in(code)))
        named = [(name, self._value(scope[name], names)) for name in names if name in scope]
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        enclosed = self._value((*cells, function.__defaults__), names)
        return bytecode(code, function.__doc__), INLINING.get(function, "plain"), named, enclosed

    def _value(self, value: Any, names: list[str]) -> Any:
        """`names` are those that the function uses, of which some may be a module's attributes."""
        if isinstance(value, FunctionType):
            if value not in self._numbers:
                self._numbers[value] = len(self.functions)
                self.functions.append(value)
            return "function", self._numbers[value]
        if isinstance(value, ModuleType) and value.__name__ not in LIBRARIES:
            used = (name for name in names if name in vars(value))
            others = {name: [each for each in names if each != name] for name in used}
            return [(name, self._value(vars(value)[name], rest)) for name, rest in others.items()]
        if isinstance(value, tuple):
            return getattr(value, "_fields", ()), [self._value(item, names) for item in value]
        if isinstance(value, EnumType):
            return repr(dict(value.__members__))
        if isinstance(value, np.ndarray):
            return value.dtype.descr, value.shape, value.tobytes()
        if isinstance(value, Number | str | bytes | slice | np.generic | np.dtype | None):
            return repr(value)
        # numba takes no other constant: this is a class, or a name shared with some field.
        return getattr(value, "__name__", type(value).__name__), getattr(value, "_fields", ())


def check(entry: Callable[..., Any]) -> list[Any]:
    """Make a checked kernel of each function that a program reaches and gcwsim does not own."""
    reached = Source(entry).functions
    found = [each for each in reached if not str(each.__module__).startswith(OWN_OR_LIBRARY)]
    for function in found:
        CHECKED.add(function)
        INLINING[function] = None
        function.__module__ = None  # numba would import it again, and find another or none
    return found


def bytecode(code: CodeType, docstring: str | None = None) -> Any:
    """All of some code but its line numbers, its file and the names of its local variables."""

    def constant(value: Any) -> Any:
        if isinstance(value, CodeType):
            return bytecode(value)
        return sorted(map(repr, value)) if isinstance(value, frozenset) else value

    constants = [constant(value) for value in code.co_consts]
    if docstring and constants[0] == docstring:
        constants[0] = "docstring"
    return (
        code.co_code,
        constants,
        code.co_varnames[: code.co_argcount],
        code.co_names,
        code.co_argcount,
        code.co_flags,
    )


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
