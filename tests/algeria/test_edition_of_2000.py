"""The rules in which the edition of 2000 differs, each with loaded dice."""

from contextlib import nullcontext

import pytest
from typer.testing import CliRunner

import gcwsim
from gcwsim.cli import app
from gcwsim.engine.codes import NONE
from gcwsim.games.algeria.codes import FLN
from gcwsim.games.algeria.play import (
    deployment,
    interphase,
    oas,
    operations,
    random_events,
    redeployment,
    reinforcement,
    set_up,
    upkeep,
)
from gcwsim.games.algeria.play.forces import headcount
from tests.algeria.position import ILLEGAL, Position
from tests.runs.record import RELEASED_EXPERTS

FIELD = "4-2"


def position(units="", elsewhere=None, **more):
    return Position("algeria-2000", **{FIELD: units}, **(elsewhere or {}), **more)


def flush(p, *dice, by="division ops"):
    return p.group((FIELD, by)).roll(*dice).government("flush", FIELD)


def refused():
    return pytest.raises(ValueError, match=ILLEGAL)


# Set-up and Reinforcement


def test_the_players_place_the_forces_in_any_wilaya():
    placed = {
        placement: gcwsim.simulate(
            gcwsim.load("algeria-2000", {"placement": placement, "turn_limit": 2}), 5
        ).games.to_dict()
        for placement in ("auto", "players", "fixed")
    }
    assert placed["auto"] == placed["players"] != placed["fixed"]


def test_no_area_starts_with_more_than_two_mobile_government_units():
    p = position()
    p.choose(place=lambda _: p.questions.options(p.game.seam)[0]["area"])
    p.roll(1, 1).play(set_up.set_up)
    mobile = p.now.units[:, :].sum(axis=1) & p.game.rules.army
    assert max(headcount(p.game, force) for force in mobile) == 2


def test_upkeep_is_paid_for_french_units_helicopters_and_ships_but_not_algerians_or_air():
    p = position("division oc, brigade oc, elite oc, algerian oc, police ptl")
    p.given(air=2, helicopter=2, naval=1).choose(upkeep=True).play(upkeep.pay_upkeep)
    assert p.psl == (50 - 2 - 1 - 1 - 2 - 1, 50)


def test_what_is_not_paid_for_is_lost():
    p = position("division oc, algerian oc").given(air=2, helicopter=2, naval=1)
    p.choose(upkeep=False).play(upkeep.pay_upkeep)
    assert (p[FIELD], p.psl, p.now.stock[:3].tolist()) == ("algerian oc", (50, 50), [2, 0, 0])


@pytest.mark.parametrize(("paid", "steps", "psl"), [(True, [3, 1], 48), (False, [2, 0], 50)])
def test_each_border_zone_costs_1_or_falls_a_step(paid, steps, psl):
    p = position().given(independent=["Morocco", "Tunisia"])
    countries = [p.at("Morocco"), p.at("Tunisia")]
    p.now.zones[countries] = 3, 1
    p.choose(upkeep=paid).play(upkeep.pay_upkeep)
    assert (p.now.zones[countries].tolist(), p.psl[0]) == (steps, psl)


@pytest.mark.parametrize("order", ["air", "helicopter"])
def test_air_and_helicopter_points_stop_at_10(order):
    p = position().given(**{order: 9}).choose(mobilize=[order])
    p.play(reinforcement.mobilize, NONE)
    with refused():
        p.choose(mobilize=[order]).play(reinforcement.mobilize, NONE)


def test_several_steps_of_a_border_zone_may_be_bought_in_a_turn():
    p = position().given(independent=["Tunisia"]).choose(mobilize=[("border_zone", "Tunisia")] * 3)
    assert p.play(reinforcement.mobilize, NONE).now.zones[p.at("Tunisia")] == 3


def test_foreign_aid_is_rounded_down_and_not_cut_by_the_navy():
    assert position(psl=(50, 59), ap=0).given(naval=3).play(reinforcement.collect_ap).ap == 5


@pytest.mark.parametrize(("naval", "die", "taken"), [(1, 4, 2), (3, 4, 3), (3, 6, 5)])
def test_the_navy_rolls_against_an_arms_shipment(naval, die, taken):
    p = position(ap=0).given(naval=naval).roll(3, 1, 6, 6, die).play(random_events.random_event)
    assert p.ap == 12 - taken


def test_a_unit_may_patrol_any_area():
    p = position("brigade ops").choose(deploy=("5-5", "ptl")).play(deployment.deploy_government)
    assert (p[FIELD], p["5-5"]) == ("", "brigade ptl")


# The FLN's missions


def test_a_company_may_run_propaganda_and_a_plus_does_it_no_harm():
    p = position("band ops").choose(split=0).roll(1).fln("propaganda", FIELD, "band")
    assert (p[FIELD], p.psl, p.ap) == ("band oc", (50, 51), 9)


def test_a_strike_scores_its_number_times_one_die_whatever_the_terror():
    p = position(elsewhere={"Oran": "front ops, police ptl"}).given(terror=["Oran"])
    p.choose(split=0, react=False).roll(6, 4, 1).fln("strike", "Oran", "front")
    assert p.logged("success", "terror") == [0]
    assert p.logged("split", "points")[0] == 2 * 4
    assert p.ap == 5


def test_a_strike_s_at_sign_leaves_the_police_alone():
    p = position(elsewhere={"Oran": "front ops, cadre ops, police ptl"})
    p.choose(split=0, react=False).roll(6, 1, 1).fln("strike", "Oran", "front, cadre")
    assert p["Oran"] == "police ptl, cadre oc, front oc"


@pytest.mark.parametrize(("die", "stop"), [(2, "6-2"), (4, "5-9"), (6, "5-8")])
def test_a_move_goes_as_many_areas_as_the_number_rolled(die, stop):
    assert position("band ops").roll(die).fln("move", FIELD, "band", "5-8")[stop] == "band oc"


@pytest.mark.parametrize(("steps", "modifier"), [(0, 0), (1, -1), (3, -3)])
def test_a_crossing_meets_only_the_zone_that_faces_its_country(steps, modifier):
    p = position(elsewhere={"Tunisia": "band ops"}).given(independent=["Morocco", "Tunisia"])
    p.now.zones[[p.at("Morocco"), p.at("Tunisia")]] = 2, steps
    p.given(border_active=True).roll(6).fln("move", "Tunisia", "band", "2-1")
    assert p.logged("success", "border_zone") == [modifier]


def test_intimidation_neutralizes_algerians_and_scores_for_each():
    p = position("cadre ops, 3 police ptl, brigade oc").choose(split=0, react=False)
    p.roll(4).fln("intimidation", FIELD, "cadre")
    assert p[FIELD] == "brigade oc, police ptl, 2 police ptl*, cadre oc"
    assert (p.psl, p.ap, p.terror) == ((50, 52), 7, set())


@pytest.mark.parametrize("die", [1, 6])
def test_intimidation_brings_terror_on_either_sign(die):
    p = position("cadre ops, police ptl").choose(split=0, react=False)
    assert p.roll(die).fln("intimidation", FIELD, "cadre").terror == {FIELD}


def test_there_is_no_raid_and_police_cannot_be_harassed():
    with refused():
        position("band ops").fln("raid", FIELD, "band")
    with refused():
        position("band ops, police ptl, brigade oc").fln("harass", FIELD, "band", "police ptl")


def test_a_dispersed_division_patrols_as_two_units():
    p = position("cadre ops, dispersed ptl").choose(split=0, react=False)
    assert p.roll(6).fln("propaganda", FIELD, "cadre").logged("success", "patrols") == [-2]


def test_the_fln_cannot_make_the_government_act_without_passing():
    with refused():
        position("cadre ops").choose(fln_mission="defer").play(operations.operations)


# The Government's missions


def test_a_flush_needs_a_mobile_unit_in_ops():
    with refused():
        flush(position("brigade ptl, band oc"), by="brigade ptl")


def test_unlike_units_flush_together_without_a_division():
    p = position("brigade ops, algerian ops, cadre ops")
    p.group((FIELD, "brigade ops"), (FIELD, "algerian ops")).roll(6).government("flush", FIELD)
    assert p[FIELD] == "brigade oc, algerian oc, cadre ops"


@pytest.mark.parametrize(
    ("target", "modifier"), [("cadre ops", 0), ("cadre oc", -1), ("front ops", 1)]
)
def test_contact_is_harder_with_a_front_and_easier_in_oc(target, modifier):
    p = flush(position(f"brigade ops, {target}"), 6, by="brigade ops")
    assert p.logged("contact", "modifier") == [modifier]


@pytest.mark.parametrize(("die", "box"), [(3, "oc"), (4, "ops")])
def test_an_elite_unit_is_spent_only_on_1_to_3(die, box):
    p = position("elite ops, cadre ops").choose(regroup=False)
    assert flush(p, 6, die, by="elite ops")[FIELD] == f"elite {box}, cadre ops"


@pytest.mark.parametrize(("unit", "points"), [("elite", 1), ("brigade", 3)])
def test_the_helicopter_points_that_a_unit_needs(unit, points):
    p = position("algerian ops, front ops", {"Oran": f"{unit} ops"}).given(helicopter=3)
    p.group((FIELD, "algerian ops"), ("Oran", f"{unit} ops", 1))
    p.roll(6, *[1] * (unit == "elite")).government("flush", FIELD)
    assert p.now.helicopters_used == points


@pytest.mark.parametrize("alone", [False, True])
def test_airmobile_units_react_alone_on_one_reading(alone):
    p = position("cadre ops", {"Oran": "elite ops"}, rules={"react.airmobile_alone": alone})
    p.given(helicopter=1).group(("Oran", "elite ops", 1)).choose(split=0)
    with nullcontext() if alone else refused():
        p.roll(4, 1, 1).fln("propaganda", FIELD, "cadre")
    assert p["Oran"] == ("" if alone else "elite ops")


def test_cavalry_cannot_fly():
    p = position("algerian ops, cadre ops", {"Oran": "elite_cavalry ops"}).given(helicopter=9)
    p.group((FIELD, "algerian ops"), ("Oran", "elite_cavalry ops", 1))
    with refused():
        p.government("flush", FIELD)


def test_a_front_reduced_scores_for_the_government_and_costs_the_fln_nothing():
    p = flush(position("brigade ops, front oc"), 1, 1, 3, by="brigade ops")
    assert p.logged("fire", "side") == ["fln", "government"]
    assert p.psl == (52, 50)


@pytest.mark.parametrize(("psp", "after"), [(0, (49, 48)), (3, (46, 46))])
def test_each_further_psp_adds_1_to_civil_affairs(psp, after):
    p = position("police ptl").choose(fund=psp).roll(4).government("civil_affairs", FIELD)
    assert p.psl == after


def test_a_plus_on_civil_affairs_leaves_terror():
    p = position("police ptl").given(terror=[FIELD]).choose(fund=0)
    assert p.roll(1).government("civil_affairs", FIELD).terror == {FIELD}


def test_an_area_has_one_pacification_a_turn():
    p = position("police ptl, band ug").choose(fund=0).roll(4).government("civil_affairs", FIELD)
    with refused():
        p.government("suppression", FIELD)


def test_a_unit_neutralized_underground_goes_to_oc():
    p = position("police ptl, band ug").roll(2).government("suppression", FIELD)
    assert p[FIELD] == "police ptl, band oc*"


def test_a_front_that_resettlement_reduces_does_not_score():
    p = position("police ptl, front ug").roll(1, 1, 1).government("resettlement", FIELD)
    assert (p[FIELD], p.psl) == ("police ptl, cadre ug", (49, 53))


# The Interphase


def test_points_that_were_used_do_not_depreciate():
    p = position(ap=0).given(air=4, helicopter=4, air_used=4, helicopters_used=4)
    assert p.play(interphase.depreciate).now.stock[:2].tolist() == [4, 4]


@pytest.mark.parametrize(("dice", "left"), [((2, 3), 6), ((1, 5), 7), ((4,), 12)])
def test_depreciation_is_the_product_of_two_rolls(dice, left):
    assert position(ap=12).roll(*dice).play(interphase.depreciate).ap == left


def test_algerian_units_may_redeploy_to_patrol_any_area():
    p = position("brigade ops, algerian oc, police ptl").choose(station="5-5")
    p.play(redeployment.redeploy)
    assert (p[FIELD], p["5-5"]) == ("brigade ops", "algerian ptl, police ptl")


@pytest.mark.parametrize(("at_low", "appears"), [(True, True), (False, False)])
def test_the_oas_appears_at_exactly_30_on_one_reading(at_low, appears):
    p = position(psl=(30, 50), rules={"oas.appears_at_low": at_low})
    assert p.roll(*[1] * appears).play(oas.place_oas).now.oas_in_play == appears


def test_a_division_may_change_mode_in_redeployment():
    p = position("division oc").choose(disperse=True).play(redeployment.redeploy)
    assert p[FIELD] == "dispersed ops"


def test_resettled_areas_an_absent_fln_and_an_army_abroad_count_for_nothing():
    p = position(elsewhere={"Tunisia": "9 band ug"})
    p.given(resettled=[FIELD], independent=["Tunisia"]).play(interphase.final_adjustment)
    assert p.psl == (50, 50)


def test_half_the_lead_in_areas_is_rounded_up():
    p = position()
    p.now.control[FLN] = sum(1 << p.at(area) for area in ("1-1", "1-2", "1-3"))
    assert p.play(interphase.final_adjustment).psl == (50, 52)


@pytest.mark.parametrize(("dice", "psl"), [((4, 4, 5), 35), ((3, 4, 5), 25)])
def test_a_high_roll_on_the_coup_table_favours_the_government(dice, psl):
    assert position(psl=(30, 50)).roll(6, *dice).play(interphase.coup_check).psl[0] == psl


def test_slow_reaction_bars_intelligence_and_rations_police():
    slow = {"optional.slow_reaction": True}
    with refused():
        position("police ptl, cadre ug", rules=slow).government("intelligence", FIELD)
    position(rules=slow, psl=(60, 50)).choose(mobilize=["police"]).play(
        reinforcement.mobilize, NONE
    )
    with refused():
        p = position(rules=slow, psl=(60, 50)).choose(mobilize=["police"] * 2)
        p.play(reinforcement.mobilize, NONE)


def test_slow_reaction_ends_as_soon_as_the_fln_leads():
    p = position(rules={"optional.slow_reaction": True}).choose(mobilize=["police"] * 2)
    assert p.play(reinforcement.mobilize, NONE).psl == (46, 50)


# The players


@pytest.mark.parametrize(("side", "other"), [("government", "fln"), ("fln", "government")])
def test_standard_beats_random(side, other):
    run = gcwsim.simulate("algeria-2000", 300, policies={side: "standard", other: "random"})
    assert run.wins[side] >= 0.85 * 300


def test_standard_does_not_pay_upkeep_with_points_that_a_penalty_will_take():
    p = position("3 division oc", psl=(6, 50)).given(terror=["1-1", "1-2", "1-3", "1-4"])
    p.played_by("government", "standard").play(upkeep.pay_upkeep)
    assert p.play(interphase.final_adjustment).winner is None


@pytest.mark.slow(after=2)
def test_the_long_game_beats_the_released_expert_fln_where_the_race_does_not():
    rules = gcwsim.load("algeria-2015", {"scenario": 1958})
    run = gcwsim.simulate(rules, 400, policies={"government": "long-game", "fln": RELEASED_EXPERTS})
    assert run.wins["government"] >= 0.2 * 400


def test_a_workbook_and_a_position_give_back_the_edition(tmp_path):
    book = tmp_path / "mine.xlsx"
    assert CliRunner().invoke(app, ["new", str(book), "--from", "algeria-2000"]).exit_code == 0
    assert gcwsim.load(book).flat == gcwsim.load("algeria-2000").flat
    whole = gcwsim.replay("algeria-2000", 1, policies={"government": "long-game"})
    for name in ("saved.toml", "saved.xlsx"):
        assert gcwsim.load(whole.save(tmp_path / name, 4)) == whole.rules_at(4)
    run = gcwsim.simulate(whole.rules_at(4), 5)
    assert run.games["length"].min() >= 4 and not run.games["missions_raid"].any()
    assert "missions_intimidation" in run.games


def test_a_modifier_can_name_intimidation():
    rules = {"modifiers": [{"table": "success", "mission": "intimidation", "die": 2}]}
    p = position("cadre ops, 3 police ptl", rules=rules).choose(split=0, react=False)
    assert p.roll(2).fln("intimidation", FIELD, "cadre").psl == (50, 52)


def test_a_python_policy_sees_the_points_used_its_group_and_the_units_engaged():
    seen = set()

    def watch(decision):
        names = ("air_used", "helicopters_used", "enlisted", "engaged")
        seen.update(name for name in names if decision.position[name])

    policies = {"government": gcwsim.python_policy(watch, "random"), "fln": "random"}
    cheap = {"costs.air": 0, "costs.helicopter": 0, "start.government": 99, "turn_limit": 4}
    gcwsim.simulate(gcwsim.load("algeria-2000", cheap), 30, policies=policies, workers=1)
    assert seen == {"air_used", "helicopters_used", "enlisted", "engaged"}
