"""Paired intervals and corrections, on samples whose truth is known."""

from functools import cache

import numpy as np
import pytest
from scipy import sparse

from gcwsim.stats.clustered import Ratios
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.intervals import Z95, Estimate, Limits
from gcwsim.stats.paired import Moments, paired_difference, paired_rates

SAMPLES = 2000
ABOUT_95 = 0.935
"""Three standard errors below 95%, at this many samples."""


@pytest.mark.parametrize(
    ("gain", "loss", "games"),
    [(0.1, 0.1, 1000), (0.003, 0, 1000), (0.02, 0.005, 500), (0.6, 0.1, 60), (0.001, 0.002, 300)],
)
def test_paired_rates_cover(gain, loss, games):
    counts = np.random.default_rng(1).multinomial(games, [gain, loss, 1 - gain - loss], SAMPLES)
    interval = cache(paired_rates)
    found = [interval(gained, lost, games) for gained, lost, _ in counts.tolist()]
    assert np.mean([low <= gain - loss <= high for _, low, high in found]) >= ABOUT_95


def test_paired_rates_are_no_wider_than_they_need_be():
    _, low, high = paired_rates(1100, 900, 10_000)
    assert (high - low) / 2 == pytest.approx(Z95 * np.sqrt((0.2 - 0.02**2) / 10_000), rel=0.01)


def test_no_flip_leaves_some_width():
    width = Z95**2 / (500 + Z95**2)
    assert paired_difference([1, 0] * 250, [1, 0] * 250) == pytest.approx((0, -width, width))
    assert paired_rates(4, 0, 4).high == 1


def test_contrasts_cover_and_use_the_pairing():
    random = np.random.default_rng(2)
    values = 50 * random.normal(size=(SAMPLES, 1, 200)) + random.exponential(3, (SAMPLES, 3, 200))
    values[:, 0] += 2
    moments = Moments([Limits()] * SAMPLES, 3)
    moments.add(values[..., :50])
    moments.add(values[..., 50:])
    _, low, high = np.array([moments.contrast(i, (1, -0.5, -0.5)) for i in range(SAMPLES)]).T
    assert ABOUT_95 <= np.mean((low <= 2) & (high >= 2)) <= 0.97
    assert (high - low).max() < 2


def test_ratios_cover_when_visits_within_a_game_agree():
    random = np.random.default_rng(3)
    visits = random.poisson(8, (400, SAMPLES))
    tops = visits * (random.random(visits.shape) < 0.3)
    ratios = Ratios(SAMPLES)
    ratios.add(sparse.csr_array(tops), sparse.csr_array(visits))
    _, low, high = ratios.estimates().T
    assert ABOUT_95 <= np.mean((low <= 0.3) & (high >= 0.3)) <= 0.97


def test_many_comparisons_raise_few_false_alarms():
    scores = np.random.default_rng(4).normal(size=(SAMPLES, 30))
    scores[:, 0] += 7
    clear = np.array(
        [clear_of_zero([Estimate(z, z - Z95, z + Z95) for z in row]) for row in scores]
    )
    assert clear[:, 0].all()
    assert clear[:, 1:].any(axis=1).mean() <= 1 - ABOUT_95
