"""The learned players, in every scenario. `tests/conformance` has what holds for both games."""

import random
from dataclasses import replace
from itertools import product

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
from tests.runs.record import RELEASED_EXPERTS

EXPERTS = dict.fromkeys(SIDES, "expert")


@pytest.mark.parametrize(
    ("edition", "scenario"),
    [*product(["algeria", "algeria-2015"], [1954, 1958, 1960])],
)
def test_the_referee_accepts_their_games(edition, scenario):
    rules = gcwsim.load(edition, {"scenario": scenario, "turn_limit": 10})
    edited = gcwsim.load(
        rules, additions(random.Random(scenario), rules) | {"placement": "players"}
    )
    for number, each in enumerate((rules, rules, edited)):
        referee(each.to_data(), replay_job(Job.of(each, EXPERTS), number).events)


@pytest.mark.parametrize("number", range(3))
def test_the_referee_accepts_their_games_of_2000(number):
    rules = gcwsim.load("algeria-2000", {"turn_limit": 6})
    referee(rules.to_data(), replay_job(Job.of(rules, EXPERTS), number).events)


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


@pytest.mark.parametrize("edition", ["algeria-2000", "algeria-2015"])
def test_the_government_keeps_what_terror_is_about_to_take(edition):
    rules = gcwsim.load(edition)
    scarred = [area.name for area in rules.values.map.areas if not area.abroad][:6]
    position = {"scores": {"government": 9, "fln": 60}, "terror": scarred}
    rules = gcwsim.load(rules, {"position": position, "turn_limit": 1})
    paid = [
        event["score"]
        for number in range(20)
        for event in gcwsim.replay(
            rules, number, policies={"fln": "passive", "government": "expert"}
        ).events
        if event["event"] == "score"
        and event["source"] in ("mobilization", "activation")
        and event["score"] - event["points"] > len(scarred)
    ]
    assert paid and min(paid) > len(scarred)


TRAP = {"scenario": 1958, "costs.civil_affairs": 9, "start.government": 90, "start.fln": 25}


def test_it_does_not_ruin_itself_on_dear_civil_affairs():
    run = gcwsim.simulate("algeria-2015", 60, policies=EXPERTS, overrides=TRAP)
    assert run.win_rate["government"].value > 0.6


@pytest.mark.slow
def test_training_frees_the_released_experts_from_that_trap(monkeypatch):
    monkeypatch.setattr(type(PLAYERS[0]), "expert_file", lambda *_: RELEASED_EXPERTS)
    rules = gcwsim.load("algeria-2015", TRAP | {"turn_limit": 40})
    gain = gcwsim.train(rules, games=20_000).gains["government"]
    assert gain.shipped.value < 0.01 and gain.trained.value > 0.1


def test_a_decision_that_came_after_its_training_is_left_to_the_script():
    rules, player = gcwsim.load("algeria-2000", {"turn_limit": 1}), PLAYERS[0]
    games = gcwsim.simulate(rules, 10, policies={player.side: RELEASED_EXPERTS}).games
    assert games["government_from_activation"].any()  # an empty network would keep nothing


@pytest.mark.slow
def test_the_released_experts_play_as_well_as_they_did_and_these_play_better():
    """That release gave 91.5% and 0.5% for the Government, in the first two."""

    def government_wins(government, fln):
        run = play({"scenario": 1960}, 400, government=government, fln=fln)
        return run.win_rate["government"].value

    assert government_wins(RELEASED_EXPERTS, "standard") > 0.87
    assert government_wins("standard", RELEASED_EXPERTS) < 0.03
    assert government_wins("expert", RELEASED_EXPERTS) > 0.3 + government_wins(
        RELEASED_EXPERTS, "expert"
    )
