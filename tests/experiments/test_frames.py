"""The order of a frame's categories decides that of a `groupby`, so it is kept as released."""

import pytest

import gcwsim
from tests.experiments.quick import quick

SORTED = {
    "feel": lambda rules: gcwsim.game_feel(gcwsim.simulate(rules, 50), 0, luck=False),
    "restrict": lambda rules: gcwsim.restrict(rules, 200),
    "robust": lambda rules: gcwsim.robust(rules, {"costs.brigade": 9}, games=16),
    "exploit": lambda rules: gcwsim.exploit(rules, games=1000),
    "sensitivity": lambda rules: gcwsim.sensitivity(
        rules, 200, vary={"costs.cadre": (1, 3), "costs.brigade": (2, 6)}, only=True
    ),
}


@pytest.mark.parametrize("name", SORTED)
def test_categories_are_sorted(name):
    labels = SORTED[name](quick()).frame.select_dtypes("category")
    orders = [list(labels[column].cat.categories) for column in labels]
    assert orders and orders == [sorted(each) for each in orders]
