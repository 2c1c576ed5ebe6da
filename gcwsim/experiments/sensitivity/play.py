"""Which assumptions the win rate depends on: Morris's screening, then Sobol's indices."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.sensitivity.result import DUMMY, Alone, Effect, Sensitivity, Share
from gcwsim.experiments.shared.assumptions import Assumption, assumptions, varied
from gcwsim.experiments.shared.experiment import side_of
from gcwsim.experiments.shared.matches import share_of
from gcwsim.experiments.shared.settings import Flips
from gcwsim.experiments.shared.vary import Vary
from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, fresh_seed, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.stats.intervals import CHANGE_OF_RATE, RATE, Estimate, mean_of, wilson
from gcwsim.stats.sobol import sobol_shares

DEFAULT_GAMES = 100_000
GRID_LEVELS = 4
LEAST_PATHS, MOST_PATHS = 4, 500
LEAST_SOBOL_SAMPLES, MOST_SOBOL_SAMPLES = 8, 1024
ALONE_SHARE = 0.25
"""Of the budget, for the rules as they stand and for each factor changed alone."""


def sensitivity(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    side: str | None = None,
    vary: Vary = None,
    only: bool = False,
    sobol: int = 0,
    paths: int | None = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Sensitivity:
    """Rank the rules that gcwsim had to guess by how far they move the win rate.

    Parameters
    ----------
    games
        The budget: the most games to play in all.
    side
        Whose win rate is measured; by default the first side's.
    vary
        More keys to vary, each with a (low, high) tuple or a list of up to four values.
    only
        If true, vary nothing but those keys.
    sobol
        For this many of the leading assumptions, also find each one's share of the spread in win
        rate (Sobol's indices). That takes half of the budget.
    paths
        The most paths through all the assumptions. Fewer are quicker, and rank them less surely.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Sensitivity
        `.ranking` names the assumptions, the weightiest first, and `.frame` has their effects.

    Examples
    --------
    >>> sensitivity("greece", games=100, vary={"start.dse": (20, 60)}, only=True).ranking
    ['start.dse']
    """
    job = Job.of(rules, policies, seed)
    side = side_of(job.rules, side)
    games = whole_number("games", games, 1, MAX_GAMES)
    factors, held = assumptions(job.rules, vary, only)
    if not factors:
        raise InputError(f"{job.rules.name} has nothing to vary: name a key with --vary")
    sobol = whole_number("sobol", sobol, 0, len(factors))
    paths = MOST_PATHS if paths is None else whole_number("paths", paths, LEAST_PATHS, MOST_PATHS)
    stages = 2 if sobol else 1
    least = LEAST_SOBOL_SAMPLES if sobol else LEAST_PATHS
    share_of(games, len(factors) + 2, "steps of a path", 4 * least * stages)
    with open_pool(workers, scheduler) as pool:
        alone = _one_at_a_time(pool, job, side, factors, int(games * ALONE_SHARE))
        each_stage = (games - alone.games) // stages
        effects, rates, each = _screen(pool, job, side, factors, each_stage, paths)
        ranked = [effect.name for effect in effects if effect.name != DUMMY][:sobol]
        leaders = [factor for factor in factors if factor.name in ranked]
        shares, spent = _apportion(pool, job, side, leaders, each_stage) if sobol else ([], 0)
    return Sensitivity(job, side, effects, held, rates, each, alone, shares, spent)


def _one_at_a_time(
    pool: Pool, job: Job, side: str, factors: Sequence[Assumption], games: int
) -> Alone:
    """What follows if just one assumption is wrong, which Morris's paths never ask."""
    trials = [(factor, level) for factor in factors for level in factor.departures(job.rules)]
    each = games // (len(trials) + 1)
    jobs = [job, *(replace(job, rules=varied(job.rules, [f], [level])) for f, level in trials)]
    pool.progress.describe("One assumption at a time")
    played = iter(pool.in_turn(jobs, range(each), len(jobs)))
    before, flips = next(played), {}
    changes: dict[str, dict[str, Estimate]] = {factor.name: {} for factor in factors}
    for (factor, level), after in zip(trials, played, strict=True):
        flips[factor.name, factor.label(level)] = found = Flips.between(before, after, side)
        changes[factor.name][factor.label(level)] = found.difference()
    return Alone(wilson(before.won(side).sum(), each), changes, each, each * len(jobs), flips)


def _problem(names: Iterable[str]) -> dict[str, Any]:
    listed = list(names)
    return {"num_vars": len(listed), "names": listed, "bounds": [[0, 1]] * len(listed)}


def _screen(
    pool: Pool, job: Job, side: str, factors: Sequence[Assumption], games: int, most_paths: int
) -> tuple[list[Effect], np.ndarray, int]:
    """The ranked effects, the win rates by path and step, and the games behind each rate.

    A path changes each factor once, on one set of dice. The dummy changes only the dice, and so
    shows how large an effect can be that comes of nothing but games taking another course.
    """
    from SALib.sample import morris

    steps = len(factors) + 2
    # An effect differs more from path to path than from die to die, so paths are many and short.
    paths = int(np.clip((games / steps) ** 0.5 * 1.2, LEAST_PATHS, most_paths))
    each = games // (paths * steps)
    problem = _problem([*(factor.name for factor in factors), DUMMY])
    design = morris.sample(problem, paths, GRID_LEVELS, seed=fresh_seed(job.seed, 0) % 2**32)

    def job_at(row: int) -> Job:
        *positions, dummy = design[row]
        levels = [factor.on_grid(x) for factor, x in zip(factors, positions, strict=True)]
        dice = fresh_seed(job.seed, 2 + 2 * (row // steps) + int(dummy > 0.5))
        return Job(varied(job.rules, factors, levels), job.policies, dice)

    pool.progress.describe(f"Screening {len(factors)} assumptions")
    tried = pool.in_turn(map(job_at, range(len(design))), range(each), len(design))
    rates = np.reshape([played.won(side).mean() for played in tried], (paths, steps))
    # SALib's own analysis scales a switch as if it had moved two thirds of the way. These stay
    # the points that the win rate really moved.
    directions = np.sign(np.diff(design.reshape(paths, steps, -1), axis=1).round(6))
    changes = np.einsum("ps,psf->fp", np.diff(rates), directions)
    dummy = Assumption(
        DUMMY,
        ("one seed", "another"),
        "Changes nothing but the dice.",
        question="No change but new dice",
    )
    effects = [
        _effect(f, change, paths * each)
        for f, change in zip([*factors, dummy], changes, strict=True)
    ]
    return sorted(effects, key=lambda effect: -effect.size.value), rates, each


def _effect(factor: Assumption, changes: np.ndarray, games: int) -> Effect:
    size, change = mean_of(np.abs(changes), games, RATE), mean_of(changes, games, CHANGE_OF_RATE)
    sigma, question = float(changes.std(ddof=1)), factor.question or factor.name
    return Effect(factor.name, factor.span, factor.why, size, change, sigma, question)


def _apportion(
    pool: Pool, job: Job, side: str, leaders: Sequence[Assumption], games: int
) -> tuple[list[Share], int]:
    """The leaders' shares of the variance, with all else as it stands, and the games spent."""
    from SALib.sample import sobol as sampling

    rows = len(leaders) + 2
    wanted = np.clip((games / rows) ** 0.5 * 2, LEAST_SOBOL_SAMPLES, MOST_SOBOL_SAMPLES)
    problem, seed = _problem(factor.name for factor in leaders), fresh_seed(job.seed, 1)
    samples = 2 ** int(np.log2(wanted))
    design = sampling.sample(problem, samples, calc_second_order=False, seed=seed % 2**32)
    points = [
        tuple(f.levels.index(f.drawn(x)) for f, x in zip(leaders, row, strict=True))
        for row in design
    ]
    # Switches have few combinations, and on common dice each need be played only once.
    distinct = list(dict.fromkeys(points))
    each = games // len(distinct)
    chosen = ([f.levels[i] for f, i in zip(leaders, point, strict=True)] for point in distinct)
    jobs = (replace(job, rules=varied(job.rules, leaders, c), seed=seed) for c in chosen)
    pool.progress.describe("Sobol indices")
    won = np.array([played.won(side) for played in pool.in_turn(jobs, range(each), len(distinct))])
    if (won == won[0]).all():
        return [], won.size
    place = {point: index for index, point in enumerate(distinct)}
    found = sobol_shares(won, np.reshape([place[point] for point in points], (-1, rows)), seed)
    shares = [Share(factor.name, *own) for factor, own in zip(leaders, found, strict=True)]
    return sorted(shares, key=lambda share: -share.total.value), won.size
