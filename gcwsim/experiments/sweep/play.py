"""Win rates over the values of one or two keys, or with each optional rule switched."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import partial, reduce
from itertools import product
from math import prod
from operator import add
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.compare.play import compare
from gcwsim.experiments.shared.experiment import side_of
from gcwsim.experiments.shared.vary import FORMS, MOST_VALUES, Vary, parse_vary
from gcwsim.experiments.sweep.result import Point, Sweep, Switches
from gcwsim.games import DEFAULT_RULES, load
from gcwsim.rules.entries import is_under
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.reduced import ForTotals
from gcwsim.runs.totals import Totals

DEFAULT_GAMES = 5000


def sweep(
    rules: RulesSource = DEFAULT_RULES,
    vary: Vary = None,
    *,
    optional: bool = False,
    side: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Sweep | Switches:
    """Play each value of one key, or each pair of values of two, on the same dice.

    Parameters
    ----------
    vary
        The values by key, each a sequence or text such as "2:6", "2:10:2" or "a,b".
    optional
        Switch each optional rule in turn instead.
    side
        Whose win rate is measured; by default the first side's.
    games
        Games for each setting.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Sweep or Switches
        `.frame` has the win rates in each setting, and `.crossings` and `.jumps` where the lead
        changes hands. With `optional`, the result is that of `compare`.

    Examples
    --------
    >>> len(sweep("greece", {"costs.brigade": range(2, 5)}, games=20).frame)
    3
    """
    job = Job.of(rules, policies, seed)
    side, games = side_of(job.rules, side), whole_number("games", games, 1, MAX_GAMES)
    asked = parse_vary(vary)
    if optional == bool(asked):
        raise InputError(f"give either --vary ({FORMS}) for one or two keys, or --optional")
    if optional:
        keys = [k for k in job.rules.flat if any(is_under(k, each) for each in job.game.switches)]
        if not (switches := [{key: not job.rules[key]} for key in keys]):
            raise InputError(f"{job.game.title} has no optional rules; give --vary ({FORMS})")
        with open_pool(workers, scheduler) as pool:
            found = compare(
                rules, *switches, side=side, games=games, seed=seed, policies=policies, workers=pool
            )
        return Switches(**{field.name: getattr(found, field.name) for field in fields(found)})
    axes = _axes(asked)
    settings = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    variants = [_variant(job.rules, setting) for setting in settings]
    with open_pool(workers, scheduler) as pool:
        points = [
            Point.of(setting, variant == job.rules, totals)
            for setting, variant, totals in zip(
                settings, variants, _play(pool, job, variants, games), strict=True
            )
        ]
    drawn = [each.warnings_beyond(job.rules) for each in variants if each != job.rules] or [[]]
    return Sweep(job, side, axes, points, [w for w in drawn[0] if all(w in ws for ws in drawn)])


def _axes(asked: Mapping[str, Sequence[Any] | None]) -> dict[str, Sequence[Any]]:
    axes = {key: values for key, values in asked.items() if values}
    if bare := [key for key in asked if key not in axes]:
        raise InputError(f"give the values of '{bare[0]}'; --vary takes {FORMS}")
    if len(axes) > 2:
        raise InputError(f"a sweep varies one or two keys, not {len(axes)}")
    if (points := prod(map(len, axes.values()))) > MOST_VALUES:
        raise InputError(f"that makes {points:,} settings, and the limit is {MOST_VALUES:,}")
    return axes


def _variant(rules: Rules, setting: Mapping[str, Any]) -> Rules:
    try:
        return load(rules, setting)
    except InputError as error:
        where = ", ".join(f"{key}={value}" for key, value in setting.items())
        raise InputError(*(f"at {where}: {problem}" for problem in error.problems)) from None


def _play(pool: Pool, job: Job, variants: Sequence[Rules], games: int) -> Iterator[Totals]:
    """One variant after another, so that only a few are packed for the kernel at once."""
    pool.prepare(job)
    pool.progress.expect(len(variants) * games)
    jobs = map(job.under, variants)
    work = (map(partial(ForTotals, each), pool.spans(each, range(games))) for each in jobs)
    for totals in pool.map_groups(work):
        yield reduce(add, totals)
