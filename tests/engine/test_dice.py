"""The dice are fair, never reused, and tied to their place rather than to their order."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import chisquare

from gcwsim import simulate
from gcwsim.engine.dice import d6, draw, game_key, pick, roll
from gcwsim.engine.parts import blank
from gcwsim.engine.state import SharedState
from gcwsim.games import GAMES
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job

SURPRISING = 0.001


@pytest.fixture(autouse=True)
def arithmetic_modulo_2_to_the_64():
    with np.errstate(over="ignore"):
        yield


def new_game(seed=1, number=0, turn=1):
    game = blank(SharedState)[1]
    game.dice.key, game.position.turn, game.dice.epoch = game_key(seed, number), turn, 1
    return game


def fits(values, shares):
    counts = Counter(values)
    assert counts.keys() == shares.keys()
    expected = np.array(list(shares.values())) * counts.total() / sum(shares.values())
    return chisquare([counts[value] for value in shares], expected).pvalue > SURPRISING


def test_successive_dice_are_uniform_and_independent():
    game = new_game()
    pairs = [(d6(game, 0, 1, 0), d6(game, 0, 1, 0)) for _ in range(2000)]
    assert fits(pairs, dict.fromkeys(product(range(1, 7), repeat=2), 1))


def test_one_key_is_uniform_over_games_and_unrelated_between_sides():
    game, pairs = new_game(), []
    for number in range(2000):
        game.dice.key, game.dice.epoch = game_key(1, number), game.dice.epoch + 1
        pairs.append((d6(game, 0, 1, 0), d6(game, 1, 1, 0)))
    assert fits(pairs, dict.fromkeys(product(range(1, 7), repeat=2), 1))


def test_sums_and_picks_have_their_odds():
    game = new_game()
    sums = Counter(map(sum, product(range(1, 7), repeat=2)))
    assert fits([roll(game, 0, 1, 0, 2, 6) for _ in range(1500)], sums)
    assert fits([pick(game, 0, 0, 7) for _ in range(1500)], dict.fromkeys(range(7), 1))


def test_every_part_of_the_key_counts_up_to_its_limit():
    draws = []
    for turn in (0, 1, 1000):
        game = new_game(turn=turn)
        keys = product((0, 1), (0, 1, 31), (0, 1, 63), range(3))
        draws += [draw(game, side, purpose, place) for side, purpose, place, _ in keys]
    assert len(set(draws)) == len(draws)


def test_a_draw_elsewhere_does_not_shift_the_dice():
    plain, busy = new_game(), new_game()
    draw(busy, 0, 2, 6), draw(busy, 1, 2, 5), draw(busy, 0, 3, 5), pick(busy, 0, 5, 4)
    assert draw(plain, 0, 2, 5) == draw(busy, 0, 2, 5)


@pytest.mark.parametrize("policy", ["standard", "random"])
@pytest.mark.parametrize("game", GAMES)
def test_no_key_repeats_within_a_game(game, policy):
    job = Job.of(game, dict.fromkeys(GAMES[game].sides, policy))
    for number in range(3):
        events = replay_job(job, number, draws=True).events
        keys = [tuple(event.values()) for event in events if event["event"] == "draw"]
        assert len(set(keys)) == len(keys) > 10


def test_neighbouring_seeds_share_no_keys():
    assert len({game_key(seed, number) for seed in range(20) for number in range(300)}) == 6000


@pytest.mark.parametrize("game", GAMES)
def test_neighbouring_seeds_share_no_games(game):
    def stories(seed):
        rolls = simulate(game, 40, seed).rolls
        return {tuple(each) for _, each in rolls.groupby("game")["roll"]}

    assert len(stories(1) | stories(2) | stories(3)) == 120
