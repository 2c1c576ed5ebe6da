"""Remembering what a player has worked out, from one game of a batch to the next.

The key must hold all that the answer depends on, besides the rules and the policies. Then a memo
only saves time, and a game is the same whichever games came before it.
"""

import numpy as np

from gcwsim.engine.dice import GOLDEN
from gcwsim.engine.kernel import inlined
from gcwsim.engine.parts import Array, Part, array

SLOT_BITS = 11
SLOTS = 2**SLOT_BITS
MULTIPLIER = GOLDEN.view(np.int64)


class Memo(Part):
    """One of an array of `SLOTS`."""

    key: Array[int] = array(3)
    values: Array[float] = array(5)


@inlined
def look_up(memos: Array[Memo], key: tuple[int, int, int]) -> tuple[int, bool]:
    """The slot for a key, which is not all 0, and whether it is filled in. If not, fill it in."""
    slot = folded(folded(folded(0, key[0]), key[1]), key[2]) >> (64 - SLOT_BITS) & SLOTS - 1
    held = memos[slot].key
    is_known = (held[0] ^ key[0]) | (held[1] ^ key[1]) | (held[2] ^ key[2]) == 0
    held[0], held[1], held[2] = key
    return slot, is_known


@inlined
def folded(digest: int, number: int) -> int:
    """A 64-bit hash of some numbers, from that of all but the last."""
    return (digest ^ digest >> 32 ^ number) * MULTIPLIER  # type: ignore[return-value]
