"""`train`, and the file that it writes."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import gcwsim
from gcwsim import InputError
from gcwsim.experiments.shared.matches import score
from gcwsim.experiments.train import school
from gcwsim.experiments.train.checkpoint import Checkpoint, Snapshot
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Course, Learner, beginner
from gcwsim.games import GAMES
from gcwsim.players.trained import Trained
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from tests.cli.test_tables import run
from tests.experiments import quick

GREECE = GAMES["greece"]
SHORT = gcwsim.load("greece", {"turn_limit": 4})
GAMES_PLAYED = 4 * 8 * GREECE.practice.batch_games


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return gcwsim.train(
        SHORT, tmp_path_factory.mktemp("train") / "mine.json", GAMES_PLAYED, workers=1
    )


@pytest.mark.slow
def test_a_beginner_learns_to_win_by_playing():
    """From random weights, with no teacher: only the result of its games can improve it.

    Whoever leads at a check wins, so games are short and have a winner to learn from.
    """
    rules = gcwsim.load("greece", quick.SHORT | {"board": 1, "start.dse": 50})
    job, start = Job.of(rules, {"government": "passive"}), beginner(GREECE, 2)
    with open_pool() as pool:
        course = Course(steps=30, batch_games=8, seed=1, rate=0.02)
        learner = school.School(pool, League([job], learners=(1,)), course).teach(start)
        sides = (Trained.of(GREECE.players, w) for w in (start, learner.weights))
        players = [GREECE.players[1].learned(each, "learner") for each in sides]
        played = pool.outcomes([*map(job.on_fresh_dice().with_player, players)], range(200))
    before, after = (score(outcomes, "dse").mean() for outcomes in played)
    assert before < 0.6 and after > 0.95


def test_one_file_holds_both_sides_as_they_were_measured(trained):
    by_file = gcwsim.simulate(SHORT, 20, policies=dict.fromkeys(GREECE.sides, trained.path))
    assert by_file.digest == gcwsim.simulate(SHORT, 20, policies=trained.policies).digest
    shipped = gcwsim.simulate(SHORT, 20, policies=dict.fromkeys(GREECE.sides, "expert"))
    assert by_file.digest != shipped.digest
    assert trained.frame["games"].iloc[[0, -1]].tolist() == [0, GAMES_PLAYED]
    assert trained.gain.value == pytest.approx(sum(g.gain.value for g in trained.gains.values()))
    assert trained.plot().to_png()


@pytest.mark.slow
def test_it_resumes_after_ctrl_c_to_the_same_players_on_any_workers(trained, tmp_path, monkeypatch):
    out, after_step = tmp_path / "mine.json", school.School._after_step

    def interrupted(self, learner):
        if learner.step == 3:
            raise KeyboardInterrupt
        after_step(self, learner)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(school.School, "_after_step", interrupted)
        gcwsim.train(SHORT, out, GAMES_PLAYED, workers=2)
    (checkpoint,) = tmp_path.iterdir()
    with pytest.raises(InputError, match="other rules, games or seed"):
        gcwsim.train(SHORT, out, GAMES_PLAYED, seed=2)
    assert np.load(checkpoint)["arrays"].any()
    resumed = gcwsim.train(SHORT, out, GAMES_PLAYED, workers=2)
    assert list(tmp_path.iterdir()) == [out]
    assert (out.read_bytes(), resumed.curve) == (trained.path.read_bytes(), trained.curve)


def test_a_damaged_checkpoint_and_a_user_s_own_file_are_left_alone(tmp_path):
    (tmp_path / "a.json.checkpoint").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(InputError, match="damaged; delete it"):
        gcwsim.train(SHORT, tmp_path / "a.json", 8)
    (tmp_path / "notes.json").write_text("{}")
    with pytest.raises(InputError, match="does not hold trained players"):
        gcwsim.train(SHORT, tmp_path / "notes.json", 8)
    assert (tmp_path / "notes.json").read_text() == "{}"
    (tmp_path / "b.json").write_bytes(GAMES["algeria"].players[0].expert_file().read_bytes())
    with pytest.raises(InputError, match="holds players for algeria"):
        gcwsim.train(SHORT, tmp_path / "b.json", 8)


def resaved(change):
    def spoil(path):
        with np.load(path) as data:
            arrays = dict(data)
        with path.open("wb") as file:
            np.savez(file, **arrays | change(arrays))

    return spoil


def other_facts(**changes):
    return resaved(lambda old: {"facts": json.dumps(json.loads(str(old["facts"])) | changes)})


def other_method(path):
    content = bytearray(path.read_bytes())
    content[content.rindex(b"PK\x01\x02") + 10] = 99
    path.write_bytes(content)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-50]),
        other_method,
        resaved(lambda old: {"arrays": old["arrays"][:, :3]}),
        resaved(lambda old: {"arrays": old["arrays"].astype(np.float64)}),
        resaved(lambda old: {"arrays": old["arrays"] * np.nan}),
        resaved(lambda _: {"facts": "3"}),
        other_facts(step="two"),
        other_facts(zeal=1),
    ],
)
def test_any_damage_to_a_checkpoint_is_named(tmp_path, spoil):
    checkpoint = Checkpoint.beside(tmp_path / "mine.json")
    learner, league = Learner(beginner(GREECE, 1)), League([])
    checkpoint.save(Snapshot.of(learner, league))
    assert (checkpoint.resume(learner, league).weights == learner.weights).all()
    spoil(checkpoint.path)
    with pytest.raises(InputError, match="checkpoint is damaged; delete it"):
        checkpoint.resume(learner, league)


def edited(**changes):
    return lambda content: json.dumps(json.loads(content) | changes).encode()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "damaged or cut short"),
        (lambda content: content[:-900] + b"AAAA" + content[-896:], "damaged or cut short"),
        (edited(version=2), "format 2"),
        (edited(networks=[]), "damaged"),
        (lambda _: pickle.dumps({"weights": [1]}), "neither a policy file nor players"),
        (lambda _: b'{"name": "another tool"}', "neither a policy file nor players"),
        (lambda _: Trained("algeria", {}).text.encode(), "trained for algeria, not for greece"),
        (lambda _: Trained("greece", {"dse": "AAAA"}).text.encode(), "missing or damaged"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused(trained, tmp_path, spoil, cause):
    (path := tmp_path / "spoilt.json").write_bytes(spoil(trained.path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        gcwsim.simulate(SHORT, 1, policies={"dse": path})


def test_a_stored_run_keeps_the_players_that_played_it(trained, tmp_path):
    (path := tmp_path / "mine.json").write_bytes(trained.path.read_bytes())
    played = gcwsim.simulate(SHORT, 5, policies={"dse": path}, out=tmp_path / "run")
    path.unlink()
    assert gcwsim.read_run(tmp_path / "run").replay(3).events == played.replay(3).events
    assert gcwsim.read_run(tmp_path / "run").job.policies[1] == replace(trained.policies["dse"])


@pytest.mark.slow
def test_the_command_prints_the_gain_and_a_command_that_runs(capsys, tmp_path):
    words = ("--set", "turn_limit=3", "--games", 16, "--out", tmp_path / "p.json")
    code, out, _ = run(capsys, "train", *words, "--results", tmp_path)
    assert code == 0 and "percentage points on the shipped experts" in out
    assert f"--players {tmp_path / 'p.json'}" in out and (tmp_path / "train.png").exists()
