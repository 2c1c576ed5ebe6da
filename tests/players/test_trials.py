"""The record of how the shipped experts did in their trials, and what reports say of it."""

import shutil
from dataclasses import replace

import pytest

import gcwsim
from gcwsim.games import GAMES
from gcwsim.pages.report.topics import experts
from gcwsim.players.trials import BANS, REPLIES, SCRIPTS, Trial, record, recorded
from gcwsim.runs.job import Job
from gcwsim.stats.intervals import Estimate


def trial(test, gain, rules="algeria-2015", scenario="1958", case="costs.police=0"):
    figure = Estimate(gain, round(gain - 0.02, 4), round(gain + 0.02, 4))
    return Trial(test, rules, scenario, case, "fln", "strike", figure)


@pytest.fixture
def seat(tmp_path):
    shipped = GAMES["algeria"].players[0]
    for name in shipped.experts:
        shutil.copy(shipped.expert_file(name), tmp_path)
    return replace(shipped, folder=tmp_path / shipped.side)


def test_trials_are_read_back_as_they_were_recorded(seat):
    trials = [trial(BANS, 0.07), trial(REPLIES, -0.01, "algeria-2000", "", "a case, with a comma")]
    assert recorded(seat) == []
    record(seat, trials)
    assert recorded(seat) == trials


def test_a_new_expert_does_not_inherit_the_trials_of_the_last(seat):
    record(seat, [trial(BANS, 0.07)])
    shutil.copy(seat.expert_file("expert-2"), seat.expert_file())
    assert recorded(seat) == []


def said(monkeypatch, trials, rules="algeria-2015", players="expert"):
    monkeypatch.setattr(experts, "recorded", lambda player: trials)
    return " ".join(experts.shortcomings(Job.of(gcwsim.load(rules), players)))


def test_a_report_gives_the_worst_of_each_test_that_is_missed(monkeypatch):
    trials = [trial(BANS, 0.01), trial(BANS, 0.06), trial(BANS, 0.12), trial(SCRIPTS, -0.1)]
    text = said(monkeypatch, [*trials, trial(REPLIES, 0.09), trial(BANS, 0.3, "algeria-2000")])
    assert "over 5 percentage points in 2 of 3 trials. The most was 12.0 percentage" in text
    assert "FLN without “strike”, with “costs: police” at 0, in algeria-2015, 1958." in text
    assert "over 6 percentage points in 1 of 1 trials" in text
    assert "scripted" not in text


def test_a_report_is_silent_if_the_aims_are_met_or_others_played(monkeypatch):
    assert not said(monkeypatch, [trial(BANS, 0.05), trial(SCRIPTS, 0.0), trial(REPLIES, 0.06)])
    assert not said(monkeypatch, [trial(BANS, 0.2)], players="standard")


def beside_the_rates(monkeypatch, trials, rules="algeria-2015", edits=None, players="expert"):
    monkeypatch.setattr(experts, "recorded", lambda player: trials)
    return " ".join(experts.better_play(Job.of(gcwsim.load(rules, edits), players)))


def test_the_win_rates_come_with_the_best_reply_in_each_seat_that_misses_the_aim(monkeypatch):
    trials = [trial(REPLIES, 0.2), trial(REPLIES, 0.1), trial(REPLIES, 0.08, scenario="1960")]
    trials += [trial(REPLIES, 0.05, scenario="1954"), trial(REPLIES, 0.4, "algeria-2000", "")]
    text = beside_the_rates(monkeypatch, [*trials, trial(BANS, 0.3)], edits={"scenario": 1960})
    assert text.endswith(": 20 as the FLN in 1958 and 8 as the FLN in 1960.")


def test_a_reply_s_gain_is_not_claimed_for_other_rules_or_players(monkeypatch):
    trials = [trial(REPLIES, 0.2), trial(REPLIES, 0.2, "greece", "")._replace(side="dse")]
    assert beside_the_rates(monkeypatch, trials, "greece").endswith(": 20 as the DSE.")
    assert not beside_the_rates(monkeypatch, trials, "greece", {"board": 3})
    assert not beside_the_rates(monkeypatch, trials, edits={"costs.police": 2})
    assert not beside_the_rates(monkeypatch, trials, players="standard")
    hobbled = {"extends": "expert", "forbid": ["strike"]}
    assert not beside_the_rates(
        monkeypatch, trials, players={"government": "expert", "fln": hobbled}
    )


def test_rules_that_had_no_trials_are_told_of_the_other_editions(monkeypatch):
    assert "in algeria-2015, 1958" in said(monkeypatch, [trial(SCRIPTS, 0.03)], "algeria")
