"""The learned players, in every scenario. `tests/conformance` has what holds for both games."""

import random
from dataclasses import replace

import pytest

import gcwsim
from gcwsim.games.algeria.codes import SIDES
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job
from tests.algeria.random_rules import additions, random_job
from tests.algeria.referee import referee
from tests.algeria.test_play import play

EXPERTS = dict.fromkeys(SIDES, "expert")


@pytest.mark.parametrize("scenario", [1954, 1958, 1960])
@pytest.mark.parametrize("edition", ["algeria", "algeria-2015"])
def test_the_referee_accepts_their_games(edition, scenario):
    rules = gcwsim.load(edition, {"scenario": scenario, "turn_limit": 10})
    edited = gcwsim.load(
        rules, additions(random.Random(scenario), rules) | {"placement": "players"}
    )
    for number, each in enumerate((rules, rules, edited)):
        referee(each.to_data(), replay_job(Job.of(each, EXPERTS), number).events)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "scenario"), [("government", 1960), ("fln", 1958), ("fln", 1960)])
def test_they_clearly_beat_standard_in_the_later_scenarios(side, scenario):
    plain, strong = (
        play({"scenario": scenario}, 1500, **{side: p}) for p in ("standard", "expert")
    )
    assert strong.win_rate[side].value > plain.win_rate[side].high


@pytest.mark.parametrize("seed", range(10))
def test_they_play_any_valid_rules_and_no_game_leaks_into_the_next(seed):
    job = Job.of(random_job(seed).rules, EXPERTS)
    forwards, backwards = (play_chunk(Task(job, n)).games for n in (range(6), range(5, -1, -1)))
    assert (forwards == backwards[::-1]).all()


@pytest.mark.parametrize(
    ("player", "mission"), list(zip(PLAYERS, ["civil_affairs", "propaganda"], strict=True))
)
def test_they_leave_alone_what_is_forbidden(player, mission):
    barred = replace(player.load("expert"), forbid=(mission,))
    usual, games = (
        play({"turn_limit": 4}, 10, **{player.side: p}).games for p in ("expert", barred)
    )
    assert usual[f"missions_{mission}"].any() and not games[f"missions_{mission}"].any()
