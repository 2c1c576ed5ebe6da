"""Sets of up to 64 small numbers, such as Regions, held as the bits of one integer."""

from collections.abc import Iterable

import numpy as np

from gcwsim.engine.instructions import bit, each, has, lowest, size
from gcwsim.engine.kernel import kernel

__all__ = ["bit", "bits_of", "each", "has", "lowest", "nth", "size"]


def bits_of(members: Iterable[int]) -> int:
    """The set of `members`. For Python only."""
    return int(np.uint64(sum(1 << member for member in set(members))).astype(np.int64))


@kernel
def nth(bits: int, index: int) -> int:
    for _ in range(index):
        bits &= bits - 1
    return lowest(bits)
