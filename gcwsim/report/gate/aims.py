"""A gate's bounds as something that tuning can search for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from gcwsim.analysis.exact import new_warnings
from gcwsim.experiments.tune.trials import COMMON_FIGURES, LEAD_WEIGHT, Goal, Trial, Trials
from gcwsim.report.gate import bounds
from gcwsim.report.gate.bounds import Bound
from gcwsim.report.gate.file import Check
from gcwsim.rules.limits import MAX_SCORE
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool

RATE_MARGIN, LENGTH_MARGIN, LEAST_MARGIN = 0.02, 0.02, 0.002
"""The search aims this far inside a bound, so that the gate's whole interval will fit."""
WARNING_MISS = 0.2
"""A table warning too many counts as missing a win rate by this much."""

Read = Callable[[Outcomes], np.ndarray]


@dataclass(frozen=True)
class Aim:
    """A band for the mean of something that is read from each game of one check."""

    check: int
    read: Read
    low: float
    high: float
    margin: float
    is_win_rate: bool = False

    def shortfall(self, mean: float) -> float:
        return max(0.0, self.low + self.margin - mean, mean - self.high + self.margin)


def aims_of(index: int, check: Check, baseline: Outcomes | None) -> Iterator[Aim]:
    """A bound on drift is a band around what the baseline gives on the same dice."""
    for bound in check.bounds:
        low, high = (-inf if bound.least is None else bound.least), _most(bound)
        read = _reader(bound, check.job.game.sides[bound.side])
        if read is None:
            continue
        if bound.needs_baseline and baseline is not None:
            low, high = (float(read(baseline).mean()) + end for end in (low, high))
        if isinstance(bound, bounds.MedianLength):
            yield from _median_aims(index, low, high)
        if isinstance(bound, bounds.MedianLength | bounds.MeanLength | bounds.LengthDrift):
            longest = max([1.0, *(end for end in (low, high) if abs(end) < inf)])
            margin = max(LEAST_MARGIN, min(LENGTH_MARGIN * longest, (high - low) / 2))
            if isinstance(bound, bounds.MedianLength):
                # Far from the band, only the mean shows which way the median must go.
                low, high = low / 2, high * 2
            yield Aim(index, read, low, high, margin)
        else:
            yield _rate_aim(index, read, low, high, not isinstance(bound, bounds.Undecided))


def _most(bound: Bound) -> float:
    return inf if bound.most is None else bound.most


def _reader(bound: Bound, side: str) -> Read | None:
    if isinstance(bound, bounds.WinRate | bounds.WinRateDrift):
        return lambda games: games.won(side)
    if isinstance(bound, bounds.Undecided):
        return lambda games: games.undecided
    return (lambda games: games["length"]) if bound.needs_games else None


def _rate_aim(index: int, read: Read, low: float, high: float, is_win_rate: bool = False) -> Aim:
    margin = max(LEAST_MARGIN, min(RATE_MARGIN, (min(high, 1) - max(low, 0)) / 2))
    return Aim(
        index, read, low if low > 0 else -inf, high if high < 1 else inf, margin, is_win_rate
    )


def _median_aims(index: int, low: float, high: float) -> Iterator[Aim]:
    if low > -inf:
        yield _rate_aim(index, lambda games: games["length"] >= low, 0.5, 1)
    if high < inf:
        yield _rate_aim(index, lambda games: games["length"] <= high, 0.5, 1)


class GateTrials(Trials):
    """Each set of edits plays every check, with the players and settings of that check.

    The first check leads: its win rate is the one that guesses are made for.
    """

    def __init__(
        self,
        pool: Pool,
        job: Job,
        goal: Goal,
        budget: int,
        checks: Sequence[Check],
        aims: Sequence[Aim],
    ) -> None:
        self.checks, self.aims = checks, aims
        self.figure_count = COMMON_FIGURES + len(aims) + 1
        super().__init__(pool, job, goal, budget)

    def jobs(self, rules: Rules) -> list[Job]:
        return [replace(check.of(rules).job, seed=self.job.seed) for check in self.checks]

    def read(self, trial: Trial, played: Sequence[Outcomes]) -> list[np.ndarray]:
        """After the common rows, one for each aim, and one for the table warnings too many."""
        excess = sum(map(_excess_warnings, self.checks, (job.rules for job in trial.jobs)))
        own = [aim.read(played[aim.check]) for aim in self.aims]
        return [*super().read(trial, played), *own, np.full(len(played[0]["length"]), excess)]

    def miss(self, figures: np.ndarray) -> float:
        """Each bound's margin counts as much as any other's."""
        *means, excess = figures[COMMON_FIGURES:]
        miss = WARNING_MISS * max(0.0, excess)
        lead = next((aim for aim in self.aims if aim.is_win_rate and not aim.check), None)
        for aim, mean in zip(self.aims, means, strict=True):
            if aim is lead:
                # Edits add up in log odds. Where a side never wins, the final scores show the way.
                mean = 1 / (1 + np.exp(-np.clip(figures[0], -30, 30)))
                ahead = np.clip(figures[3] / MAX_SCORE, -1, 1) * (1 if mean < aim.low else -1)
                miss -= LEAD_WEIGHT * ahead * aim.shortfall(mean)
            miss += aim.shortfall(mean) * self.goal.tolerance / aim.margin
        return float(miss)


def _excess_warnings(check: Check, rules: Rules) -> int:
    allowed = [_most(bound) for bound in check.bounds if isinstance(bound, bounds.NewWarnings)]
    found = len(new_warnings(check.baseline or rules.base, rules)) if allowed else 0
    return int(max(0, found - min(allowed, default=0)))
