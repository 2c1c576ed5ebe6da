"""Restricted play: what each of a side's options is worth, found by forbidding it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gcwsim.errors import InputError, suggest
from gcwsim.experiments.restrict.result import Restrictions, Worth
from gcwsim.experiments.shared.experiment import fraction
from gcwsim.experiments.shared.matches import mean_score, score, share_of
from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies
from gcwsim.runs.pool import Workers, open_pool
from gcwsim.stats.intervals import wilson
from gcwsim.stats.paired import lead

DEFAULT_GAMES = 100_000
DEFAULT_MARGIN = 0.01


def restrict(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    side: str | None = None,
    options: Sequence[str] | None = None,
    margin: float = DEFAULT_MARGIN,
    workers: Workers = None,
    scheduler: Any = None,
) -> Restrictions:
    """Find what each option is worth to its side, by forbidding one at a time on the same dice.

    Parameters
    ----------
    games
        The budget, which the options share equally.
    side, options
        Whose options to forbid, and which; by default all, for both sides.
    margin
        An option worth less than this fraction of win rate is called needless.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Restrictions
        `.frame` has each option's worth, and a verdict on it.

    Examples
    --------
    >>> set(restrict("greece", games=100, side="dse").frame["side"])
    {'dse'}
    """
    job, margin = Job.of(rules, policies, seed), fraction("margin", margin)
    bans = _bans(job, side, [options] if isinstance(options, str) else options)
    numbers = range(share_of(games, len(bans) + 1, "runs"))
    worths = []
    with open_pool(workers, scheduler) as pool:
        pool.progress.describe("Restricted play")
        jobs = [job, *(_banned(job, name, option) for name, option in bans)]
        played = pool.in_turn(jobs, numbers, len(jobs))
        free = next(played)
        for (name, option), bound in zip(bans, played, strict=True):
            without = score(bound, name)
            changed = wilson(bound.changed(free), len(numbers))
            worths.append(
                Worth(name, option, lead(score(free, name), without), mean_score(without), changed)
            )
    worths.sort(key=lambda worth: (job.game.side_index(worth.side), -worth.worth.value))
    scores = {name: mean_score(score(free, name)) for name in job.game.sides}
    return Restrictions(job, worths, scores, len(numbers), margin)


def _banned(job: Job, side: str, option: str) -> Job:
    pair = (replace(p, forbid=(*p.forbid, option)) if p.side == side else p for p in job.policies)
    return replace(job, policies=tuple(pair))


def _bans(job: Job, side: str | None, options: Sequence[str] | None) -> list[tuple[str, str]]:
    indices = (0, 1) if side is None else (job.game.side_index(side),)
    known = [(i, option) for i in indices for option in job.game.players[i].options]
    names = [option for _, option in known]
    wanted = [option.strip().lower().replace("-", "_") for option in options or names]
    for option in wanted:
        if option not in names:
            raise InputError(f"cannot forbid '{option}'{suggest(option, names)}")
    bans = [
        (job.game.sides[i], o) for i, o in known if o in wanted and o not in job.policies[i].forbid
    ]
    if not known:
        raise InputError(
            f"{job.game.title} asks its players nothing, so there is nothing to forbid"
        )
    if not bans:
        raise InputError("the policy forbids itself all of these options already")
    return bans
