"""The check that the experts can play a designer's rules."""

import pytest

import gcwsim
from gcwsim.experiments.misplay import bans, best_challenge, styles
from gcwsim.experiments.panel import play
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool

SHORT = gcwsim.load("greece", {"turn_limit": 16, "at_turn_limit": "higher_score"})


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
    policy = gcwsim.games.GAMES["greece"].players[0].load(weak)
    found = gcwsim.compare(SHORT, change, games=50, panel=True, policies={"government": policy})
    assert "The experts misplay the edited rules" in found.summary
    assert "gcwsim train greece --set" in found.summary
    assert found.pairings[0].answer.to_json()["misplay"]["side"] == "government"
