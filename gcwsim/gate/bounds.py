"""The kinds of bound. Each is judged by an interval that stays valid as games are added."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

import numpy as np

from gcwsim.analysis.exact import new_warnings
from gcwsim.engine.codes import UNDECIDED
from gcwsim.rules.carry import aligned
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.totals import WINNERS, quantile
from gcwsim.stats.figures import decimal, percent
from gcwsim.stats.intervals import Estimate, Limits
from gcwsim.stats.paired import NO_DIFFERENCE
from gcwsim.stats.sequential import anytime_mean, anytime_paired, anytime_rate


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


LEAST_FOR_A_MEAN = 200
"""An interval for a mean leans on the central limit theorem, so fewer games settle nothing."""


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Bound(ABC):
    label: str
    least: float | None
    most: float | None
    side: int = 0

    form: ClassVar[str] = ""
    """The format of a figure that is not a share."""
    needs_games: ClassVar[bool] = True
    needs_baseline: ClassVar[bool] = False

    @abstractmethod
    def measure(self, evidence: Evidence, alpha: float) -> Estimate: ...

    def details(self, evidence: Evidence) -> list[str]:
        return []

    def judge(self, estimate: Estimate) -> Status:
        least = -np.inf if self.least is None else self.least
        most = np.inf if self.most is None else self.most
        if least <= estimate.low and estimate.high <= most:
            return Status.PASS
        return Status.FAIL if estimate.high < least or estimate.low > most else Status.INCONCLUSIVE

    def overshoot(self, value: float) -> float:
        """How far the value is outside the bound: a difference of rates, or else a share."""
        below = 0.0 if self.least is None else self.least - value
        above = 0.0 if self.most is None else value - self.most
        return max(0.0, below, above) / max(1.0, abs(value))

    def text(self, figure: float) -> str:
        return self.form.format(figure) if self.form else percent(figure)

    @property
    def wanted(self) -> str:
        if self.least is None or self.most is None:
            word, limit = ("most", self.most) if self.least is None else ("least", self.least)
            return f"at {word} {self.text(limit or 0)}"
        return f"{self.text(self.least)} to {self.text(self.most)}"

    def shown(self, estimate: Estimate) -> str:
        value, low, high = map(self.text, estimate)
        return value if estimate.low == estimate.high else f"{value} ({low} to {high})"


class WinRate(Bound):
    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        return anytime_rate(evidence.winners[self.side], evidence.games, alpha)


class Undecided(Bound):
    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        return anytime_rate(evidence.winners[UNDECIDED], evidence.games, alpha)


class MedianLength(Bound):
    form = "{:g}"

    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        """From the first turn by which half the games may have ended to when they surely have."""
        ended, limit = evidence.lengths.cumsum(), len(evidence.lengths) - 1

        def share(turn: int) -> Estimate:
            return anytime_rate(ended[turn], evidence.games, alpha)

        low = bisect_left(range(limit), True, 1, key=lambda turn: share(turn).high >= 0.5)
        high = bisect_left(range(limit), True, 1, key=lambda turn: share(turn).low >= 0.5)
        return Estimate(int(quantile(evidence.lengths, 0.5)), low, high)


class MeanLength(Bound):
    form = "{:.1f}"

    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        turns = np.arange(len(evidence.lengths))
        sums = float(evidence.lengths @ turns), float(evidence.lengths @ turns**2)
        mean = anytime_mean(*sums, evidence.games, Limits(1, turns[-1]), alpha)
        return mean if evidence.games >= LEAST_FOR_A_MEAN else Estimate(mean.value, 1, turns[-1])


class NewWarnings(Bound):
    form = "{:g}"
    needs_games = False

    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        return Estimate(*[len(evidence.new_warnings)] * 3)

    def details(self, evidence: Evidence) -> list[str]:
        return evidence.new_warnings


class WinRateDrift(Bound):
    needs_baseline = True

    def text(self, figure: float) -> str:
        return decimal(100 * figure, 1, sign="+") + "%"

    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        if evidence.identical:
            return NO_DIFFERENCE
        paired, side = evidence.paired, self.side
        gained, lost = (int(line.sum() - line[side]) for line in (paired[:, side], paired[side]))
        return anytime_paired(gained, lost, int(paired.sum()), alpha)


class LengthDrift(Bound):
    form = "{:+z.2f}"
    needs_baseline = True

    def measure(self, evidence: Evidence, alpha: float) -> Estimate:
        if evidence.identical:
            return NO_DIFFERENCE
        games = int(evidence.paired.sum())
        longest = max(rules.values.turn_limit for rules in (evidence.rules, evidence.baseline))
        sums = evidence.length_change, evidence.length_change_squares
        mean = anytime_mean(*sums, games, Limits(-longest, longest), alpha)
        return mean if games >= LEAST_FOR_A_MEAN else Estimate(mean.value, -longest, longest)
