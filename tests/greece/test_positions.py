"""Positions as a person types them, and the frames of purchases and forces."""

from collections import Counter

import pytest

import gcwsim
from gcwsim import InputError
from tests.greece.referee import referee
from tests.greece.scene import SMALL, parse


def position(*units, rules=None, **keys):
    keys |= {"units": list(map(parse, units))} if units else {}
    return gcwsim.load(SMALL, {"position": keys, **(rules or {})})


def test_a_position_with_every_default_is_the_set_up():
    assert gcwsim.simulate(position(), 30).digest == gcwsim.simulate(SMALL, 30).digest


def test_a_typed_position_is_played_by_the_rules():
    rules = position(
        *("brigade-2 Athens/1", "lok Boeotia", "band Vitsi/1", "front Thessaly/1"),
        **{"turn": 7, "scores": {"dse": 70}, "terror": ["Athens"], "resettled": ["Boeotia"]},
        **{"doctrine": "Tight", "limit": 37, "turns_left": 2, "airstrikes": 2},
    )
    told = gcwsim.replay(rules)
    referee(rules.to_data(), told.events)
    start = told.positions[0]
    assert (start["turn"], start["scores"]["dse"], start["airstrikes"]) == (6, 70, 2)
    assert start["control"] == {"government": [], "dse": ["Vitsi"]}
    assert next(e["turn"] for e in told.events if e["event"] == "politics") == 9
    assert "Position at the start of turn 7" in told.text


@pytest.mark.parametrize(
    ("forced", "expected"),
    [({}, ["aggressive", 30]), ({"politics.doctrine": "tight", "politics.limit": 7}, ["tight", 7])],
)
def test_a_doctrine_brings_its_limit_unless_the_rules_force_them(forced, expected):
    run = gcwsim.simulate(position(turn=4, doctrine="aggressive", rules=forced), 1)
    assert run.turns.loc[0, ["doctrine", "limit"]].tolist() == expected


def test_the_experiments_play_on_from_a_position():
    rules = gcwsim.replay(gcwsim.load("greece", {"turn_limit": 9})).rules_at(6)
    paths = gcwsim.doctrine(rules, games=10, roll_games=20).trial.turns
    assert list(paths) == [6, 7, 8, 9]
    panel = gcwsim.compare(rules, {"costs.brigade": 1}, games=20, panel=True).to_json()
    assert len({entry["board"] for entry in panel["comparisons"][0]["panel"]}) == 1


CLOSED = {"optional.stalin_score": True}


@pytest.mark.parametrize(
    ("units", "keys", "cause"),
    [
        ((), {"turn": 999}, "position.turn: is past turn_limit"),
        ((), {"scores": {"dse": 0}}, "position.scores.dse should be at least 1"),
        ((), {"scores": {"dse": 90}, "rules": {"pi.maximum": 80}}, "above the top of the track"),
        ((), {"terror": ["Athen"]}, "did you mean 'Athens'"),
        ((), {"terror": ["Albania"]}, "Albania is abroad"),
        ((), {"resettled": ["Athens"]}, "not Rural"),
        ((), {"control": {"government": ["Athens"], "dse": ["Athens"]}}, "both sides control"),
        ((), {"airstrikes": 99}, "the counter mix has only"),
        ((), {"turns_left": 2}, "give position.doctrine too"),
        ((), {"doctrine": "area", "turns_left": 5, "duration": 4}, "more than the doctrine's"),
        ((), {"checks_running": 1}, "check_leader"),
        ((), {"trun": 1}, "did you mean 'position.turn'"),
        ((), {"units": [parse("band Vitsi") | {"unit": 3, "count": 2}]}, "have the number 3"),
        (("band Athens/1", "police Athens/1"), {}, "item 2: .* would hold both sides"),
        (("brigade Albania",), {}, "never go abroad"),
        (("band-8 Vitsi",), {}, "level 8 is above"),
        (("cadre Vitsi",) * 30, {}, "the position uses 30"),
        (("partisan Vitsi",), {}, "conventional_warfare: must be true"),
        (("front Boeotia",), {"resettled": ["Boeotia"]}, "holds no Front"),
        (("band Yugoslavia",), {"stalin_score": 200, "rules": CLOSED}, "closed that border"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(units, keys, cause):
    with pytest.raises(InputError, match=cause):
        position(*units, **keys)


def test_purchases_add_up_to_the_ledger_and_strength_to_the_factors():
    run = gcwsim.simulate("greece", 5)
    bought = run.purchases.assign(paid=run.purchases["cost"] - run.purchases["aid"])
    for side, paid in bought.groupby("side", observed=True):
        assert paid["paid"].sum() == -run.games[f"{side}_from_mobilization"].sum()
    assert (bought["region"].isna() == (bought["type"] == "airstrike")).all()
    told = run.replay(4)
    built = [e for e in told.events if e["event"] == "enter" and e["cause"] == "mobilization"]
    new = bought.query("game == 4 and level == 1 and type != 'airstrike'")
    keys = ["turn", "type", "region"]
    assert new[keys].to_numpy().tolist() == [[event[key] for key in keys] for event in built]
    strength = Counter()
    for unit in told.positions[2]["units"]:
        strength[unit["region"]] += unit["factor"] * (unit["side"] == "dse")
    rows = run.positions.query("game == 4 and turn == 2").set_index("region")
    assert +Counter(rows["dse_strength"].to_dict()) == +strength
