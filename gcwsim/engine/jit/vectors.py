"""The vector instructions for each function of `engine/vectors.py`."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from gcwsim.engine.jit.aliasing import mark
from gcwsim.engine.vectors import (
    WIDTH,
    plus,
    row,
    set_row,
    spread,
    times,
    total,
    weighted_rows,
    where_positive,
    write,
)

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
"""LLVM holds it in as many registers as the processor needs."""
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

    def place(self, rows: Any, index: Any, further: int = 0) -> Any:
        return self.builder.bitcast(self.address(rows, index, further), _VECTOR.as_pointer())

    def load(self, rows: Any, index: Any, further: int = 0) -> Any:
        return mark(self.builder.load(self.place(rows, index, further), align=4), rows[1])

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


@_compiled(row, _VectorType())
def _row(emit: _Emitter, rows: Any, index: Any) -> Any:
    return emit.load(rows, index)


@_compiled(plus, _VectorType())
def _plus(emit: _Emitter, first: Any, second: Any) -> Any:
    return emit.builder.fadd(first[0], second[0])


@_compiled(times, _VectorType())
def _times(emit: _Emitter, first: Any, second: Any) -> Any:
    return emit.builder.fmul(first[0], second[0])


@_compiled(spread, _VectorType())
def _spread(emit: _Emitter, number: Any) -> Any:
    return emit.spread(emit.single(number))


@_compiled(set_row, types.none)
def _set_row(emit: _Emitter, rows: Any, index: Any, vector: Any) -> None:
    mark(emit.builder.store(vector[0], emit.place(rows, index), align=4), rows[1])


@_compiled(where_positive, _VectorType())
def _where_positive(emit: _Emitter, test: Any, vector: Any) -> Any:
    zero = _VECTOR(None)
    return emit.builder.select(emit.builder.fcmp_ordered(">", test[0], zero), vector[0], zero)


@_compiled(total, types.float64)
def _total(emit: _Emitter, vector: Any) -> Any:
    value, width = vector[0], WIDTH
    while width := width // 2:
        halves = emit.lanes(value, range(width)), emit.lanes(value, range(width, 2 * width))
        value = emit.builder.fadd(*halves)
    return emit.builder.fpext(emit.builder.extract_element(value, _INDEX(0)), ir.DoubleType())


@_compiled(weighted_rows, _VectorType())
def _weighted_rows(emit: _Emitter, start: Any, rows: Any, first: Any, numbers: Any) -> Any:
    so_far = start[0]
    for index, number in enumerate(map(emit.spread, emit.singles(numbers))):
        product = emit.builder.fmul(emit.load(rows, first, index), number, flags=_FINITE)
        so_far = emit.builder.fadd(so_far, product, flags=_FINITE)
    return so_far


@_compiled(write, types.none)
def _write(emit: _Emitter, rows: Any, index: Any, numbers: Any) -> None:
    start = emit.address(rows, index)
    for column, number in enumerate(emit.singles(numbers)):
        mark(emit.builder.store(number, emit.builder.gep(start, [_INDEX(column)])), rows[1])
