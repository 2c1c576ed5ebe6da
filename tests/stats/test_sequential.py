"""The stopping rule and the anytime intervals, on streams whose truth is known."""

from collections import Counter
from functools import partial

import numpy as np
import pytest

from gcwsim.stats.intervals import Estimate, Limits
from gcwsim.stats.sequential import (
    Verdict,
    anytime_mean,
    anytime_paired,
    anytime_rate,
    betting_limits,
    looks,
    verdict,
)

STREAMS, MARGIN, CAP = 2000, 0.01, 200_000


def stop(difference, flipped):
    """The share of streams with each verdict, and the share whose last interval held the truth."""
    random = np.random.default_rng(1)
    chances = [(flipped - difference) / 2, 1 - flipped, (flipped + difference) / 2]
    counts, verdicts, covered = np.zeros((STREAMS, 3), int), Counter(), 0
    for numbers in looks(CAP):
        counts = counts + random.multinomial(len(numbers), chances, len(counts))
        limits = betting_limits((-1, 0, 1), counts).T
        found = np.array([verdict(Estimate(0, *pair), MARGIN) for pair in limits.tolist()], str)
        done = (found != Verdict.INCONCLUSIVE) | (numbers.stop == CAP)
        verdicts.update(found[done].tolist())
        covered += ((limits[done, 0] <= difference) & (difference <= limits[done, 1])).sum()
        counts = counts[~done]
    return {each: verdicts[each] / STREAMS for each in Verdict}, covered / STREAMS


@pytest.mark.slow
@pytest.mark.parametrize("flipped", [0.02, 0.3])
def test_no_effect_is_rarely_called_one(flipped):
    shares, covered = stop(0, flipped)
    assert shares["higher"] + shares["lower"] <= 0.05
    assert shares["equivalent"] >= 0.9
    assert covered >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("difference", "flipped"), [(MARGIN, MARGIN), (-MARGIN, 0.3)])
def test_an_effect_at_the_margin_is_rarely_called_equivalent(difference, flipped):
    shares, covered = stop(difference, flipped)
    assert shares["equivalent"] + shares["lower" if difference > 0 else "higher"] <= 0.05
    assert covered >= 0.95


@pytest.mark.parametrize("flipped", [0.02, 0.5])
def test_twice_the_margin_is_found(flipped):
    shares, covered = stop(2 * MARGIN, flipped)
    assert shares["higher"] >= 0.9
    assert covered >= 0.95


@pytest.mark.parametrize("rate", [0.003, 0.5])
def test_a_rate_is_held_at_every_look(rate):
    draws = np.random.default_rng(2).binomial(300, rate, (500, 12)).cumsum(axis=1)
    low, high = betting_limits((0, 1), np.stack([300 * np.arange(1, 13) - draws, draws], axis=-1))
    assert ((low <= rate) & (rate <= high)).all(axis=1).mean() >= 0.95
    assert anytime_rate(draws[0, -1], 3600)[1:] == pytest.approx((low[0, -1], high[0, -1]))


def test_a_skewed_mean_is_held_at_every_look():
    values = np.random.default_rng(3).exponential(10, (500, 20, 200))
    totals, squares = values.sum(axis=2).cumsum(axis=1), (values**2).sum(axis=2).cumsum(axis=1)
    held = [
        all(
            low <= 10 <= high
            for _, low, high in map(
                partial(anytime_mean, limits=Limits(0)), *sums, range(200, 4001, 200)
            )
        )
        for sums in zip(totals, squares, strict=True)
    ]
    assert np.mean(held) >= 0.95


def test_the_ends_of_the_scale():
    assert anytime_rate(0, 0) == (0, 0, 1)
    assert anytime_rate(0, 1000).low == 0 < anytime_rate(0, 1000).high < 0.01
    assert anytime_rate(1000, 1000).high == 1
    value, low, high = anytime_paired(0, 0, 1000)
    assert value == 0 < high == pytest.approx(-low)
    assert anytime_paired(30, 10, 1000).value == 0.02


@pytest.mark.parametrize("cap", [1, 1999, 2000, 2001, 123_456])
def test_looks_play_each_game_once(cap):
    assert [number for numbers in looks(cap) for number in numbers] == list(range(cap))
