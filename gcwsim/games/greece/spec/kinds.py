"""All that can be mobilized under one set of rules: the game's own kinds, then a designer's."""

from typing import NamedTuple

from gcwsim.games.greece.codes import Kind, counter_of, side_of
from gcwsim.games.greece.spec.schema import UnitType, Values
from gcwsim.rules.unit_types import inherited


class Mobilized(NamedTuple):
    like: Kind
    """The built-in kind whose rules it follows, which may be itself."""
    counter: str
    """Its name in the counter mix."""
    cost: int
    counters: int
    unit: UnitType | None
    """None for an airstrike."""

    @property
    def side(self) -> int:
        return side_of(self.like)


def kinds_in(values: Values) -> dict[str, Mobilized]:
    """By name, in the order of their codes."""
    costs, counters, kinds = dict(values.costs), dict(values.counters), {}
    for kind in Kind:
        counter, unit = counter_of(kind).label, getattr(values.units, kind.label, None)
        kinds[kind.label] = Mobilized(kind, counter, costs[counter], counters[counter], unit)
    # By name, so that the order of a file or of a sheet's rows changes no game.
    for name, new in sorted(values.units.added.items()):
        like, unit = kinds[new.like], inherited(new, getattr(values.units, new.like))
        cost = costs.get(name, like.cost)
        kinds.setdefault(name, Mobilized(like.like, name, cost, counters.get(name, 0), unit))
    return kinds


def is_at_risk(values: Values, kind: Mobilized) -> bool:
    """Whether a result or Attrition can take its levels."""
    is_worn = kind.like in (Kind.POLICE, Kind.FRONT)
    return bool(kind.unit and (kind.unit.conventional or is_worn or any(values.conflict.at_risk)))
