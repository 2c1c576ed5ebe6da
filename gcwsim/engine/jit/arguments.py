"""The arguments of a program: declared by annotations, and handed to machine code as words."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

from gcwsim.engine.parts import Part, layout


def declared(function: Callable[..., Any]) -> list[Any]:
    """Each is `int`, a `Part`, `Annotated[ndarray, dtype, dimensions]`, or a named tuple."""
    hints = get_type_hints(function, include_extras=True)
    return [kind for name, kind in hints.items() if name != "return"]


def example(kind: Any) -> Any:
    """A value of this kind, as a kernel gets it."""
    if get_origin(kind) is Annotated:
        _, dtype, dimensions = get_args(kind)
        return np.zeros((1,) * dimensions, dtype)
    if issubclass(kind, Part):
        return np.zeros(1, layout(kind))[0]
    return kind(*map(example, _fields(kind))) if issubclass(kind, tuple) else 0


def described(kind: Any) -> Any:
    """All that the compiler takes from this kind."""
    if get_origin(kind) is Annotated:
        return get_args(kind)[1:]
    if issubclass(kind, Part):
        return layout(kind).descr
    return (kind._fields, [*map(described, _fields(kind))]) if issubclass(kind, tuple) else "int"


def unpacked(argument: Any) -> Any:
    """An argument as a kernel gets it: an array of one record stands for that record."""
    return argument[0] if isinstance(argument, np.ndarray) and argument.dtype.names else argument


def words(kind: Any, value: Any) -> Iterator[int]:
    """A value as numba's own functions pass it. Machine code checks nothing, so this does."""
    if get_origin(kind) is Annotated:
        _, dtype, dimensions = get_args(kind)
        if (value.dtype, value.ndim, value.flags.c_contiguous) != (dtype, dimensions, True):
            raise TypeError(f"expected {kind}, not {value.ndim} dimensions of {value.dtype}")
        no_owner = 0, 0
        yield from (*no_owner, value.size, value.itemsize, value.ctypes.data)
        yield from (*value.shape, *value.strides)
    elif issubclass(kind, Part):
        if value.nbytes != layout(kind).itemsize:
            raise TypeError(f"expected an array of one {kind.__name__}")
        yield value.ctypes.data
    elif issubclass(kind, tuple):
        for field, item in zip(_fields(kind), value, strict=True):
            yield from words(field, item)
    else:
        yield int(value)


@cache
def _fields(named_tuple: type) -> list[Any]:
    return declared(named_tuple)
