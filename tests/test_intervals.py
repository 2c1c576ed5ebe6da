"""Every interval stays within what is possible, and is wide where little is known."""

import numpy as np
import pytest
from SALib.sample import sobol

import gcwsim
from gcwsim.stats import intervals
from gcwsim.stats.equilibrium import bootstrap
from gcwsim.stats.intervals import Limits, mean_of_sums, wilson
from gcwsim.stats.sobol import sobol_shares
from tests.runs.helpers import short

RATES = ("win_rate", "undecided", "comebacks", "score", "effect", "alone", "total")
CHANGES = ("first_player", "gain", "worth", "lead", "change", "mean_difference")


def estimates(data, path=()):
    if isinstance(data, dict) and data.keys() == {"value", "low", "high"}:
        yield path, data["low"], data["value"], data["high"]
    elif isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from estimates(item, (*path, key))


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_run_of_few_games(games):
    run = gcwsim.simulate("greece", games)
    feel = gcwsim.game_feel(run)
    assert -1 <= feel.first_player.low < feel.first_player.high <= 1
    length = run.mean("length")
    assert length.low >= 1 and length.high <= run.rules["turn_limit"]
    assert length.high - length.low > 15
    for column in run.games.columns[4:]:
        _, low, high = run.mean(column)
        assert low < high and (low >= 0 or "_from_" in column)
    played = run.trajectories.query("turn > 0")
    assert played.eval("0 <= low < high <= 99").all()


def test_a_lower_track_bounds_the_scores():
    run = gcwsim.simulate(short(**{"pi.maximum": 60}), 2)
    assert run.trajectories["high"].max() <= 60


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: gcwsim.compare(rules, {"costs.brigade": 2}, games=1),
        lambda rules: gcwsim.sweep(rules, "costs.brigade=2,3", games=1),
        lambda rules: gcwsim.tournament(
            rules,
            4,
            policies={"dse": ["passive", "random"], "government": ["random", "standard"]},
            only=True,
        ),
        lambda rules: gcwsim.restrict(rules, 40),
        lambda rules: gcwsim.exploit(rules, games=100),
        lambda rules: gcwsim.tune(rules, vary="costs.brigade=2,3", games=10),
        lambda rules: gcwsim.sensitivity(
            rules, 200, vary={"start.dse": (5, 60)}, only=True, sobol=1
        ),
    ],
    ids=["compare", "sweep", "tournament", "restrict", "exploit", "tune", "sensitivity"],
)
def test_experiments_of_few_games(ask):
    found = list(estimates(ask(short()).to_json()))
    assert found
    for path, low, value, high in found:
        assert low <= value <= high and low < high, path
        names = [str(part) for part in path]
        is_change = "difference" in names or any(name in CHANGES for name in names)
        if "length" in names:
            assert (-5 if is_change else 1) <= low and high <= 6, path
        elif names[-1] in (*RATES, *CHANGES) or any("win_rate" in name for name in names):
            assert low >= -1 * is_change and high <= 1, path


def test_doctrine_of_one_game():
    found = gcwsim.doctrine(short(), games=1)
    assert found.wins.eval("0 <= mean_low < mean_high <= 1 and low < high").all()
    assert found.wins.query("kind != 'interaction'").eval("-1 <= low and high <= 1").all()
    assert found.paths.eval("0 <= mean_low < mean_high <= 99").all()


@pytest.mark.parametrize("games", [1, 3, 10, 100])
def test_means_cover_when_one_game_in_twenty_is_unlike_the_rest(games):
    lengths = np.where(np.random.default_rng(1).random((500, games)) < 0.05, 5, 60)
    found = [mean_of_sums(row.sum(), row @ row, games, Limits(1, 60)) for row in lengths]
    assert np.mean([low <= 57.25 <= high for _, low, high in found]) >= 0.93


def test_one_game_a_pairing_settles_no_mix():
    shares = bootstrap(np.array([[[1.0]], [[0.0]]]), 1, 50).shares[0]
    assert [(share.low, share.high) for share in shares] == [(0, 1), (0, 1)]


@pytest.mark.slow
def test_sobol_intervals_allow_for_the_dice():
    """The first factor has 80% of the variance. The third changes only which games are won."""
    problem = {"num_vars": 3, "names": list("abc"), "bounds": [[0, 1]] * 3}
    points = sobol.sample(problem, 64, calc_second_order=False, seed=1) > 0.5
    design = (points @ (4, 2, 1)).reshape(-1, 5)
    chances = 0.4 + 0.1 * (np.arange(8) // 4) + 0.05 * (np.arange(8) // 2 % 2)
    held = []
    for seed in range(10):
        won = np.random.default_rng(seed).random((8, 600)) < chances[:, None]
        totals = [total for _, total in sobol_shares(won, design, seed)]
        held += [
            low <= true <= high for (_, low, high), true in zip(totals, (0.8, 0.2, 0), strict=True)
        ]
        assert all(0 <= low < high - 0.01 <= 1 for _, low, high in totals)
    assert np.mean(held) >= 0.9


def test_rounding_does_not_close_an_interval():
    assert wilson(0, 10_000).percent() == "0.0% (0.00 to 0.04)"


@pytest.mark.parametrize("count", [3, 40, 41, 100, 499])
@pytest.mark.parametrize("z", [1.96, 3.5])
def test_the_mean_of_few_values_has_student_s_interval(count, z):
    from scipy.stats import norm, t

    assert intervals._student(z, count - 1) == pytest.approx(t.isf(norm.sf(z), count - 1), rel=1e-5)
