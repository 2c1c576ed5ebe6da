"""A designer's own types of unit. The referee checks that each follows its model's rules."""

import pytest

import gcwsim
from gcwsim import InputError
from gcwsim.games import game_of, restore

MOUNTAIN = {"units.mountain.like": "brigade", "counters.mountain": 6}
BONUS = {"modifiers": [{"unit": "mountain", "attacker": "government", "die": 2}]}


def bought(edits, policies=None):
    rules = gcwsim.load("greece", MOUNTAIN | edits)
    events = (e for game in range(6) for e in gcwsim.replay(rules, game, policies=policies).events)
    return sum(event["event"] == "enter" and event["type"] == "mountain" for event in events)


@pytest.mark.parametrize("policy", ["standard", "random"])
def test_a_type_with_no_counters_changes_no_game(policy):
    edits = {"units.a": {"like": "lok", "factors": [9]}, "costs.a": 0, "units.b.like": "band"}
    rules, policies = gcwsim.load("greece", edits), dict.fromkeys(("government", "dse"), policy)
    assert len({gcwsim.simulate(r, 40, 1, policies).digest for r in (rules, "greece")}) == 1
    assert "units.a has no counters" in rules.notes[0]


@pytest.mark.parametrize(("side", "like"), [("government", "brigade"), ("dse", "band")])
def test_a_bargain_raises_its_side_s_win_rate(side, like):
    edits = {"units.new": {"like": like, "factors": [3, 4]}, "costs.new": 1, "counters.new": 6}
    before, after = (gcwsim.simulate(gcwsim.load("greece", e), 500) for e in ({}, edits))
    assert after.win_rate[side].low > before.win_rate[side].high


@pytest.mark.slow
def test_players_buy_it_on_its_merits():
    dear = {"costs.mountain": 5}
    assert bought({"costs.mountain": 40}) == 0
    assert bought(dear) < bought(dear | {"units.mountain.factors": [4]})
    assert bought(dear) < bought(dear | BONUS)
    assert bought({"costs.mountain": 1}, {"government": {"forbid": ["brigade"]}}) == 0


def test_the_assumptions_vary_it_with_its_side():
    own = {"units.mountain.factors": [3], "units.ski.like": "band"}
    rules = gcwsim.load(
        "greece", MOUNTAIN | own | {"setup.units": [{"region": "Athens", "type": "mountain"}]}
    )
    data, edits = rules.values.model_dump(), {}
    for group in game_of(rules).assumptions.groups:
        edits |= group.overrides(data, 1) if group.name.startswith("Government") else {}
    varied = gcwsim.load(rules, edits)
    assert (varied["units.mountain.factors"], varied["counters.mountain"]) == ([4], 8)


def test_it_is_stored_and_named_in_a_replay():
    set_up = {"setup.units": [{"region": "Athens", "type": "mountain", "level": 4}]}
    rules = gcwsim.load("greece", MOUNTAIN | set_up)
    assert restore(rules.to_data()) == rules
    assert "Government mountain #0 L4 in Athens" in gcwsim.replay(rules).text


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"costs.brigde": 3}, "unknown key 'costs.brigde'; did you mean 'costs.brigade'"),
        ({"costs.ski": 3}, "a new type of unit needs units.ski.like"),
        ({"units.ski.movement": 3}, "a new type of unit needs units.ski.like"),
        ({"units.ski.like": "brigde"}, "did you mean 'brigade'"),
        (MOUNTAIN | {"units.mountain.movment": 3}, "did you mean 'units.mountain.movement'"),
        ({"units.brigade.like": "lok"}, "unknown key 'units.brigade.like'"),
        ({"units.airstrike.like": "lok"}, "name is taken"),
        ({"units.Band.like": "lok"}, "name is taken"),
        ({"units.cell": {"like": "front", "static": False}}, "units.cell.static: must be true"),
        ({f"units.t{n}.like": "lok" for n in range(17)}, "the limit is 16"),
        (MOUNTAIN | {"counters.mountain": 500}, "the limit is 512"),
        ({"setup.units": [{"region": "Athens", "type": "ski"}]}, "no type is named 'ski'"),
    ],
)
def test_a_faulty_type_is_refused_with_its_cause(edits, cause):
    with pytest.raises(InputError, match=cause):
        gcwsim.load("greece", edits)
