"""How numba compiles a game: as one program.

Left to itself, numba optimizes each function together with all that it calls, and makes machine
code for each, so a verb deep in the call tree is compiled again at every level above it. Here a
kernel is only translated, and then all are linked and optimized once.

This leans on numba's internals, so it is used only with the versions that `options.py` lists.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from inspect import CO_VARARGS
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import typeof, types
from numba.core import codegen, compiler, compiler_lock, typed_passes, untyped_passes
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from gcwsim.engine.jit import instructions, vectors  # noqa: F401  (they teach numba as they load)
from gcwsim.engine.jit.arguments import declared, example
from gcwsim.engine.jit.lowering import Lowering
from gcwsim.engine.jit.machine_code import SYMBOL, target_machine
from gcwsim.engine.jit.options import CHECKS, NO_WRAPPERS, OPTIONS
from gcwsim.engine.jit.source import CHECKED, Source


class _Part(codegen.JITCodeLibrary):
    """One kernel's code, and a list of what it calls."""

    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        """Left until the whole program is linked."""

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _Lowering(typed_passes.NativeLowering):
    lowering_class = Lowering


PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    _Lowering,
    typed_passes.NoPythonBackend,
)
"""numba's other passes serve parts of Python that no kernel uses."""


class _Pipeline(compiler.Compiler):
    def _compile_core(self) -> Any:
        state = self.state
        state.library = _Part(state.targetctx.codegen(), state.func_id.func_name)
        with ConfigStack().enter(state.flags.copy()):
            for step in PASSES:
                step().run_pass(state)
        return state.cr


@contextmanager
def _remembering_types() -> Iterator[None]:
    """Type inference asks the same few questions thousands of times."""
    context = cpu_target.typing_context
    resolve = context.resolve_function_type
    positional = cache(lambda function, arguments: resolve(function, arguments, {}))

    def resolve_call(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or any(isinstance(each, slice) for each in arguments):
            return resolve(function, arguments, keywords)
        return positional(function, tuple(arguments))

    context.resolve_function_type = resolve_call
    context.resolve_getattr = cache(context.resolve_getattr)
    try:
        yield
    finally:
        del context.resolve_function_type, context.resolve_getattr


def compile_whole(function: Callable[..., Any]) -> bytes:
    """An object file, which `machine_code.py` can load."""
    with compiler_lock.global_compiler_lock, _remembering_types():
        for each, inline in Source(function).kernels.items():
            _register(each, inline)
        cpu_target.target_context.refresh()
        arguments = tuple(typeof(example(kind)) for kind in declared(function))
        main = _translate(function, arguments, None)
        module = _linked(main)
        generator = cpu_target.target_context.codegen()
        _, name, features = generator.magic_tuple()
        machine = target_machine(cpu=name, features=features, reloc="pic", codemodel="small")
        _optimize(module, machine)
        # The code is loaded without numba, so it can call nothing that numba supplies.
        for each in module.functions:
            if each.is_declaration and each.name.startswith(("NRT_", "numba_", "Py", "_Py")):
                raise TypingError(f"a kernel needs {each.name}")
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
    cpu_target.options.parse_as_flags(flags, options | (CHECKS if function in CHECKED else {}))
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
    """Let compiled code call `function`."""
    named, has_star = function.__code__.co_argcount, function.__code__.co_flags & CO_VARARGS
    parameters = inspect.signature(function)

    def translated(arguments: tuple[Any, ...]) -> Any:
        if has_star:
            arguments = (*arguments[:named], types.Tuple(arguments[named:]))
        return _translate(function, arguments, inline)

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: tuple[Any, ...], keywords: Any) -> Any:
            try:
                bound = parameters.bind(*arguments, **keywords)
            except TypeError as error:
                raise TypingError(str(error)) from None
            bound.apply_defaults()
            kinds = (each if isinstance(each, types.Type) else typeof(each) for each in bound.args)
            plain = tuple(map(types.unliteral, kinds))
            signature = translated(plain).signature.return_type(*plain)
            return signature if has_star else signature.replace(pysig=parameters)

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = translated(signature.args)
        if has_star:
            rest = context.make_tuple(builder, part.signature.args[-1], arguments[named:])
            arguments = (*arguments[:named], rest)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, part.signature, arguments)
