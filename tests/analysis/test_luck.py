"""The chance of winning and luck, on games that they were not fitted on."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gcwsim
from gcwsim.analysis.stories import stories
from gcwsim.games import GAMES
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from gcwsim.runs.luck.fitting import fit_judge
from gcwsim.runs.luck.watching import watch_batch
from gcwsim.runs.pool import open_pool

ROOT = Path(__file__).parents[2]
GO_ON = np.zeros(1, np.int64)
EDITED = {"costs.brigade": 2, "tables.kinetic.1-1.5": "MD+"}


@pytest.fixture(scope="module", params=GAMES)
def found(request):
    return gcwsim.luck(gcwsim.simulate(request.param, 200, detail=150), fit_games=1000)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "edits"), [("greece", EDITED), ("algeria", {"scenario": 1958})])
def test_every_tenth_is_calibrated_and_luck_averages_zero(name, edits):
    # With fewer games, their own noise in a tenth would be over a point.
    run = gcwsim.simulate(gcwsim.load(name, edits), 25_000, detail=0)
    found = gcwsim.luck(run, len(run))
    games = run.games.set_index("game")
    turns = found.frame[found.frame["turn"] < found.frame["game"].map(games["length"])]
    turns = turns.assign(won=turns["game"].map(games["winner"] == "government"))
    tenths = turns.groupby((10 * turns["win_chance"]).astype(int))[["win_chance", "won"]].mean()
    assert len(tenths) == 10 and (tenths["won"] - tenths["win_chance"]).abs().max() <= 0.03
    luck = found.games["luck"]
    assert abs(luck.mean()) < 3 * luck.sem() and found.dice_share.low > 0.35


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("greece", {"modifiers": [{"table": "guerrilla", "die": 2, "attacker": "dse"}]}),
        ("greece", {"politics.rolls": "linked"}),
        ("algeria", {"scenario": 1958}),
    ],
)
def test_every_surprise_averages_zero(name, edits):
    job = Job.of(gcwsim.load(name, edits | {"turn_limit": 10}))
    surprises = watch_batch(Task(job, range(1000)), GO_ON)[1].surprises.astype(float)
    common = surprises[:, (abs(surprises) > 1e-6).sum(axis=0) > 300]
    assert common.shape[1] > 25
    assert (abs(common.sum(axis=0)) < 4.5 * np.sqrt((common**2).sum(axis=0))).all()


@pytest.mark.parametrize("game", GAMES)
def test_watching_changes_no_game_and_batches_change_no_luck(game):
    task = Task(Job.of(gcwsim.load(game, {"turn_limit": 1000})), range(120))
    with open_pool() as pool:
        judge = fit_judge(pool, Job.of(game), 1000)
    chunk, judged = judge.play(task, GO_ON)
    assert (chunk.games == play_chunk(task).games).all() and chunk.totals.games == 120
    alone = judge.play(Task(task.job, [110]), GO_ON)[1]
    assert alone.total_luck[0] == pytest.approx(judged.total_luck[110], abs=1e-4)


def test_the_frame_has_the_turns_of_the_games_in_detail(found):
    frame, games = found.frame, found.games.set_index("game")
    pd.testing.assert_frame_equal(frame[["game", "turn"]], found.run.turns[["game", "turn"]])
    by_game, won = frame.groupby("game"), found.run.games["winner"][:150] == "government"
    assert (by_game["win_chance"].last() == won).all()
    assert np.allclose(by_game["change"].sum() + games["opening_chance"], won)
    assert np.allclose(by_game["luck"].sum(), games["luck"])


def test_decided_turns_comebacks_and_turning_points_are_as_defined(found):
    for game in found.games.query("winner != 'undecided'").itertuples():
        turns = found.frame[found.frame["game"] == game.game]
        chances = np.array([game.opening_chance, *turns["win_chance"]])
        own = chances if game.winner == "government" else 1 - chances
        assert game.decided_turn == next(t for t in range(len(own)) if min(own[t:]) >= 0.9)
        assert game.comeback == (min(own) <= 0.2)
        swings = turns["change"].abs().nlargest(3)
        told = found.turning_points[found.turning_points["game"] == game.game]
        assert told["change"].abs().tolist() == swings[swings >= 0.05].tolist()


def test_the_result_shows_itself(found):
    assert "decided" in found.summary and found.plot().alt
    assert found.to_json()["fit_games"] == 1000


def test_sample_games_are_chosen_by_the_chance_of_winning(found):
    told = {story.kind: story.number for story in stories(found.run, found)}
    games = found.games.set_index("game")
    assert games.at[told["A comeback"], "lowest_chance"] == games["lowest_chance"].min()
    assert games.at[told["A rout"], "decided_turn"] == games["decided_turn"].min()


def test_games_that_nobody_wins():
    run = gcwsim.simulate(gcwsim.load("greece", {"turn_limit": 1}), 20)
    found = gcwsim.luck(run, fit_games=100)
    assert found.summary.startswith("Nobody won") and found.games["decided_turn"].isna().all()
    assert found.games["opening_chance"].max() < 0.05 and found.plot().alt


def test_a_position_is_judged_from_its_own_turn():
    found = gcwsim.luck(gcwsim.simulate("greece", 200), fit_games=1000)
    ahead = found.frame.query("turn == 8 and 0.8 < win_chance < 0.95").iloc[0]
    rules = found.run.replay(int(ahead["game"])).rules_at(9)
    assert gcwsim.win_chance(rules, 400).low > 0.55
    assert gcwsim.luck(gcwsim.simulate(rules, 5), fit_games=100).frame["turn"].min() == 9


def test_what_cannot_be_played_again_is_refused():
    with pytest.raises(gcwsim.InputError, match="engine"):
        gcwsim.luck(gcwsim.read_run(ROOT / "tests/runs/format-1/greece"))
    with pytest.raises(gcwsim.InputError, match="from 1 to 5, not 6"):
        gcwsim.luck(gcwsim.simulate("greece", 5), 6)
    moods = [0]
    fickle = gcwsim.python_policy(lambda asked: asked.options[moods[0]], kinds=["attack"])
    run = gcwsim.simulate(gcwsim.load("greece", {"turn_limit": 4}), 5, policies={"dse": fickle})
    assert len(gcwsim.luck(run, fit_games=5).games) == 5
    moods[0] = -1
    with pytest.raises(gcwsim.InputError, match="went differently"):
        gcwsim.luck(run, fit_games=5)


def test_game_feel_includes_luck():
    run = gcwsim.simulate(gcwsim.load("algeria", {"scenario": 1960}), 100)
    feel = gcwsim.game_feel(run)
    assert feel.to_json()["luck"]["games"] == 100 and feel.luck.summary in feel.summary
    assert "true_comebacks" in set(feel.frame["measure"])
    assert gcwsim.game_feel(run, luck=False).luck is gcwsim.game_feel(run, 0).luck is None
