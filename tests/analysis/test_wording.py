"""Sentences that must be true of the games behind them."""

from dataclasses import replace

import pytest

import gcwsim
from gcwsim.analysis.caveat import caveat
from gcwsim.analysis.feel import Feel, Lead
from gcwsim.runs.job import Job
from gcwsim.stats.intervals import wilson
from tests.cli.test_tables import run


@pytest.mark.parametrize(
    ("learned", "players"),
    [
        ([], "scripted players"),
        (["government"], "a learned Government against a scripted FLN"),
        (["government", "fln"], "learned players"),
    ],
)
def test_a_run_ends_by_naming_who_played(capsys, learned, players):
    flags = [word for side in learned for word in ("--policy", f"{side}=expert")]
    _, out, _ = run(capsys, "run", "algeria", "--games", 2, "--set", "turn_limit=1", *flags)
    assert f"Win rates are those of {players}, and" in " ".join(out.split())


def test_a_report_names_every_kind_of_player():
    scripted = Job.of("greece")
    in_python = Job.of("greece", {"dse": gcwsim.python_policy(lambda decision: None)})
    assert "of scripted players and of a scripted Government against a Python DSE" in caveat(
        scripted.rules, scripted, in_python, replace(scripted, seed=2)
    )


def test_a_lead_that_is_safe_early_but_not_late_is_told_turn_by_turn(monkeypatch):
    played = gcwsim.simulate("greece", games=20)
    halfway = played.median_length // 2
    leads = [Lead(halfway, 1000, wilson(950, 1000), {}, {}), Lead(50, 40, wilson(24, 40), {}, {})]
    monkeypatch.setattr(Feel, "running_leads", leads)
    told = Feel(played, None, 0).summary
    assert f"after turn {halfway}, 1,000 have a leader, who goes on to win 95%." in told
    assert told.endswith("after turn 50, 40 have a leader, who goes on to win 60%.")


def test_a_lead_that_the_turn_limit_cuts_short_is_told_as_such():
    played = gcwsim.simulate(gcwsim.load("greece", {"turn_limit": 4}), games=50)
    assert "goes on to win 0% (most end undecided)" in Feel(played, None, 0).summary
