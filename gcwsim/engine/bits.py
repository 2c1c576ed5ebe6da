"""Sets of up to 64 small numbers, such as Regions, held as the bits of one integer."""

from collections.abc import Iterable

import numpy as np

from gcwsim.engine.instructions import bit, each, has, lowest, size
from gcwsim.engine.kernel import inlined, kernel

__all__ = ["bit", "bits_of", "each", "from_on", "has", "lowest", "lowest_bit", "nth", "size"]


def bits_of(members: Iterable[int]) -> int:
    """The set of `members`. For Python only."""
    return int(np.uint64(sum(1 << member for member in set(members))).astype(np.int64))


@inlined
def lowest_bit(bits: int) -> int:
    """The set of only the first member, if there is one."""
    return bits & -bits


@inlined
def from_on(first: int) -> int:
    """The set of `first` and every later number."""
    return -bit(first)


@kernel
def nth(bits: int, index: int) -> int:
    for _ in range(index):
        bits &= bits - 1
    return lowest(bits)
