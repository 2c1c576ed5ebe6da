"""Functions that compile to an instruction or two. This is their meaning in plain Python."""

from collections.abc import Iterator
from ctypes import CFUNCTYPE, c_int64
from numbers import Integral
from typing import Any

import numpy as np

CALLABLE = CFUNCTYPE(c_int64, c_int64, c_int64)
ALL_64 = 2**64 - 1
FRACTION = "is a fraction, and only a whole number fits here: use // or round()"


def bit(member: int) -> Any:
    """The set that holds only `member`."""
    return np.int64(1) << member


def has(bits: int, member: int) -> bool:
    return bool(int(bits) >> int(member) & 1)


def size(bits: int) -> int:
    return (int(bits) & ALL_64).bit_count()


def each(bits: int) -> Iterator[int]:
    """The members, lowest first."""
    left = int(bits) & ALL_64
    while left:
        yield (left & -left).bit_length() - 1
        left &= left - 1


def lowest(bits: int) -> int:
    """The first member of a set that is not empty."""
    return next(each(bits))


def best_of(worths: Any, count: int) -> int:
    """The index of the first among the highest. `count` is rounded up to a multiple of eight."""
    return max(range(count + -count % 8), key=lambda index: worths[index])


def seldom(condition: Any) -> bool:
    """Tells the compiler to keep what depends on `condition` out of the way of the rest."""
    return bool(condition)


def put(rows: Any, row: int, first: int, numbers: tuple[int, ...]) -> None:
    """Write a tuple into a row, from the column `first` on."""
    for index, number in enumerate(numbers):
        rows[row, first + index] = whole(number)


def whole(number: Any) -> Any:
    """Anything but a fraction, which is refused."""
    if isinstance(number, float) and not number.is_integer():
        raise ValueError(f"{number:g} {FRACTION}")
    return number


def from_zero(index: Any) -> Any:
    """Any index but one that would count from the end, which is refused."""
    if isinstance(index, Integral) and int(index) < 0:
        hint = "; -1 is NONE, so first test that it is != NONE" if index == -1 else ""
        raise IndexError(f"index {index} is out of range{hint}")
    return index


def word_at(record: Any, index: int) -> int:
    """One of the 64-bit numbers that a record is made of, whichever field it belongs to."""
    return int(record.getfield(np.int64, 8 * index))


def put_word(record: Any, index: int, number: int) -> None:
    record.setfield(number, np.int64, 8 * index)


def call_at(address: int, first: int, second: int) -> int:
    """Call the `CALLABLE` at `address`. The address is data, so nothing compiles for a new one."""
    return int(CALLABLE(int(address))(int(first), int(second)))
