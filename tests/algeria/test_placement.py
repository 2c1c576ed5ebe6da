"""The set-up is the players' first decision, unless the rules fix it."""

from collections import Counter

import pytest

import gcwsim
from gcwsim.games import restore
from gcwsim.games.algeria.play.set_up import set_up
from gcwsim.rules.entries import toml_text
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job
from tests.algeria.position import ILLEGAL, Position
from tests.algeria.referee import Foul, referee
from tests.algeria.test_play import play
from tests.runs.record import HERE

BASE = gcwsim.load("algeria")
LISTED = BASE["scenarios.1954.forces"]
BY_PLAYERS, FIXED = (
    "The players placed their own forces.",
    "The forces started in a fixed placement.",
)


def start(rules, **policies):
    events = replay_job(Job.of(rules, policies), 0).events
    placed = Counter()
    for event in events:
        if event["event"] == "enter" and event["cause"] == "set_up":
            placed[event["area"], event["type"]] += event["count"]
    return placed


AS_LISTED = Counter({(e["area"], k): n for e in LISTED for k, n in e.items() if k != "area" and n})


def test_players_place_by_default_and_passive_ones_keep_the_list():
    assert start(BASE) != AS_LISTED
    assert start(BASE, government="passive", fln="passive") == AS_LISTED
    assert start(gcwsim.load(BASE, {"placement": "fixed"})) == AS_LISTED


def test_a_file_that_lists_forces_keeps_its_meaning_even_if_they_are_the_built_in_ones(tmp_path):
    text = f'extends = "algeria"\n[scenarios.1954]\nforces = {toml_text(LISTED)}\n'
    (path := tmp_path / "mine.toml").write_text(text)
    assert start(gcwsim.load(path)) == AS_LISTED
    assert start(gcwsim.load(BASE, {"scenarios.1954.forces": LISTED})) == AS_LISTED
    assert start(gcwsim.load(path, {"placement": "players"})) == start(BASE)
    path.write_text(f'placement = "players"\n{text}')
    assert start(gcwsim.load(path)) == start(BASE)


def test_other_forces_are_fixed_under_auto():
    edits = {"placement": "auto", "scenarios.1954.forces": [{"area": "Batna", "police": 2}]}
    assert start(gcwsim.load(BASE, edits)) == {("Batna", "police"): 2}


def test_stored_rules_keep_their_placement():
    assert Job.of(restore(BASE.to_data())).set_up_note == BY_PLAYERS
    released = gcwsim.read_run(HERE / "format-1" / "algeria")
    assert released.job.set_up_note == Job.of(released.rules).set_up_note == FIXED


@pytest.mark.parametrize(
    ("unit", "area"), [("front", "Batna"), ("front", "Setif"), ("brigade", "Tunisia")]
)
def test_a_unit_stays_in_its_wilaya_and_a_front_out_of_remote_areas(unit, area):
    rules = {"placement": "players", "scenarios.1954.forces": [{"area": "Barika", unit: 1}]}
    p = Position(rules=rules).roll(1, 1)
    assert p.choose(place="Tebessa").play(set_up)["Tebessa"].startswith(unit)
    with pytest.raises(ValueError, match=ILLEGAL):
        p.roll(1, 1).choose(place=area).play(set_up)


def test_the_referee_rejects_a_placement_that_the_rules_had_fixed():
    events = replay_job(Job.of(BASE), 0).events
    with pytest.raises(Foul, match="not one of those affected"):
        referee(gcwsim.load(BASE, {"placement": "fixed"}).to_data(), events)


@pytest.mark.parametrize(("placement", "note"), [("auto", BY_PLAYERS), ("fixed", FIXED)])
def test_a_win_rate_comes_with_the_placement(placement, note):
    run = play({"placement": placement}, 5)
    assert run.to_json()["set_up"] == note
    assert note in run._repr_html_()


def test_a_comparison_says_which_rules_fixed_their_placement():
    fixed = gcwsim.load(BASE, {"placement": "fixed"})
    headline = gcwsim.compare(BASE, fixed, games=20, workers=1).headline
    assert BY_PLAYERS in headline and FIXED in headline
