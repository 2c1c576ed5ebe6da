"""Loading and calling what `compiler.py` made. It needs no numba, which is slow to import."""

import pickle
from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, Structure, c_int32, c_int64, c_void_p, string_at
from typing import Any

from llvmlite import binding as llvm

from gcwsim.engine.jit.arguments import words

SYMBOL = "gcwsim_program"
"""It takes 64-bit words. It returns its result, or minus the address of a `_Failure`."""


class _Failure(Structure):
    """How numba's functions tell of an exception. It is a constant in the machine code."""

    _fields_ = (("pickle", c_void_p), ("length", c_int32))


_engines: list[Any] = []
"""Other programs hold the addresses of loaded code, so it is never freed."""


def target_machine(**options: Any) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(jit=True, **options)


def load(machine_code: bytes, kinds: Sequence[Any]) -> tuple[Callable[..., int], int]:
    """The program as a function whose arguments are of these `kinds`, and its address."""
    # llvmlite's memory manager keeps code and constants together, as short addresses need.
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine(), use_lmm=True)
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code))
    engine.finalize_object()
    _engines.append(engine)
    address = engine.get_function_address(SYMBOL)

    def call(*arguments: Any) -> int:
        pairs = zip(kinds, arguments, strict=True)
        passed = [word for kind, argument in pairs for word in words(kind, argument)]
        result = int(CFUNCTYPE(c_int64, *[c_int64] * len(passed))(address)(*passed))
        if result < 0:
            failure = _Failure.from_address(-result)
            exception, message, _ = pickle.loads(string_at(failure.pickle, failure.length))
            raise exception(*message)
        return result

    return call, address
