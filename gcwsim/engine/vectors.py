"""A layer of a small network as one value, `WIDTH` 32-bit numbers wide.

Each function is written twice: here in numpy, and in `jit/vectors.py` as vector instructions. Both
round at the same steps and add in the same order, with no fused multiply-add, so every CPU gets the
same bits. That order must stay as it is, or the stored games of learned players replay otherwise.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

WIDTH = 16
"""The hidden units of a network. Vector instructions and players' files must agree on it."""

Vector: TypeAlias = Any
Rows: TypeAlias = Any
"""A two-dimensional array of 32-bit numbers."""


def row(rows: Rows, index: int) -> Vector:
    return rows[index].copy()


def set_row(rows: Rows, index: int, vector: Vector) -> None:
    rows[index] = vector


def plus(first: Vector, second: Vector) -> Vector:
    return first + second


def times(first: Vector, second: Vector) -> Vector:
    return first * second


def spread(number: float) -> Vector:
    """The vector that holds this number in every place."""
    return np.full(WIDTH, number, np.float32)


def where_positive(test: Vector, vector: Vector) -> Vector:
    """`vector`, with 0 wherever `test` is not above 0."""
    return np.where(test > 0, vector, np.float32(0))


def total(vector: Vector) -> float:
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])


def weighted_rows(start: Vector, rows: Rows, first: int, numbers: Sequence[float]) -> Vector:
    """`start`, plus each of a tuple of numbers times its row. The rows begin at `first`."""
    for index, number in enumerate(numbers):
        start = start + rows[first + index] * np.float32(number)
    return start


def write(rows: Rows, index: int, numbers: Sequence[float]) -> None:
    """Put a tuple of numbers, of any types, at the start of a row of any width."""
    rows[index, : len(numbers)] = numbers
