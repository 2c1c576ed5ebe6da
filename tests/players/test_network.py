"""The vector instructions, and the gradient that learning follows."""

import numpy as np
import pytest

import gcwsim
from gcwsim.engine.parts import blank
from gcwsim.engine.state import SharedState
from gcwsim.experiments.train.league import TrainingBatch
from gcwsim.experiments.train.learner import beginner
from gcwsim.games import GAMES
from gcwsim.players import learning, network
from gcwsim.players.mind import QUESTION, Mind, Mode, by_network
from gcwsim.runs.job import Job

SIDE, KIND, SLOT = 1, 2, 5
OPTIONS = [(0.5, -1.0, True), (0.25,), (-0.75, 0.5, False)]


def scores(mind):
    mind.has_context[:] = False
    network.note_totals(mind, (0.3, -0.6))
    network.consider(mind, SIDE, KIND, (1.0, -0.2))
    network.note_place(mind, SLOT + 1, (0.7, 0.1))
    network.extend_place(mind, SLOT, SLOT + 1, (-0.4,))
    network.weigh_as_nothing(mind, 0)
    for option, features in enumerate(OPTIONS, start=1):
        network.weigh(mind, option, SLOT, features)
    network.note_part(mind, SLOT + 2, QUESTION, 3, (0.6,))
    network.note_part(mind, SLOT + 3, SLOT + 1, 4, (-0.3, 0.8))
    network.weigh_parts(mind, 4, SLOT + 2, SLOT + 3)
    return mind.scores[: mind.count].copy()


def test_an_option_in_parts_scores_as_it_does_whole():
    _, mind = blank(Mind)
    mind.weights[:] = np.random.default_rng(2).normal(0, 0.4, mind.weights.shape)
    in_parts = scores(mind)[-1]
    whole = network.weigh(mind, 5, SLOT + 1, (0.0, 0.0, 0.0, 0.6, -0.3, 0.8))
    assert in_parts == pytest.approx(whole, abs=1e-5) and whole


def test_trace_is_the_slope_of_the_choice_s_log_chance(monkeypatch):
    monkeypatch.setattr(learning, "SLIGHT", 1e-9)
    (_, mind), (_, game) = blank(Mind), blank(SharedState)
    weights = by_network(mind.weights)[1 + 2 * KIND + SIDE]
    weights[:] = np.random.default_rng(2).normal(0, 0.4, weights.shape)
    mind.modes[SIDE], game.seam.question[0] = Mode.IMITATES, SIDE
    scores(mind)
    with np.errstate(over="ignore"):
        assert learning.choose(game, mind, 3, False) == 3
    learning.close_turn(mind)
    trace = by_network(mind.traces)[1 + 2 * KIND + SIDE].copy()

    def log_chance():
        return (own := scores(mind))[3] - np.log(np.exp(own).sum())

    used = np.argwhere(trace)
    assert len({row for row, _ in used}) == 2 + 2 + 2 + 3 + 6
    for place in map(tuple, used[::3]):
        before = log_chance()
        weights[place] += 1e-3
        assert (log_chance() - before) / 1e-3 == pytest.approx(trace[place], abs=0.01)
        weights[place] -= 1e-3


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_learner_s_games_do_not_leak_into_the_next(game):
    job = Job.of(gcwsim.load(game.name, {"turn_limit": 4}))
    weights, modes, stop = beginner(game, 1), (Mode.EXPLORES,) * 2, np.zeros(1, np.int64)
    whole, *halves = (
        TrainingBatch(job, numbers, weights, modes).run(stop).score
        for numbers in (range(40), range(20), range(20, 40))
    )
    assert whole == pytest.approx(np.mean(halves))
