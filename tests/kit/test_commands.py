"""A game in one file gets every command, or is told that one does not apply."""

import json
import shlex
from pathlib import Path

import pytest

import gcwsim
from tests.cli.test_tables import run
from tests.kit import pig
from tests.kit.games import BARE, RACE, STARTER, write

GAMES = {"starter": STARTER, "pig": pig.SOURCE, "race": RACE, "bare": BARE}
GATE = '[[check]]\nrules = "mine"\nmean_length.max = 500'
COMMANDS = [
    "run mine.py --games 200 --verbose",
    "run mine.py --games 50 --out stored",
    "replay stored --plugin mine.py",
    "replay mine.py --out game.html",
    "replay mine.py --turn 2 --out saved.xlsx",
    "run saved.xlsx --plugin mine.py --games 20",
    "new variant.xlsx --extends mine.py --set turn_limit=4",
    "compare mine.py variant.xlsx --games 200 --verbose --out compared",
    "sweep mine.py --vary turn_limit=2:4 --games 50",
    "tune mine.py --games 2000 --out tuned.toml",
    "sensitivity mine.py --vary turn_limit=2:9 --games 500",
    "tournament mine.py --games 400",
    "check gate.toml --plugin mine.py",
    "rules mine.py",
    "policies mine.py",
    "report mine.py --games 500 --set turn_limit=9",
    "verify mine.py",
]
NEED_TABLES = ["tables mine.py", "leverage mine.py --games 500"]
NEED_DECISIONS = [
    "train mine.py --games 400 --out players.json",
    "restrict mine.py --games 400",
    "exploit mine.py --games 1000",
    "compare mine.py --change turn_limit=4 --adapt --games 100",
]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_command(name, capsys):
    write(GAMES[name], "mine.py"), write(GATE, "gate.toml")
    refused = ["doctrine mine.py", "compare mine.py --change turn_limit=4 --robust --games 200"]
    refused += NEED_TABLES if name in ("race", "bare") else []
    refused += NEED_DECISIONS if name == "bare" else []
    printed = ""
    for line in (*COMMANDS, *NEED_TABLES, *NEED_DECISIONS, *refused[:2]):
        code, out, error = run(capsys, *shlex.split(line))
        assert code == (2 if line in refused else 0), (line, error)
        assert code == 0 or "has no" in error or "nothing" in error, (line, error)
        printed += out
    printed += Path("report/summary.md").read_text() + Path("game.html").read_text()
    foreign = (
        "Government",
        "Terror",
        "Brian",
        "board None",
        "shipped",
        "with experts",
        "on this board",
    )
    assert [word for word in foreign if word in printed] == []


def test_the_starter_is_short_and_either_side_can_win_it(capsys):
    assert run(capsys, "new", "mine.py")[0] == 0
    assert len(Path("mine.py").read_text().splitlines()) <= 300
    assert all(rate.low > 0.3 for rate in gcwsim.simulate("mine.py", 1000).win_rate.values())
    assert run(capsys, "new", "mine.py", "--example", "pig")[0] == 2


@pytest.mark.slow
def test_the_starter_s_trained_players_beat_random():
    trained = gcwsim.train(write(STARTER, "mine.py"), games=100_000)
    assert all(each.trained.low > 0.9 for each in trained.gains.values())


def test_the_answer_says_which_players_it_is_about(capsys):
    write(RACE)
    ask = "compare", "race.py", "--change", "bonus=3", "--games", 500
    told = run(capsys, *ask)[1]
    assert "with random players" in told.splitlines()[0] and "gcwsim train race.py" in told
    gcwsim.train("race.py", "clever.json", games=64)
    told = run(capsys, *ask, "--players", "clever.json")[1]
    assert "with clever players" in told.splitlines()[0] and "gcwsim train" not in told
    assert "For beginners (random players)" in told
    answer = json.loads(run(capsys, *ask, "--json")[1])["comparisons"][0]["answer"]
    assert answer["players"] == {"hare": "random", "tortoise": "random"}


def test_a_python_policy_sees_pig_s_position():
    def hold_at_eight(decision):
        assert set(decision.position.scores) == {"first", "second"}
        return decision.options[decision.position.at_stake < 8]

    rules = gcwsim.load(write(pig.SOURCE, "pig.py"), {"goal": 20})
    policy = gcwsim.python_policy(hold_at_eight, kinds=["roll_again"])
    rate = gcwsim.simulate(rules, 2000, 1, {"first": policy}).win_rate["first"]
    assert rate.low < pig.first_wins(20, 8, pig.RANDOM) < rate.high


def test_a_modifier_applies_only_where_it_says():
    modifier = {"table": "combat", "side": "league", "region": "ford", "die": 2}
    rules = gcwsim.load(write(STARTER, "mine.py"), {"modifiers": [modifier]})
    rolls = gcwsim.simulate(rules, 200).rolls
    applies = (rolls["side"] == "league") & (rolls["region"] == "Ford")
    assert applies.any() and ((rolls["modifier"] == 2) == applies).all()
