"""How numba compiles a game: as one program.

Left to itself, numba optimizes each function together with all that it calls, and makes machine
code for each, so a verb deep in the call tree is compiled again at every level above it. Here a
kernel is only translated, and the batch loop links them all and optimizes them once.

This leans on numba's internals, so it is used only with the versions that `programs.py` lists.
"""

from collections.abc import Callable
from functools import cache
from inspect import CO_VARARGS
from typing import Any

from llvmlite import binding as llvm
from numba import types
from numba.core import cgutils, codegen, compiler, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numba.np import arrayobj

from gcwsim.engine.jit.options import NO_WRAPPERS, OPTIONS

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


class _Program(codegen.JITCodeLibrary):
    """The batch loop, with every kernel that it reaches."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        libraries = dict.fromkeys(self._linking_libraries)
        waiting = list(libraries)
        while waiting:
            library = waiting.pop()
            if isinstance(library, _Part):
                waiting += [other for other in library._linking_libraries if other not in libraries]
                libraries |= dict.fromkeys(library._linking_libraries)
        # numba's own helpers are linked only if already called for, so they come last.
        self._linking_libraries = sorted(libraries, key=lambda one: not isinstance(one, _Part))
        self._entry_points = {f.name for f in self._final_module.functions if not f.is_declaration}
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._entry_points:
                function.linkage = llvm.Linkage.internal
        # A game's loops run a few times each, too few to repay vectors or unrolling.
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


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


class Pipeline(compiler.Compiler):
    """numba's own passes, ending in the lowering and the libraries above."""

    def define_pipelines(self) -> list[Any]:
        library = _Part if self.state.flags.no_compile else _Program
        self.state.library = library(self.state.targetctx.codegen(), self.state.func_id.func_name)
        self.state.library.enable_object_caching()
        (manager,) = super().define_pipelines()
        manager.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, description)
            for step, description in manager.passes
            if step.name() not in UNNEEDED_PASSES
        ]
        manager.finalize()
        return [manager]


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
        *contexts, function, arguments, None, flags, {}, pipeline_class=Pipeline
    )
    if inline is False:
        part.library._final_module.get_function(part.fndesc.mangled_name).add_function_attribute(
            "noinline"
        )
    return part


def register(function: Callable[..., Any], inline: bool | None) -> None:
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
