"""Carrying on from the shipped experts, on a designer's own rules."""

import os
from itertools import product
from pathlib import Path
from typing import Any

from gcwsim.analysis.tactics import MOST_GAMES, tactics
from gcwsim.errors import InputError
from gcwsim.experiments.shared.matches import mean_score, score
from gcwsim.experiments.train.checkpoint import SUFFIX, Checkpoint
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Course, sizes_for, weights_in
from gcwsim.experiments.train.result import Gain, Training
from gcwsim.experiments.train.school import School, games_a_test, policies_of
from gcwsim.folders import check_free
from gcwsim.games import DEFAULT_RULES
from gcwsim.inputs import recording
from gcwsim.players.policy import EXPERT, Policy
from gcwsim.players.trained import Trained, game_trained_for, is_trained_file
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.chunk import Task
from gcwsim.runs.job import DEFAULT_SEED, Job, fresh_seed, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.versions import build
from gcwsim.stats.paired import lead
from gcwsim.writing import write_whole

PRACTICE_DICE, TEST_DICE, FINAL_DICE = range(3)


@recording()
def train(
    rules: RulesSource = DEFAULT_RULES,
    out: str | os.PathLike[str] | None = None,
    games: int | None = None,
    seed: int = DEFAULT_SEED,
    *,
    workers: Workers = None,
    scheduler: Any = None,
) -> Training:
    """Train both sides on these rules, starting from the shipped experts or else from nothing.

    Parameters
    ----------
    rules : name, path or Rules
        The rules to learn.
    out : path, optional
        The file for both sides, which any `policies` argument takes. With it, training keeps a
        checkpoint beside that file, and the same call resumes after Ctrl-C. Earlier players of
        the same game in that file are replaced.
    games : int, optional
        How many games to learn from. The default takes a few minutes on two cores.
    seed : int
        The same seed gives the same players, on any number of workers.
    workers, scheduler
        Threads to play on, or a Dask cluster.

    Returns
    -------
    Training
        Its `policies` are the new players, by side, and its `frame` is the learning curve. `gain`
        is what the two sides together gained on the shipped experts, measured on fresh games.
        `tactics[side].lines` says how each plays, beside `standard`.

    Examples
    --------
    >>> import gcwsim
    >>> rules = gcwsim.load("greece", {"costs.lok": 1, "turn_limit": 10})
    >>> trained = gcwsim.train(rules, games=64)
    >>> gcwsim.simulate(rules, games=10, policies=trained.policies).games.shape[0]
    10
    """
    seeded = Job.of(rules, None, seed)
    game = seeded.game
    job = Job.of(seeded.rules, EXPERT if game.has_experts else None, seed)
    wanted = sizes_for(game).default_games if games is None else games
    course = Course.of(game, whole_number("games", wanted, 1, MAX_GAMES), job.seed)
    path = None if out is None else _claimed(Path(out), game.name)
    checkpoint = Checkpoint.beside(path, job.fingerprint, course, build()) if path else None
    with open_pool(workers, scheduler) as pool:
        pool.compile_ahead(job, "respond")
        pool.prepare(job)
        examiner = job.on_fresh_dice(TEST_DICE)
        trained, curve = adapted(pool, job, course, examiner, checkpoint)
        if path:
            write_whole({path: trained.text.encode()})
        policies = policies_of(job, trained, path.stem if path else "trained", str(path or ""))
        if checkpoint:
            checkpoint.path.unlink(missing_ok=True)
        return _measured(pool, job, course, policies, curve, path)


def adapted(
    pool: Pool,
    job: Job,
    course: Course,
    examiner: Job | None = None,
    checkpoint: Checkpoint | None = None,
) -> tuple[Trained, list[list[float]]]:
    """Both shipped experts after a course on the job's rules, and their learning curve."""
    game = job.game
    start = weights_in(game.players[0].shipped, game, course.seed)
    styles = product(*([player.load(name) for name in player.styles] for player in game.players))
    jobs = [Job(job.rules, pair, fresh_seed(course.seed, PRACTICE_DICE)) for pair in styles]
    league = League(jobs, self_play=0.55, past_play=0.35, rivals=[start])
    learner = School(pool, league, course, examiner, checkpoint).teach(start)
    facts = {"rules": job.rules.name, "games": course.games, "seed": course.seed}
    return Trained.of(game.players, learner.weights, **facts), learner.curve


def _claimed(path: Path, game: str) -> Path:
    check_free([path, path.with_name(path.name + SUFFIX)], overwrite=True)
    if os.path.lexists(path) and not is_trained_file(path):
        raise InputError(
            f"{path} exists and does not hold trained players, so it is left as it is; "
            "choose another name"
        )
    if (held := game_trained_for(path)) not in (None, game):
        raise InputError(
            f"{path} holds players for {held}, so it is left as it is; choose another name"
        )
    return path


def _measured(
    pool: Pool,
    job: Job,
    course: Course,
    policies: list[Policy],
    curve: list[list[float]],
    path: Path | None,
) -> Training:
    fresh, sides = job.on_fresh_dice(FINAL_DICE), job.game.sides
    both = Job(job.rules, tuple(policies), fresh.seed)
    pool.progress.describe("Measuring")
    numbers = range(6 * games_a_test(course))
    before, after, *tried = pool.outcomes([fresh, both, *map(fresh.with_player, policies)], numbers)
    old = [score(before, side) for side in sides]
    new = [score(outcomes, side) for outcomes, side in zip(tried, sides, strict=True)]
    gains = [Gain(mean_score(o), mean_score(n), lead(n, o)) for o, n in zip(old, new, strict=True)]
    watched = [Task(both, numbers[:MOST_GAMES])]
    return Training(
        job=job,
        policies=dict(zip(sides, policies, strict=True)),
        games=course.games,
        curve=curve,
        curve_games=games_a_test(course),
        test_games=len(numbers),
        gains=dict(zip(sides, gains, strict=True)),
        # The shipped experts' two scores add up to 1 in every game.
        gain=lead(new[0], 1 - new[1]),
        balance=mean_score(score(after, sides[0])),
        path=path,
        tactics={side: tactics(pool, watched, index) for index, side in enumerate(sides)},
    )
