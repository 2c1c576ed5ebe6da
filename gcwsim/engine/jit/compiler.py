"""How numba compiles a game: as one program.

Left to itself, numba optimizes each function together with all that it calls, and makes machine
code for each, so a verb deep in the call tree is compiled again at every level above it. Here a
kernel is only translated, and then all are linked and optimized once.

This leans on numba's internals, so it is used only with the versions that `options.py` lists.
"""

from collections.abc import Callable
from functools import cache
from inspect import CO_VARARGS
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils, codegen, compiler, compiler_lock, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numba.np import arrayobj

from gcwsim.engine.jit import instructions, vectors  # noqa: F401  (they teach numba as they load)
from gcwsim.engine.jit.arguments import declared, example
from gcwsim.engine.jit.machine_code import SYMBOL, target_machine
from gcwsim.engine.jit.options import NO_WRAPPERS, OPTIONS
from gcwsim.engine.jit.source import Source

UNNEEDED_PASSES = {
    *("with_lifting", "inline_closure_likes", "inline_inlinables", "inline_overloads"),
    *("make_function_op_code_to_jit_function", "rewrite_semantic_constants", "dead_branch_prune"),
    *("find_literally", "literal_unroll", "LiteralPropagation", "nopython_rewrites"),
    *("nopython_supported_feature_validation", "dump_parfor_diagnostics"),
}
"""They serve parts of Python that no kernel uses, and cost a seventh of the time to compile."""


class _Part(codegen.JITCodeLibrary):
    """One kernel's code, and a list of what it calls."""

    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        """Left until the whole program is linked."""

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _Lower(lowering.Lower):
    """In a kernel an index never counts from the end, so an element is one address away."""

    def _element(self, array: Any, index: Any) -> Any:
        """The address of `array[index]`, or None if that is not one element."""
        array_type, index_type = self.typeof(array.name), self.typeof(index.name)
        is_tuple = isinstance(index_type, types.BaseTuple)
        index_types = list(index_type) if is_tuple else [index_type]
        if not isinstance(array_type, types.Array) or len(index_types) != array_type.ndim:
            return None
        if not all(isinstance(each, types.Integer) for each in index_types):
            return None
        context, builder, value = self.context, self.builder, self.loadvar(index.name)
        values = cgutils.unpack_tuple(builder, value) if is_tuple else [value]
        typed = zip(values, index_types, strict=True)
        indices = [context.cast(builder, each, its, types.intp) for each, its in typed]
        struct = context.make_array(array_type)(context, builder, self.loadvar(array.name))
        return cgutils.get_item_pointer(
            context, builder, array_type, struct, indices, boundscheck=context.enable_boundscheck
        )

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if (address := self._element(value, index)) is None:
            return super().lower_getitem(resty, expr, value, index, signature)
        array_type = self.typeof(value.name)
        item = arrayobj.load_item(self.context, self.builder, array_type, address)
        return self.context.cast(self.builder, item, array_type.dtype, resty)

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        if (address := self._element(target_var, index_var)) is None:
            return super().lower_setitem(target_var, index_var, value_var, signature)
        array_type, value = self.typeof(target_var.name), self.loadvar(value_var.name)
        item = self.context.cast(self.builder, value, self.typeof(value_var.name), array_type.dtype)
        return arrayobj.store_item(self.context, self.builder, array_type, item, address)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "gcwsim_lowering"
    lowering_class = _Lower


class _Pipeline(compiler.Compiler):
    """numba's own passes, ending in the lowering and the library above."""

    def define_pipelines(self) -> list[Any]:
        self.state.library = _Part(self.state.targetctx.codegen(), self.state.func_id.func_name)
        (manager,) = super().define_pipelines()
        manager.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, description)
            for step, description in manager.passes
            if step.name() not in UNNEEDED_PASSES
        ]
        manager.finalize()
        return [manager]


def compile_whole(function: Callable[..., Any]) -> bytes:
    """An object file, which `machine_code.py` can load."""
    for each, inline in Source(function).kernels.items():
        _register(each, inline)
    with compiler_lock.global_compiler_lock:
        cpu_target.target_context.refresh()
        arguments = tuple(typeof(example(kind)) for kind in declared(function))
        main = _translate(function, arguments, None)
        module = _linked(main)
        generator = cpu_target.target_context.codegen()
        _, cpu, features = generator.magic_tuple()
        machine = target_machine(cpu=cpu, features=features, reloc="pic", codemodel="small")
        _optimize(module, machine)
        return bytes(machine.emit_object(module))


def _linked(main: Any) -> Any:
    """One module of every kernel that `main` reaches, of which only the way in is visible."""
    libraries = [main.library]
    for library in libraries:
        if isinstance(library, _Part):
            called = dict.fromkeys(library._linking_libraries)
            libraries += [each for each in called if each not in libraries]
    module = llvm.parse_assembly(str(_way_in(main)))
    # numba's own helpers are linked only if already called for, so they come last.
    for library in sorted(libraries, key=lambda each: not isinstance(each, _Part)):
        module.link_in(library._get_module_for_linking(), preserve=True)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != SYMBOL:
            symbol.linkage = llvm.Linkage.internal
    return module


def _way_in(main: Any) -> ir.Module:
    """The function named `SYMBOL`, which calls `main` as numba's own functions call each other."""
    module, word = cpu_target.target_context.create_module(SYMBOL), ir.IntType(64)
    inner = cpu_target.target_context.declare_function(module, main.fndesc)
    result_type, failure_type, *parameters = (argument.type for argument in inner.args)
    outer = ir.Function(module, ir.FunctionType(word, parameters), SYMBOL)
    builder = ir.IRBuilder(outer.append_basic_block())
    result, failure = builder.alloca(word), builder.alloca(failure_type.pointee)
    status = builder.call(inner, [builder.bitcast(result, result_type), failure, *outer.args])
    failed = builder.icmp_signed(">", status, status.type(0))
    where = builder.neg(builder.ptrtoint(builder.load(failure), word))
    builder.ret(builder.select(failed, where, builder.load(result)))
    return module


def _optimize(module: Any, machine: Any) -> None:
    # A game's loops run a few times each, too few to repay vectors or unrolling.
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)


@cache
def _translate(
    function: Callable[..., Any], arguments: tuple[Any, ...], inline: bool | None
) -> Any:
    flags = compiler.Flags()
    options = {"nopython": True, "forceinline": bool(inline), **OPTIONS, **NO_WRAPPERS}
    cpu_target.options.parse_as_flags(flags, options)
    flags.no_compile = True
    contexts = cpu_target.typing_context, cpu_target.target_context
    part = compiler.compile_extra(
        *contexts, function, arguments, None, flags, {}, pipeline_class=_Pipeline
    )
    if inline is False:
        part.library._final_module.get_function(part.fndesc.mangled_name).add_function_attribute(
            "noinline"
        )
    return part


@cache
def _register(function: Callable[..., Any], inline: bool | None) -> None:
    """Let compiled code call `function`, with positional arguments."""
    named, has_star = function.__code__.co_argcount, function.__code__.co_flags & CO_VARARGS

    def translated(arguments: tuple[Any, ...]) -> Any:
        if has_star:
            arguments = (*arguments[:named], types.Tuple(arguments[named:]))
        return _translate(function, arguments, inline)

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: tuple[Any, ...], _: Any) -> Any:
            plain = tuple(map(types.unliteral, arguments))
            return translated(plain).signature.return_type(*plain)

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = translated(signature.args)
        if has_star:
            rest = context.make_tuple(builder, part.signature.args[-1], arguments[named:])
            arguments = (*arguments[:named], rest)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, part.signature, arguments)
