"""Finding the few that matter among many rivals, with slow players and few games."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from gcwsim.experiments.shared.settings import Flips, play_settings
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool

Name = TypeVar("Name", bound=Hashable)
LEAST_GAMES = 10


class Heat(NamedTuple):
    games: int
    go_on: int
    """How many of the rivals go on to the next heat."""


def scaled(games: int, scale: float) -> int:
    return max(LEAST_GAMES, round(games * scale))


def narrow(
    pool: Pool,
    job: Job,
    rivals: Mapping[Name, Rules],
    merit: Callable[[Flips], float],
    heats: Sequence[Heat],
    final_games: int,
    scale: float,
) -> dict[Name, Flips]:
    """What each finalist does to the first side's wins, on dice that did not pick it."""
    field, so_far = list(rivals), dict[Name, Flips]()

    def play(use: int, games: int) -> dict[Name, Flips]:
        base, numbers = job.on_fresh_dice(use), range(scaled(games, scale))
        jobs = [base, *(base.under(rivals[name]) for name in field)]
        in_all = len(jobs) * len(numbers)
        (found,) = play_settings(pool, [(jobs, numbers)], job.game.sides[0], in_all)
        return dict(zip(field, found, strict=True))

    for use, heat in enumerate(heats, 1):
        if len(field) > heat.go_on:
            for name, flips in play(use, heat.games).items():
                so_far[name] = Flips.pooled([so_far[name], flips]) if name in so_far else flips
            field = sorted(field, key=lambda name: -merit(so_far[name]))[: heat.go_on]
    final = play(0, final_games) if field else {}
    return dict(sorted(final.items(), key=lambda each: -merit(each[1])))
