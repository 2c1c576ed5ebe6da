"""A designer's modifiers, as kernels read them. A set of modifiers is the bits of one integer."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from gcwsim.engine.bits import bits_of, each
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Modifiers
from gcwsim.rules.modifiers import NO_EFFECT, Modifier


def pack_modifiers(
    packed: Modifiers,
    modifiers: Sequence[Modifier],
    conditions: Mapping[str, Sequence[Any]],
    types: Sequence[str],
    in_mix: Collection[str],
) -> None:
    """`conditions` has the values of each, by code, in the order that `applying` is given them.

    `types` names the kinds of unit, by code, and `in_mix` are those that have counters.
    """
    live = {
        number: modifier
        for number, modifier in enumerate(modifiers)
        if modifier.effect != NO_EFFECT and getattr(modifier, "unit", None) in (None, *in_mix)
    }

    def asking(key: str, *values: Any) -> int:
        return bits_of(n for n, modifier in live.items() if getattr(modifier, key, None) in values)

    packed.live, packed.without_unit = bits_of(live), asking("unit", None)
    for number, modifier in live.items():
        packed.die[number], packed.shift[number] = modifier.effect
    for index, (key, values) in enumerate(conditions.items() if live else ()):
        for code, value in enumerate(values):
            packed.allowed[index, code] = asking(key, None, value)
    for kind, name in enumerate(types):
        packed.with_unit[kind] = asking("unit", name)


@kernel
def applying(modifiers: Modifiers, kinds: int, facts: tuple[int, ...]) -> int:
    """The set that applies, given the set of kinds taking part and a code for each condition."""
    found = modifiers.without_unit
    for kind in each(kinds):
        found |= modifiers.with_unit[kind]
    for condition, code in enumerate(facts):
        found &= modifiers.allowed[condition, code]
    return found


@kernel
def added_up(modifiers: Modifiers, chosen: int) -> tuple[int, int]:
    """What a set of modifiers adds to the die, and how many columns it shifts to the right."""
    die = shift = 0
    for number in each(chosen):
        die, shift = die + modifiers.die[number], shift + modifiers.shift[number]
    return die, shift
