"""Make a game's shipped experts: `python -m gcwsim.experiments.train.shipped GAME`.

It follows the game's recipe from nothing. Each lesson's players are kept in a folder, with a
checkpoint while it lasts, so the same command carries on after a stop.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from gcwsim.experiments.train.checkpoint import Checkpoint
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Course, beginner, weights_in
from gcwsim.experiments.train.practice import practice_jobs
from gcwsim.experiments.train.school import School
from gcwsim.games import GAMES
from gcwsim.kit.protocol import Game, Lesson
from gcwsim.players.policy import EXPERT, STANDARD
from gcwsim.players.trained import Trained
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool, open_pool
from gcwsim.writing import write_whole

IMITATION_STEPS = 300
SELF_PLAY, PAST_PLAY = 0.45, 0.35


def taught(
    pool: Pool, game: Game, lesson: Lesson, earlier: dict[str, Trained], out: Path, **facts: Any
) -> Trained:
    """The lesson's player after it. `earlier` has every player as the last round left it."""
    course = replace(Course.of(game, lesson.games, lesson.seed), rate=lesson.rate)
    rivals = [weights_in(each, game) for each in earlier.values()]
    first, second = start = lesson.start or (lesson.player, lesson.player)
    if first in earlier:
        weights = weights_in(earlier[first], game)
        weights[2::2] = weights_in(earlier[second], game)[2::2]
    else:
        copying = replace(course, steps=IMITATION_STEPS, imitation=IMITATION_STEPS)
        teachers = League(practice_jobs(game, lesson, start, 20))
        weights = School(pool, teachers, copying).teach(beginner(game, lesson.seed)).weights
    jobs = practice_jobs(game, lesson, [STANDARD] * 2, 1)
    jobs = [_without(job, lesson.forbid) for job in jobs]
    shares = SELF_PLAY, PAST_PLAY
    if len(lesson.learners) == 1:  # The other side's networks stand still, and may be raw.
        shares = 0.0, (SELF_PLAY + PAST_PLAY) * bool(rivals)
    league = League(jobs, lesson.learners, *shares, rivals, kept=len(rivals))
    checkpoint = Checkpoint.beside(out, game.name, facts)
    learner = School(pool, league, course, None, checkpoint).teach(weights)
    write_whole({out: Trained.of(game.players, learner.weights, **facts).text.encode()})
    checkpoint.path.unlink(missing_ok=True)
    return game.players[0].trained(out)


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
    players, recipe = dict[str, Trained](), list[list[dict[str, Any]]]()
    for number, lessons in enumerate(game.practice.recipe, 1):
        recipe.append(as_data(lessons))
        earlier, is_whole = dict(players), True
        for lesson in lessons:
            out = folder / f"{number}-{lesson.player}.json"
            facts = {"player": lesson.player, "recipe": list(recipe)}
            if out.exists() and (done := game.players[0].trained(out)).training == facts:
                players[lesson.player] = done
            elif only in ("", lesson.player):
                pool.progress.waiting(f"Round {number}: {lesson.player}.")
                players[lesson.player] = taught(pool, game, lesson, earlier, out, **facts)
            else:
                is_whole = False
        if not is_whole:
            return {}
    return players


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--folder", type=Path, default=Path("build/experts"))
    parser.add_argument("--only", default="", help="one player, so that others can train beside it")
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    game, folder = GAMES[asked.game], asked.folder / asked.game
    folder.mkdir(parents=True, exist_ok=True)
    with open_pool(asked.workers) as pool:
        pool.progress.shown = True
        players = follow_recipe(pool, game, folder, asked.only)
    if players and not asked.only:
        write_whole({(out := game.players[0].experts_file): players[EXPERT].text.encode()})
        print(f"Wrote {out}.")


if __name__ == "__main__":
    main()
