"""Naming the integers that kernels write, in logs, frames and the options of a decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gcwsim.rules.ruleset import Rules

Labels = Sequence[Any] | Callable[[Rules], Sequence[Any]]
YES_NO = (False, True)
JOINED = " + "


@dataclass(frozen=True)
class Field:
    """An integer that kernels write. With `labels` it is a code, and -1 means none."""

    name: str
    labels: Labels | None = None
    signed: bool = False
    """Whether -1 is a number like any other, in the options of a decision."""
    is_set: bool = False
    """Whether it has a bit for each of its labels. A frame joins those that are set by `JOINED`."""

    def labels_in(self, rules: Rules) -> Sequence[Any] | None:
        return self.labels(rules) if callable(self.labels) else self.labels
