"""The check that the experts can play a designer's rules."""

from pathlib import Path

import pytest

import gcwsim
from gcwsim.experiments.misplay import Challenge, bans, best_challenge, styles, with_a_chance
from gcwsim.experiments.panel import play
from gcwsim.games import GAMES
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from gcwsim.stats.intervals import Estimate

SHORT = gcwsim.load("greece", {"turn_limit": 16, "at_turn_limit": "higher_score"})
GAIN = Estimate(0.2, 0.1, 0.3)


def challenge(job, entrants):
    with open_pool() as pool:
        return best_challenge(pool, job, [*entrants], 12, 60)


def test_it_finds_the_ban_that_helps_a_player():
    dear = {"costs.civil_affairs": 9, "scenario": 1960}
    spendthrift = {"weights": {"thrift": 0.2, "floor": 1, "urgency": 0}}
    job = Job.of(gcwsim.load("algeria-2015", dear), {"government": spendthrift, "fln": "passive"})
    found = challenge(job, bans(job, [0]))
    assert found.is_serious and found.to_json()["forbid"] == "civil_affairs"


def test_it_finds_a_style_that_does_better_and_none_where_there_is_none():
    weak, strong = (Job.of(SHORT, {"government": own}) for own in ("passive", "expert"))
    assert challenge(weak, styles(weak, [0])).is_serious
    assert not challenge(strong, styles(strong, [0])).is_serious


def test_a_lopsided_game_is_checked_from_an_even_start_and_a_live_one_as_it_is():
    lost, live = Job.of("algeria-2015", "standard"), Job.of("greece", "standard")
    with open_pool() as pool:
        assert with_a_chance(pool, live) == live
        evened = with_a_chance(pool, lost)
    assert 0.3 < gcwsim.simulate(evened.rules, 400, 5).win_rate["government"].value < 0.7


@pytest.mark.slow
def test_the_report_warns_beside_its_answer_and_checks_trained_players_too(monkeypatch):
    monkeypatch.setattr(play, "GAMES_FOR_A_CHECK", 50)
    monkeypatch.setattr(play, "bans", lambda job, _: [(job.policies[0], "civic")])
    monkeypatch.setattr(play, "best_challenge", lambda _, job, field: Challenge(*field[0], GAIN))
    mine = Path(__file__).parents[1] / "runs/release-ffb43f2/greece-experts.json"
    report = gcwsim.make_report(SHORT, 100, policies=mine)
    edit = report.details[0]
    assert "The trained players misplay the edited rules" in edit.in_brief
    assert "with more --games" in edit.in_brief and "misplay" not in edit.why
    assert {*report.studies.good.policies.values()} == {mine.stem}


@pytest.mark.slow
def test_the_answer_says_so_and_gives_the_command(monkeypatch):
    monkeypatch.setattr(play, "GAMES_FOR_A_CHECK", 50)
    monkeypatch.setattr(play, "styles", lambda job, _: [(job.game.players[0].load("expert"), "")])
    monkeypatch.setattr(play, "bans", lambda *_: [])
    weak = {"extends": "expert", "forbid": ["civic", "kinetic"]}
    change = {"costs.lok": 1}
    assert (
        "misplay"
        not in gcwsim.compare(SHORT, change, games=50, panel=True).pairings[0].answer.to_json()
    )
    policy = GAMES["greece"].players[0].load(weak)
    found = gcwsim.compare(SHORT, change, games=50, panel=True, policies={"government": policy})
    assert "The experts misplay the edited rules" in found.summary
    assert "gcwsim train greece --set" in found.summary
    assert found.pairings[0].answer.to_json()["misplay"]["side"] == "government"
