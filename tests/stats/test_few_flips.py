"""What is called clear when few games differ, on comparisons whose truth is known."""

from functools import cache

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import binom, binomtest

import gcwsim
from gcwsim.experiments.compare.sources import Entrant
from gcwsim.experiments.compare.tally import Tally
from gcwsim.experiments.compare.variants import resolve
from gcwsim.experiments.doctrine.effects import Trial
from gcwsim.runs.job import Job
from gcwsim.stats.clustered import Ratios, ratio_change
from gcwsim.stats.corrections import clear_of_zero, joint_z
from gcwsim.stats.intervals import RATE, Estimate
from gcwsim.stats.paired import Moments, lead, paired_rates
from gcwsim.stats.precision import LUCK_UNITS

IDLE = 40
FLIPS = [1, 3, 8, 20, 100]


def wins(gained, lost, games):
    """Whether each game was won, before and after."""
    game = np.arange(games)
    return ((gained <= game) & (game < gained + lost)).astype(float), (game < gained).astype(float)


def as_scores(gained, lost, games):
    return lead(*reversed(wins(gained, lost, games)))


@pytest.mark.slow(after=4)
@pytest.mark.parametrize("estimate", [paired_rates, as_scores])
@pytest.mark.parametrize("games", [0, 1000])
@pytest.mark.parametrize("flips", FLIPS)
def test_idle_comparisons_are_seldom_clear(flips, games, estimate):
    by_gain = [estimate(gained, flips - gained, games or flips) for gained in range(flips + 1)]
    families = np.random.default_rng(1).binomial(flips, 0.5, (2000, IDLE))
    assert np.mean([any(clear_of_zero([by_gain[g] for g in each])) for each in families]) <= 0.05


@pytest.mark.parametrize(("gained", "lost"), [(12, 0), (0, 12), (20, 2), (70, 30), (1100, 900)])
def test_a_real_effect_is_found_among_idle_ones(gained, lost):
    idle = [paired_rates(5, 3, 5000)] * IDLE
    assert clear_of_zero([paired_rates(gained, lost, 5000), *idle]) == [True] + [False] * IDLE


def test_an_interval_leaves_out_zero_just_when_the_exact_test_does():
    for flips in range(1, 40):
        for gained in range(flips + 1):
            change = paired_rates(gained, flips - gained, 500)
            is_clear = binomtest(gained, flips).pvalue <= 0.05
            assert (change.low * change.high > 0) == is_clear == clear_of_zero([change])[0]


@pytest.mark.parametrize("flips", FLIPS)
def test_counts_that_differ_in_few_games_are_seldom_clear(flips):
    games, false_alarms = max(20, flips), 0
    for gained in range(flips + 1):
        before, after = (
            np.array([9 * won, [10] * games]) for won in wins(gained, flips - gained, games)
        )
        _, low, high = ratio_change(before, after, joint_z(IDLE))
        false_alarms += binom.pmf(gained, flips, 0.5) * (low * high > 0)
    assert IDLE * false_alarms <= 0.05


@pytest.mark.slow(after=3)
@pytest.mark.parametrize("rolls", FLIPS)
@pytest.mark.parametrize(("chance", "win_rate"), [(1 / 2, 0.5), (1 / 6, 0.5), (1 / 36, 0.05)])
def test_rare_idle_cells_seldom_have_a_clear_sway(rolls, chance, win_rate):
    families = 400
    came_up, won = np.random.default_rng(1).random((2, rolls, families * IDLE))
    credit = ((came_up < chance) - chance) * ((won < win_rate) - win_rate)
    ratios = Ratios(families * IDLE)
    ratios.add(sparse.csr_array(credit), sparse.csr_array(np.full_like(credit, chance)))
    found = ratios.estimates().reshape(families, IDLE, 3).tolist()
    assert np.mean([any(clear_of_zero([Estimate(*r) for r in rows])) for rows in found]) <= 0.05


def test_nine_games_cannot_make_one_of_many_doctrines_clear():
    rules = gcwsim.load("greece")
    arms = gcwsim.doctrine(rules, games=1).trial.arms

    def clear(games):
        moments = Moments([RATE], len(arms))
        moments.add(np.array([[[arm == arms[-1]] * games for arm in arms]]))
        trial = Trial(rules, arms, {"wins": "Wins"}, {"wins"}, moments, None, None, None)
        return trial.effects()["clear"].any()

    assert not clear(9) and clear(30)


@cache
def rule_sets():
    return resolve([Entrant("greece"), Entrant({"costs.brigade": 3})], {})


def less_luck(gained, lost, unexplained):
    """The change in win rate, if luck explains all but that share of each flip's surprise."""
    base, variant = rule_sets()
    tally = Tally(Job.of(base.rules), "government", variant, sequential=False, of=1)
    before, after = wins(gained, lost, 10_000)
    tally.moments.add(np.array([[before, after]] * len(tally.measures)))
    change = after - before
    drift = abs(change) * (gained - lost) / (gained + lost)
    change = LUCK_UNITS * (drift + unexplained * (change - drift))
    tally.less_luck += change.sum(), change @ change
    return tally.change(0)


def test_taking_out_luck_makes_no_handful_of_flips_clear():
    assert all(less_luck(gained, lost, 0.1).low <= 0 for gained, lost in [(5, 0), (7, 1), (9, 3)])


def test_taking_out_luck_keeps_its_power_with_many_flips():
    assert paired_rates(215, 185, 10_000).low < 0 < less_luck(215, 185, 0.5).low
