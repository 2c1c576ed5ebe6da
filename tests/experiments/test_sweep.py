"""`sweep`, and the reading of `--vary`."""

import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.shared.vary import parse_vary
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import POLICIES, assert_presentable, quick


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("k=2:4", [2, 3, 4]),
        ("k = 10 : 25 : 10", [10, 20]),
        ("k=0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("k=tight, area,", ["tight", "area"]),
        ("k=True,false", [True, False]),
        ("k=rolled,20,20", ["rolled", 20]),
        ("k=[1,2],[2,3]", [[1, 2], [2, 3]]),
        ("tables.kinetic.4-1.3=VE*,½ D(-1)", ["VE*", "½ D(-1)"]),
        ({"k": np.arange(2)}, [0, 1]),
        ("k", None),
    ],
)
def test_values_are_read(given, values):
    assert list(parse_vary(given).values()) == [values]


def test_the_even_point_lies_where_the_lead_changes_hands(tmp_path):
    result = gcwsim.sweep(quick(), "start.government=30:70:10", games=1200, policies=POLICIES)
    (crossing,) = result.crossings
    frame = result.frame.set_index("start.government")
    low, high = crossing.between
    assert frame.loc[low, "lead"] < 0 < frame.loc[high, "lead"]
    assert low < crossing.at < high
    assert not frame.loc[[30, 70], "even"].any()
    assert list(frame.index[frame["current"]]) == [50]
    alone = gcwsim.simulate(quick({"start.government": 60}), 1200, policies=POLICIES, detail=0)
    assert tuple(frame.loc[60, ["dse", "dse_low", "dse_high"]]) == alone.win_rate["dse"]
    assert_presentable(result, tmp_path)


def test_two_keys_make_a_heat_map(tmp_path):
    vary = {"politics.doctrine": ["tight", "aggressive"], "start.government": [70, 30]}
    result = gcwsim.sweep(quick(), vary, side="dse", games=200, policies=POLICIES)
    assert list(result.frame["lead"] > 0) == [False, True, False, True]
    assert [crossing.held["politics.doctrine"] for crossing in result.crossings] == [
        "tight",
        "aggressive",
    ]
    assert_presentable(result, tmp_path)


def test_games_that_nobody_wins_are_not_even():
    result = gcwsim.sweep(quick(), "turn_limit=1:2", games=50, policies=POLICIES)
    assert not result.frame["even"].any()
    assert "No game was decided" in result.summary


@pytest.mark.parametrize("rules", ["greece", "algeria"])
def test_each_optional_rule_is_switched(capsys, rules):
    data = run_json(capsys, "sweep", rules, "--optional", "--games", 20)
    switched = [change["key"] for each in data["comparisons"] for change in each["changes"]]
    assert switched == [key for key in gcwsim.load(rules).flat if key.startswith("optional.")]


@pytest.mark.parametrize(
    ("varied", "cause"),
    [
        ([], "--optional"),
        (["costs.brigade"], "give the values"),
        (["costs.brigade="], "no values"),
        (["costs.brigade=5:2"], "low to high"),
        (["costs.brigade=2:5:0"], "above zero"),
        (["costs.brigade=2:"], "not a range"),
        (["costs.brigade=1:999999999999"], "more than 1,000"),
        (["costs.brigade=-1:2"], "at costs.brigade=-1"),
        (["costs.brigade=1,2", "costs.brigade=3"], "twice"),
        (["costs.brigade=1:99", "costs.band=1:99"], "9,801 settings"),
        (["costs.brigade=1", "costs.band=1", "costs.lok=1"], "one or two keys"),
    ],
)
def test_bad_input_names_its_cause(capsys, varied, cause):
    code, _, error = run(capsys, "sweep", *(word for text in varied for word in ("--vary", text)))
    assert code == 2
    assert cause in error
