"""What keeps a weak side learning, and the recipe of the shipped experts."""

from dataclasses import replace

import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.train import practice, shipped
from gcwsim.experiments.train.league import FAIR_CHANCE, League, TrainingBatch
from gcwsim.experiments.train.learner import weights_in
from gcwsim.games import GAMES
from gcwsim.kit.protocol import Lesson
from gcwsim.players.mind import Mode
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool

ALGERIA, STOP = GAMES["algeria"], np.zeros(1, np.int64)
EXPERTS = weights_in(ALGERIA.players[0].shipped, ALGERIA)


@pytest.mark.parametrize("even_at", [0.3, -0.2, 0.0])
def test_the_head_start_settles_where_the_weaker_side_has_a_fair_chance(even_at):
    league, rng = League([Job.of("algeria")], self_play=1.0), np.random.default_rng(1)

    def score(head_start):
        return 1 / (1 + np.exp(-15 * (head_start - even_at)))

    for _ in range(40):
        for batch in [league.batch(rng, EXPERTS, range(1)) for _ in range(8)]:
            league.record(batch, score(batch.head_start / 99))
    (found,) = league.head_starts.values()
    assert min(score(found), 1 - score(found)) == pytest.approx(
        FAIR_CHANCE if even_at else 0.5, abs=0.05
    )


def test_a_lopsided_board_has_its_head_start_before_the_first_game():
    starts = ({"start.government": 15, "start.fln": 95}, {"start.government": 99, "start.fln": 5})
    jobs = [Job.of(gcwsim.load("algeria", start | {"turn_limit": 12})) for start in starts]
    league, rng = League(jobs, self_play=1.0), np.random.default_rng(1)
    with open_pool(1) as pool:
        league.level(pool, EXPERTS, 12)
    batches = [league.batch(rng, EXPERTS, range(1)) for _ in range(30)]
    given = {jobs.index(batch.job): batch.head_start for batch in batches if batch.is_level}
    assert given[0] > 20 and given[1] < -10


def test_a_head_start_moves_the_scores():
    job = Job.of(gcwsim.load("algeria", {"turn_limit": 12}))
    behind, ahead = (
        TrainingBatch(job, range(12), EXPERTS, (Mode.EXPLORES,) * 2, head_start=points).run(STOP)
        for points in (-50, 50)
    )
    assert behind.score == 0 and ahead.score > 0.6


def test_a_side_that_loses_every_game_still_learns_something():
    sure = EXPERTS.copy()
    sure[0] = 0
    sure[0, 0, 0], sure[0, 1, 0] = -20, 1  # a value network that gives it no chance, ever
    job = Job.of(gcwsim.load("algeria", {"start.government": 5, "start.fln": 99}), "expert")
    learnt = TrainingBatch(job, range(12), sure, (Mode.EXPLORES, Mode.ABSENT)).run(STOP)
    assert learnt.score == 0 and abs(learnt.gradient[1::2]).max() > 0.01


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_shipped_experts_are_the_players_of_the_recipe(game):
    seat, recipe = game.players[0], game.practice.recipe
    facts = [seat.trained(seat.expert_file(name)).training for name in seat.experts]
    assert all(each["recipe"] == [*map(shipped.as_data, recipe)] for each in facts)
    assert sorted(each["player"] for each in facts) == sorted(e.player for e in recipe[0])
    assert len({each.start for each in recipe[0]}) == len(facts) == 3


@pytest.mark.slow
def test_a_recipe_carries_on_from_the_lessons_that_are_done(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "VARIANTS", 12)
    monkeypatch.setattr(shipped, "IMITATION_STEPS", 2)
    first = Lesson("expert", 16, 1, 0.01, ("long-game", "standard"), ("civil_affairs",))
    recipe = [
        [first, Lesson("other", 16, 2, 0.01, ("standard",) * 2)],
        [Lesson("expert", 16, 3, 0.01)],
    ]
    game = replace(ALGERIA, practice=replace(ALGERIA.practice, recipe=recipe))
    (parts := tmp_path / "parts").mkdir()
    with open_pool() as pool:
        whole = shipped.follow_recipe(pool, game, tmp_path)
        assert shipped.follow_recipe(pool, game, parts, only="expert") == {}
        written = (parts / "1-expert.json").stat().st_mtime_ns
        assert shipped.follow_recipe(pool, game, parts) == whole
    assert (parts / "1-expert.json").stat().st_mtime_ns == written
