from dataclasses import replace

import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.sensitivity.result import DUMMY
from gcwsim.experiments.shared.assumptions import assumptions, varied
from tests.trust.arena import PASSIVE, race

pytestmark = pytest.mark.slow

STRONG, WEAK, INERT = "start.government", "start.dse", "stalin.dice"
RANDOM = {"government": "random", "dse": "random"}
PLANTED = {INERT: (1, 4), WEAK: (42, 58), STRONG: (10, 90)}


@pytest.fixture(scope="module")
def ranked():
    rules = gcwsim.load("greece", race(2) | {"optional.stalin_score": False})
    return gcwsim.sensitivity(rules, 6000, 1, RANDOM, vary=PLANTED, only=True, sobol=3)


def test_a_planted_strong_factor_is_first_and_an_inert_one_last(ranked):
    assert ranked.ranking == [STRONG, WEAK, INERT]
    effects = {effect.name: effect for effect in ranked.effects}
    assert effects[STRONG].change.low > 0
    assert ranked.verdict(effects[STRONG]) == "matters"
    assert effects[INERT].size.value == 0 < effects[DUMMY].size.value
    assert ranked.games <= 6000


def test_sobol_and_single_changes_agree(ranked):
    assert [share.name for share in ranked.shares] == [STRONG, WEAK, INERT]
    assert ranked.shares[0].total.value > 0.8
    assert ranked.shares[-1].total.value == 0
    alone = ranked.alone.changes[STRONG]
    assert alone["90"].value - alone["10"].value > 0.9


def test_the_planted_factor_leads_all_that_the_game_declares():
    ranked = gcwsim.sensitivity(gcwsim.load("greece", race(2)), 1200, 1, PASSIVE, vary=PLANTED)
    assert ranked.ranking[0] == STRONG
    assert len(ranked.ranking) > 20


@pytest.mark.parametrize("name", ["greece", "algeria", "algeria-2015"])
def test_every_assumption_is_varied_or_accounted_for(name):
    rules = gcwsim.load(name)
    factors, held = assumptions(rules)
    assert all("which is off" in reason for reason in held.values())
    covered = {*held, *(f.group.section if f.group else f.name for f in factors)}
    assumed = {key for key, mark in rules.marks.items() if mark.kind == "assumed"}
    # `board` only chooses a set of the other assumed values. The panel varies it.
    assert assumed - {"board"} <= covered
    for factor in factors:
        assert all(varied(rules, [factor], [x]) != rules for x in factor.departures(rules))
    for draws in np.random.default_rng(1).random((30, len(factors))):
        levels = [factor.drawn(x) for factor, x in zip(factors, draws, strict=True)]
        assert varied(rules, factors, levels).changes()


def test_an_optional_rule_brings_its_assumptions_with_it():
    for on in (False, True):
        factors, held = assumptions(gcwsim.load("greece", {"optional.stalin_score": on}))
        assert ("stalin.closes_at" in [factor.name for factor in factors]) == on
        assert ("stalin.closes_at" in held) != on


def test_what_the_user_sets_is_held_unless_asked_for():
    rules = gcwsim.load("greece", {"turn_limit": 7, "counters.cadre": 77, "start.dse": 3})
    factors, held = assumptions(rules, {"start.dse": (2, 5)})
    by_name = {factor.name: factor for factor in factors}
    assert {"turn_limit", "DSE counter mix"} <= held.keys() - by_name.keys()
    assert by_name["start.dse"].levels == (2, 3, 4, 5)
    assert "Government counter mix" in by_name


def test_a_direction_that_nothing_can_reverse_holds():
    rules = gcwsim.load("greece", race(1) | {"start.government": 15, "start.dse": 50})
    (repeats,) = gcwsim.robust(rules, {"start.government": 90}, games=600).repeats
    assert set(repeats.outcomes) == {"holds"}
    assert len({setting.values["dse policy"] for setting in repeats.settings}) > 1
    assert "start.government" not in repeats.settings[0].values


def test_a_planted_flip_is_traced_to_its_assumption():
    # Only one of the two doctrines rolls for a shortfall, and that roll is made ruinous.
    ruinous = {"control.garrison_dice": 10, "control.garrison_penalty": 0}
    short = {"garrison.area": 50, "garrison.tight": 50, "politics.doctrine": "area"}
    rules = gcwsim.load("greece", race(1) | ruinous | short | {STRONG: 70, WEAK: 30})
    found = gcwsim.robust(rules, {"politics.doctrine": "tight"}, games=1600, policies=PASSIVE)
    (repeats,) = found.repeats
    (reversing,) = [c.condition for c in repeats.conditions if c.reverses]
    assert reversing.startswith("garrison.die_under = ")
    assert not reversing.endswith(rules["garrison.die_under"])
    assert repeats.share("flips").value == repeats.share("holds").value == 0.5
    assert reversing in found.summary


def test_a_spread_that_is_only_dice_is_told_beside_what_dice_give(ranked):
    rates = np.random.default_rng(1).binomial(15, 0.05, (200, 20)) / 15
    idle = replace(ranked, rates=rates, games_each=15)
    note = idle.listings()[0].note
    assert "a win rate from 0% to 13%. Each played only 15 games" in note
    assert note.endswith("chance alone would have spread them from 0% to 13%.")


@pytest.mark.parametrize(
    ("given", "levels"),
    [("2:6:2", (2, 4, 6)), ("4,2", (4, 2)), ("4:2", (2, 3, 4)), ((2, 4), (2, 3, 4))],
)
def test_vary_is_read_as_a_sweep_reads_it(given, levels):
    (factor,), _ = assumptions(gcwsim.load(), {"costs.brigade": given}, only=True)
    assert factor.levels == levels


@pytest.mark.parametrize("name", ["greece", "algeria"])
def test_every_assumption_is_a_question_for_the_rulebook(name):
    factors, _ = assumptions(gcwsim.load(name))
    assert [factor.name for factor in factors if not factor.question.endswith("?")] == []
