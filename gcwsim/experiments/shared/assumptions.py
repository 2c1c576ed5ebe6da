"""The assumptions of a rule set as factors to vary, and the rules that a choice of them gives."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.shared.vary import Vary, parse_vary
from gcwsim.games import game_of, load
from gcwsim.rules.keys import assign
from gcwsim.rules.marks import ASSUMED, EDITED, Group, Mark, nearest
from gcwsim.rules.ruleset import Rules

RANGE_LEVELS = 13
"""A range is cut in twelfths, so that both its thirds and its middle are among the levels."""
MOST_ALTERNATIVES = 4
"""A screening design has four levels, and would never try a fifth."""


@dataclass(frozen=True)
class Assumption:
    name: str
    levels: tuple[Any, ...]
    """Values for the key `name`; or for a group, -1, 0 and 1."""
    why: str = ""
    group: Group | None = None
    is_range: bool = False
    question: str = ""

    def label(self, level: Any) -> str:
        if self.group:
            return str((self.group.less, "as it stands", self.group.more)[level + 1])
        return str(level).lower() if isinstance(level, bool) else str(level)

    @property
    def span(self) -> str:
        if self.group or self.is_range:
            return f"{self.label(self.levels[0])} to {self.label(self.levels[-1])}"
        return " or ".join(map(self.label, self.levels))

    def departures(self, rules: Rules) -> list[Any]:
        """The ends of its range, or its alternatives, except what the rules have already."""
        ends = (self.levels[0], self.levels[-1]) if self.is_range else self.levels
        return [level for level in ends if level != (0 if self.group else rules[self.name])]

    def on_grid(self, position: float) -> Any:
        """The level nearest to a position from 0 to 1."""
        return self.levels[round(position * (len(self.levels) - 1))]

    def drawn(self, uniform: float) -> Any:
        """A level for a uniform draw, each as likely as any other."""
        return self.levels[min(int(uniform * len(self.levels)), len(self.levels) - 1)]


def varied(rules: Rules, factors: Sequence[Assumption], levels: Sequence[Any]) -> Rules:
    """The rules with each factor at its level."""
    chosen = list(zip(factors, levels, strict=True))
    overrides = {factor.name: level for factor, level in chosen if not factor.group}
    data = rules.values.model_dump()
    for factor, level in chosen:
        if factor.group and level:
            for key, value in factor.group.overrides(data, level).items():
                assign(data, key, value)
                overrides[key] = value
    try:
        return load(rules, overrides)
    except InputError as error:
        raise InputError(
            *(f"the values varied do not fit together: {problem}" for problem in error.problems)
        ) from None


def assumptions(
    rules: Rules, vary: Vary = None, only: bool = False
) -> tuple[list[Assumption], dict[str, str]]:
    """The factors to vary, and the assumptions that are held as they are, each with the reason.

    `vary` adds keys or replaces their ranges. With `only`, nothing else is varied.
    """
    named = parse_vary(vary, ends=True)
    asked = [_asked(rules, key, values or ()) for key, values in named.items()]
    factors, held = [], {}
    for factor in () if only else _declared(rules):
        if factor.name in named:
            continue
        if reason := _why_held(rules, factor, list(named)):
            held[factor.name] = reason
        elif len((fitting := _fitting(rules, factor)).levels) < 2:
            held[factor.name] = "no other value of it fits these rules"
        else:
            factors.append(fitting)
    return [*factors, *asked], held


def keys_of(rules: Rules, factor: Assumption) -> set[str]:
    """The keys that a factor may change."""
    if not factor.group:
        return {factor.name}
    data = rules.values.model_dump()
    return {key for level in (-1, 1) for key in factor.group.overrides(data, level)}


def _declared(rules: Rules) -> Iterator[Assumption]:
    for key, mark in rules.marks.items():
        if key in rules.flat and (levels := _levels(rules[key], mark)):
            yield Assumption(key, levels, mark.why, None, not mark.alternatives, mark.question)
    for group in game_of(rules).assumptions.groups:
        if (section := rules.marks.get(group.section)) and section.kind == ASSUMED:
            yield Assumption(group.name, (-1, 0, 1), section.why, group, question=group.question)


def _levels(value: Any, mark: Mark) -> tuple[Any, ...]:
    if mark.alternatives:
        return (value, *(other for other in mark.alternatives if other != value))
    return _range(value, *mark.range) if _is_range(mark.range) else ()


def _is_range(ends: Any) -> bool:
    numbers = (isinstance(end, int | float) and abs(end) < 1e12 for end in ends)
    return len(ends) == 2 and all(numbers) and not any(isinstance(end, bool) for end in ends)


def _range(value: Any, low: float, high: float) -> tuple[Any, ...]:
    steps = np.linspace(min(low, high), max(low, high), RANGE_LEVELS)
    steps = steps.round(6) if isinstance(value, float) else steps.round().astype(int)
    return tuple(dict.fromkeys(steps.tolist()))


def _asked(rules: Rules, key: str, values: Sequence[Any]) -> Assumption:
    value = rules[key]
    is_range = isinstance(values, tuple) and _is_range(values)
    levels = _range(value, *values) if is_range else tuple(values)
    if len(levels) < 2 or (not is_range and len(levels) > MOST_ALTERNATIVES):
        raise InputError(f"vary {key} over a range, or from 2 to {MOST_ALTERNATIVES} values")
    for level in levels:
        load(rules, {key: level})
    return Assumption(key, levels, "Varied on request.", None, is_range, rules.mark(key).question)


def _why_held(rules: Rules, factor: Assumption, asked: Sequence[str]) -> str:
    switch = nearest(game_of(rules).assumptions.needs, factor.name)
    if switch and not rules[switch] and switch not in asked:
        return f"it matters only under {switch}, which is off"
    if factor.group:
        own = {key for key in keys_of(rules, factor) if key.startswith(f"{factor.group.section}.")}
        if own.intersection(asked):
            return "a value in it is varied by itself"
        if any(rules.mark(key).kind == EDITED for key in own):
            return "you have set values in it"
    elif rules.mark(factor.name).kind == EDITED:
        # Whoever sets a value has looked it up.
        return "you have set it"
    return ""


def _fitting(rules: Rules, factor: Assumption) -> Assumption:
    """The factor without the levels that these rules refuse."""

    def fits(level: Any) -> bool:
        with suppress(InputError):
            return bool(varied(rules, [factor], [level]))
        return False

    if factor.is_range and fits(factor.levels[0]) and fits(factor.levels[-1]):
        return factor
    return replace(factor, levels=tuple(filter(fits, factor.levels)))
