"""What every game's shipped experts must do. `benchmarks/experts.py` measures their strength."""

import pytest

import gcwsim
from gcwsim.games import GAMES
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def experts(game):
    return dict.fromkeys(game.sides, "expert")


def test_the_file_is_small(game):
    assert game.players[0].expert_file().stat().st_size < 1_000_000


@pytest.mark.slow
def test_numpy_plays_the_same_game_as_the_vector_instructions(game):
    job = Job.of(gcwsim.load(game.name, {"turn_limit": 3}), experts(game), seed=5)
    assert replay_job(job, 0, compiled=False).events == replay_job(job, 0).events


@pytest.mark.parametrize("side", [0, 1])
def test_it_does_no_worse_than_standard(game, side):
    name = game.sides[side]
    plain, strong = (gcwsim.simulate(game.name, 300, 9, {name: p}) for p in ("standard", "expert"))
    assert strong.win_rate[name].value >= plain.win_rate[name].value


def test_it_reads_the_prices_in_force(game):
    rules = gcwsim.load(game.name, {"turn_limit": 7})
    dear = {key: 4 * cost for key, cost in rules.flat.items() if key.startswith("costs.")}
    runs = [
        gcwsim.simulate(r, 30, policies=experts(game)) for r in (rules, gcwsim.load(rules, dear))
    ]
    cheaply, dearly = (len(run.purchases) / run.games["length"].sum() for run in runs)
    assert dearly < 0.8 * cheaply


def test_it_has_no_weights_to_set(game):
    policy = {"extends": "expert", "weights": {next(iter(game.players[0].weights)): 1}}
    with pytest.raises(gcwsim.InputError, match="learned player"):
        gcwsim.simulate(game.name, 1, policies={game.sides[0]: policy})
