"""Counter-based dice.

A draw is a hash of the seed, game number, turn, side, purpose, place and how many draws were
made there before. No state carries from one draw to another elsewhere, so two variants of a game
keep meeting the same dice after their paths part.
"""

import numpy as np

from gcwsim.engine.codes import POLICY_NOISE, SharedEvent
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import SharedState

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
OCCURRENCE_BITS = 24
KEY_BITS = 30
"""Of a place and an occurrence together."""
DRAW_BITS = 32


@kernel
def scramble(value: np.uint64) -> np.uint64:
    """The SplitMix64 finalizer: a one-to-one mixing of 64 bits."""
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@kernel
def game_key(seed: int, number: int) -> np.uint64:
    # The seed is scrambled before the number is added, or seed 1 would share seed 2's games.
    return scramble(scramble(np.uint64(seed) + GOLDEN) + np.uint64(number) * GOLDEN)


@inlined
def draw(game: SharedState, side: int, purpose: int, place: int) -> int:
    """32 random bits."""
    # The epoch rises every turn, so an older count reads as zero and none needs clearing.
    first = game.dice.epoch << OCCURRENCE_BITS
    stamp = max(game.dice.draws[purpose, side, place], first)
    game.dice.draws[purpose, side, place] = stamp + 1
    occurrence = stamp - first
    log(game, SharedEvent.DRAW, side, (purpose, place, occurrence))
    return bits_for(game.dice.key, game.position.turn, side, purpose, place, occurrence)


@kernel
def bits_for(
    key: np.uint64, turn: int, side: int, purpose: int, place: int, occurrence: int
) -> int:
    """Outside a kernel, `key` may be an array, for many games at once."""
    occasion = turn << 36 | side << 35 | purpose << KEY_BITS
    counter = occasion | place << OCCURRENCE_BITS | occurrence
    bits = scramble(key + np.uint64(counter) * GOLDEN)
    return np.int64(bits >> np.uint64(64 - DRAW_BITS))  # type: ignore[return-value]


@apart
def roll(game: SharedState, side: int, purpose: int, place: int, count: int, sides: int) -> int:
    """The sum of `count` dice. `place` is a Region, or 0 for a roll made nowhere in particular."""
    total = count
    for _ in range(count):
        total += draw(game, side, purpose, place) * sides >> DRAW_BITS
    game.journal.excess_pips[purpose, side] += 2 * total - count * (sides + 1)
    return total


@kernel
def d6(game: SharedState, side: int, purpose: int, place: int) -> int:
    die = 1 + (draw(game, side, purpose, place) * 6 >> DRAW_BITS)
    game.journal.excess_pips[purpose, side] += 2 * die - 7
    return die


@apart
def pick(game: SharedState, side: int, place: int, choices: int) -> int:
    """For policies: one of `choices`, counted from 0, on a key that the rules never use."""
    return draw(game, side, POLICY_NOISE, place) * choices >> DRAW_BITS
