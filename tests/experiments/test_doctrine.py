"""`doctrine`, on planted effects."""

import pytest

import gcwsim
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, FLAGS, POLICIES, assert_presentable, quick

# No army can meet this garrison, so Tight Defence is ruinous, and the more so the longer it lasts.
RUINOUS = {"garrison.tight": 20, "control.garrison_dice": 3}


@pytest.fixture(scope="module")
def planted():
    return gcwsim.doctrine(quick(RUINOUS), games=500, roll_games=3000, policies=POLICIES)


def test_a_ruinous_doctrine_is_found(planted):
    tight = planted.frame[planted.frame["level"] == "Tight Defence"].set_index("measure")
    assert tight.loc["government_win_rate", "high"] < -0.2
    assert tight.loc["garrison_penalties", "low"] > 3
    assert tight.loc["mean_score", "high"] < -5
    assert tight.loc[["government_win_rate", "garrison_penalties", "mean_score"], "clear"].all()


def test_a_single_ruinous_roll_is_found(planted):
    rolls = planted.rolls[planted.rolls["result"] == "Tight Defence"].set_index("stage")
    assert rolls.loc["turn 1", "high"] < -0.2
    assert rolls["visits"].drop("whole game").sum() == rolls.loc["whole game", "visits"]


def test_an_arm_is_the_run_with_those_keys_forced(planted):
    forced = quick(RUINOUS | {"politics.doctrine": "area", "politics.limit": 30})
    run = gcwsim.simulate(forced, 500, policies=POLICIES)
    arm = planted.wins[planted.wins["level"] == "Area Defence × 30%"].iloc[0]
    assert tuple(arm[["mean", "mean_low", "mean_high"]]) == run.win_rate["government"]
    path = planted.paths.query("level == 'Area Defence × 30%' and side == 'dse'")
    assert path["mean"].iloc[-1] == pytest.approx(run.games["dse"].mean())
    assert path["mean"].iloc[1] == pytest.approx(run.turns.query("turn == 2")["dse"].mean())


def test_main_effects_and_interactions_add_up_to_each_arm(planted):
    effects = planted.wins.set_index("level")["effect"]
    arms = planted.wins[planted.wins["kind"] == "interaction"]
    assert len(arms) == 9
    for arm in arms.itertuples():
        mains = effects[arm.level.split(" × ")].sum()
        assert arm.mean == pytest.approx(arms["mean"].mean() + mains + arm.effect)


@pytest.mark.slow
def test_it_is_presentable(planted, tmp_path):
    assert "linked against independent" in set(planted.wins["level"])
    assert_presentable(planted, tmp_path)


def test_levels_follow_an_edited_table(capsys):
    edits = ["--set", "tables.politics.limit.2-4=25%", "--set", "tables.politics.limit.9-12=25%"]
    data = run_json(capsys, "doctrine", FILE, "--games", 20, *edits, *FLAGS)
    assert {arm.get("spending limit") for arm in data["arms"]} == {"25%", None}


def test_a_game_without_the_table_is_refused(capsys):
    code, _, error = run(capsys, "doctrine", "algeria")
    assert code == 2
    assert "for greece only" in error
