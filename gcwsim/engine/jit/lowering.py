"""Turning a kernel's reads and writes of the state into few instructions.

They are most of a kernel. For each, numba would build a whole array's description, which takes long
to write out and longer to optimize away.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, lowering
from numba.core import ir as numba_ir

from gcwsim.engine.jit.aliasing import mark

NUMBERS = (types.Number, types.Boolean)


class Lowering(lowering.Lower):
    """In a kernel an index never counts from the end, so an element is one address away."""

    def lower_inst(self, inst: Any) -> None:
        is_static = isinstance(inst, numba_ir.StaticSetItem)
        if is_static and self._is_element(inst.target, inst.index_var):
            self.lower_setitem(inst.target, inst.index_var, inst.value, None)
        elif isinstance(inst, numba_ir.SetAttr) and self._is_number(inst.target, inst.attr):
            kind = self.typeof(inst.target.name).typeof(inst.attr)
            self._store(inst.value, kind, self._field(inst.target, inst.attr, kind), inst.attr)
        else:
            super().lower_inst(inst)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op == "static_getitem" and self._is_element(expr.value, expr.index_var):
            return self.lower_getitem(resty, expr, expr.value, expr.index_var, None)
        if expr.op != "getattr" or not isinstance(self.typeof(expr.value.name), types.Record):
            return super().lower_expr(resty, expr)
        field = self.typeof(expr.value.name).typeof(expr.attr)
        if not isinstance(field, types.NestedArray):
            return self._load(field, self._field(expr.value, expr.attr, field), resty, expr.attr)
        model = self.context.data_model_manager[field]
        known = {
            "nitems": field.nitems,
            "itemsize": field.size,
            "shape": field.shape,
            "strides": field.strides,
        }
        constant = model.get_value_type()([known.get(name) for name in model._fields])
        data = self._field(expr.value, expr.attr, field.dtype)
        return self.builder.insert_value(constant, data, model.get_field_position("data"))

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if not self._is_element(value, index):
            return super().lower_getitem(resty, expr, value, index, signature)
        array = self.typeof(value.name)
        return self._load(array.dtype, self._element(value, index), resty, array)

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        if not self._is_element(target_var, index_var):
            return super().lower_setitem(target_var, index_var, value_var, signature)
        array = self.typeof(target_var.name)
        return self._store(value_var, array.dtype, self._element(target_var, index_var), array)

    def _is_element(self, array: Any, index: Any) -> bool:
        """Whether `array[index]` is one element of an array in a record."""
        if index is None or not isinstance(kind := self.typeof(array.name), types.NestedArray):
            return False
        indices = _members(self.typeof(index.name))
        return len(indices) == kind.ndim and all(isinstance(i, types.Integer) for i in indices)

    def _is_number(self, record: Any, name: str) -> bool:
        kind = self.typeof(record.name)
        return isinstance(kind, types.Record) and isinstance(kind.typeof(name), NUMBERS)

    def _field(self, record: Any, name: str, kind: Any) -> Any:
        offset, stored = self.typeof(record.name).offset(name), self.context.get_data_type(kind)
        return cgutils.get_record_member(self.builder, self.loadvar(record.name), offset, stored)

    def _element(self, array: Any, index: Any) -> Any:
        builder, kind, index_kind = self.builder, self.typeof(array.name), self.typeof(index.name)
        value = self.loadvar(index.name)
        is_tuple = isinstance(index_kind, types.BaseTuple)
        values = cgutils.unpack_tuple(builder, value) if is_tuple else [value]
        typed = zip(values, _members(index_kind), strict=True)
        indices = [self.context.cast(builder, each, its, types.intp) for each, its in typed]
        if self.context.enable_boundscheck:
            for each, size in zip(indices, kind.shape, strict=True):
                cgutils.do_boundscheck(self.context, builder, each, each.type(size))
        position = self.context.data_model_manager[kind].get_field_position("data")
        data = builder.extract_value(self.loadvar(array.name), position)
        row = self.context.get_data_type(kind.dtype)
        for size in reversed(kind.shape[1:]):
            row = ir.ArrayType(row, size)
        return builder.gep(builder.bitcast(data, row.as_pointer()), indices, inbounds=True)

    def _load(self, kind: Any, address: Any, wanted: Any, place: Any) -> Any:
        if isinstance(kind, NUMBERS):
            stored = mark(self.builder.load(address), place)
            value = self.context.data_model_manager[kind].from_data(self.builder, stored)
        else:
            value = self.context.unpack_value(self.builder, kind, address)
        return self.context.cast(self.builder, value, kind, wanted)

    def _store(self, variable: Any, kind: Any, address: Any, place: Any) -> None:
        value = self.loadvar(variable.name)
        value = self.context.cast(self.builder, value, self.typeof(variable.name), kind)
        stored = self.context.data_model_manager[kind].as_data(self.builder, value)
        store = self.builder.store(stored, address)
        if isinstance(kind, NUMBERS):
            mark(store, place)


def _members(index: Any) -> list[Any]:
    return list(index) if isinstance(index, types.BaseTuple) else [index]
