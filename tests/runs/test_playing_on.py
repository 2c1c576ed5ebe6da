"""A replay's chances and swings, held to games played on from its saved positions."""

import re
import shlex
from dataclasses import replace

import numpy as np
import pytest

import gcwsim
from gcwsim.engine.codes import SharedEvent
from gcwsim.engine.output import Keep
from gcwsim.games import GAMES
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from gcwsim.runs.playing_on.swings import _faces, rolls_of
from gcwsim.runs.replay import decode_events
from tests.cli.test_tables import run, run_json


@pytest.mark.parametrize(
    ("game", "number"), [pytest.param("greece", 7, marks=pytest.mark.slow), ("algeria", 3)]
)
def test_each_chance_is_within_five_points_of_playing_on(game, number):
    told = gcwsim.replay(game, number)
    *before, last = told.chances.itertuples()
    assert [each.turn for each in (*before, last)] == [p["turn"] for p in told.positions]
    assert last.low == last.high == (told.events[-1]["side"] == "government")
    for each in before:
        onward = gcwsim.simulate(told.rules_at(each.turn + 1), 4000, 99, detail=0)
        assert abs(onward.win_rate["government"].value - each.win_chance) < 0.05
        assert each.high - each.low < 0.06


@pytest.mark.slow
def test_the_largest_swing_of_a_known_game_is_marked():
    swing = gcwsim.replay("greece", 7).swings[0]
    assert (swing.turn, swing.before < 0.15, swing.after > 0.45) == (17, True, True)
    assert swing.rolls and all("the DSE's attack" in words for words in swing.rolls)


def test_a_planted_roll_is_named_as_the_cause():
    """One event, on a third of the rolls, gives the FLN all the AP that it could want."""
    rules = gcwsim.load("algeria", {"scenario": 1960, "events.arms_shipment.amount": "9d6"})
    for number in range(30):
        told = gcwsim.replay(rules, number)
        if next(e for e in told.events if e["event"] == "random_event")["name"] == "arms_shipment":
            break
    (swing,) = [each for each in told.swings if each.turn == 1]
    assert swing.after < swing.before
    assert swing.rolls[0] == "the random event (FLN Foreign Arms shipment)"


@pytest.mark.parametrize("game", GAMES)
def test_every_roll_has_words_and_its_dice_are_known_without_playing(game):
    job, checked = Job.of(game, "random"), 0
    for number in range(12):
        rows = play_chunk(Task(job, [number], Keep.EVENTS)).events
        events = list(decode_events(job, rows))
        for turn in range(1, min(8, rows[-1, 0] + 1)):
            for roll in rolls_of(job, rows, events, turn):
                assert "None" not in roll.words
                if re.search("attacks? in|fire in", roll.words) and "rolls)" not in roll.words:
                    faces = 1 + _faces(roll, job.seed, np.array([number])).ravel()
                    assert list(map(int, re.findall(r"roll (\d)", roll.words))) == list(faces)
                    checked += 1
        assert (rows[:, 1] == SharedEvent.DRAW).any()
    assert checked > 10


def test_a_long_shot_is_not_put_down_to_nothing():
    rules = gcwsim.load("algeria", {"start.government": 58})
    games = gcwsim.simulate(rules, 3000, detail=0).games
    page = gcwsim.replay(rules, games.query("winner == 'government'")["game"].iloc[0]).to_html()
    assert re.search(r"Its chance was (under 1|[1-9])% at the start", page)
    assert "chance rose from" in page and "luck" not in page


def test_a_saved_position_prints_the_command_that_plays_the_same_game_on(capsys, tmp_path):
    asked = ["replay", "greece", "--game", 4, "--seed", 9, "--policy", "dse=guerrilla"]
    _, text, _ = run(capsys, *asked, "--turn", 3, "--out", tmp_path / "turn 3.toml")
    command = re.search(r"same game on: gcwsim (.+)", text)[1]
    onward, whole = (run_json(capsys, *words)["events"] for words in (shlex.split(command), asked))
    assert onward[-1] == whole[-1]


def test_a_swing_between_a_win_and_no_result_is_told():
    """The Government can hardly win by turn 14, so only the DSE's chance moves."""
    told = gcwsim.replay(gcwsim.load("greece", {"turn_limit": 14}), 7)
    assert told.swings[0].side_name == "DSE" and "No turn moved" not in told.story


def test_no_roll_is_named_from_a_game_that_goes_differently_when_played_again():
    told = gcwsim.replay("algeria", 3)
    with pytest.raises(gcwsim.InputError, match="went differently"):
        replace(told, outcome=told.outcome + 1 - np.eye(1, told.outcome.shape[1], 1, int)).to_html()
