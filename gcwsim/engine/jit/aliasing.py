"""Telling the optimizer which reads and writes cannot touch the same memory.

Without this, any write to the state might have changed the rules, and all is read afresh.
"""

from typing import Any

from llvmlite import ir


def mark(access: Any, place: Any) -> Any:
    """Say that a load or a store meets no other that is marked with a different `place`.

    That is a field's name, or the type of an array, which stays with it when it is passed on.
    """
    module, start = access.module, ir.IntType(64)(0)
    sort = module.add_metadata([str(place), module.add_metadata(["state"]), start])
    access.set_metadata("tbaa", module.add_metadata([sort, sort, start]))
    return access
