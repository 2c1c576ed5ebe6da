"""Train a game's shipped experts from nothing: `python -m gcwsim.experiments.train.shipped GAME`.

They first copy the scripted players, and then learn in a league, on hundreds of variants of the
rules. So they learn to read the rules in force, and not to count on one board.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.exploit.play import exploit
from gcwsim.experiments.exploit.result import Exploit
from gcwsim.experiments.shared.assumptions import Assumption, assumptions, varied
from gcwsim.experiments.train.checkpoint import Checkpoint
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Course, beginner, weights_in
from gcwsim.experiments.train.school import School
from gcwsim.games import GAMES, load
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import STANDARD, Policy
from gcwsim.players.trained import Trained
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job, fresh_seed
from gcwsim.runs.pool import open_pool
from gcwsim.writing import write_whole

VARIANTS = 400
DEFAULT_SHARE = 0.65
"""Most verdicts are on the default rules, so that is where a weakness would matter most."""
IMITATION_STEPS = 100


def practice_rules(game: Game, rng: Random) -> Iterator[Rules]:
    """The default rules in each scenario, and other boards, most of them edited too."""
    assert game.practice
    factors, _ = assumptions(load(game.name))
    while True:
        rules = load(
            game.name, {game.board_key: rng.choice(game.scenarios)} if game.scenarios else {}
        )
        with suppress(InputError):  # some edits do not fit together
            if rng.random() > DEFAULT_SHARE:
                rules = load(rng.choice(game.schema.rule_sets))
                rules = load(
                    rules, {game.board_key: rng.choice(game.boards)} if game.boards else {}
                )
                rules = load(rules, game.practice.other_board(rules, rng))
                if rng.random() < 0.4:
                    rules = _other_assumptions(rules, factors, rng)
                if rng.random() < 0.5:
                    rules = load(rules, _edits(rules, game.practice.prices, rng))
            yield rules


def _other_assumptions(rules: Rules, factors: list[Assumption], rng: Random) -> Rules:
    chosen = [factor for factor in factors if rng.random() < 0.15]
    return varied(rules, chosen, [rng.choice(factor.levels) for factor in chosen])


def _edits(rules: Rules, prices: str, rng: Random) -> dict[str, Any]:
    """Cells and prices, as a designer might change them."""
    edits: dict[str, Any] = {}
    for name, grid in rules.tables.items():
        share = rng.choice([0, 0, 0.05, 0.3])
        for index, column in enumerate(grid.columns):
            choices = list(rules.schema.tables[name].choices(rules.values, grid, index))
            rows = [row for row in grid.rows if choices and rng.random() < share]
            edits |= {f"tables.{name}.{column}.{row}": rng.choice(choices) for row in rows}
    for key, cost in rules.flat.items():
        if key.startswith(f"{prices}.") and rng.random() < 0.2:
            edits[key] = max(min(cost, 1), round(cost * 2 ** rng.uniform(-1.3, 1.3)))
    return edits


def teachers(game: Game, games: int, seed: int) -> list[list[Policy]]:
    """For each side, the scripted players to copy and then to meet, each as often as it is listed.

    A few random players show the beginners every kind of choice. No one set of weights suits all
    scenarios, so each adds the best replies that a search of so many games finds: a plan of many
    steps is seldom found by chance.
    """
    found = []
    for player, other in zip(game.players, game.players[::-1], strict=True):
        styles = [player.load(name) for name in player.styles]
        for scenario in game.scenarios if games else ():
            rules = load(game.name, {game.board_key: scenario})
            reply = exploit(rules, player.side, games, seed, {other.side: STANDARD})
            assert isinstance(reply, Exploit)
            styles += [reply.policy] * 3
        found.append([*styles * 3, *[player.load(STANDARD)] * 9, player.load("random")])
    return found


def practice_jobs(game: Game, seed: int, players: list[list[Policy]]) -> list[Job]:
    rng = Random(seed)
    variants = zip(range(VARIANTS), practice_rules(game, rng), strict=False)
    return [
        Job(rules, tuple(map(rng.choice, players)), fresh_seed(seed, 0)) for _, rules in variants
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, help="by default, as many as the shipped ones played")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.003, help="the size of a step")
    parser.add_argument("--self-play", type=float, default=0.4, help="its share of the games")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--start", type=Path, help="carry on from these trained players")
    parser.add_argument("--out", type=Path, help="by default, the shipped file")
    asked = parser.parse_args()
    game, player = GAMES[asked.game], GAMES[asked.game].players[0]
    assert game.practice
    games, out = asked.games or game.practice.shipped_games, asked.out or player.experts_file
    course = replace(Course.of(game, games, asked.seed), rate=asked.rate)
    players = teachers(game, 0 if asked.start else games // 7, asked.seed)
    jobs = practice_jobs(game, asked.seed, players)
    league = League(jobs, self_play=asked.self_play, past_play=0.2)
    history = []
    if asked.start:
        earlier = player.trained(asked.start)
        history, weights = earlier.training.get("courses", []), weights_in(earlier, game)
        league.remember(weights)
    else:
        course = replace(course, imitation=min(IMITATION_STEPS, course.steps))
        weights = beginner(game, asked.seed)
    checkpoint = Checkpoint.beside(out, game.name, course, history)
    with open_pool(asked.workers) as pool:
        pool.progress.shown = True
        examiner = Job.of(game.name, seed=fresh_seed(asked.seed, 1))
        learner = School(pool, league, course, examiner, checkpoint).teach(weights)
    courses = [*history, {"games": games, "seed": asked.seed, "rate": asked.rate}]
    trained = Trained.of(game.players, learner.weights, courses=courses)
    write_whole({out: trained.text.encode()})
    checkpoint.path.unlink()
    print(f"Wrote {out}.")


if __name__ == "__main__":
    main()
