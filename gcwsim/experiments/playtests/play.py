"""Simulating each pair of players, and judging which of them some real games are like."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.engine.output import Keep
from gcwsim.engine.state import TURN_COLUMNS
from gcwsim.errors import InputError
from gcwsim.experiments.panel.seats import rota
from gcwsim.experiments.playtests.records import Record, read_records
from gcwsim.experiments.playtests.result import Likeness, Playtests
from gcwsim.experiments.playtests.traits import Course, as_recorded
from gcwsim.games import DEFAULT_RULES, load
from gcwsim.inputs import recording
from gcwsim.players.policy import EXPERT, RANDOM, STANDARD
from gcwsim.rules.limits import MAX_TURNS
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.chunk import Task
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, fresh_seed, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.totals import Totals
from gcwsim.stats.figures import counted, listed
from gcwsim.stats.likeness import chances, fit

DEFAULT_GAMES, LEAST_GAMES, MOST_GAMES, PIECE_GAMES = 1500, 100, 20_000, 250
FIRST_SEED_USE = 5000
SCORES = slice(TURN_COLUMNS.index("score0"), TURN_COLUMNS.index("score1") + 1)


class Sample(NamedTuple):
    """The games of one pair of players."""

    job: Job
    courses: Sequence[Course]
    totals: Totals


@recording()
def playtests(
    file: str | os.PathLike[str],
    rules: RulesSource = DEFAULT_RULES,
    overrides: Mapping[str, Any] | None = None,
    *,
    sheet: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Playtests:
    """Say which simulated players some real games are most like, and how sure that is.

    Parameters
    ----------
    file
        CSV, xlsx or ods, with the columns `game`, `turn`, each side's score as that turn ended,
        and perhaps `winner`. Turns may be missing, and games unfinished.
    rules, overrides
        Those that the games were played by, as for `load`.
    sheet
        Read only this sheet of a workbook.
    games
        How many to simulate for each pair of players.
    policies
        A pair to try besides the built-in ones.
    seed, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Playtests
        `.resembles` names the players, or is None if the games are like none. `.frame` has each
        pair's chance, and `.plot()` draws the games over the simulated bands.

    Examples
    --------
    >>> with open("night.csv", "w") as file:
    ...     _ = file.write("game,turn,government,dse\\n1,1,44,35\\n1,2,47,36\\n")
    >>> playtests("night.csv", "greece", {"turn_limit": 4}, games=100).is_sure
    False
    """
    job = Job.of(load(rules, overrides), policies, seed)
    games = whole_number("games", games, LEAST_GAMES, MOST_GAMES)
    records, notes = read_records(Path(file).expanduser(), job.game, job.top_score, sheet)
    with open_pool(workers, scheduler) as pool:
        samples = simulated(pool, job, games)
    return judged(job, records, samples, notes)


def simulated(pool: Pool, job: Job, games: int) -> dict[str, list[Sample]]:
    """By the name of each pair. The experts have a sample each."""
    sides, levels = job.game.sides, [RANDOM, STANDARD]
    pairs = [dict.fromkeys(sides, level) for level in levels]
    if job.game.has_experts:
        mixes = (EXPERT, EXPERT), (EXPERT, STANDARD), (STANDARD, EXPERT)
        pairs += [dict(zip(sides, names, strict=True)) for names in mixes]
    found: dict[str, list[Sample]] = {}
    for use, each in enumerate([*(Job.of(job.rules, pair) for pair in pairs), job], FIRST_SEED_USE):
        name = " against ".join(dict.fromkeys(policy.name for policy in each.policies))
        if not any(own[0].job.policies == each.policies for own in found.values()):
            seeded = replace(each, seed=fresh_seed(job.seed, use))
            jobs = rota(seeded) if name == EXPERT else [seeded]
            found[f"your {name}" if name in found else name] = [
                _played(pool, j, games) for j in jobs
            ]
    return found


def _played(pool: Pool, job: Job, games: int) -> Sample:
    pool.prepare(job)
    pool.progress.expect(games)
    spans = (range(games)[start : start + PIECE_GAMES] for start in range(0, games, PIECE_GAMES))
    courses, totals = list[Course](), list[Totals]()
    for chunk in pool.map(Task(job, span, Keep.TURNS) for span in spans):
        each_game = np.split(chunk.turns[:, SCORES], np.flatnonzero(np.diff(chunk.turns[:, 0])) + 1)
        # A game whose set-up awards points by chance is taken to start where it most often does.
        start = totals[0].scores if totals else chunk.totals.scores
        each_game = [
            np.vstack([start[job.rules.first_turn - 1].argmax(axis=1), own]) for own in each_game
        ]
        winners = Outcomes(job, chunk.games)["winner"].tolist()
        courses += map(Course, (np.arange(len(own)) for own in each_game), each_game, winners)
        totals = [reduce(add, totals, chunk.totals)]
    return Sample(job, courses, totals[0])


def judged(
    job: Job,
    records: Sequence[Record],
    samples: Mapping[str, Sequence[Sample]],
    notes: Sequence[str] = (),
) -> Playtests:
    every = [sample for own in samples.values() for sample in own]
    start, rng = every[0].courses[0].scores[0], np.random.default_rng(job.seed)
    real = {record.name: c for record in records if (c := _course(job, record, start))}
    if not real:
        raise InputError(f"no game has scores for turn {job.rules.first_turn} or later")
    # Records that never name a winner are set beside simulated ones that do not either.
    has_winners = any(record.winner is not None for record in records)
    traits = []
    for sample in every:
        courses = [each for each in sample.courses if each.length]
        if not has_winners:
            courses = [each._replace(winner=_plain_winner(job, each)) for each in courses]
        traits.append(np.array([c.traits for c in as_recorded(courses, [*real.values()], rng)]))
    rows = np.array([course.traits for course in real.values()])
    priors = np.array([1 / len(samples) / len(own) for own in samples.values() for _ in own])
    together, alone = chances(rows, traits, priors, rng)
    likenesses, first = [], 0
    for name, own in samples.items():
        mine = slice(first, first := first + len(own))
        best = max((fit(rows, each, rng) for each in traits[mine]), key=lambda each: each.p_value)
        usual, totals = np.concatenate(traits[mine]), reduce(add, (each.totals for each in own))
        by_game = alone[:, mine].sum(axis=1)
        likenesses.append(
            Likeness(
                name, own[0].job, together[mine].sum(), best, by_game, usual.mean(axis=0), totals
            )
        )
    all_notes = [*notes, *_doubts(job, records, start, real)]
    return Playtests(job, job.game.sides[0], real, likenesses, all_notes)


def _course(job: Job, record: Record, start: np.ndarray) -> Course | None:
    first, last = job.rules.first_turn, job.rules.values.turn_limit
    if not (turns := sorted(turn for turn in record.scores if first <= turn <= last)):
        return None
    over = (t for t in turns if job.game.is_over(*record.scores[t], job.top_score))
    turns = turns[: turns.index(next(over, turns[-1])) + 1]
    scores = np.array([start, *(record.scores[turn] for turn in turns)])
    course = Course(np.array([first - 1, *turns]) - (first - 1), scores, record.winner)
    if record.winner is None or max(record.scores) > last:
        return course._replace(winner=_plain_winner(job, course))
    return course


def _plain_winner(job: Job, course: Course) -> int | None:
    """What the last scores show by themselves. None if the game may have gone on."""
    first, second = course.scores[-1].tolist()
    is_last = course.length + job.rules.first_turn - 1 == job.rules.values.turn_limit
    if not job.game.is_over(first, second, job.top_score):
        if not is_last:
            return None
        if job.rules.values.at_turn_limit == "undecided":
            return UNDECIDED
    return UNDECIDED if first == second else int(second > first)


def _doubts(
    job: Job, records: Sequence[Record], start: np.ndarray, kept: Mapping[str, Course]
) -> Iterator[str]:
    first, last, usual = job.rules.first_turn, job.rules.values.turn_limit, tuple(start.tolist())
    scores = listed([f"{n} {s}" for n, s in zip(job.game.side_names, usual, strict=True)])
    if other := [r for r in records if r.scores.get(first - 1, usual) != usual]:
        yield (
            f"{counted(len(other), 'game')} did not start at {scores}, as these rules do. Give "
            "the rules that were played, or the likeness may be false"
        )
    if len(records) > 1 and all(r.scores.get(first) == usual for r in records):
        yield (
            f"every game's turn {first} has the starting scores. If scores were noted as each turn "
            f"began, number the turns from {first - 1}"
        )
    ends = {name: course.length + first - 1 for name, course in kept.items()}
    if longer := [r for r in records if max(r.scores) > ends.get(r.name, MAX_TURNS)]:
        yield (
            f"rows are left out of {counted(len(longer), 'game')}, which by these rules had ended: "
            f"by its scores, or at turn {last}"
        )
    if empty := len(records) - len(kept):
        yield f"{counted(empty, 'game')} had no scores after the start, and could not be used"
