"""`compare`, on planted effects."""

import shlex

import pytest

import gcwsim
from gcwsim import InputError
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, FLAGS, POLICIES, assert_presentable, quick
from tests.experiments.toy import Toy

BOOST = {"start.government": 60}


@pytest.mark.parametrize("rules", ["greece", "algeria"])
def test_a_variant_against_itself_differs_by_exactly_zero(rules):
    result = gcwsim.compare(rules, rules, games=100)
    assert (result.frame[["difference", "low", "high"]] == 0).all(axis=None)
    assert (result.pairings[0].verdict, result.pairings[0].flip) == ("equivalent", None)


def test_an_edit_that_flips_nothing_keeps_some_width():
    (pairing,) = gcwsim.compare(quick(), {"stalin.closes_at": 99}, policies=POLICIES).pairings
    assert (pairing.flipped, pairing.verdict) == (0, "equivalent")
    assert pairing.difference.low < 0 == pairing.difference.value < pairing.difference.high


def test_planted_effects_are_found_at_the_first_look(tmp_path):
    result = gcwsim.compare(quick(), BOOST, {"start.dse": 50}, policies=POLICIES)
    assert [(p.verdict, p.games) for p in result.pairings] == [("higher", 2000), ("lower", 2000)]
    assert result.pairings[0].games_saved > 0
    assert_presentable(result, tmp_path)


def test_it_agrees_with_separate_runs_for_either_side():
    runs = [gcwsim.simulate(quick(c), 1500, 7, POLICIES, detail=0).games for c in ({}, BOOST)]
    result = gcwsim.compare(quick(), BOOST, side="DSE", games=1500, seed=7, policies=POLICIES)
    changes = result.frame.set_index("measure")["difference"]
    wins = [(games["winner"] == "dse").mean() for games in runs]
    assert result.pairings[0].difference.value == pytest.approx(wins[1] - wins[0])
    assert changes["dse_score"] == pytest.approx(runs[1]["dse"].mean() - runs[0]["dse"].mean())
    assert result.pairings[0].flipped == (runs[0]["winner"] != runs[1]["winner"]).sum()


def test_each_variant_stops_when_its_own_answer_is_clear():
    toy = Toy(lambda rules: ({4: 0.5, 3: 0.7, 2: 0.5001}[rules["costs.brigade"]], 0, 9))
    variants = ({"costs.brigade": cost} for cost in (3, 2))
    large, slight = gcwsim.compare("greece", *variants, max_games=6500, workers=toy.pool).pairings
    assert (large.verdict, large.games) == ("higher", 2000)
    assert (slight.verdict, slight.games) == ("inconclusive", 6500)
    assert toy.games == 2000 + 2 * 6500


def test_the_flipped_game_replays_as_told(capsys):
    data = run_json(capsys, "compare", FILE, "--change", "start.government=60", "--quick", *FLAGS)
    (found,) = data["comparisons"]
    assert (data["side"], found["verdict"]) == ("government", "higher")
    assert found["changes"] == [{"key": "start.government", "before": 50, "after": 60}]
    flip = found["flipped"]
    assert (flip["winner_before"], flip["winner_after"]) == ("dse", "government")
    for when in ("before", "after"):
        events = run_json(capsys, *shlex.split(flip[f"replay_{when}"])[1:])["events"]
        assert events[-1]["side"] == flip[f"winner_{when}"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["greece"], "--change"),
        (["greece", "algeria"], "different games"),
        (["--change", "costs.brigde=3"], "brigade"),
        (["--change", "costs.brigade=3", "--margin", "2"], "give 0.02"),
        (["--change", "costs.brigade=3", "--side", "fln"], "no side 'fln'"),
        (["--change", "costs.brigade=3", "--games", "0"], "games must be"),
    ],
)
def test_bad_input_names_its_cause(capsys, arguments, cause):
    code, _, error = run(capsys, "compare", *arguments)
    assert code == 2
    assert cause in error


def test_a_margin_must_be_a_number():
    with pytest.raises(InputError, match="margin"):
        gcwsim.compare("greece", "greece", margin=float("nan"))
