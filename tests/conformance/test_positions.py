"""Every game can be saved at any turn and played on, and its frames say what was on the map."""

import random
import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import gcwsim
from gcwsim.games import GAMES
from tests.conformance.test_games import pairings, short

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def from_turn(turn, records):
    return [record for record in records if record["turn"] >= turn]


def six_turns(game):
    """A game that reaches its turn limit."""
    run = gcwsim.simulate(short(game), 100)
    return run.replay(int(run.games["length"].idxmax()))


def variants(game, rng):
    """Each built-in rule set and scenario, with some of its optional rules and alternatives."""
    for name in game.schema.rule_sets:
        rules = gcwsim.load(name)
        choices = {key: (False, True) for key in rules.flat if key.startswith("optional.")}
        choices |= {
            key: mark.alternatives for key, mark in rules.marks.items() if mark.alternatives
        }
        for scenario in game.scenarios_of(rules) or [None] * 3:
            edits = {key: rng.choice(of) for key, of in choices.items() if rng.random() < 0.5}
            edits |= {"turn_limit": 14} | ({"scenario": scenario} if scenario else {})
            yield gcwsim.load(rules, edits)


def test_a_game_saved_at_any_turn_ends_as_the_unbroken_game_did(game):
    rng = random.Random(game.name)
    for rules in variants(game, rng):
        for policies in pairings(game):
            number, seed = rng.randrange(1000), rng.randrange(1000)
            whole = gcwsim.replay(rules, number, seed, policies)
            turn = rng.randint(1, whole.events[-1]["turn"])
            rest = gcwsim.replay(whole.rules_at(turn), number, seed, policies)
            assert from_turn(turn, rest.events) == from_turn(turn, whole.events), policies
            assert rest.positions[-1] == whole.positions[-1]


@pytest.mark.parametrize("name", ["saved.toml", "saved.xlsx"])
def test_a_saved_file_holds_the_position_and_every_edit(game, tmp_path, name):
    whole = six_turns(game)
    rules = gcwsim.load(whole.save(tmp_path / name, 4))
    assert rules == whole.rules_at(4)
    assert gcwsim.replay(rules, whole.number).rules_at(5) == whole.rules_at(5)
    with pytest.raises(gcwsim.InputError, match="already exists"):
        whole.save(tmp_path / name, 4)
    with pytest.raises(gcwsim.InputError, match="from 1 to 6, not 7"):
        whole.rules_at(7)


def test_a_run_from_a_position_counts_only_the_turns_that_it_played(game, tmp_path):
    whole = six_turns(game)
    run = gcwsim.simulate(whole.rules_at(5), 30, out=tmp_path)
    assert (run.turns["turn"].min(), run.regions["turn"].min()) == (5, 5)
    assert run.to_json()["turns_played"] == len(run.turns)
    first = run.trajectories.iloc[:2]
    assert set(first["turn"]) == {4}
    assert first["mean"].tolist() == list(whole.positions[4]["scores"].values())
    assert run.digest == gcwsim.simulate(whole.rules_at(5), 30, workers=1).digest
    for view in (gcwsim.trajectories, gcwsim.control_map, gcwsim.game_feel, gcwsim.outcomes):
        assert view(run).summary
    stages = gcwsim.leverage(run.rules, games=30, edits=0).staged["stage"]
    assert min(int(turn) for stage in stages for turn in re.findall(r"\d+", stage)) == 5


def test_the_positions_frame_is_the_map_of_the_replay(game):
    run = gcwsim.simulate(short(game), 3, 2)
    rows = run.positions.query("game == 2")
    for position in run.replay(2).positions[1:]:
        here = rows[rows["turn"] == position["turn"]].set_index("region")
        assert set(here.index[here["terror"]]) == set(position["terror"])
        for side in game.sides:
            units = Counter()
            for unit in position["units"]:
                place = unit.get("region") or unit["area"]
                units[place] += unit.get("count", 1) * (unit["side"] == side)
            assert +Counter(here[f"{side}_units"].to_dict()) == +units
            assert ((here[f"{side}_strength"] > 0) == (here[f"{side}_units"] > 0)).all()
            assert set(here.index[here["control"] == side]) == set(position["control"][side])


def test_the_frames_are_stored_with_a_run(game, tmp_path):
    held, stored = (gcwsim.simulate(short(game), 8, detail=5, out=o) for o in (None, tmp_path))
    for name in ("positions", "purchases"):
        assert set(getattr(held, name)["game"]) == set(range(5))
        pd.testing.assert_frame_equal(getattr(stored, name), getattr(held, name))
        assert getattr(gcwsim.simulate(short(game), 2, detail=0), name).empty
        with pytest.raises(gcwsim.InputError, match=f"has no {name}: .* did not keep them"):
            getattr(gcwsim.read_run(ROOT / "tests/runs/format-1" / game.name), name)
