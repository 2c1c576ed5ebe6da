from collections import Counter

import numpy as np
import pytest

import gcwsim
from gcwsim.analysis.deed_counts import ENDING, HOLDING, STANDING, UNDECIDED_GAMES, Measure
from gcwsim.analysis.tactics import Tactics, tactics
from gcwsim.games import GAMES
from gcwsim.kit.protocol import BUYING
from gcwsim.runs.chunk import Task
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool


def watch(game, policy, games=40, side=0):
    job = Job.of(gcwsim.load(game, {"turn_limit": 8}), {GAMES[game].sides[side]: policy})
    with open_pool() as pool:
        return job, tactics(pool, [Task(job, range(games))], side)


@pytest.mark.parametrize(
    ("game", "event", "field", "words"),
    [
        ("greece", "buy", "type", "purchases"),
        ("greece", "attack", "table", "attacks"),
        ("algeria", "order", "order", "purchases"),
        ("algeria", "mission", "mission", "missions"),
    ],
)
def test_the_counts_are_those_of_each_replay(game, event, field, words):
    job, found = watch(game, "random", 3, side=1)
    side = job.game.sides[1]
    for number in range(3):
        events = gcwsim.replay(job.rules, number, job.seed, {side: "random"}).events
        logged = Counter(
            f"{each[field].replace('_', ' ')} {words}"
            for each in events
            if (each["event"], each["side"]) == (event, side) and each[field] != "oas"
        )
        counted = {
            m.words: c[0, number] for m, c in found.counts.items() if m.words.endswith(words)
        }
        assert logged and +Counter(counted) == logged


def test_units_and_control_are_those_of_the_frame_of_positions():
    job, found = watch("greece", "random", 3, side=1)
    frame = gcwsim.simulate(job.rules, 3, job.seed, {"dse": "random"}).positions
    for region, rows in frame.groupby("region", observed=True):
        assert found.counts[Measure(STANDING, region)][0].sum() == rows["dse_units"].sum()
        assert found.counts[Measure(HOLDING, region)][0].sum() == (rows["control"] == "dse").sum()


@pytest.mark.parametrize("game", GAMES)
def test_standard_does_not_differ_from_itself(game):
    _, found = watch(game, "standard")
    assert found.lines[0].startswith("No difference") and not found.warnings


def test_a_planted_habit_is_told():
    _, found = watch("greece", {"forbid": ["civic", "kinetic"]})
    assert {"civic attacks", "kinetic attacks"} <= set(found.never)
    assert "guerrilla attacks" not in found.never
    assert "civic attacks" in found.lines[-1]


def test_doing_nothing_is_a_warning():
    _, found = watch("algeria", "passive", side=1)
    assert any("The FLN does almost without missions" in sign for sign in found.warnings)


def test_a_few_games_tell_nothing():
    _, found = watch("greece", "passive", 5)
    assert "too few" in found.lines[0] and not found.warnings and not found.never


def made_up(rng, rates, undecided=0.0, games=40):
    """Counts that vary far more from game to game than independent events would."""
    turns = rng.integers(5, 60, games)
    counts = {
        Measure(BUYING, f"{n} purchases"): np.array(
            [rng.poisson(rate * turns * rng.exponential(size=games)), turns]
        )
        for n, rate in enumerate(rates)
    }
    stalled = np.array([rng.random(games) < undecided, np.ones(games)])
    return counts | {Measure(ENDING, UNDECIDED_GAMES): stalled}


def test_dice_alone_seldom_pass_for_a_difference():
    rng, rates = np.random.default_rng(1), np.geomspace(0.002, 2, 20)
    trials = (Tactics("", made_up(rng, rates), made_up(rng, rates)) for _ in range(100))
    assert sum(any(each.is_clear for each in trial.contrasts) for trial in trials) <= 10


def test_one_purchase_alone_and_stalling_are_warnings():
    rng = np.random.default_rng(1)
    one, stalling = Tactics("DSE", made_up(rng, [2, 0.01], 0.7), made_up(rng, [1, 1])).warnings
    assert "relies on one thing: 0 purchases" in one
    assert "playing for time" in stalling


def test_training_tells_of_both_sides():
    trained = gcwsim.train(gcwsim.load("greece", {"turn_limit": 3}), games=8)
    assert all(own["words"] for own in trained.to_json()["tactics"].values())
    assert "How the trained DSE differs from standard" in trained._repr_html_()
