"""Dice, and the exact chance of each roll."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache


@dataclass(frozen=True)
class Dice:
    """`count` dice whose faces run up from `first`, added or read as tens and units.

    `keep` adds only that many of the highest dice, or of the lowest if it is negative. `others`
    are further dice, each with 1 if it is added and -1 if it is taken off. `plus` is a constant.
    """

    count: int
    sides: int
    first: int = 1
    digits: bool = False
    keep: int = 0
    others: tuple[tuple[int, "Dice"], ...] = ()
    plus: int = 0

    @property
    def name(self) -> str:
        """The usual notation, which `parse_dice` reads back."""
        if self.digits:
            return "d" + str(self.sides) * self.count
        name = f"{self.count if self.count > 1 else ''}d{self.sides}"
        if self.first != 1:
            name += f" (0-{self.sides - 1})"
        if self.keep:
            name += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        name += "".join(("+" if sign > 0 else "-") + dice.name for sign, dice in self.others)
        return f"{name}{self.plus:+}" if self.plus else name

    @property
    def is_sum(self) -> bool:
        """Whether the roll is the plain sum of `count` dice numbered from 1."""
        return self == Dice(self.count, self.sides)

    def chances(self) -> dict[int, Fraction]:
        """The chance of each roll, lowest roll first."""
        return dict(_chances(self))

    def modified(self, roll: int, modifier: int) -> int:
        """The roll after a modifier. On d66 it steps along the rolls: 16 plus 1 is 21."""
        if not self.digits:
            return roll + modifier
        rolls = list(_chances(self))
        return rolls[min(max(rolls.index(roll) + modifier, 0), len(rolls) - 1)]


D66 = Dice(2, 6, digits=True)


@lru_cache(maxsize=256)
def _chances(dice: Dice) -> dict[int, Fraction]:
    ways = {dice.plus: 1}
    for sign, term in ((1, replace(dice, others=(), plus=0)), *dice.others):
        ways = _added(ways, {sign * roll: count for roll, count in _ways(term).items()})
    total = sum(ways.values())
    return {roll: Fraction(ways[roll], total) for roll in sorted(ways)}


def _ways(dice: Dice) -> dict[int, int]:
    """In how many ways like dice give each roll."""
    faces = dict.fromkeys(range(dice.first, dice.first + dice.sides), 1)
    if dice.keep:
        import icepool

        die = icepool.Die(faces)
        kept = (die.highest if dice.keep > 0 else die.lowest)(dice.count, abs(dice.keep))
        return dict(kept.items())
    ways = {0: 1}
    for _ in range(dice.count):
        ways = _added({roll * (10 if dice.digits else 1): n for roll, n in ways.items()}, faces)
    return ways


def _added(first: Mapping[int, int], second: Mapping[int, int]) -> dict[int, int]:
    ways = Counter[int]()
    for roll, count in first.items():
        for other, times in second.items():
            ways[roll + other] += count * times
    return ways
