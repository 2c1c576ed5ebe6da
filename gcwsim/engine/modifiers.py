"""A designer's modifiers, as kernels read them. A set of modifiers is the bits of one integer."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from gcwsim.engine.bits import bits_of, each
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Modifiers, SharedState
from gcwsim.rules.modifiers import NO_EFFECT, Modifier


def pack_modifiers(
    packed: Modifiers,
    modifiers: Sequence[Modifier],
    conditions: Mapping[str, Sequence[Any]],
    types: Sequence[str],
    in_mix: Collection[str],
    last_turn: int,
) -> None:
    """`conditions` has the values of each, by code, in the order that `applying` is given them.

    `types` names the kinds of unit, by code, and `in_mix` are those that have counters.
    """
    live = {
        number: modifier
        for number, modifier in enumerate(modifiers)
        if modifier.effect != NO_EFFECT and getattr(modifier, "unit", None) in (None, *in_mix)
        if modifier.turns_up_to(last_turn)
    }

    def asking(key: str, *values: Any) -> int:
        return bits_of(n for n, modifier in live.items() if getattr(modifier, key, None) in values)

    packed.live, packed.without_unit = bits_of(live), asking("unit", None)
    for number, modifier in live.items():
        packed.die[number], packed.shift[number] = modifier.effect
        # Players may weigh a modifier during the set-up, which is turn 0.
        turns = modifier.turns_up_to(last_turn) if modifier.when else slice(None)
        packed["in_season"][turns] |= 1 << number
    if live:
        packed.season[:] = np.unique(packed["in_season"], return_inverse=True)[1]
    for index, (key, values) in enumerate(conditions.items() if live else ()):
        for code, value in enumerate(values):
            packed.allowed[index, code] = asking(key, None, value)
    for kind, name in enumerate(types):
        packed.with_unit[kind] = asking("unit", name)


@kernel
def applying(game: SharedState, kinds: int, facts: tuple[int, ...]) -> int:
    """The set that applies now, given the set of kinds taking part and a code for each fact."""
    modifiers = game.rules.modifiers
    found = modifiers.without_unit
    for kind in each(kinds):
        found |= modifiers.with_unit[kind]
    for condition, code in enumerate(facts):
        found &= modifiers.allowed[condition, code]
    return found & modifiers.in_season[game.position.turn]


@kernel
def naming(game: SharedState, kind: int) -> int:
    """The set of those that name a kind of unit, and are in season."""
    return game.rules.modifiers.with_unit[kind] & game.rules.modifiers.in_season[game.position.turn]


@kernel
def added_up(modifiers: Modifiers, chosen: int) -> tuple[int, int]:
    """What a set of modifiers adds to the die, and how many columns it shifts to the right."""
    die = shift = 0
    for number in each(chosen):
        die, shift = die + modifiers.die[number], shift + modifiers.shift[number]
    return die, shift
