"""Declaring a part of a game's state once, for numpy, numba, mypy and an editor alike.

>>> class Unit(Part):
...     level: int
...     factor: Array[int] = array(4)
>>> layout(Unit).names
('level', 'factor')
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, get_args, get_type_hints

if TYPE_CHECKING:
    import numpy as np

Item = TypeVar("Item", covariant=True)
Whole = TypeVar("Whole", bound="Part")

# Whole numbers and switches are all 64-bit, so that each kernel compiles only once.
STORED_AS = {int: "i8", bool: "i8", float: "f8"}
CACHE_LINE = 64


class Part:
    """A subclass only lists fields. What kernels really get is a numpy record of that layout."""

    if TYPE_CHECKING:

        def __getitem__(self, field: str) -> Any: ...
        def __setitem__(self, field: str, value: Any) -> None: ...


class Array(Protocol[Item]):
    """A field of fixed shape. Index it with one number for each of its dimensions."""

    def __getitem__(self, index: int | tuple[int, ...]) -> Item: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...


@dataclass(frozen=True)
class Shape:
    sizes: tuple[Any, ...]
    stored_as: str | None


def array(*sizes: int | type, stored_as: str | None = None) -> Any:
    """The shape of an `Array` field. `stored_as` is a numpy type, for a large one of numbers."""
    return Shape(sizes, stored_as)


@cache
def layout(part: type) -> "np.dtype[Any]":
    """The record type of a part. A subclass's fields follow those that it inherits.

    A field may also be a section of the rules' schema, of which it gets the numbers and switches.
    """
    import numpy as np

    def stored(kind: Any) -> Any:
        return (
            layout(kind)
            if issubclass(kind, Part) or is_section(kind)
            else STORED_AS.get(kind, kind)
        )

    if is_section(part):
        keys = part.model_fields.items()  # type: ignore[attr-defined]
        kinds = {key: each.annotation for key, each in keys if each.annotation in (int, bool)}
    else:
        kinds = get_type_hints(part)
    fields: list[tuple[Any, ...]] = []
    for name, kind in kinds.items():
        if hasattr(np.record, name):
            raise ValueError(f"uncompiled, numpy's own attribute would hide the field '{name}'")
        if isinstance(shape := getattr(part, name, None), Shape):
            fields.append((name, shape.stored_as or stored(*get_args(kind)), shape.sizes))
        else:
            fields.append((name, stored(kind)))
    return np.dtype(fields, align=True)


def is_section(kind: Any) -> bool:
    return hasattr(kind, "model_fields")


def blank(part: type[Whole]) -> tuple["np.ndarray", Whole]:
    """An array of one zeroed record, as compiled code takes it, and that record."""
    import numpy as np

    record = np.dtype((np.record, layout(part)))  # type: ignore[arg-type]
    # A vector that straddles two lines of the processor's cache takes twice as long to load.
    memory = np.zeros(record.itemsize + CACHE_LINE, np.uint8)
    records = memory[-memory.ctypes.data % CACHE_LINE :][: record.itemsize].view(record)
    return records, records[0]


def copied(records: "np.ndarray") -> "np.ndarray":
    # As bytes, because numpy copies a record field by field.
    return records.view("u1").copy().view(records.dtype)
