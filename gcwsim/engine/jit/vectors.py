"""A layer of a small network as one value, `WIDTH` 32-bit numbers wide.

Each function is written twice: in numpy, and as vector instructions. Both round at the same steps
and add in the same order, with no fused multiply-add, so every CPU gets the same bits.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from gcwsim.engine.widths import WIDTH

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


_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_FINITE = ("nnan", "ninf", "nsz")
"""Lets the compiler skip a feature that is always 0. It may neither reorder nor fuse."""


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__("vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector_type: Any) -> None:
        super().__init__(manager, vector_type, _VECTOR)


class _Emitter:
    """The instructions for one call. Its arguments are pairs of a value and its numba type."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def address(self, rows: Any, index: Any, further: int = 0) -> Any:
        start = self.context.make_array(rows[1])(self.context, self.builder, rows[0]).data
        line = self.context.cast(self.builder, *index, types.intp)
        line = self.builder.add(line, line.type(further))
        return self.builder.gep(start, [self.builder.mul(line, line.type(rows[1].shape[1]))])

    def load(self, rows: Any, index: Any, further: int = 0) -> Any:
        address = self.builder.bitcast(self.address(rows, index, further), _VECTOR.as_pointer())
        return self.builder.load(address, align=4)

    def single(self, number: Any) -> Any:
        double = self.context.cast(self.builder, *number, types.float64)
        return self.builder.fptrunc(double, ir.FloatType())

    def singles(self, numbers: Any) -> list[Any]:
        value, kinds = numbers
        return [self.single((self.builder.extract_value(value, i), k)) for i, k in enumerate(kinds)]

    def lanes(self, vector: Any, lanes: Sequence[int]) -> Any:
        mask = ir.Constant(ir.VectorType(_INDEX, len(lanes)), list(lanes))
        return self.builder.shuffle_vector(vector, vector, mask)

    def spread(self, single: Any) -> Any:
        first = self.builder.insert_element(_VECTOR(None), single, _INDEX(0))
        return self.lanes(first, [0] * WIDTH)


def _compiled(function: Callable[..., Any], result: Any) -> Callable[[Any], None]:
    def register(emit: Callable[..., Any]) -> None:
        @lower_builtin(function, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = zip(values, signature.args, strict=True)
            return emit(_Emitter(context, builder), *arguments) or context.get_dummy_value()

        count = function.__code__.co_argcount
        typers = (
            lambda a: result,
            lambda a, b: result,
            lambda a, b, c: result,
            lambda a, b, c, d: result,
        )
        type_callable(function)(lambda _: typers[count - 1])

    return register


_compiled(row, _VectorType())(_Emitter.load)
_compiled(plus, _VectorType())(lambda emit, a, b: emit.builder.fadd(a[0], b[0]))
_compiled(times, _VectorType())(lambda emit, a, b: emit.builder.fmul(a[0], b[0]))
_compiled(spread, _VectorType())(lambda emit, number: emit.spread(emit.single(number)))


@_compiled(set_row, types.none)
def _set_row(emit: _Emitter, rows: Any, index: Any, vector: Any) -> None:
    address = emit.builder.bitcast(emit.address(rows, index), _VECTOR.as_pointer())
    emit.builder.store(vector[0], address, align=4)


@_compiled(where_positive, _VectorType())
def _where_positive(emit: _Emitter, test: Any, vector: Any) -> Any:
    is_positive = emit.builder.fcmp_ordered(">", test[0], _VECTOR(None))
    return emit.builder.select(is_positive, vector[0], _VECTOR(None))


@_compiled(total, types.float64)
def _total(emit: _Emitter, vector: Any) -> Any:
    value, width = vector[0], WIDTH
    while width := width // 2:
        halves = emit.lanes(value, range(width)), emit.lanes(value, range(width, 2 * width))
        value = emit.builder.fadd(*halves)
    return emit.builder.fpext(emit.builder.extract_element(value, _INDEX(0)), ir.DoubleType())


@_compiled(weighted_rows, _VectorType())
def _weighted_rows(emit: _Emitter, start: Any, rows: Any, first: Any, numbers: Any) -> Any:
    value = start[0]
    for index, number in enumerate(emit.singles(numbers)):
        weights = emit.load(rows, first, index)
        product = emit.builder.fmul(weights, emit.spread(number), flags=_FINITE)
        value = emit.builder.fadd(value, product, flags=_FINITE)
    return value


@_compiled(write, types.none)
def _write(emit: _Emitter, rows: Any, index: Any, numbers: Any) -> None:
    start = emit.address(rows, index)
    for column, number in enumerate(emit.singles(numbers)):
        emit.builder.store(number, emit.builder.gep(start, [_INDEX(column)]))
