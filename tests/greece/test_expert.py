"""What the Greek expert keeps between decisions must not change what it decides."""

import pytest

import gcwsim
from gcwsim.games.greece.players.features import posts, regions
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job
from tests.runs.record import RELEASED_EXPERTS


@pytest.mark.slow
def test_scores_that_are_kept_equal_those_worked_out_afresh(monkeypatch):
    experts = {"government": "expert", "dse": "expert"}
    job = Job.of(gcwsim.load("greece", {"turn_limit": 6}), experts, seed=3)
    ranking, note_target, kept = posts._ranking, regions.note_target, []

    def blank_ranking(*arguments):
        found = ranking(*arguments)
        kept.append(found.open_known)
        found.open_known = found.boxes_known = 0
        return found

    def forget_attacks(game, mind, side, region):
        note_target(game, mind, side, region)
        mind.attacks[side, region].known = 0

    usual = replay_job(job, 0).events
    monkeypatch.setattr(posts, "_ranking", blank_ranking)
    monkeypatch.setattr(regions, "note_target", forget_attacks)
    assert replay_job(job, 0, compiled=False).events == usual
    assert any(kept)


def test_the_released_experts_play_as_they_did_where_every_unit_can_die_of_lost_levels():
    rules = gcwsim.load("greece", {"board": 5})
    assert rules["conflict.below_level_one"] == "eliminated"
    released = RELEASED_EXPERTS.with_name("greece-experts.json")
    assert gcwsim.simulate(rules, 40, policies=released).digest.startswith("89f254")
