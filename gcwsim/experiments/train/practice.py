"""The many rules on which the shipped experts practise, and whom they meet there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, get_args

from gcwsim.errors import InputError
from gcwsim.experiments.shared.assumptions import assumptions, varied
from gcwsim.games import load
from gcwsim.kit.protocol import Game, Lesson
from gcwsim.players.policy import RANDOM, Policy
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.wording import HOUSE_RULES
from gcwsim.runs.job import Job, fresh_seed

VARIANTS = 600
MAIN_RULES = 0.75
"""The share of the variants, repriced or not. Most verdicts are on these."""
LONGEST_GAME = 60
PRICE_FACTORS = (0, 0, 0, 0.5, 2, 2, 3, 6, 6, 9)


def practice_jobs(game: Game, lesson: Lesson, favourites: Sequence[str], weight: int) -> list[Job]:
    """Each side's favourite style is listed `weight` times, and each other style once.

    Random players show a beginner every kind of choice.
    """
    rng, players = Random(lesson.seed), list[list[Policy]]()
    for player, favourite in zip(game.players, favourites, strict=True):
        names = [*player.styles * 3, *[favourite] * 3 * weight, RANDOM]
        loaded = {name: player.load(name) for name in names}
        players.append([loaded[name] for name in names])
    variants = zip(range(VARIANTS), practice_rules(game, rng, lesson.repriced), strict=False)
    return [
        Job(rules, tuple(map(rng.choice, players)), fresh_seed(lesson.seed, 0))
        for _, rules in variants
    ]


def main_rules(game: Game) -> list[Rules]:
    assert game.practice
    main = [load(name, changes) for name, changes in game.practice.main_rules]
    return [load(r, {"turn_limit": min(r.values.turn_limit, LONGEST_GAME)}) for r in main]


def practice_rules(game: Game, rng: Random, repriced: float) -> Iterator[Rules]:
    """The main rules; those at other prices; and other boards, most of them edited too."""
    main = main_rules(game)
    while True:
        rules, share = rng.choice(main), rng.random()
        with suppress(InputError):  # some edits do not fit together
            if share > MAIN_RULES:
                rules = _other_game(game, rules, rng)
            elif share > MAIN_RULES - repriced:
                rules = load(rules, _prices(game.prices_in(rules), rng))
            yield rules


def _other_game(game: Game, rules: Rules, rng: Random) -> Rules:
    assert game.practice
    if game.boards and not game.scenarios:
        rules = load(rules, {game.board_key: rng.choice(game.boards)})
    edits = dict(game.practice.other_board(rules, rng))
    if rng.random() < 0.4:
        chosen = [factor for factor in assumptions(rules)[0] if rng.random() < 0.15]
        rules = varied(rules, chosen, [rng.choice(factor.levels) for factor in chosen])
    edits |= _cells(rules, rng) if rng.random() < 0.5 else {}
    edits |= _prices(game.prices_in(rules), rng) if rng.random() < 0.3 else {}
    rules = load(rules, edits)
    return load(rules, _house_rules(game, rules, rng)) if rng.random() < 0.3 else rules


def _cells(rules: Rules, rng: Random) -> dict[str, Any]:
    edits: dict[str, Any] = {}
    for name, grid in rules.tables.items():
        share = rng.choice([0, 0, 0.05, 0.3])
        for index, column in enumerate(grid.columns):
            choices = list(rules.schema.tables[name].choices(rules.values, grid, index))
            rows = [row for row in grid.rows if choices and rng.random() < share]
            edits |= {f"tables.{name}.{column}.{row}": rng.choice(choices) for row in rows}
    return edits


def _prices(prices: dict[str, Any], rng: Random) -> dict[str, Any]:
    """A few of them, from nothing to many times what is printed."""
    paid = [key for key, cost in prices.items() if cost or rng.random() < 0.2]
    chosen = rng.sample(paid, min(len(paid), rng.randint(1, 1 + len(paid) // 4)))
    return {key: round((prices[key] or 1) * rng.choice(PRICE_FACTORS)) for key in chosen}


def _house_rules(game: Game, rules: Rules, rng: Random) -> dict[str, Any]:
    side, place = rng.choice(game.sides), rng.choice(game.places(rules)).name
    marker = get_args(rules.schema.model.model_fields[HOUSE_RULES].annotation)[0].MARKER
    ideas = [
        {"controls": {side: place}, "points": {side: rng.randint(1, 4)}},
        {"every": rng.randint(2, 5), "points": {side: rng.randint(-8, 5)}},
        {"roll": "5-6", "points": {side: rng.randint(-4, 4)}, f"place_{marker}": place},
    ]
    ending = {"at_turn_limit": "higher_score", "turn_limit": rng.randint(6, 30)}
    return {HOUSE_RULES: rng.sample(ideas, rng.randint(1, 3))} | rng.choice([{}, ending])
