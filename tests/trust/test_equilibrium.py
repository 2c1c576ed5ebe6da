import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gcwsim.stats.equilibrium import bootstrap, dominance, solve

THIRDS = [1 / 3] * 3


@pytest.mark.parametrize(
    ("matrix", "value", "rows", "columns"),
    [
        ([[1, 0], [0, 1]], 1 / 2, [1 / 2, 1 / 2], [1 / 2, 1 / 2]),
        ([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]], 1 / 2, THIRDS, THIRDS),
        ([[0.4, 0.7], [0.3, 0.1]], 0.4, [1, 0], [1, 0]),
        ([[-2, 3], [3, -4]], 1 / 12, [7 / 12, 5 / 12], [7 / 12, 5 / 12]),
        ([[0.9, 0.2, 1], [0.4, 0.6, 1]], 23 / 45, [2 / 9, 7 / 9], [4 / 9, 5 / 9, 0]),
        ([[0.3]], 0.3, [1], [1]),
    ],
    ids=["pennies", "rock-paper-scissors", "saddle", "odd-or-even", "dominated-column", "single"],
)
def test_known_games(matrix, value, rows, columns):
    found = solve(np.array(matrix))
    assert found.value == pytest.approx(value)
    assert found.rows == pytest.approx(rows)
    assert found.columns == pytest.approx(columns)


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(arrays(int, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.integers(0, 20)))
def test_neither_player_can_do_better(twentieths):
    matrix = twentieths / 20
    value, rows, columns = solve(matrix)
    assert (rows @ matrix).min() == pytest.approx(value, abs=1e-7)
    assert (matrix @ columns).max() == pytest.approx(value, abs=1e-7)


def played(matrix, games, seed):
    chances = np.array(matrix)[..., None]
    return (np.random.default_rng(seed).random((*chances.shape[:2], games)) < chances) * 1.0


def test_the_bootstrap_has_the_width_that_theory_gives():
    value = bootstrap(played([[0.7, 0.3], [0.3, 0.7]], 2000, 1), 1, 200).value
    assert value.low < 0.5 < value.high
    assert value.high - value.low == pytest.approx(2 * 1.96 * (0.21 / 8000) ** 0.5, rel=0.25)


def test_a_clean_sweep_still_has_an_interval():
    value = bootstrap(np.ones((2, 2, 50)), 1, 20).value
    assert value.value == 1
    assert 0.9 < value.low < 0.95


def test_a_few_games_that_differ_show_no_dominance():
    assert not dominance(np.array([[[1.0] * 5], [[0.0] * 5]])).any()
    # Were the first row 1 point worse against the second column, 200 games would often not show it.
    for games, is_shown in ((200, False), (1000, True)):
        scores = np.zeros((2, 2, games))
        scores[0, 0] = 1
        assert dominance(scores)[0, 1] == is_shown


def test_dominance_needs_more_than_noise():
    beats = dominance(played([[0.8, 0.6], [0.5, 0.4], [0.9, 0.1], [0.8, 0.6]], 2000, 2))
    assert np.argwhere(beats).tolist() == [[0, 1], [3, 1]]
    assert not dominance(np.array([[[1.0, 1.0]], [[0.0, 0.0]]])).any()
