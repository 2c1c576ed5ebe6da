"""A designer's own types of unit, and modifiers."""

from dataclasses import replace

import pytest

import gcwsim
from gcwsim.errors import InputError
from gcwsim.games.algeria.play import reinforcement
from gcwsim.games.algeria.spec.weights import PLAYERS
from tests.algeria.position import Position
from tests.algeria.test_play import play


def new(like, cost, counters=6, **values):
    unit = {"like": like, **values}
    return {"units.own": unit, "costs.own": cost, "counters.own": counters}


@pytest.mark.parametrize("policy", ["standard", "random"])
def test_a_type_with_no_counters_or_a_modifier_of_0_changes_no_game(policy):
    idle = new("cadre", 0, 0) | {"units.alpine": {"like": "brigade"}}
    idle["modifiers"] = [{"die": 0}, {"unit": "own", "die": 3}]
    usual, same = (play(edits, 100, government=policy, fln=policy) for edits in ({}, idle))
    assert usual.digest == same.digest


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("side", "scenario", "bargain"),
    [
        ("government", 1954, new("brigade", 0, firepower=12)),
        ("government", 1954, new("brigade", 1, control=3)),
        ("government", 1954, new("police", 1)),
        ("government", 1954, new("elite", 1, firepower=20)),
        ("government", 1958, new("algerian", 0, control=3)),
        ("fln", 1960, new("cadre", 1, 15, evasion=5)),
        ("fln", 1960, new("band", 0, firepower=9, control=2)),
        ("fln", 1960, new("front", 1, control=5)),
    ],
)
def test_a_bargain_raises_its_side_s_win_rate(side, scenario, bargain):
    before, after = (play({"scenario": scenario} | e, 1500).win_rate[side] for e in ({}, bargain))
    assert after.low > before.high


def test_a_dear_or_forbidden_type_is_not_bought():
    assert play(new("brigade", 40), 100).digest == play({}, 100).digest
    no_brigades = {"government": replace(PLAYERS[0].load("standard"), forbid=("brigade",))}
    assert play(new("brigade", 0), 100, **no_brigades).digest == play({}, 100, **no_brigades).digest


def test_a_type_is_built_and_hit_as_the_one_it_is_like():
    p = Position(rules=new("failek", 1, firepower=9), Tunisia="band").given(independent=["Tunisia"])
    p.choose(build=[("own", "Tunisia")]).play(reinforcement.build)
    assert (p["Tunisia"], p.ap, p.free("own"), p.free("band")) == ("own ug", 9, 5, 24)
    p = Position(rules=new("failek", 1, firepower=9), Oran="own ops, brigade oc")
    p.roll(1, 5).fln("harass", "Oran", "own", "brigade oc")
    assert (p.logged("fire", "firepower"), p["Oran"]) == ([9, 3], "brigade oc, band oc*")


def test_modifiers_add_up_and_a_roll_past_the_end_takes_the_last_row():
    modifiers = [
        {"table": "combat", "side": "fln", "die": 9},
        {"terrain": "urban", "unit": "band", "shift": 2},
        {"terrain": "rural", "die": -1},
    ]
    p = Position(rules={"modifiers": modifiers}, Oran="band ops, police ptl")
    p.roll(1, 1).fln("harass", "Oran", "band", "police ptl")
    assert [p.logged("fire", field) for field in ("added", "column", "hits")] == [
        *([9, 0], [3, 2], [2, 0])
    ]


def test_the_frames_and_the_replay_show_a_modifier_with_the_game_s_own():
    modifiers = [{"name": "truce", "mission": "civil_affairs", "die": 2}]
    run = gcwsim.simulate(gcwsim.load("algeria", {"modifiers": modifiers}), 30, workers=1)
    rolls = run.rolls[run.rolls["table"] == "success"]
    assert set(rolls[rolls["mission"] == "civil_affairs"]["modifier"]) == {2, 3}
    assert (
        rolls["row"].astype(str).astype(int) == (rolls["roll"] + rolls["modifier"]).clip(-1, 8)
    ).all()
    assert "Modifier: truce: +2 to the die for Civil Affairs." in run.replay(0).text


@pytest.mark.parametrize("mission", ["propaganda", "civil_affairs"])
def test_players_count_a_modifier(mission):
    spoilt = {"modifiers": [{"mission": mission, "die": -9}], "turn_limit": 3}
    usual, spoilt = (play(e, 50).games[f"missions_{mission}"].sum() for e in ({}, spoilt))
    assert spoilt < usual / 20


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        (new("brigade", 1, evasion=2), "has no evasion"),
        (new("cadre", 1) | {"activation.own": 1}, "only the Government's mobile units"),
        ({"units.air": {"like": "brigade"}}, "that name is taken"),
        ({"units.area": {"like": "brigade"}}, "that name is taken"),
        ({"scenarios.1954.forces": [{"area": "Oran", "cadr": 1}]}, "did you mean 'cadre'"),
        (new("front", 1) | {"scenarios.1954.forces": [{"area": "Batna", "own": 1}]}, "Remote"),
        (new("band", 1, 1) | {"scenarios.1954.forces": [{"area": "Oran", "own": 2}]}, "mix of 1"),
        (
            {f"units.{n}": {"like": "band"} for n in "abcd"}
            | {f"counters.{n}": 40 for n in "abcd"},
            "64 in all, but the limit is 62",
        ),
        ({"modifiers": [{"table": "success", "shift": 1}]}, "has one column"),
        ({"modifiers": [{"region": "Orann", "die": 1}]}, "did you mean 'Oran'"),
    ],
)
def test_bad_additions_are_refused_with_the_cause(edits, message):
    with pytest.raises(InputError, match=message):
        gcwsim.load("algeria", edits)
