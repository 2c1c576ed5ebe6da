"""Playing to a precision, and not playing a baseline twice."""

import os

import diskcache
import numpy as np
import pytest

import gcwsim
from gcwsim.runs import chunk, remembered
from gcwsim.runs.job import Job
from gcwsim.runs.luck import fitting
from gcwsim.runs.pool import open_pool
from gcwsim.runs.reduced import less_luck
from gcwsim.stats.intervals import RATE, wilson
from gcwsim.stats.paired import paired_rates
from gcwsim.stats.precision import LUCK_UNITS, half_width, looks_for, without_luck
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, FLAGS, POLICIES, quick
from tests.runs.helpers import short


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gain", "loss", "precision"),
    [(0.5, None, 0.01), (0.03, None, 0.005), (0.2, 0.1, 0.005), (0.004, 0.001, 0.002)],
)
def test_intervals_cover_where_play_stops(gain, loss, precision):
    random, chances = np.random.default_rng(1), [gain, loss or 0, 1 - gain - (loss or 0)]

    def stopped():
        counts = np.zeros(3, int)

        def estimate():
            gained, lost, games = *counts[:2].tolist(), int(counts.sum())
            return wilson(gained, games) if loss is None else paired_rates(gained, lost, games)

        for numbers in looks_for(precision, lambda: half_width(estimate()), 10**9):
            counts += random.multinomial(len(numbers), chances)
        _, low, high = found = estimate()
        return low <= gain - (loss or 0) <= high, half_width(found)

    held, widths = np.transpose([stopped() for _ in range(1000)])
    assert held.mean() >= 0.93
    assert 0.85 * precision < widths.mean() <= widths.max() <= precision


def test_a_run_plays_until_it_is_precise(capsys, tmp_path):
    held = gcwsim.simulate(quick(), policies=POLICIES, precision=0.02, detail=0)
    assert 0.017 < max(map(half_width, held.win_rate.values())) <= 0.02
    assert held.digest == gcwsim.simulate(quick(), len(held), policies=POLICIES, detail=0).digest
    for _ in range(2):
        stored = run_json(capsys, "run", FILE, *FLAGS, "--precision", "2%", "--out", tmp_path)
        assert stored["digest"] == held.digest and not gcwsim.read_run(tmp_path).notes
    assert "too few" in gcwsim.simulate(quick(), 10, precision=0.02).summary
    assert "precision must be" in run(capsys, "run", "--precision", 5)[2]


def test_a_comparison_plays_until_it_is_precise():
    asked = quick(), {"start.government": 60}, {"stalin.closes_at": 99}
    large, none = gcwsim.compare(*asked, policies=POLICIES, precision=0.016).pairings
    assert max(half_width(each.difference) for each in (large, none)) <= 0.016
    assert none.games == 1000 <= large.games
    assert "too few games" in gcwsim.compare(*asked, precision=0.016, max_games=10).summary


@pytest.fixture
def played(tmp_path, monkeypatch):
    """Turns the cache on, in a folder of its own, and lists the games that are really played."""
    monkeypatch.setenv(remembered.LIMIT_VARIABLE, "10")
    monkeypatch.setattr(remembered, "cache_root", lambda: tmp_path)
    counts, play = [], chunk.play_chunk
    monkeypatch.setattr(
        chunk, "play_chunk", lambda t, *a, **k: counts.append(t.games) or play(t, *a, **k)
    )
    return counts


class Planted:
    """Unpickling it makes a folder."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_second_edit_does_not_play_the_baseline_again(played, tmp_path):
    def compared(games, **options):
        played.clear()
        return gcwsim.compare(quick(), {"start.dse": 50}, games=games, **options).to_json()

    cold = compared(600, workers=1)
    assert sum(played) == 1200
    assert compared(600, workers=3) == cold and sum(played) == 600
    assert compared(100) and sum(played) == 100
    with diskcache.Cache(tmp_path / "games") as cache:
        first, _, third = cache
        cache[first], cache[third] = Planted(tmp_path / "ran"), cache[third][:-9]
    assert compared(600) == cold and not (tmp_path / "ran").exists()


def test_a_damaged_cache_is_passed_over(played, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "cache.db").write_text("no database" * 99)
    assert gcwsim.compare(quick(), {"start.dse": 50}, games=10).pairings[0].games == 10


def test_a_judge_is_fitted_once_and_read_back_the_same(played, monkeypatch):
    def fitted():
        monkeypatch.setattr(fitting, "_kept", {})
        with open_pool() as pool:
            return fitting.fit_judge(pool, Job.of(quick(), POLICIES), 200)

    first = fitted()
    monkeypatch.delattr(fitting, "_fit")
    assert (fitted().numbers == first.numbers).all() and first.games == 200
    assert first.worths.shape[0] == 4 and first.worths.any()


def test_all_that_decides_a_game_is_in_the_key(monkeypatch):
    jobs = [
        Job.of(short()),
        Job.of(short(), seed=2),
        Job.of(short(), {"dse": "random"}),
        Job.of(short(), {"dse": {"weights": {"reserve": 7}}}),
        Job.of(short(**{"tables.kinetic.4-1.3": "VE*"})),
        Job.of(short(**{"costs.brigade": 3})),
    ]
    keys = {job.fingerprint for job in jobs}
    monkeypatch.setattr("gcwsim.runs.job.build", lambda: "another build")
    assert len(keys | {Job.of(short()).fingerprint}) == len(jobs) + 1


def test_a_python_policy_is_never_cached(played, tmp_path):
    policies = {"dse": gcwsim.python_policy(lambda _: None, kinds=["attack"])}
    gcwsim.compare(short(), {"start.dse": 50}, games=2, policies=policies)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_cache_keeps_within_its_limit(played, tmp_path, monkeypatch):
    monkeypatch.setenv(remembered.LIMIT_VARIABLE, "0.1")
    (mine := tmp_path / "games" / "notes.txt").parent.mkdir()
    mine.touch()
    for seed in range(30):
        gcwsim.compare(short(), {"start.dse": 50}, games=500, seed=seed)
    with diskcache.Cache(mine.parent) as cache:
        assert len(cache) and cache.volume() <= 120_000 and mine.exists()


def test_a_stored_python_policy_is_read_but_not_played_again(tmp_path):
    policies = {"dse": gcwsim.python_policy(lambda _: None, kinds=["attack"])}
    gcwsim.simulate(short(), 2, policies=policies, out=tmp_path)
    assert len(stored := gcwsim.read_run(tmp_path)) == 2 and not stored.can_replay
    with pytest.raises(gcwsim.InputError, match="only its name is stored"):
        gcwsim.simulate(short(), 3, policies=policies, out=tmp_path)


@pytest.mark.parametrize("noise", [0.1, 3])
def test_a_rate_without_luck_covers_however_poor_the_judge(noise):
    random, found = np.random.default_rng(1), []
    for _ in range(500):
        early, late, error = random.normal(size=(3, 1000))
        won, luck = early + late > 0, 0.3 * early + noise * error
        values = less_luck(won, np.rint(LUCK_UNITS * luck), 0)
        found.append(
            without_luck(wilson(won.sum(), 1000), values.sum(), values @ values, 1000, RATE)
        )
    value, low, high = np.transpose(found)
    assert np.mean((low <= 0.5) & (high >= 0.5)) >= 0.925 and abs(value.mean() - 0.5) < 0.002
    assert (high - low).mean() < (0.056 if noise < 1 else 0.0625)


def test_taking_the_luck_out_saves_games_and_leaves_the_counts(played):
    asked = {"policies": POLICIES, "precision": 0.012}
    run = gcwsim.simulate(quick(), detail=0, outcomes=False, **asked)
    plain = gcwsim.simulate(quick(), len(run), policies=POLICIES, detail=0)
    assert (run.wins, run.digest) == (plain.wins, plain.digest)
    for side, rate in run.win_rate.items():
        assert half_width(rate) <= 0.012 < half_width(plain.win_rate[side])
        assert abs(rate.value - plain.win_rate[side].value) < 0.025
    cold, warm = (
        gcwsim.compare(quick(), {"start.dse": 50}, side="dse", workers=n, **asked) for n in (1, 3)
    )
    assert cold.to_json() == warm.to_json() and cold.luck_removed
    _, _, before, after, change = cold.pairings[0].shifts[0]
    assert half_width(change) <= 0.012 and abs(after.value - before.value - change.value) < 0.025


@pytest.mark.slow
def test_a_variant_far_from_the_base_is_judged_on_its_own_games(monkeypatch):
    def compared():
        edit = {"start.dse": 70}
        return gcwsim.compare(quick(), edit, policies=POLICIES, precision=0.005).pairings[0]

    own = compared()
    monkeypatch.setattr("gcwsim.experiments.compare.play.FAR_FROM_THE_BASE", 1)
    shared = compared()
    assert own.games < shared.games
    assert own.difference.value == pytest.approx(shared.difference.value, abs=0.005)


def test_games_are_remembered_from_any_start(monkeypatch, tmp_path):
    monkeypatch.setenv(remembered.LIMIT_VARIABLE, "10")
    monkeypatch.setattr(remembered, "cache_root", lambda: tmp_path)
    played = []

    def play(numbers):
        played.append(numbers)
        return np.array(numbers)[:, None]

    asked = [range(84), range(84, 300), range(300, 700), range(900, 910)]
    for numbers in asked * 2:
        assert remembered.remembered_rows("key", numbers, play)[:, 0].tolist() == [*numbers]
    assert played == [*asked, asked[-1]]
