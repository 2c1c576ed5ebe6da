"""A comparison's piece of work: some games under every variant, summed up where they are played."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gcwsim.experiments.shared import measures
from gcwsim.experiments.shared.measures import Measure
from gcwsim.runs.chunk import CHUNK_GAMES
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.reduced import ForRows, LuckJudge, less_luck
from gcwsim.runs.work import Games
from gcwsim.stats.intervals import Limits
from gcwsim.stats.paired import Moments


def measure_groups(base: Job, variant: Job, side: str) -> dict[str, list[Measure]]:
    game, both = base.game, (base.rules, variant.rules)
    return {
        "headline": measures.headline(game, side),
        "ledger": measures.ledger(game, both),
        "counts": measures.counts(game, both),
    }


@dataclass
class Counts:
    """One variant against the base. All are whole numbers, so they add up exactly."""

    moments: Moments
    flipped: int = 0
    changed: int = 0
    """The games that went differently in any count."""
    less_luck: np.ndarray = field(default_factory=lambda: np.zeros(2))
    """The sum and the sum of squares of the change in wins less luck, if there is a judge."""
    examples: dict[tuple[int, int], int] = field(default_factory=dict)
    """The first game with each pair of different winners."""

    def add(self, wanted: Sequence[Measure], before: Outcomes, after: Outcomes) -> None:
        self.moments.add(measures.read_all(wanted, (before, after)))
        differ = np.flatnonzero(before["winner"] != after["winner"])
        self.flipped += len(differ)
        self.changed += after.changed(before)
        columns = (before["winner"], after["winner"], before["game"])
        for was, now, number in zip(*(column[differ].tolist() for column in columns), strict=True):
            self.examples.setdefault((was, now), number)


@dataclass(frozen=True)
class Batch(Games):
    """`job` is the base."""

    variants: Sequence[tuple[Job, LuckJudge | None]]
    """Each has a judge if the base has one."""
    side: str
    judge: LuckJudge | None = None

    @property
    def games(self) -> int:
        return len(self.numbers) * (1 + len(self.variants))

    def run(self, stop: np.ndarray) -> list[Counts]:
        groups = (measure_groups(self.job, job, self.side) for job, _ in self.variants)
        wanted = [[each for group in own.values() for each in group] for own in groups]
        found = [Counts(Moments([Limits()] * len(own), 2)) for own in wanted]
        for start in range(0, len(self.numbers), CHUNK_GAMES):
            numbers = self.numbers[start : start + CHUNK_GAMES]
            before = Outcomes(
                self.job, ForRows(self.job, numbers, is_baseline=True, judge=self.judge).run(stop)
            )
            for counts, own, (job, judge) in zip(found, wanted, self.variants, strict=True):
                after = Outcomes(job, ForRows(job, numbers, judge=judge).run(stop))
                counts.add(own, before, after)
                if self.judge:
                    change = self._less_luck(after) - self._less_luck(before)
                    counts.less_luck += change.sum(), change @ change
        return found

    def _less_luck(self, games: Outcomes) -> np.ndarray:
        return less_luck(
            games.won(self.side), games.rows[:, -1], self.job.game.side_index(self.side)
        )
