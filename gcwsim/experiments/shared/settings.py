"""One comparison, repeated in many settings: with other players, boards or assumptions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, tee
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.experiments.shared.measures import outcomes
from gcwsim.kit.protocol import Game
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool
from gcwsim.runs.reduced import ForRows
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import CHANGE_OF_RATE, Z95, Estimate, mean_of
from gcwsim.stats.paired import NO_DIFFERENCE, paired_rates

WORTH_TELLING = 0.03
"""A smaller change in the share of undecided games is left out of a summary of many settings."""
NEARLY_NEVER = 0.05


class Flips(NamedTuple):
    """How one side's wins changed from the base to a variant, on the same dice."""

    games: int
    won_before: int
    gained: int
    lost: int
    others: "tuple[Flips, ...]" = ()
    """The same for the other side's wins, and for undecided games."""
    changed: int = 0
    """The games that went differently in any count."""
    same_rules: bool = False

    @classmethod
    def of(cls, before: np.ndarray, after: np.ndarray) -> "Flips":
        won, gained, lost = (int(each.sum()) for each in (before, after & ~before, before & ~after))
        return cls(len(before), won, gained, lost)

    @classmethod
    def between(cls, before: Outcomes, after: Outcomes, side: str) -> "Flips":
        measures = outcomes(before.job.game, side)
        own, *others = (cls.of(each.read(before), each.read(after)) for each in measures)
        is_same = before.job == after.job
        return own._replace(others=tuple(others), changed=after.changed(before), same_rules=is_same)

    @classmethod
    def pooled(cls, parts: Iterable["Flips"]) -> "Flips":
        games, won, gained, lost, others, changed, same = zip(*parts, strict=True)
        pooled = tuple(map(cls.pooled, zip(*others, strict=True)))
        return cls(sum(games), sum(won), sum(gained), sum(lost), pooled, sum(changed), all(same))

    @property
    def before(self) -> float:
        return self.won_before / self.games

    @property
    def after(self) -> float:
        return (self.won_before + self.gained - self.lost) / self.games

    def difference(self, z: float = Z95) -> Estimate:
        if self.same_rules:
            return NO_DIFFERENCE
        return paired_rates(self.gained, self.lost, self.games, z)

    @property
    def is_one_sided(self) -> bool:
        """Whether the side wins nearly always or nearly never, both before and after."""
        rates = self.before, self.after
        return max(rates) < NEARLY_NEVER or min(rates) > 1 - NEARLY_NEVER

    def favoured(self, game: Game, side: str) -> str | None:
        """The side that has nearly all the wins before the edit, if one has."""
        wins = {side: self.won_before, game.opponent(side): self.others[0].won_before}
        is_lopsided = min(wins.values()) < NEARLY_NEVER * sum(wins.values())
        return max(wins, key=wins.__getitem__) if is_lopsided else None

    @property
    def size(self) -> float:
        return abs(self.gained - self.lost) / self.games

    def others_in_words(self, game: Game, side: str) -> str:
        """A clause on each of `others`, the one that moved more first."""
        named = zip(outcomes(game, side)[1:], self.others, strict=True)
        return ", and ".join(
            f"{measure.subject} goes from {percent(flips.before)} to {percent(flips.after)}"
            for measure, flips in sorted(named, key=lambda each: -each[1].size)
        )

    def others_json(self) -> dict[str, Any]:
        return {
            name: {"before": each.before, "after": each.after, "difference": each.difference()}
            for name, each in zip(("other_side", "undecided"), self.others, strict=False)
        }


def over_trainings(trainings: Sequence[Flips], z: float = Z95) -> Estimate:
    """The change over players that were trained apart, who are themselves a sample.

    Should they happen to agree, the dice still count. Only their share of it takes `z`.
    """
    pooled = Flips.pooled(trainings)
    dice = pooled.difference(z)
    if len(trainings) < 2 or pooled.same_rules:
        return dice
    changes = np.array([each.after - each.before for each in trainings])
    spread = mean_of(changes, pooled.games, CHANGE_OF_RATE)
    return Estimate(dice.value, min(spread.low, dice.low), max(spread.high, dice.high))


def understated(settings: Sequence[Flips]) -> list[int]:
    """The settings of which the side's wins tell only part, the worst first.

    There the undecided share surely moves, so the other side's wins do not mirror them.
    """
    undecided = {index: each.others[-1] for index, each in enumerate(settings) if each.others}
    sure = compress(undecided, clear_of_zero([each.difference() for each in undecided.values()]))
    found = [index for index in sure if undecided[index].size > WORTH_TELLING]
    return sorted(found, key=lambda index: -undecided[index].size)


def what_else_moves(flips: Flips, game: Game, side: str) -> str:
    """A sentence to follow one on the side's win rate, if that understates the change."""
    return f" Meanwhile {flips.others_in_words(game, side)}." if understated([flips]) else ""


def direction(difference: Estimate) -> int:
    """1 if the interval lies above zero, -1 if below, and else 0."""
    return int(difference.low > 0) - int(difference.high < 0)


def play_settings(
    pool: Pool,
    settings: Iterable[tuple[Sequence[Job], range]],
    side: str,
    games_in_all: int,
    remember: bool = False,
) -> Iterator[list[Flips]]:
    """Each variant against the base, in each setting in turn.

    A setting is its jobs, with the base's first, and the games that each plays.
    With `remember`, the base's games are cached.
    """
    to_play, to_read = tee(settings)
    pool.progress.expect(games_in_all)
    played = pool.play_each(
        ForRows(job, numbers, remember and job is jobs[0])
        for jobs, numbers in to_play
        for job in jobs
    )
    for jobs, _ in to_read:
        before, *afters = [next(played) for _ in jobs]
        yield [Flips.between(before, after, side) for after in afters]


Board = TypeVar("Board")


def dealt(boards: Sequence[Board], numbers: range) -> list[tuple[Board, range]]:
    """Each board that has any of these games, with its share. A game's number fixes its board."""
    count = len(boards)
    shares = (numbers[(place - numbers.start) % count :: count] for place in range(count))
    return [(board, own) for board, own in zip(boards, shares, strict=True) if own]


def board_by_board(
    pool: Pool, boards: Sequence[Sequence[Job]], numbers: range, keep: Keep = Keep.NOTHING
) -> Iterator[list[Outcomes]]:
    """As `Pool.side_by_side`, given the jobs on each board."""
    for jobs, own in dealt(boards, numbers):
        yield from pool.side_by_side(jobs, own, keep)
