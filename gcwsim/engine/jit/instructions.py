"""The instructions for each function of `engine/instructions.py`, and the types of codes.

Giving instructions directly spares numba a function to compile and link at every call.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from gcwsim.engine.codes import Code, CodeType
from gcwsim.engine.instructions import bit, call_at, each, has, lowest, size


@typeof_impl.register(Code)
def _code_is_an_integer(*_: Any) -> Any:
    return types.int64


@typeof_impl.register(CodeType)
def _enumeration_is_a_namespace(enumeration: CodeType, _: Any) -> Any:
    # numba's own enum types neither index arrays nor mix with the integers stored in records.
    return types.Module(enumeration)


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, members_type: Any) -> None:
        super().__init__(manager, members_type, [("left", types.EphemeralPointer(types.int64))])


type_callable(bit)(lambda _: lambda member: types.int64(types.int64))
type_callable(has)(lambda _: lambda bits, member: types.boolean(types.int64, types.int64))
type_callable(size)(lambda _: lambda bits: types.int64(types.int64))
type_callable(lowest)(lambda _: lambda bits: types.int64(types.int64))
type_callable(call_at)(lambda _: lambda address, first, second: types.int64(*[types.int64] * 3))
type_callable(each)(lambda _: lambda bits: _Members()(types.int64))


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


@lower_builtin(each, types.int64)
def _each(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    members = context.make_helper(builder, signature.return_type)
    members.left = cgutils.alloca_once_value(builder, *arguments)
    return members._getvalue()


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    members = context.make_helper(builder, signature.args[0], value=arguments[0])
    left = builder.load(members.left)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), members.left)


@lower_builtin(call_at, types.int64, types.int64, types.int64)
def _call_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, *passed = arguments
    function = ir.FunctionType(address.type, [address.type] * 2)
    return builder.call(builder.inttoptr(address, function.as_pointer()), passed)
