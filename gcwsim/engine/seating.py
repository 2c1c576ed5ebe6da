"""Seating answerers in a state that is about to be played. For Python only."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import c_void_p, cast

import numpy as np

from gcwsim.engine.instructions import CALLABLE
from gcwsim.engine.state import SharedState

EVERY_KIND = -1


def seat(
    states: np.ndarray,
    address: int,
    kinds: Sequence[int],
    *,
    memory: np.ndarray | None = None,
    reviews: bool = False,
    scripted: bool = True,
    unlisted: int = 0,
) -> None:
    """Pass each side's `kinds` of decision to the function at `address`, after those seated.

    Without `scripted`, the scripted player is not asked for a suggestion, which saves its time.
    Then the answerer may also do without a list of options, for the set of kinds `unlisted`.
    """
    game: SharedState = states[0]
    seam = game.seam
    answerer = seam.answerers[seam.answerer_count]
    seam.answerer_count += 1
    seam.address = states.ctypes.data
    answerer.address, answerer.reviews = address, reviews
    answerer.memory = 0 if memory is None else memory.ctypes.data
    for side, taken in enumerate(kinds):
        answerer.kinds[side] = taken
        seam.passed_on[side] |= taken
        seam.unscripted[side] |= 0 if scripted else taken
        seam.listed[side] |= taken if scripted else taken & ~unlisted


def unseat(states: np.ndarray) -> None:
    """Leave a state that has been played to its scripted players, with nothing for an onlooker."""
    game: SharedState = states[0]
    seam = game.seam
    seam.answerer_count = 0
    seam.passed_on[:] = seam.unscripted[:] = seam.listed[:] = 0
    game.journal.excess_pips[:] = game.journal.house_surprises[:] = 0


@contextmanager
def address_of(answer: Callable[[], int]) -> Iterator[int]:
    """An address at which compiled code can call `answer`, which picks an option by its index.

    An exception cannot cross compiled code. So the game is stopped, and it is raised again here.
    """
    failures: list[BaseException] = []

    def reply(_state: int, _memory: int) -> int:
        try:
            return answer() + 1
        except BaseException as error:
            failures.append(error)
            return 0

    pointer = CALLABLE(reply)
    try:
        yield cast(pointer, c_void_p).value or 0
    except RuntimeError:
        if not failures:
            raise
    if failures:
        raise failures[0]
