"""What tuning aims at, and the sets of edits that it has played so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log, sqrt

import numpy as np

from gcwsim.analysis.exact import table_warnings
from gcwsim.errors import InputError
from gcwsim.experiments.experiment import under
from gcwsim.experiments.tune_moves import Move
from gcwsim.games import load
from gcwsim.rules.limits import MAX_SCORE
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.chunk import Task
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool, split

Edits = frozenset[Move]

EDIT_COST = 0.25
"""An edit must close this share of the tolerance to be worth printing."""
LEAD_WEIGHT = 0.05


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
        miss += 2 * max(0, undecided - undecided_before - self.more_undecided / 2)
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
    games: int = 0
    sums: np.ndarray = field(default_factory=lambda: np.zeros(4))

    @property
    def rate(self) -> float:
        return float(self.sums[0] + 0.5) / (self.games + 1)

    @property
    def error(self) -> float:
        return sqrt(self.rate * (1 - self.rate) / self.games)

    @property
    def figures(self) -> np.ndarray:
        """The log odds of a win, on which edits roughly add; then undecided, length and lead."""
        return np.array([log(self.rate / (1 - self.rate)), *self.sums[1:] / self.games])


class Trials:
    """Every set of edits plays the same games, and none plays a game twice."""

    def __init__(self, pool: Pool, job: Job, goal: Goal, budget: int) -> None:
        self.pool, self.job, self.goal, self.left = pool, job, goal, budget
        self.start = Trial(frozenset(), job.rules)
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
        work = []
        for trial in dict.fromkeys(trials):
            if 0 < (more := games - trial.games) <= self.left:
                self.left -= more
                work.append((trial, list(split(range(trial.games, games)))))
                self.pool.progress.expect(more)
        jobs = ((under(self.job, trial.rules), parts) for trial, parts in work)
        chunks = self.pool.stream(Task(job, part) for job, parts in jobs for part in parts)
        side = self.goal.side
        (other,) = set(self.job.game.sides) - {side}
        for trial, parts in work:
            for _ in parts:
                rows = Outcomes(self.job, next(chunks).games)
                columns = (rows.won(side), rows.undecided, rows["length"], rows[side] - rows[other])
                trial.sums += np.sum(columns, axis=1)
                trial.games += len(rows)

    def miss(self, figures: np.ndarray) -> float:
        return self.goal.miss(figures, self.start.figures[1])

    def loss(self, trial: Trial) -> float:
        return self.miss(trial.figures) + self.goal.cost(trial.edits)

    def _checked(self, edits: Edits) -> Trial | None:
        try:
            rules = load(self.job.rules, dict(in_order(edits)))
        except InputError:
            return None
        if rules.tables != self.job.rules.tables:
            found = table_warnings(rules)
            if any(set(found[name]) - set(before) for name, before in self._warnings.items()):
                return None
        return Trial(edits, rules)


def in_order(edits: Edits) -> list[Move]:
    """Sets of text are ordered differently in each process, and the search must not be."""
    return sorted(edits, key=lambda move: move.key)
