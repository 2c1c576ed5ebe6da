"""Every type of unit under one set of rules: the game's own, then a designer's."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from gcwsim.engine.codes import labels
from gcwsim.games.algeria.codes import FIRST_NEW_TYPE, Kind, Order
from gcwsim.games.algeria.spec.schema import UnitType, Values
from gcwsim.rules.unit_types import inherited


class Mobilized(NamedTuple):
    code: int
    like: Kind
    """The built-in kind whose rules it follows, which may be itself."""
    cost: int
    cost_abroad: int
    upkeep: float
    counters: int
    unit: UnitType

    @property
    def width(self) -> int:
        """The bits that count it in a force."""
        return max(self.counters.bit_length(), self.code < FIRST_NEW_TYPE)


def types_in(values: Values) -> dict[str, Mobilized]:
    """By name, in the order of their codes."""
    costs, mix = dict(values.costs), dict(values.counters)
    upkeeps = dict(values.upkeep if values.reinforcement.upkeep else values.activation)
    types = {}
    for kind in Kind:
        counter = Kind.DIVISION.label if kind == Kind.DISPERSED else kind.label
        prices = costs[counter], costs.get(f"{counter}_abroad", costs[counter])
        unit = getattr(values.units, kind.label)
        types[kind.label] = Mobilized(
            kind, kind, *prices, upkeeps.get(counter, 0), mix[counter], unit
        )
    # By name, so that the order of a file or of a sheet's rows changes no game.
    for code, (name, new) in enumerate(sorted(values.units.added.items()), FIRST_NEW_TYPE):
        like = types[new.like]
        cost, upkeep = costs.get(name, like.cost), upkeeps.get(name, like.upkeep)
        abroad, unit = max(0, cost + like.cost_abroad - like.cost), inherited(new, like.unit)
        types.setdefault(
            name, Mobilized(code, like.like, cost, abroad, upkeep, mix.get(name, 0), unit)
        )
    return types


def code_names(values: Values) -> list[str]:
    """The labels of all that can be ordered: each `Kind`, each `Order`, then the new types."""
    return [*labels(Kind, Order), *sorted(values.units.added)]


def first_bits(types: Mapping[str, Mobilized]) -> dict[str, int]:
    """Where each type's count begins in a force. See `play/forces.py`."""
    in_order = sorted(types, key=lambda name: types[name].like)
    starts = accumulate((types[name].width for name in in_order), initial=0)
    return dict(zip(in_order, starts, strict=False))


def counts_in(types: Mapping[str, Mobilized], force: int) -> Iterator[tuple[str, int]]:
    """Each type that a force has, with its count."""
    for name, first in first_bits(types).items() if force else ():
        if number := int(force) >> first & 2 ** types[name].width - 1:
            yield name, number


def force_of(types: Mapping[str, Mobilized], counts: Mapping[str, int]) -> int:
    return sum(counts.get(name, 0) << first for name, first in first_bits(types).items())
