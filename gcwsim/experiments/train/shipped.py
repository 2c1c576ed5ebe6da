"""Make a game's shipped experts: `python -m gcwsim.experiments.train.shipped GAME`.

It follows the game's recipe from nothing. Each lesson's players are kept in a folder, with a
checkpoint while it lasts, so the same command carries on after a stop. The last round's players
are ranked by how they do against each other.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np

from gcwsim.experiments.shared.matches import score
from gcwsim.experiments.train.checkpoint import Checkpoint
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Course, beginner, weights_in
from gcwsim.experiments.train.practice import main_rules, practice_jobs
from gcwsim.experiments.train.school import School
from gcwsim.games import GAMES
from gcwsim.kit.protocol import Game, Lesson
from gcwsim.players.policy import EXPERT, EXPERTS, STANDARD
from gcwsim.players.trained import Trained
from gcwsim.runs.job import Job, fresh_seed
from gcwsim.runs.pool import Pool, open_pool
from gcwsim.writing import write_whole

IMITATION_STEPS = 300
SELF_PLAY, PAST_PLAY = 0.4, 0.48
RANKING_SEED, RANKING_GAMES = 1, 300


def taught(
    pool: Pool, game: Game, lesson: Lesson, earlier: dict[str, Trained], out: Path, **facts: Any
) -> Trained:
    """The lesson's player after it. `earlier` has every player as the last round left it."""
    course = replace(Course.of(game, lesson.games, lesson.seed), rate=lesson.rate)
    rivals = [weights_in(each, game) for each in earlier.values()]
    if lesson.start is None:
        weights = weights_in(earlier[lesson.player], game)
    else:
        weights = copied(pool, practice_jobs(game, lesson, lesson.start, 20), course)
    jobs = practice_jobs(game, lesson, [STANDARD] * 2, 1)
    jobs = [_without(job, lesson.forbid) for job in jobs]
    league = League(jobs, self_play=SELF_PLAY, past_play=PAST_PLAY, rivals=rivals, kept=len(rivals))
    if lesson.levelled:
        league.level(pool, weights, course.batch_games)
    checkpoint = Checkpoint.beside(out, game.name, facts)
    learner = School(pool, league, course, None, checkpoint).teach(weights)
    write_whole({out: Trained.of(game.players, learner.weights, **facts).text.encode()})
    checkpoint.path.unlink(missing_ok=True)
    return game.players[0].trained(out)


def copied(pool: Pool, teachers: Sequence[Job], course: Course) -> np.ndarray:
    """The weights of beginners who have copied these jobs' scripted players."""
    copying = replace(course, steps=IMITATION_STEPS, imitation=IMITATION_STEPS)
    weights = beginner(teachers[0].game, course.seed)
    return School(pool, League(teachers), copying).teach(weights).weights


def _without(job: Job, options: Sequence[str]) -> Job:
    policies = (
        policy.without(*(option for option in options if option in player.options))
        for policy, player in zip(job.policies, job.game.players, strict=True)
    )
    return replace(job, policies=tuple(policies))


def as_data(lessons: Sequence[Lesson]) -> list[dict[str, Any]]:
    """As a file of players records them."""
    return list(json.loads(json.dumps([asdict(lesson) for lesson in lessons])))


def follow_recipe(pool: Pool, game: Game, folder: Path, only: str = "") -> dict[str, Trained]:
    """Every player at the end. With `only`, it stops where another player's lesson is wanting."""
    assert game.practice
    rounds, players = game.practice.recipe, dict[str, Trained]()
    done = [_done_in(game, folder, number) for number in range(1, len(rounds) + 1)]
    whole = [n for n, lessons in enumerate(rounds) if len(done[n]) == len(lessons)]
    for index in range(max(whole, default=0), len(rounds)):
        earlier, players = players, done[index]
        for lesson in rounds[index]:
            if lesson.player not in players and only in ("", lesson.player):
                pool.progress.waiting(f"Round {index + 1}: {lesson.player}.")
                out = _kept_at(folder, index + 1, lesson.player)
                facts = _facts(game, index + 1, lesson.player)
                players[lesson.player] = taught(pool, game, lesson, earlier, out, **facts)
        if len(players) < len(rounds[index]):
            return {}
        players = {lesson.player: players[lesson.player] for lesson in rounds[index]}
    return players


def _kept_at(folder: Path, number: int, player: str) -> Path:
    return folder / f"{number}-{player}.json"


def _facts(game: Game, number: int, player: str) -> dict[str, Any]:
    assert game.practice
    return {"player": player, "recipe": [*map(as_data, game.practice.recipe[:number])]}


def _done_in(game: Game, folder: Path, number: int) -> dict[str, Trained]:
    assert game.practice
    names = [lesson.player for lesson in game.practice.recipe[number - 1]]
    paths = {name: _kept_at(folder, number, name) for name in names}
    kept = {name: game.players[0].trained(path) for name, path in paths.items() if path.exists()}
    return {
        name: each for name, each in kept.items() if each.training == _facts(game, number, name)
    }


def ranked(pool: Pool, game: Game, players: Sequence[Trained]) -> list[Trained]:
    """Best first, by their scores in both seats against each other, on the main rules."""
    assert game.practice
    pairs = list(permutations(range(len(players)), 2))
    seated = [[seat.learned(each, EXPERT) for each in players] for seat in game.players]
    totals = np.zeros(len(players))
    for use, rules in enumerate(main_rules(game)):
        dice = fresh_seed(RANKING_SEED, use)
        jobs = [Job(rules, (seated[0][first], seated[1][second]), dice) for first, second in pairs]
        for pair, games in zip(pairs, pool.outcomes(jobs, range(RANKING_GAMES)), strict=True):
            totals[list(pair)] += [score(games, side).mean() for side in game.sides]
    return [players[index] for index in np.argsort(-totals, kind="stable")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--folder", type=Path, default=Path("build/experts"))
    parser.add_argument("--only", default="", help="one player, so that others can train beside it")
    parser.add_argument(
        "--carry-on", action="store_true", help="only rounds added since the shipped"
    )
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    game, folder = GAMES[asked.game], asked.folder / asked.game
    folder.mkdir(parents=True, exist_ok=True)
    seat = game.players[0]
    for name in seat.experts if asked.carry_on else ():
        facts = (shipped := seat.trained(seat.expert_file(name))).training
        write_whole(
            {_kept_at(folder, len(facts["recipe"]), facts["player"]): shipped.text.encode()}
        )
    with open_pool(asked.workers) as pool:
        pool.progress.shown = True
        players = follow_recipe(pool, game, folder, asked.only)
        if not asked.only:
            best = zip(EXPERTS, ranked(pool, game, [*players.values()]), strict=True)
            write_whole(
                files := {seat.expert_file(name): each.text.encode() for name, each in best}
            )
            print("Wrote", *files)


if __name__ == "__main__":
    main()
