"""A summary tells of what moved most, on made-up games whose chances are known."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import gcwsim
from gcwsim.experiments.compare.adapt import Adaptation
from gcwsim.experiments.shared.settings import Flips, over_trainings
from gcwsim.experiments.sweep.result import Point, Sweep
from gcwsim.pages.report.topics import edit
from gcwsim.pages.report.topics.balance import who_leads
from gcwsim.runs.job import Job
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import paired_rates
from tests.experiments.quick import POLICIES, assert_presentable, quick
from tests.experiments.toy import Toy

EDIT = {"costs.brigade": 3}
LOPSIDED = {"start.government": 1, "start.dse": 90}


def planted(before, after):
    """Each is the Government's win rate and the undecided share."""
    return Toy(lambda rules: (*(after if rules["costs.brigade"] == 3 else before), 9)).pool


def collapse():
    return planted((0.01, 0), (0.01, 0.65))


def test_a_real_collapse_opens_the_comparison():
    found = gcwsim.compare("greece", {"turn_limit": 8}, overrides=LOPSIDED, games=200)
    first, *_ = found.summary.split(". ")
    assert "raises the share of undecided games" in first and "lowers the DSE win rate" in first
    assert found.to_json()["comparisons"][0]["moved_most"] == "undecided"


@pytest.mark.parametrize(
    ("after", "side", "opening", "is_undecided_told"),
    [
        ((0.5, 0.2), "government", "raises the Government win rate", False),
        ((0.5, 0.2), "dse", "lowers the DSE win rate", False),
        ((0.1, 0.3), "government", "lowers the Government win rate", True),
        ((0.4, 0.5), "government", "lowers the DSE win rate", True),
        ((0.1, 0.3), "dse", "lowers the Government win rate", True),
        ((0.2, 0.6), "government", "raises the share of undecided games", True),
    ],
)
def test_the_largest_move_comes_first(after, side, opening, is_undecided_told):
    found = gcwsim.compare(
        "greece", EDIT, side=side, games=4000, workers=planted((0.3, 0.2), after)
    )
    assert opening in found.summary.split(". ")[0]
    assert ("undecided" in found.summary) == is_undecided_told


@pytest.mark.slow
def test_each_of_many_variants_has_its_own_opening(tmp_path):
    variants = [{"costs.brigade": cost} for cost in (1, 2, 3, 5, 6)]
    found = gcwsim.compare("greece", *variants, games=500, workers=collapse())
    told = ["undecided" in line for line in found.summary.splitlines()]
    assert told == [False, False, True, False, False]
    assert len(found.plot().axes) == 3
    assert_presentable(found, tmp_path)


def test_the_panel_tells_of_a_collapse():
    found = gcwsim.compare("greece", EDIT, games=300, panel=True, workers=collapse())
    panel = found.pairings[0].panel
    assert "undecided" in found.summary.split(". ")[0]
    assert "the share of undecided games goes from 0.0% to 6" in panel.summary.split(". ")[0]
    assert "one side nearly always wins" not in panel.summary
    assert all(each["other_side"]["difference"]["high"] < -0.5 for each in panel.to_json()["panel"])


@pytest.mark.slow
def test_so_do_other_assumptions():
    found = gcwsim.robust("greece", EDIT, games=400, workers=collapse())
    assert "the DSE win rate goes from 9" in found.summary.splitlines()[-1]


@pytest.mark.slow
def test_so_does_sensitivity():
    vary = {"costs.brigade": [3, 4]}
    found = gcwsim.sensitivity("greece", games=2000, vary=vary, only=True, workers=collapse())
    assert "the DSE win rate goes from" in found.summary


def test_so_does_a_sweep():
    rules = gcwsim.load("greece", LOPSIDED)
    told = gcwsim.sweep(rules, "turn_limit=8,60", games=100).summary
    assert told.index("the DSE win rate runs") < told.index("the Government win rate runs")


def test_a_sweep_makes_nothing_of_a_chance_undecided_game():
    found = gcwsim.sweep("greece", "start.government=30:60:10", games=10)
    assert found.frame["undecided"].max() > 0 and "undecided games runs" not in found.summary


@pytest.mark.parametrize("seed", range(4))
def test_play_goes_on_until_the_other_side_is_known_too(seed):
    def truth(rules):
        return (0.0001, 0.45, 9) if rules["costs.brigade"] == 3 else (0, 0.4, 9)

    found = gcwsim.compare("greece", EDIT, seed=seed, workers=Toy(truth).pool)
    _, other, undecided = (shift.difference for shift in found.pairings[0].shifts[:3])
    assert undecided.high - undecided.low <= 0.062 and other.low < -0.05 < other.high
    assert "lowers the DSE win rate" in found.summary


def test_doctrine_tells_of_undecided_games():
    rules = gcwsim.load("greece", LOPSIDED | {"turn_limit": 10})
    found = gcwsim.doctrine(rules, games=200, roll_games=50)
    arms = found.frame.query("measure == 'undecided' and kind == 'interaction'")["mean"]
    (line,) = [line for line in found.summary.splitlines() if line.startswith("Undecided games")]
    assert f"from {arms.min():.1%}" in line and f"to {arms.max():.1%}" in line


def collapsed(games):
    """The DSE loses half of all games to the turn limit, and the Government none."""
    others = (Flips(games, games, 0, games // 2), Flips(games, 0, games // 2, 0))
    return Flips(games, 0, 0, 0, others)


@pytest.mark.slow
def test_so_do_adapted_players():
    found = gcwsim.compare("greece", EDIT, games=100, workers=planted((0.3, 0), (0.3, 0)))
    trainings = [collapsed(100)] * 4
    adaptation = Adaptation(over_trainings(trainings), trainings, 100)
    adapted = replace(found.pairings[0], adaptation=adaptation)
    told = replace(found, pairings=[adapted]).summary
    assert "Meanwhile the DSE win rate goes from 100.0% to 50.0%" in told.splitlines()[-1]


@pytest.mark.slow
def test_so_do_the_experts_of_tune():
    pool = planted((0.2, 0.4), (0.5, 0))
    found = gcwsim.tune("greece", vary={"costs.brigade": [3]}, games=20_000, workers=pool)
    assert "Meanwhile the share of undecided games goes from 4" in found.summary


@pytest.mark.slow
def test_the_experts_do_not_disagree_with_a_search_that_found_nothing():
    pool = planted((0.2, 0), (0.1, 0))
    found = gcwsim.tune("greece", vary={"costs.brigade": [3]}, games=4000, workers=pool)
    assert not found.edits and "With the experts, the Government win rate is" in found.summary


@pytest.mark.slow
def test_so_does_the_report():
    found = gcwsim.compare("greece", EDIT, games=300, panel=True, workers=collapse())
    studies = SimpleNamespace(
        comparison=found, baseline=found.job.rules, answer=found.pairings[0].answer
    )
    (finding,) = edit.topic(studies).findings
    assert "the DSE win rate goes from 9" in finding.title


def test_so_does_leverage():
    rules = gcwsim.load("greece", LOPSIDED | {"turn_limit": 8})
    found = gcwsim.leverage(rules, table="kinetic", games=100, edits=1, edit_games=100)
    assert "sway the winner" not in found.summary and "--side dse" in found.summary
    assert found.to_json()["edits"][0]["undecided"]["before"] > 0.5
    told = replace(found, flips=[collapsed(100)]).summary
    assert f"With {found.edits[0].key}=" in told and "from 100.0% to 50.0%" in told


def test_a_setting_is_even_only_with_games_enough_to_show_it():
    few = gcwsim.sweep(quick(), "start.government=45:55:5", games=10, policies=POLICIES)
    assert not few.frame["even"].any() and few.frame["too_few_games"].any()
    assert "too few games to tell" in few.summary and "The game is even" not in few.summary
    assert "too few games to tell" in [row[-1] for row in few.listings()[0].rows]


def test_a_report_tells_too_few_games_from_an_even_game():
    assert "too few games" in who_leads(gcwsim.simulate(quick(), 4, policies=POLICIES))


def swept(rules, key, wins):
    """A sweep that found the first side to win so many of 1,000 games at each value."""
    points = [
        Point(
            {key: value},
            False,
            1000,
            (wilson(won, 1000), wilson(1000 - won, 1000)),
            wilson(0, 1000),
            paired_rates(won, 1000 - won, 1000),
            Estimate(9, 9, 9),
        )
        for value, won in wins.items()
    ]
    job = Job.of(rules)
    return Sweep(job, job.game.sides[0], {key: list(wins)}, points)


@pytest.mark.parametrize(
    ("rules", "key", "values"),
    [("greece", "costs.brigade", (1, 2)), ("algeria", "scenario", (1954, 1958))],
)
def test_nothing_crosses_where_there_is_no_value(rules, key, values):
    found = swept(rules, key, dict(zip(values, (700, 300), strict=True)))
    assert found.crossings == [] and "between" not in found.summary


def test_a_jump_is_told_as_one():
    found = swept("greece", "costs.brigade", {1: 700, 2: 300})
    assert "in the one step from costs.brigade=1 to 2." in found.summary
    assert [jump["between"] for jump in found.to_json()["jumps"]] == [[1, 2]]


@pytest.mark.parametrize(
    ("rules", "key", "wins", "at"),
    [
        ("greece", "costs.brigade", {1: 700, 4: 200}, [2]),
        ("greece", "costs.brigade", {1: 700, 2: 510, 3: 200}, [2]),
        ("greece", "costs.brigade", {1: 505, 3: 495, 5: 505}, []),
        ("algeria", "activation.border_zone", {0: 700, 1: 300}, [0.5]),
    ],
)
def test_a_crossing_is_a_possible_value_between_clear_leads(rules, key, wins, at):
    found = [crossing.at for crossing in swept(rules, key, wins).crossings]
    assert found == pytest.approx(at) and all(isinstance(each, float) for each in found)


def test_a_narrow_interval_around_no_lead_is_even():
    found = swept("greece", "costs.brigade", {1: 700, 2: 510})
    assert list(found.frame["even"]) == [False, True] and "even at 1 of" in found.summary
