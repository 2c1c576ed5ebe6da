"""A gate's bounds as something that tuning can search for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from gcwsim.analysis.exact import new_warnings
from gcwsim.experiments.tune.aims import Aim, Brief, Read
from gcwsim.gate import bounds
from gcwsim.gate.bounds import Bound
from gcwsim.gate.file import Check
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes

RATE_MARGIN, LENGTH_MARGIN, LEAST_MARGIN = 0.02, 0.02, 0.002
"""The search aims this far inside a bound, so that the gate's whole interval will fit."""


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
            yield Aim(read, low, high, margin, check=index)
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
    band = low if low > 0 else -inf, high if high < 1 else inf
    return Aim(read, *band, margin, check=index, is_win_rate=is_win_rate)


def _median_aims(index: int, low: float, high: float) -> Iterator[Aim]:
    if low > -inf:
        yield _rate_aim(index, lambda games: games["length"] >= low, 0.5, 1)
    if high < inf:
        yield _rate_aim(index, lambda games: games["length"] <= high, 0.5, 1)


def brief_of(
    checks: Sequence[Check], aims: Sequence[Aim], side: str, most_edits: int, seed: int
) -> Brief:
    """Each set of edits plays every check. Each bound's margin counts as much as any other's."""
    tolerance = min((aim.margin for aim in aims if aim.is_win_rate), default=RATE_MARGIN)

    def jobs(rules: Rules) -> list[list[Job]]:
        return [[replace(own[0], seed=seed) for own in check.of(rules).boards] for check in checks]

    def excess_warnings(rules: Rules) -> int:
        return sum(_excess_warnings(check, rules) for check in checks)

    weighed = [replace(aim, weight=tolerance / aim.margin) for aim in aims]
    return Brief(side, tolerance, most_edits, weighed, jobs, excess_warnings)


def _excess_warnings(check: Check, rules: Rules) -> int:
    allowed = [_most(bound) for bound in check.bounds if isinstance(bound, bounds.NewWarnings)]
    found = (
        len(new_warnings(check.baseline or rules.base, check.of(rules).job.rules)) if allowed else 0
    )
    return int(max(0, found - min(allowed, default=0)))
