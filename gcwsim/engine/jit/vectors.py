"""The vector instructions for each function of `engine/vectors.py`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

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

_LANES = 8
"""A vector is held in pieces this wide, since wider instructions slow some processors down."""
_PIECE = ir.VectorType(ir.FloatType(), _LANES)
_VECTOR = ir.ArrayType(_PIECE, WIDTH // _LANES)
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

    def places(self, rows: Any, index: Any, further: int = 0) -> list[Any]:
        """The address of each piece of a row."""
        first = self.builder.bitcast(self.address(rows, index, further), _PIECE.as_pointer())
        return [self.builder.gep(first, [_INDEX(piece)]) for piece in range(_VECTOR.count)]

    def load(self, rows: Any, index: Any, further: int = 0) -> list[Any]:
        return [self.builder.load(place, align=4) for place in self.places(rows, index, further)]

    def pieces(self, vector: Any) -> list[Any]:
        return cgutils.unpack_tuple(self.builder, vector[0])

    def whole(self, pieces: Iterable[Any]) -> Any:
        return cgutils.pack_array(self.builder, list(pieces))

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
        first = self.builder.insert_element(_PIECE(None), single, _INDEX(0))
        return self.lanes(first, [0] * _LANES)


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
    return emit.whole(emit.load(rows, index))


@_compiled(plus, _VectorType())
def _plus(emit: _Emitter, first: Any, second: Any) -> Any:
    return emit.whole(map(emit.builder.fadd, emit.pieces(first), emit.pieces(second)))


@_compiled(times, _VectorType())
def _times(emit: _Emitter, first: Any, second: Any) -> Any:
    return emit.whole(map(emit.builder.fmul, emit.pieces(first), emit.pieces(second)))


@_compiled(spread, _VectorType())
def _spread(emit: _Emitter, number: Any) -> Any:
    return emit.whole([emit.spread(emit.single(number))] * _VECTOR.count)


@_compiled(set_row, types.none)
def _set_row(emit: _Emitter, rows: Any, index: Any, vector: Any) -> None:
    for piece, place in zip(emit.pieces(vector), emit.places(rows, index), strict=True):
        emit.builder.store(piece, place, align=4)


@_compiled(where_positive, _VectorType())
def _where_positive(emit: _Emitter, test: Any, vector: Any) -> Any:
    builder, zero = emit.builder, _PIECE(None)
    pairs = zip(emit.pieces(test), emit.pieces(vector), strict=True)
    return emit.whole(builder.select(builder.fcmp_ordered(">", t, zero), v, zero) for t, v in pairs)


@_compiled(total, types.float64)
def _total(emit: _Emitter, vector: Any) -> Any:
    pieces, width = emit.pieces(vector), _LANES
    while half := len(pieces) // 2:
        pieces = list(map(emit.builder.fadd, pieces[:half], pieces[half:]))
    (value,) = pieces
    while width := width // 2:
        halves = emit.lanes(value, range(width)), emit.lanes(value, range(width, 2 * width))
        value = emit.builder.fadd(*halves)
    return emit.builder.fpext(emit.builder.extract_element(value, _INDEX(0)), ir.DoubleType())


@_compiled(weighted_rows, _VectorType())
def _weighted_rows(emit: _Emitter, start: Any, rows: Any, first: Any, numbers: Any) -> Any:
    sums = emit.pieces(start)
    for index, number in enumerate(map(emit.spread, emit.singles(numbers))):
        for piece, weights in enumerate(emit.load(rows, first, index)):
            product = emit.builder.fmul(weights, number, flags=_FINITE)
            sums[piece] = emit.builder.fadd(sums[piece], product, flags=_FINITE)
    return emit.whole(sums)


@_compiled(write, types.none)
def _write(emit: _Emitter, rows: Any, index: Any, numbers: Any) -> None:
    start = emit.address(rows, index)
    for column, number in enumerate(emit.singles(numbers)):
        emit.builder.store(number, emit.builder.gep(start, [_INDEX(column)]))
