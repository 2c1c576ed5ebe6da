"""gcwsim against the exact answers of Pig."""

import pytest

import gcwsim
from tests.kit import pig
from tests.kit.pig import BEST, RANDOM, first_wins

GOAL = 20


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    return gcwsim.load(pig.perfect(tmp_path_factory.mktemp("short"), GOAL))


def holds(estimate, truth):
    """The interval is widened to 99.9%, since many are tested."""
    return abs(estimate.value - truth) <= 1.7 * (estimate.high - estimate.low) / 2


@pytest.mark.parametrize("ways", [(BEST, BEST), (RANDOM, RANDOM), (0, RANDOM)])
def test_win_rates(short, ways):
    names = ({BEST: "standard", RANDOM: RANDOM, 0: "passive"}[way] for way in ways)
    policies = dict(zip(("first", "second"), names, strict=True))
    run = gcwsim.simulate(short, 100_000, 1, policies, detail=0, outcomes=False)
    assert holds(run.win_rate["first"], first_wins(GOAL, *ways))


def test_taking_out_luck_leaves_the_win_rate_true(short):
    run = gcwsim.simulate(short, precision=0.002, detail=0)
    assert run.rates_without_luck
    assert holds(run.win_rate["first"], first_wins(GOAL))


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"tables.die.points.2": "0"}, {"faces": (0, 0, 3, 4, 5, 6)}),
        ({"start.second": 5}, {"scores": (0, 5)}),
        ({"modifiers": [{"table": "die", "die": 1}]}, {"faces": (2, 3, 4, 5, 6, 6)}),
    ],
)
def test_compare(short, change, after):
    found = gcwsim.compare(short, change, games=40_000, policies=RANDOM, panel=True).pairings[0]
    truth = first_wins(GOAL, RANDOM, RANDOM, **after) - first_wins(GOAL, RANDOM, RANDOM)
    assert holds(found.difference, truth)
    assert holds(found.answer.experts, truth)


def test_the_chance_of_winning_at_each_turn(short):
    game = next(r for n in range(99) if len((r := gcwsim.replay(short, n)).positions) > 4)
    for position, row in zip(game.positions[:-1], game.chances.itertuples(), strict=False):
        truth = first_wins(GOAL, scores=tuple(position["scores"].values()))
        assert row.win_chance == pytest.approx(truth, abs=0.04)
        assert holds(gcwsim.win_chance(game.rules_at(row.turn + 1), 20_000), truth)


@pytest.mark.parametrize(("opponent", "way"), [("standard", BEST), (RANDOM, RANDOM)])
def test_exploit_comes_near_the_best_reply_and_never_past_it(short, opponent, way):
    found = gcwsim.exploit(short, "first", 400_000, policies={"second": opponent})
    best = first_wins(GOAL, BEST, way)
    assert best - 0.02 < found.score.value < best + 0.01


@pytest.mark.slow
def test_the_full_game(tmp_path):
    assert round(100 * first_wins(100), 2) == 53.06
    (tmp_path / "perfect").mkdir()
    perfect = gcwsim.load(pig.perfect(tmp_path / "perfect", 100))
    assert holds(gcwsim.win_chance(perfect, 1_000_000), first_wins(100))

    (tmp_path / "pig.py").write_text(pig.SOURCE)
    trained = gcwsim.train("pig.py").policies
    runs = {side: gcwsim.simulate(perfect, 100_000, 1, {side: trained[side]}) for side in trained}
    assert sum(run.win_rate[side].value for side, run in runs.items()) / 2 >= 0.48
