"""The instructions for each function of `engine/instructions.py`, and the types of codes.

Giving instructions directly spares numba a function to compile and link at every call.
"""

import math
from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from gcwsim.engine.codes import Code, CodeType
from gcwsim.engine.instructions import (
    FRACTION,
    best_of,
    bit,
    call_at,
    each,
    from_zero,
    has,
    lowest,
    put,
    put_word,
    seldom,
    size,
    whole,
    word_at,
)
from gcwsim.engine.jit.aliasing import mark


@typeof_impl.register(Code)
def _code_is_an_integer(*_: Any) -> Any:
    return types.int64


@typeof_impl.register(CodeType)
def _enumeration_is_a_namespace(enumeration: CodeType, _: Any) -> Any:
    # numba's own enum types neither index arrays nor mix with the integers stored in records.
    return _Enumeration(enumeration)


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, members_type: Any) -> None:
        super().__init__(manager, members_type, [("left", types.EphemeralPointer(types.int64))])


class _Set(types.SimpleIterableType):
    """Its iterator lives in one function's frame, but the set itself can be returned."""

    def __init__(self) -> None:
        super().__init__("set of members", _Members())


@register_model(_Set)
class _SetModel(models.PrimitiveModel):
    def __init__(self, manager: Any, set_type: Any) -> None:
        super().__init__(manager, set_type, ir.IntType(64))


class _Enumeration(types.Module, types.IterableType):
    iterator_type = _Members()


register_model(_Enumeration)(models.OpaqueModel)
type_callable(len)(lambda _: lambda names: types.int64 if type(names) is _Enumeration else None)
type_callable(word_at)(lambda _: lambda record, index: types.int64(record, types.int64))
type_callable(put_word)(lambda _: lambda record, at, number: types.none(record, *[types.int64] * 2))
type_callable(bit)(lambda _: lambda member: types.int64(types.int64))
type_callable(has)(lambda _: lambda bits, member: types.boolean(types.int64, types.int64))
type_callable(size)(lambda _: lambda bits: types.int64(types.int64))
type_callable(lowest)(lambda _: lambda bits: types.int64(types.int64))
type_callable(call_at)(lambda _: lambda address, first, second: types.int64(*[types.int64] * 3))
type_callable(seldom)(lambda _: lambda condition: types.boolean(types.boolean))
type_callable(best_of)(lambda _: lambda worths, count: types.int64(worths, types.int64))
type_callable(put)(lambda _: lambda rows, row, first, numbers: types.none)
type_callable(whole)(lambda _: lambda number: types.unliteral(number))
type_callable(from_zero)(lambda _: lambda index: types.unliteral(index))
type_callable(each)(lambda _: lambda bits: _Set()(types.int64))


@lower_builtin(bit, types.int64)
def _bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (member,) = arguments
    return builder.shl(member.type(1), member)


@lower_builtin(has, types.int64, types.int64)
def _has(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.trunc(builder.lshr(*arguments), cgutils.bool_t)


@lower_builtin(size, types.int64)
def _size(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(*arguments)


@lower_builtin(lowest, types.int64)
def _lowest(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(*arguments, cgutils.false_bit)


lower_builtin(each, types.int64)(lambda context, builder, signature, arguments: arguments[0])


@lower_builtin("getiter", _Set)
def _each(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    members = context.make_helper(builder, signature.return_type)
    members.left = cgutils.alloca_once_value(builder, *arguments)
    return members._getvalue()


@lower_builtin("getiter", _Enumeration)
def _each_name(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    every = ir.IntType(64)(sum(1 << code for code in signature.args[0].pymod))
    return _each(context, builder, signature, [every])


@lower_builtin(len, _Enumeration)
def _name_count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return ir.IntType(64)(len(signature.args[0].pymod))


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    members = context.make_helper(builder, signature.args[0], value=arguments[0])
    left = builder.load(members.left)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), members.left)


@lower_builtin(best_of, types.Array, types.int64)
def _best_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """It finds the highest worth, and then where it is, four at a time and with no guessing."""
    (worths, count), word = arguments, arguments[1].type
    data = context.make_array(signature.args[0])(context, builder, worths).data
    vector = ir.VectorType(data.type.pointee, 4)

    def quartets() -> Iterator[tuple[Any, Any]]:
        with cgutils.for_range_slice(builder, word(0), count, word(8)) as (eight, _):
            for first in (eight, builder.add(eight, word(4))):
                address = builder.bitcast(builder.gep(data, [first]), vector.as_pointer())
                yield first, builder.load(address, align=8)

    def higher(one: Any, other: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", one, other), one, other)

    highest = cgutils.alloca_once_value(builder, vector([-math.inf] * 4))
    for _, four in quartets():
        builder.store(higher(builder.load(highest), four), highest)
    top = builder.load(highest)
    for swapped in ([2, 3, 0, 1], [1, 0, 3, 2]):
        order = ir.VectorType(ir.IntType(32), 4)(swapped)
        top = higher(top, builder.shuffle_vector(top, top, order))
    places = cgutils.alloca_once_value(builder, word(0))
    for first, four in quartets():
        equal = builder.bitcast(builder.fcmp_unordered("==", four, top), ir.IntType(4))
        found = builder.shl(builder.zext(equal, word), first)
        builder.store(builder.or_(builder.load(places), found), places)
    return builder.cttz(builder.load(places), cgutils.false_bit)


@lower_builtin(seldom, types.boolean)
def _seldom(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = ir.FunctionType(cgutils.bool_t, [cgutils.bool_t] * 2)
    expect = builder.module.declare_intrinsic("llvm.expect", [cgutils.bool_t], kind)
    return builder.call(expect, [*arguments, cgutils.false_bit])


@lower_builtin(whole, types.Any)
def _whole(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (number,), (kind,) = arguments, signature.args
    _refuse_fraction(context, builder, number, kind)
    return context.cast(builder, number, kind, signature.return_type)


def _refuse_fraction(context: Any, builder: Any, number: Any, kind: Any) -> None:
    if isinstance(kind, types.Float):
        rounded = builder.sitofp(builder.fptosi(number, ir.IntType(64)), number.type)
        with builder.if_then(builder.fcmp_unordered("!=", number, rounded), likely=False):
            context.call_conv.return_user_exc(builder, ValueError, (f"this {FRACTION}",))


@lower_builtin(from_zero, types.Any)
def _from_zero(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (index,), (kind,) = arguments, signature.args
    if isinstance(kind, types.Integer) and kind.signed:
        with builder.if_then(builder.icmp_signed("<", index, index.type(0)), likely=False):
            context.call_conv.return_user_exc(builder, IndexError, ("an index is below 0",))
    return context.cast(builder, index, kind, signature.return_type)


@lower_builtin(put, types.Array, types.Integer, types.Integer, types.BaseTuple)
def _put(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (rows, row, first, numbers), (rows_type, row_type, first_type, kinds) = (
        arguments,
        signature.args,
    )
    array = context.make_array(rows_type)(context, builder, rows)
    row = context.cast(builder, row, row_type, types.intp)
    first = context.cast(builder, first, first_type, types.intp)
    for index, kind in enumerate(kinds):
        place = [row, builder.add(first, first.type(index))]
        address = cgutils.get_item_pointer(
            context, builder, rows_type, array, place, boundscheck=context.enable_boundscheck
        )
        number = builder.extract_value(numbers, index)
        _refuse_fraction(context, builder, number, kind)
        mark(
            builder.store(context.cast(builder, number, kind, rows_type.dtype), address), rows_type
        )
    return context.get_dummy_value()


@lower_builtin(word_at, types.Record, types.int64)
def _word_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_word(builder, *arguments))


@lower_builtin(put_word, types.Record, types.int64, types.int64)
def _put_word(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    record, index, number = arguments
    builder.store(number, _word(builder, record, index))
    return context.get_dummy_value()


def _word(builder: Any, record: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(record, index.type.as_pointer()), [index])


@lower_builtin(call_at, types.int64, types.int64, types.int64)
def _call_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, *passed = arguments
    function = ir.FunctionType(address.type, [address.type] * 2)
    return builder.call(builder.inttoptr(address, function.as_pointer()), passed)
