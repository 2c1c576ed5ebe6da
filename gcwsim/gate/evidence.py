"""The counts that a check's bounds are judged on, gathered as games come in."""

from functools import cached_property

import numpy as np

from gcwsim.analysis.exact import new_warnings
from gcwsim.rules.carry import aligned
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.totals import WINNERS


class Evidence:
    def __init__(self, rules: Rules, baseline: Rules | None) -> None:
        self.rules, self.baseline = rules, baseline or rules.base
        self.identical = aligned(self.baseline, rules) == rules
        self.winners = np.zeros(WINNERS, np.int64)
        self.lengths = np.zeros(rules.values.turn_limit + 1, np.int64)
        self.paired = np.zeros((WINNERS, WINNERS), np.int64)
        """Games by their winner under the baseline, and under the rules."""
        self.length_change = self.length_change_squares = 0

    @property
    def games(self) -> int:
        return int(self.winners.sum())

    def add(self, after: Outcomes, before: Outcomes | None = None) -> None:
        self.winners += np.bincount(after["winner"], minlength=WINNERS)
        self.lengths += np.bincount(after["length"], minlength=len(self.lengths))
        if before is not None:
            np.add.at(self.paired, (before["winner"], after["winner"]), 1)
            change = after["length"] - before["length"]
            self.length_change += int(change.sum())
            self.length_change_squares += int(change @ change)

    @cached_property
    def new_warnings(self) -> list[str]:
        return new_warnings(self.baseline, self.rules)
