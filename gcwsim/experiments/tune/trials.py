"""The sets of edits that a search has played so far, and how near each comes to its aims."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from gcwsim.analysis.exact import table_warnings
from gcwsim.errors import InputError
from gcwsim.experiments.shared.settings import dealt
from gcwsim.experiments.tune.aims import Brief
from gcwsim.experiments.tune.moves import Move
from gcwsim.games import load
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool
from gcwsim.runs.reduced import ForRows

Edits = frozenset[Move]

EDIT_COST = 0.25
"""An edit must close this share of the tolerance to be worth printing."""
LEAD_WEIGHT = 0.05
COMMON_FIGURES = 3
WARNING_MISS = 0.2
"""A table warning too many counts as missing a win rate by this much."""


@dataclass(eq=False)
class Trial:
    edits: Edits
    rules: Rules
    jobs: Sequence[Sequence[Job]]
    """What is played to try these rules, by check and board."""
    rows: np.ndarray
    """For each game: whether it was won, the final lead, warnings too many, and each aim."""
    figures: np.ndarray
    """The means of `rows`, but the log odds of a win, on which edits roughly add."""
    rate: float = 0.5
    error: float = 0.5
    """The standard error of `rate`."""

    @property
    def games(self) -> int:
        return int(self.rows.shape[1])

    def went_as(self, other: "Trial") -> bool:
        games = min(self.games, other.games)
        return bool((self.rows[:, :games] == other.rows[:, :games]).all())

    def estimate(self, guide: "Trial") -> None:
        """Correct for the luck of the first few games, by a trial that has played on past them.

        Otherwise an edit that does nothing would seem to improve on the rules that it was made to.
        """
        games, means = self.games, self.rows.mean(axis=1)
        mine = self.rows - means[:, None]
        shared = 0.0
        if guide.games > games:
            early = guide.rows[:, :games].mean(axis=1)
            theirs = guide.rows[:, :games] - early[:, None]
            slopes = (mine * theirs).sum(axis=1) / ((theirs**2).sum(axis=1) + 1)
            means += slopes * (guide.rows.mean(axis=1) - early)
            mine -= slopes[:, None] * theirs
            shared = slopes[0] ** 2 * guide.rows[0].var() / guide.games
        self.rate = float(np.clip(means[0], 0, 1) * games + 0.5) / (games + 1)
        self.error = sqrt(((mine[0] ** 2).sum() + 0.5) / games**2 + shared)
        self.figures = np.array([log(self.rate / (1 - self.rate)), *means[1:]])


class Trials:
    """Every set of edits plays the same games, and none plays a game twice."""

    def __init__(self, pool: Pool, rules: Rules, brief: Brief, budget: int) -> None:
        self.pool, self.brief, self.left = pool, brief, budget
        self.start = self._guide = self._trial(frozenset(), rules)
        self._known: dict[Edits, Trial | None] = {self.start.edits: self.start}
        self._warnings = table_warnings(rules)

    def get(self, edits: Edits) -> Trial | None:
        """None if the rules refuse these edits, or if they bring a new table warning."""
        if edits not in self._known:
            self._known[edits] = self._checked(edits)
        return self._known[edits]

    def is_refused(self, edits: Edits) -> bool:
        return self._known.get(edits, self.start) is None

    def is_new(self, edits: Edits) -> bool:
        trial = self._known.get(edits, self.start)
        return edits not in self._known or (trial is not None and not trial.games)

    @property
    def played(self) -> list[Trial]:
        return [trial for trial in self._known.values() if trial and trial.games]

    def play(self, trials: Iterable[Trial], games: int) -> None:
        """Bring each trial up to `games` games, in order, as far as the budget goes."""
        work = {}
        for trial in dict.fromkeys(trials):
            if 0 < (more := (games - trial.games) * len(trial.jobs)) <= self.left:
                self.left -= more
                work[trial] = [dealt(boards, range(trial.games, games)) for boards in trial.jobs]
                self.pool.progress.expect(more)
        played = self.pool.play_each(
            ForRows(*plan) for checks in work.values() for plans in checks for plan in plans
        )
        for trial, checks in work.items():
            games_by_check = [_in_order([next(played) for _ in plans]) for plans in checks]
            trial.rows = np.hstack([trial.rows, self._read(trial, games_by_check)])
        self.guide_by(self._guide)

    def guide_by(self, guide: Trial) -> None:
        """Estimate every trial with the help of this one, which the next few will resemble."""
        self._guide = guide
        for trial in self.played:
            trial.estimate(guide)

    def miss(self, figures: np.ndarray) -> float:
        """How far `Trial.figures` are from the aims, in units of win rate."""
        log_odds, lead, excess_warnings, *means = figures
        aims, before = self.brief.aims, self.start.figures[COMMON_FIGURES:]
        miss = WARNING_MISS * max(0.0, excess_warnings)
        guessed = next((aim for aim in aims if aim.is_win_rate and not aim.check), None)
        for aim, mean, unedited in zip(aims, means, before, strict=True):
            if aim is guessed:
                # Edits add up in log odds. Where a side never wins, the final scores show the way.
                mean = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
                way = 1 if mean < aim.low + aim.margin else -1
                miss -= (
                    LEAD_WEIGHT
                    * way
                    * np.clip(lead / self.start.jobs[0][0].top_score, -1, 1)
                    * aim.shortfall(mean)
                )
            miss += aim.weight * aim.shortfall(mean - unedited if aim.is_change else mean)
        return float(miss)

    def cost(self, edits: Edits) -> float:
        return EDIT_COST * self.brief.tolerance * len(edits)

    def loss(self, trial: Trial) -> float:
        return self.miss(trial.figures) + self.cost(trial.edits)

    def _read(self, trial: Trial, checks: Sequence[Outcomes]) -> np.ndarray:
        games, side = checks[0], self.brief.side
        lead = games[side] - games[games.job.game.opponent(side)]
        excess = np.full(len(games), self.brief.excess_warnings(trial.rules))
        aims = (aim.read(checks[aim.check]) for aim in self.brief.aims)
        return np.array([games.won(side), lead, excess, *aims], np.int16)

    def _trial(self, edits: Edits, rules: Rules) -> Trial:
        count = COMMON_FIGURES + len(self.brief.aims)
        rows = np.zeros((count, 0), np.int16)
        return Trial(edits, rules, self.brief.jobs(rules), rows, np.zeros(count))

    def _checked(self, edits: Edits) -> Trial | None:
        before = self.start.rules
        try:
            rules = load(before, dict(in_order(edits)))
            edited = [name for name, grid in rules.tables.items() if grid != before.tables[name]]
            for name, found in table_warnings(rules, edited).items():
                if set(found) - set(self._warnings[name]):
                    return None
            return self._trial(edits, rules)
        except InputError:
            return None


def _in_order(boards: Sequence[Outcomes]) -> Outcomes:
    rows = np.concatenate([each.rows for each in boards])
    return Outcomes(boards[0].job, rows[np.argsort(rows[:, 0])])


def in_order(edits: Edits) -> list[Move]:
    """Sets of text are ordered differently in each process, and the search must not be."""
    return sorted(edits, key=lambda move: move.key)
