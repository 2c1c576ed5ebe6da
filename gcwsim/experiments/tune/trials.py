"""What tuning aims at, and the sets of edits that it has played so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from gcwsim.analysis.exact import table_warnings
from gcwsim.errors import InputError
from gcwsim.experiments.tune.moves import Move
from gcwsim.games import load
from gcwsim.rules.limits import MAX_SCORE
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.chunk import tasks
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool

Edits = frozenset[Move]

EDIT_COST = 0.25
"""An edit must close this share of the tolerance to be worth printing."""
LEAD_WEIGHT = 0.05
COMMON_FIGURES = 4
UNDECIDED_INSET = 0.01


@dataclass(frozen=True)
class Goal:
    side: str
    target: float
    tolerance: float
    length: tuple[float, float] | None
    """The band for the mean number of turns."""
    more_undecided: float
    most_edits: int

    def miss(self, figures: np.ndarray, undecided_before: float) -> float:
        """How far `Trial.figures` are from the goal, in units of win rate."""
        log_odds, undecided, length, lead = figures
        gap = self.target - 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
        # Where a side never wins, only the final scores show which way is up.
        miss = abs(gap) - LEAD_WEIGHT * gap * np.clip(lead / MAX_SCORE, -1, 1)
        # The limits are drawn in a little and made steep, since the fresh dice will differ.
        allowed = self.more_undecided - min(self.more_undecided / 2, UNDECIDED_INSET)
        miss += 2 * max(0, undecided - undecided_before - allowed)
        if self.length:
            low, high = self.length
            inset = min((high - low) / 4, 0.02 * high)
            miss += max(0, low + inset - length, length - high + inset) / max(1.0, length)
        return float(miss)

    def cost(self, edits: Edits) -> float:
        return EDIT_COST * self.tolerance * len(edits)


@dataclass(eq=False)
class Trial:
    edits: Edits
    rules: Rules
    jobs: Sequence[Job]
    """What is played to try these rules."""
    rows: np.ndarray
    """For each game: whether it was won, whether it was undecided, its length, the final lead."""
    figures: np.ndarray
    """The means of `rows`, but the log odds of a win, on which edits roughly add."""
    rate: float = 0.5
    error: float = 0.5
    """The standard error of `rate`."""

    @property
    def games(self) -> int:
        return int(self.rows.shape[1])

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

    figure_count = COMMON_FIGURES

    def __init__(self, pool: Pool, job: Job, goal: Goal, budget: int) -> None:
        self.pool, self.job, self.goal, self.left = pool, job, goal, budget
        self.start = self._guide = self._trial(frozenset(), job.rules)
        self._known: dict[Edits, Trial | None] = {self.start.edits: self.start}
        self._warnings = table_warnings(job.rules)

    def get(self, edits: Edits) -> Trial | None:
        """None if the rules refuse these edits, or if they bring a new table warning."""
        if edits not in self._known:
            self._known[edits] = self._checked(edits)
        return self._known[edits]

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
                work[trial] = range(trial.games, games)
                self.pool.progress.expect(more)
        plans = (tasks(job, numbers) for trial, numbers in work.items() for job in trial.jobs)
        groups = self.pool.map_groups(plans)
        for trial in work:
            played = [
                Outcomes(job, np.concatenate([chunk.games for chunk in next(groups)]))
                for job in trial.jobs
            ]
            trial.rows = np.hstack([trial.rows, np.array(self.read(trial, played), np.int16)])
        self.guide_by(self._guide)

    def jobs(self, rules: Rules) -> list[Job]:
        return [self.job.under(rules)]

    def read(self, trial: Trial, played: Sequence[Outcomes]) -> list[np.ndarray]:
        """The rows of a trial, from the games of each of its jobs."""
        games, side = played[0], self.goal.side
        (other,) = set(self.job.game.sides) - {side}
        return [games.won(side), games.undecided, games["length"], games[side] - games[other]]

    def guide_by(self, guide: Trial) -> None:
        """Estimate every trial with the help of this one, which the next few will resemble."""
        self._guide = guide
        for trial in self.played:
            trial.estimate(guide)

    def miss(self, figures: np.ndarray) -> float:
        return self.goal.miss(figures, self.start.figures[1])

    def loss(self, trial: Trial) -> float:
        return self.miss(trial.figures) + self.goal.cost(trial.edits)

    def _trial(self, edits: Edits, rules: Rules) -> Trial:
        rows = np.zeros((self.figure_count, 0), np.int16)
        return Trial(edits, rules, self.jobs(rules), rows, np.zeros(self.figure_count))

    def _checked(self, edits: Edits) -> Trial | None:
        try:
            rules = load(self.job.rules, dict(in_order(edits)))
            trial = self._trial(edits, rules)
        except InputError:
            return None
        if rules.tables != self.job.rules.tables:
            found = table_warnings(rules)
            if any(set(found[name]) - set(before) for name, before in self._warnings.items()):
                return None
        return trial


def in_order(edits: Edits) -> list[Move]:
    """Sets of text are ordered differently in each process, and the search must not be."""
    return sorted(edits, key=lambda move: move.key)
