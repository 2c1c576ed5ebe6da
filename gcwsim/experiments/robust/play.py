"""A comparison repeated under sampled assumptions and players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.compare.play import DEFAULT_CAP, DEFAULT_MARGIN, compare
from gcwsim.experiments.compare.result import Comparison
from gcwsim.experiments.compare.variants import Changes
from gcwsim.experiments.robust.result import Repeats, Robustness, Setting
from gcwsim.experiments.shared.assumptions import Assumption, assumptions, keys_of, varied
from gcwsim.experiments.shared.settings import play_settings
from gcwsim.players.policy import Policy
from gcwsim.rules.carry import aligned
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job, Policies, by_side, fresh_seed, whole_number
from gcwsim.runs.pool import Workers, open_pool

DEFAULT_GAMES = 50_000
LEAST_SETTINGS, MOST_SETTINGS = 8, 400


def robust(
    rules: RulesSource,
    *variants: RulesSource | Changes,
    overrides: Changes | None = None,
    side: str | None = None,
    games: int | None = None,
    margin: float = DEFAULT_MARGIN,
    precision: float | None = None,
    max_games: int | None = None,
    panel: bool = False,
    seed: int | None = None,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Robustness:
    """Compare variants, and again under other plausible assumptions and pairs of players.

    Parameters
    ----------
    games
        As for `compare`. Each variant then plays as many again (by default 50,000), shared among
        the sampled assumptions and players.
    policies
        A side named here keeps that policy throughout.
    rules, *variants, overrides, side, margin, precision, max_games, panel, seed, workers, scheduler
        As for `compare`.

    Returns
    -------
    Robustness
        `.comparison` is the plain comparison. `.frame` says for each sample whether it holds.

    Examples
    --------
    >>> len(robust("greece", {"costs.brigade": 3}, games=16).frame)
    8
    """
    if games is None:
        budget = min(
            DEFAULT_GAMES,
            whole_number(
                "max_games",
                DEFAULT_CAP if max_games is None else max_games,
                LEAST_SETTINGS,
                MAX_GAMES,
            ),
        )
    else:
        budget = whole_number("games", games, LEAST_SETTINGS, MAX_GAMES)
    count = int(np.clip(budget**0.5 / 2, LEAST_SETTINGS, MOST_SETTINGS))
    each = budget // count
    with open_pool(workers, scheduler) as pool:
        limits: dict[str, Any] = {"games": games, "margin": margin, "max_games": max_games}
        plain = compare(
            rules,
            *variants,
            overrides=overrides,
            side=side,
            seed=seed,
            policies=policies,
            precision=precision,
            panel=panel,
            workers=pool,
            **limits,
        )
        if not isinstance(plain, Comparison) or any(each.policies for each in plain.pairings):
            raise InputError("--robust varies the players and the rules, so give it two rule sets")
        job = plain.job
        compared = [job.rules, *(aligned(each.rules, job.rules) for each in plain.pairings)]
        factors = _shared_factors(compared)
        if not factors and all(len(player.styles) < 2 for player in job.game.players):
            raise InputError(
                f"{job.game.title} has no assumed values or styles of play for --robust to vary"
            )
        samples = list(_sample(job, factors, policies, count))
        plans = (
            (
                [Job(varied(r, factors, levels), pair, fresh_seed(job.seed, n)) for r in compared],
                range(each),
            )
            for n, (levels, pair) in enumerate(samples)
        )
        pool.progress.describe("Under other assumptions")
        played = play_settings(pool, plans, plain.side, count * len(compared) * each)
        settings: list[list[Setting]] = [[] for _ in plain.pairings]
        for (levels, pair), found in zip(samples, played, strict=True):
            values = {f.name: f.label(level) for f, level in zip(factors, levels, strict=True)}
            bands = {f.name: _band(f, level) for f, level in zip(factors, levels, strict=True)}
            players = {f"{policy.side} policy": policy.name for policy in pair}
            for own, flips in zip(settings, found, strict=True):
                own.append(Setting(players | values, players | bands, flips))
    repeats = [
        Repeats(pairing, own, each, plain.margin)
        for pairing, own in zip(plain.pairings, settings, strict=True)
    ]
    return Robustness(plain, repeats, each)


def _shared_factors(compared: Sequence[Rules]) -> list[Assumption]:
    """What any of the rule sets assumes, except that which they are compared on."""
    keys = {key for rules in compared for key in rules.flat}
    changed = {k for k in keys if any(r.flat.get(k) != compared[0].flat.get(k) for r in compared)}
    factors: dict[str, Assumption] = {}
    for rules in compared:
        for factor in assumptions(rules)[0]:
            known = factors.get(factor.name, factor)
            fitting = tuple(level for level in known.levels if level in factor.levels)
            factors[factor.name] = replace(known, levels=fitting)
    return [
        factor
        for factor in factors.values()
        if len(factor.levels) > 1
        and not any(keys_of(r, factor) & changed for r in compared)
        and _acts_alike(factor, compared)
    ]


def _acts_alike(factor: Assumption, compared: Sequence[Rules]) -> bool:
    """A group's values may depend on the edit, as the least counter mix does on the set-up."""
    if not (group := factor.group):
        return True
    first, *others = (
        [group.overrides(rules.values.model_dump(), level) for level in (-1, 1)]
        for rules in compared
    )
    return all(other == first for other in others)


def _sample(
    job: Job, factors: Sequence[Assumption], policies: Policies, count: int
) -> Iterator[tuple[list[Any], tuple[Policy, ...]]]:
    """A Latin hypercube, so that every level and every policy gets its share of the settings."""
    from scipy.stats import qmc

    named = {job.game.side_index(side) for side in by_side(job.game, policies)}
    styles = [
        [job.policies[index]] if index in named else [*map(player.load, player.styles)]
        for index, player in enumerate(job.game.players)
    ]
    for row in qmc.LatinHypercube(len(factors) + 2, seed=job.seed).random(count):
        pair = tuple(own[int(x * len(own))] for own, x in zip(styles, row[:2], strict=True))
        yield [factor.drawn(x) for factor, x in zip(factors, row[2:], strict=True)], pair


def _band(factor: Assumption, level: Any) -> str:
    """A long range is cut in three, so that each part has settings enough to judge by."""
    if not factor.is_range or len(factor.levels) <= 3:
        return factor.label(level)
    part = next(part for part in np.array_split(factor.levels, 3) if level in part)
    return f"{part[0]:g} to {part[-1]:g}" if len(part) > 1 else factor.label(level)
