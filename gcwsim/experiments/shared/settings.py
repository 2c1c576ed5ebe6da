"""One comparison, repeated in many settings: with other players, boards or assumptions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import NamedTuple

import numpy as np

from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.reduced import ForRows
from gcwsim.stats.intervals import Z95, Estimate
from gcwsim.stats.paired import paired_rates


class Flips(NamedTuple):
    """How one side's wins changed from the base to a variant, on the same dice."""

    games: int
    won_before: int
    gained: int
    lost: int

    @classmethod
    def of(cls, before: np.ndarray, after: np.ndarray) -> "Flips":
        counts = (before, after & ~before, before & ~after)
        return cls(len(before), *(int(each.sum()) for each in counts))

    @classmethod
    def pooled(cls, parts: Iterable["Flips"]) -> "Flips":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def before(self) -> float:
        return self.won_before / self.games

    @property
    def after(self) -> float:
        return (self.won_before + self.gained - self.lost) / self.games

    def difference(self, z: float = Z95) -> Estimate:
        return paired_rates(self.gained, self.lost, self.games, z)


def direction(difference: Estimate) -> int:
    """1 if the interval lies above zero, -1 if below, and else 0."""
    return int(difference.low > 0) - int(difference.high < 0)


def play_settings(
    pool: Pool,
    settings: Iterable[tuple[Sequence[Job], int]],
    side: str,
    games_in_all: int,
    remember: bool = False,
) -> Iterator[list[Flips]]:
    """Each variant against the base, in each setting in turn.

    A setting is its jobs, with the base's first, and the number of games that each plays.
    With `remember`, the base's games are cached.
    """
    to_play, to_read = tee(settings)
    pool.progress.expect(games_in_all)
    played = pool.play_each(
        ForRows(job, range(games), remember and job is jobs[0])
        for jobs, games in to_play
        for job in jobs
    )
    for jobs, _ in to_read:
        before, *afters = [next(played).won(side) for _ in jobs]
        yield [Flips.of(before, after) for after in afters]
