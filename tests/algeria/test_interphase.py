import pytest

from gcwsim.games.algeria.play import interphase, redeployment, turn
from tests.algeria.position import Position, areas, at, names


@pytest.mark.parametrize(
    ("units", "dice", "holder"),
    [
        ("", (), None),
        ("police ptl", (), 0),
        ("police ptl*, cadre ug", (), 1),
        ("division oc, cadre ug", (), None),
        ("division oc, 2 cadre ug", (), 1),
        ("dispersed oc, front ug", (), None),
        ("2 dispersed oc, front ug", (), 0),
        ("2 elite oc, front ug", (1, 2), 0),
        ("2 elite oc, front ug", (2, 1), 1),
        ("2 elite oc, front ug", (1, 1), None),
        ("5 elite oc, front ug", (3, 2), 1),
        ("5 elite oc, front ug", (3, 3), None),
    ],
)
def test_control(units, dice, holder):
    p = Position(Setif=units, Morocco="band ug").roll(*dice).play(interphase.determine_control)
    assert [names(held) for held in p.now.control] == [
        {"Setif"} if side == holder else set() for side in range(2)
    ]


def test_a_close_area_is_rolled_for_every_turn():
    p = Position(Setif="2 elite oc, front ug").roll(1, 2).play(interphase.determine_control)
    assert p.roll(6, 6).play(interphase.determine_control).now.control.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("points", "loss"),
    [
        (1, 1),
        (5, 1),
        (6, 2),
        (10, 2),
        (11, 3),
        (15, 3),
        (16, 4),
        (20, 4),
        (21, 5),
        (24, 5),
        (25, 6),
    ],
)
def test_loss_numbers(points, loss):
    assert Position(ap=points).roll(loss).play(interphase.depreciate).ap == points - loss
    if loss < 6:
        assert Position(ap=points).roll(loss + 1).play(interphase.depreciate).ap == points


def test_depreciation_takes_air_helicopters_then_ap_each_by_its_owner_s_psl():
    p = Position(psl=(30, 70), ap=6).given(air=3, helicopter=3, naval=3)
    assert p.roll(2, 3, 2).play(interphase.depreciate).now.stock.tolist() == [2, 3, 3, 0, 6]


@pytest.mark.parametrize(
    ("unit", "psl", "needs"),
    [
        ("brigade oc", (50, 99), 5),
        ("brigade oc", (70, 50), 4),
        ("police ptl", (30, 50), 6),
        ("elite oc", (50, 50), 4),
        ("elite oc", (70, 50), 4),
        ("elite oc", (30, 50), 5),
        ("front ug", (50, 70), 4),
        ("cadre oc", (99, 30), 6),
    ],
)
def test_recovery(unit, psl, needs):
    p = Position(psl=psl, Setif=f"{unit}*")
    assert p.roll(needs - 1).play(interphase.recover_units)["Setif"] == f"{unit}*"
    assert p.roll(needs).play(interphase.recover_units)["Setif"] == unit


def test_the_two_bonuses_can_add_up():
    p = Position(rules={"recovery.cumulative": True}, psl=(70, 50), Setif="elite oc*")
    assert p.roll(3).play(interphase.recover_units)["Setif"] == "elite oc"


def test_terror_fades_sooner_with_no_active_fln():
    p = Position(Setif="cadre ug", Oran="cadre ug*").given(terror=["Setif", "Oran"])
    assert p.roll(4, 4).play(interphase.recover_from_terror).terror == {"Setif"}
    assert not p.roll(5).play(interphase.recover_from_terror).terror


def test_redeployment():
    p = Position(Setif="elite ptl, brigade ops*, police ptl, cadre ops, band oc*")
    p.given(air_used=2, helicopters_used=1).play(redeployment.redeploy)
    assert p["Setif"] == "brigade oc*, elite oc, police ptl, cadre ug, band ug*"
    assert p.now.air_used == p.now.helicopters_used == 0


def test_a_coup_needs_a_low_government_and_a_six():
    assert not Position(psl=(31, 50)).play(interphase.coup_check).events
    p = Position(psl=(30, 50)).roll(5).play(interphase.coup_check)
    assert p.logged("coup_check", "attempted") == [False]


@pytest.mark.parametrize(
    ("dice", "psl", "elites"),
    [
        ((1, 1, 2, 2, 2, 1, 1), 36, 3),
        ((1, 3, 2, 2, 1), 34, 3),
        ((3, 3, 2), 32, 3),
        ((3, 4, 2), 28, 3),
        ((4, 5, 2, 2), 26, 2),
        ((6, 6, 2, 2, 2, 5), 24, 0),
    ],
)
def test_the_coup_table(dice, psl, elites):
    p = Position(psl=(30, 50), Oran="3 elite oc").roll(6, *dice).play(interphase.coup_check)
    assert (p.psl[0], p["Oran"], p.free("elite")) == (psl, f"{elites} elite oc" * bool(elites), 4)


def test_the_oas_in_france_adds_to_both_rolls():
    p = Position(psl=(30, 50)).given(oas_area=at("France"))
    assert p.roll(5, 3, 3, 4).play(interphase.coup_check).psl == (26, 50)


def test_a_coup_s_free_units_cost_no_psp_and_stop_at_the_award():
    elite = ("elite", "Oran")
    p = Position(psl=(30, 50)).choose(mobilize=[elite])
    assert (p.roll(6, 1, 2, 1, 1, 5).play(interphase.coup_check).psl[0], p["Oran"]) == (
        32,
        "elite oc",
    )
    p = Position(psl=(30, 50)).choose(mobilize=[elite, elite])
    with pytest.raises(ValueError, match="illegal"):
        p.roll(6, 1, 2, 1, 1, 5).play(interphase.coup_check)


@pytest.mark.parametrize(
    ("facts", "government"),
    [
        ({"oas_area": at("Oran")}, 49),
        ({"oas_area": at("France")}, 48),
        ({"terror": ["Oran", "Setif"], "resettled": ["Setif", "Medea"]}, 47),
        ({"control": (areas("Oran", "Setif", "Medea", "Batna"), areas("Saida"))}, 51),
    ],
)
def test_the_government_s_final_adjustment(facts, government):
    p = Position(Saida="cadre ug").given(**facts)
    assert p.play(interphase.final_adjustment).psl == (government, 50)


def test_the_fln_needs_a_mobile_unit_in_algeria_and_gains_by_its_army_abroad():
    p = Position(Oran="front, band ug*", Morocco="3 band, front", Tunisia="3 failek, cadre")
    p.given(independent=["Morocco", "Tunisia"], control=(0, areas("Oran", "Setif")))
    assert p.roll(1, 2, 3).play(interphase.final_adjustment).psl == (50, 50 - 6 + 1 + 1)


@pytest.mark.parametrize(("rules", "winner"), [({}, "fln"), ({"adjustment.together": True}, None)])
def test_adjustments_are_taken_one_by_one_unless_summed(rules, winner):
    p = Position(rules=rules, psl=(1, 50), Saida="cadre")
    p.given(terror=["Oran"], control=(areas("Oran", "Setif"), 0))
    assert p.play(interphase.final_adjustment).winner == winner


@pytest.mark.parametrize(
    ("psl", "grade"), [(25, "marginal"), (26, "substantial"), (50, "substantial"), (51, "decisive")]
)
def test_a_win_is_graded_and_nothing_follows_it(psl, grade):
    p = Position(psl=(1, psl)).roll(6, 6).play(turn.play_turn)
    assert (p.logged("grade", "grade"), p.logged("phase", "phase")) == ([grade], ["random_event"])


def test_the_shorter_game_is_won_by_a_lead_at_two_checks_running():
    p = Position(rules={"optional.shorter_game": True}, psl=(76, 50), Saida="cadre")
    p.choose(build=None, step_up=False)
    winners = [p.given(turn=n).roll(1, 1, 6).play(turn.play_turn).winner for n in (6, 7, 12)]
    assert winners == [None, None, "government"]
