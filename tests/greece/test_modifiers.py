"""A designer's modifiers, in play and in all that is said of it. The referee checks each rule."""

from fractions import Fraction

import pytest

import gcwsim
from gcwsim import InputError
from tests.greece.scene import SMALL, Scene

REMOTE = {"table": "kinetic", "terrain": "remote", "die": -1}
LONG = "roll | <1-1 | 1-1\n0 | OK | OK\n1-6 | EA | EA\n7+ | VE | VE"


def modified(*modifiers, **others):
    return gcwsim.load("greece", {"modifiers": list(modifiers), **others})


def test_a_modifier_of_0_or_for_a_type_with_no_counters_changes_no_game():
    idle = modified(
        {"die": 0, "shift": 0}, {"unit": "ski", "die": 3}, **{"units.ski.like": "brigade"}
    )
    assert gcwsim.simulate(idle, 60).digest == gcwsim.simulate("greece", 60).digest


@pytest.mark.parametrize(
    ("table", "die", "roll", "row"),
    [(None, 2, 3, 4), (None, 2, 6, 5), (None, -3, 2, 0), (LONG, 3, 6, 2), (LONG, -3, 1, 0)],
)
def test_a_roll_past_the_end_takes_the_last_row_that_there_is(table, die, roll, row, monkeypatch):
    edits = {"modifiers": [{"die": die}]} | ({"tables.kinetic": table} if table else {})
    monkeypatch.setattr("tests.greece.scene.SMALL", gcwsim.load(SMALL, edits))
    scene = Scene("brigade Vitsi", "band Vitsi", rules={"turn_limit": 50 + die + roll})
    scene.roll(roll).attack("government", ("kinetic", 0, [0]))
    assert scene.logged("result", "roll", "modifier", "row") == [(roll, die, row)]


def test_the_frames_give_the_natural_roll_the_modifier_and_the_row():
    rules = modified(REMOTE, {"attacker": "dse", "shift": 1}, **{"resettlement.regions": 0})
    rolls = gcwsim.simulate(rules, 30).conflicts
    remote = [region.name for region in rules.values.map.regions if region.terrain == "remote"]
    applies = rolls["region"].isin(remote) & (rolls["table"] == "kinetic")
    assert applies.any()
    assert (rolls["modifier"] == -1 * applies).all()
    assert (rolls["shift"] == (rolls["attacker"] == "dse")).all()
    assert (rolls["row"].astype(int) == (rolls["roll"] + rolls["modifier"]).clip(1)).all()
    assert "<1-1" not in set(rolls.query("attacker == 'dse'")["column"])


def test_players_play_a_standing_modifier_as_the_table_that_it_amounts_to():
    grid = gcwsim.load().tables["kinetic"]
    cells = {
        f"tables.kinetic.{column}.{row + 1}": grid.cells[max(row - 2, 0)][min(index + 1, 4)]
        for index, column in enumerate(grid.columns)
        for row in range(6)
    }
    # An airstrike shifts from the column read, which the rewritten table no longer shows.
    no_air = {"counters.airstrike": 0}
    twins = (
        modified({"table": "kinetic", "die": -2, "shift": 1}, **no_air),
        gcwsim.load("greece", cells | no_air),
    )
    assert len({gcwsim.simulate(rules, 20).digest for rules in twins}) == 1
    odds = [gcwsim.exact_odds(rules, table="kinetic").tables["kinetic"] for rules in twins]
    assert [c.outcomes for c in odds[0].columns] == [c.outcomes for c in odds[1].columns]


def test_players_shun_a_table_where_a_modifier_spoils_it():
    def share(rules):
        rolls = gcwsim.simulate(rules, 40).conflicts.query("attacker == 'government'")
        return (rolls["table"] == "kinetic").mean()

    spoilt = modified({"table": "kinetic", "attacker": "government", "die": -5, "shift": -4})
    assert share(spoilt) < share("greece") / 4


def test_exact_odds_and_the_replay_show_each_modifier():
    study = gcwsim.exact_odds(modified(REMOTE), table="kinetic").studies[0]
    assert [row[:4] for row in study.rows] == [
        ["no modifier", 0, 0, Fraction(-3, 2)],
        ["-1 to the die in Remote terrain", -1, 0, -2],
    ]
    text = gcwsim.replay(modified({"name": "Mud", "die": -1, "shift": 2, "terror": False})).text
    assert "Modifier: Mud: -1 to the die and 2 columns right where there is no Terror." in text
    assert "roll 4 -1 = 3:" in text


def test_a_modifier_is_shown_with_those_that_must_come_with_it():
    narrower = REMOTE | {"attacker": "government", "die": 1}
    study = gcwsim.exact_odds(modified(REMOTE, narrower), table="kinetic").studies[0]
    plain, _, both, *_ = study.rows
    assert both[0].endswith("and others that then apply") and both[1:] == plain[1:]


def test_a_named_modifier_has_keys():
    rules = gcwsim.load(modified(REMOTE | {"name": "peaks"}), {"modifiers.peaks.die": 2})
    assert rules.edits["modifiers.peaks.die"] == 2
    assert "modifiers" not in rules.edits


def test_rows_that_only_a_modifier_reaches_draw_no_warning():
    def kinds(*modifiers):
        odds = gcwsim.exact_odds(modified(*modifiers, **{"tables.kinetic": LONG}))
        return [str(each) for each in odds.warnings["kinetic"] if "reaches" in str(each)]

    assert len(kinds()) == 2
    assert not kinds(REMOTE, {"terror": True, "die": 1})


@pytest.mark.parametrize(
    ("modifiers", "cause"),
    [
        ([{"table": "kinetic"}], "item 1: give it a die or a shift"),
        ([{"die": 1, "terrain": "remot"}], "did you mean 'remote'"),
        ([{"die": 1, "terain": "remote"}], "did you mean .*terrain"),
        ([{"die": 1, "unit": "mountain"}], "item 1.unit: there is no 'mountain'"),
        ([{"die": 1, "region": "Athen"}], "did you mean 'Athens'"),
        ([{"die": 0.5}], "whole number"),
        ([{"die": 1}] * 61, "at most 60"),
        ([{"die": 60}, {"die": 60, "terror": True}], "limit is ±100"),
        ([{"die": 1, "name": "a"}] * 2, "2 modifiers are named 'a'"),
        ([{"die": 1, "table": "kinetic"}], "with \\+1 to the die, .* 7 on d6 has no row"),
    ],
)
def test_a_faulty_modifier_is_refused_with_its_cause(modifiers, cause):
    gap = {"tables.kinetic": LONG.replace("7+", "8")} if "no row" in cause else {}
    with pytest.raises(InputError, match=cause):
        modified(*modifiers, **gap)


def test_more_odds_than_the_players_can_hold_are_refused():
    lines = [["roll", *(f"{n}-1" for n in range(1, 41))]]
    lines += [[str(roll), *["EA"] * 40] for roll in range(1, 101)]
    wide = {"dice.kinetic": "d100", "tables.kinetic": "\n".join(map(" | ".join, lines))}
    with pytest.raises(InputError, match="the limit is 2,048"):
        modified({"die": 60, "terror": True}, **wide)
