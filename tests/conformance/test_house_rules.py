"""House rules act alike in every game. The referees check them under random rules."""

import json
import re

import pytest

import gcwsim
from gcwsim import InputError

GAMES = {"greece": "dse", "algeria-2015": "fln", "algeria-2000": "fln"}


@pytest.fixture(params=GAMES)
def name(request):
    return request.param


def with_rules(name, *rules, **others):
    return gcwsim.load(name, {"house_rules": list(rules), **others})


def turns_of(rules, rule="house rule 1", number=0, policies="passive"):
    events = gcwsim.replay(rules, number, policies=policies).events
    return [e["turn"] for e in events if e["event"] == "house_rule" and e["name"] == rule]


@pytest.mark.parametrize("players", ["standard", "expert"])
def test_an_idle_rule_changes_no_game(name, players):
    idle = with_rules(
        name,
        {"turns": 999, "points": {"government": -9}},
        {"roll": "1-6", "points": {"government": 0}},
        {"roll": "7", "points": {"government": 9}},
    )
    before, after = (gcwsim.simulate(rules, 30, policies=players) for rules in (name, idle))
    assert before.digest == after.digest


def test_a_rules_dice_go_by_its_name_and_a_table_is_rolled_once():
    low = {"name": "low", "table": "events", "dice": "2d6", "roll": "2-7"}
    high = {"name": "high", "table": "Events", "roll": "8+"}
    other = {"name": "other", "roll": "1-3"}
    quiet = {"turn_limit": 12, "control.garrison_penalty": 0, "control.garrison_dice": 0}
    table, more = (with_rules("greece", *r, **quiet) for r in ([low, high], [other, low, high]))
    lows, highs = (turns_of(table, each, policies="standard") for each in ("low", "high"))
    assert lows and highs and sorted(lows + highs) == list(range(1, len(lows + highs) + 1))
    assert turns_of(more, "low", policies="standard") == lows


def test_a_roll_comes_up_as_often_as_its_dice_say():
    rules = with_rules("greece", {"name": "x", "dice": "2d6", "roll": "2-4, 12"}, turn_limit=1)
    acts = gcwsim.simulate(rules, 4000, policies="passive", detail=0).games["times_x"]
    assert acts.mean() == pytest.approx(7 / 36, abs=0.02)


@pytest.mark.parametrize(
    ("timing", "turns"),
    [
        ({}, [1, 2, 3, 4]),
        ({"turns": "1, 3-9"}, [1, 3, 4]),
        ({"turns": [2, 4]}, [2, 4]),
        ({"every": 2}, [2, 4]),
        ({"every": 2, "turns": "3+"}, [4]),
        ({"turns": "2+", "once": True}, [2]),
    ],
)
def test_when(name, timing, turns):
    level = {"position.scores": {"government": 60, GAMES[name]: 60}, "turn_limit": 4}
    assert turns_of(with_rules(name, timing, **level)) == turns


@pytest.mark.parametrize(
    ("condition", "acts"),
    [
        ({"score": {"government": "50-60"}}, True),
        ({"score": {"government": "51+"}}, False),
        ({"score": {"government": "49 or less"}}, False),
        ({"leads": "government"}, True),
        ({"leads": "government", "score": {"government": 7}}, False),
    ],
)
def test_if(name, condition, acts):
    scores = {"position.scores": {"government": 50, GAMES[name]: 49}, "turn_limit": 1}
    assert turns_of(with_rules(name, condition, **scores)) == [1] * acts


def test_points_are_netted_booked_by_name_and_can_end_the_game(name):
    rules = with_rules(
        name,
        {"name": "Ruin", "points": {"government": -200}},
        {"name": "Loan", "turns": 1, "points": {"government": 200}},
    )
    games = gcwsim.simulate(rules, 20, policies="passive").games
    assert set(games["length"]) == {2} and set(games["winner"]) == {GAMES[name]}
    assert set(games["government_from_Loan"]) == {200}
    assert set(games["government_from_Ruin"]) == {-400}
    assert "House rule 'Loan' acts: on turn 1." in gcwsim.replay(rules, policies="passive").text


def test_the_higher_score_can_win_at_the_turn_limit(name):
    short = gcwsim.load(name, {"turn_limit": 1})
    games = gcwsim.simulate(gcwsim.load(short, {"at_turn_limit": "higher_score"}), 200).games
    games = games[games["ending"] == "turn_limit"]
    leader = (games["government"] - games[GAMES[name]]).clip(-1, 1)
    expected = leader.map({1: "government", 0: "undecided", -1: GAMES[name]})
    assert len(games) and games["winner"].tolist() == expected.tolist()
    assert (gcwsim.simulate(short, 200).games.loc[games.index, "winner"] == "undecided").all()


def test_a_saved_position_remembers_what_acts_only_once(name, tmp_path):
    once = {"name": "Gift", "once": True, "points": {"government": 1}}
    whole = gcwsim.replay(with_rules(name, once, turn_limit=3), policies="passive")
    for file in ("saved.toml", "saved.xlsx"):
        saved = gcwsim.load(whole.save(tmp_path / file, 2))
        assert saved["position.house_rules_done"] == ["Gift"] and not turns_of(saved, "Gift")


def test_a_stored_run_keeps_its_house_rules(name, tmp_path):
    rules = with_rules(name, {"name": "=Aid", "roll": "4+", "points": {"government": 1}})
    run = gcwsim.simulate(rules, 20, out=tmp_path / "run")
    opened = gcwsim.read_run(tmp_path / "run")
    assert opened.games.equals(run.games) and run.games["times_=Aid"].any()
    assert opened.replay(3).text == run.replay(3).text


def test_a_run_tells_of_rules_that_came_to_nothing():
    never = {"name": "Never", "score": {"dse": 1, "government": 1}, "points": {"dse": 1}}
    crowd = {"name": "Crowd", "units": {"region": "Athens", "type": "division", "count": 5}}
    told = " ".join(gcwsim.simulate(with_rules("greece", never, crowd), 20).notes)
    assert "'Never' never acted in 20 games" in told
    assert re.search(r"[89]\d% of the units of 'Crowd' could not arrive", told)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"turns": "soon"}, "turns.* such as 3, 4-6 or 10+"),
        ({"dice": "2d6"}, "say on which rolls"),
        ({"dice": "lots", "roll": 3}, "such as d6"),
        ({"score": {"government": "1-3, 9"}}, "one range"),
        ({"place_terror": "Atlantis"}, "the map has no 'Atlantis'"),
        ({"points": {"goverment": 1}}, "did you mean .*points.government"),
    ],
)
def test_a_bad_rule_is_refused(name, rule, message):
    with pytest.raises(InputError, match=message):
        with_rules(name, rule)


@pytest.mark.parametrize(
    "units",
    [
        "2 police in {}",
        {"region": "{}", "type": "police", "count": 2},
        [{"area": "{}", "police": 2}],
    ],
)
def test_units_may_be_written_in_either_games_form(name, units):
    place = "Athens" if name == "greece" else gcwsim.load(name).values.map.areas[0].name
    given = json.loads(json.dumps(units).replace("{}", place))
    (rule,) = with_rules(name, {"turns": 1, "units": given}).values.house_rules
    assert rule.in_words() == f"on turn 1: units arrive (2 police in {place})"


def test_a_replay_says_why_units_did_not_arrive():
    rules = with_rules("algeria", {"turns": 1, "units": "1 band in Tunisia; 12 police in Oran"})
    told = gcwsim.replay(rules).text
    assert "1 band cannot arrive in Tunisia: the rules allow no more there." in told
    assert re.search(r"\d police cannot arrive in Oran: no counter is left", told)


def test_one_rule_can_be_set_against_another_or_taken_out():
    troops = with_rules("greece", {"name": "Troops", "turns": 4, "units": "1 lok in Athens"})
    aid = with_rules("greece", {"name": "Aid", "points": {"government": 1}})
    assert "Troops" in str(gcwsim.compare(troops, aid, games=10, panel=False).listings())
    assert gcwsim.load(aid, {"house_rules.Aid": "none"}) == gcwsim.load("greece")


def test_too_many_rules_are_refused(name):
    assert len(with_rules(name, *[{"points": {"government": 1}}] * 60).values.house_rules) == 60
    with pytest.raises(InputError, match="60"):
        with_rules(name, *[{"points": {"government": 1}}] * 61)
