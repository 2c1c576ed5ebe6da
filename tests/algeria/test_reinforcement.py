import pytest

from gcwsim.engine.codes import NONE
from gcwsim.games.algeria.codes import FLN, Stock
from gcwsim.games.algeria.play import reinforcement
from gcwsim.games.algeria.play.deployment import deploy_fln, deploy_government
from gcwsim.games.algeria.play.oas import place_oas
from tests.algeria.position import ILLEGAL, Position, areas

SLOW = {"optional.slow_reaction": True}
ONLY_ACTIVATED = {"deployment.idle_divisions_change_mode": False}


def script(orders):
    return [tuple(order.split()) for order in orders]


def mobilize(p, *orders):
    return p.choose(mobilize=script(orders)).play(reinforcement.mobilize, NONE)


def build(p, *orders):
    return p.choose(build=script(orders)).play(reinforcement.build)


@pytest.mark.parametrize(
    ("kind", "cost"),
    [("division", 5), ("brigade", 2), ("elite", 3), ("algerian", 2), ("police", 1)],
)
def test_new_units_cost_psp_and_are_ready_at_once(kind, cost):
    p = mobilize(Position(), f"{kind} Batna")
    assert (p.psl, p["Batna"]) == ((50 - cost, 50), f"{kind} {'ptl' if cost == 1 else 'ops'}")


@pytest.mark.parametrize(
    ("stock", "cost"), [("air", 2), ("helicopter", 3), ("naval", 3), ("border_zone", 6)]
)
def test_points_cost_psp(stock, cost):
    p = mobilize(Position().given(independent=["Morocco"]), stock)
    assert (p.psl, p.now.stock[Stock[stock.upper()]]) == ((50 - cost, 50), 1)


def test_police_are_lifted_without_refund():
    p = mobilize(Position(Oran="police ptl, police ptl*"), "lift_police Oran")
    assert (p.psl, p["Oran"], p.free("police")) == ((50, 50), "police ptl", 9)


@pytest.mark.parametrize(
    ("facts", "orders"),
    [
        ({}, ["brigade Oran"] * 5),
        ({}, ["elite France"]),
        ({}, ["dispersed Oran"]),
        ({}, ["border_zone"]),
        ({}, ["division Oran"] * 10),
        ({"independent": ["Morocco"]}, ["elite Morocco"]),
        ({"independent": ["Morocco"]}, ["border_zone"] * 2),
        ({"independent": ["Morocco"], "border_zone": 4}, ["border_zone"]),
    ],
)
def test_only_the_last_of_these_orders_is_refused(facts, orders):
    mobilize(Position().given(**facts), *orders[:-1])
    with pytest.raises(ValueError, match=ILLEGAL):
        mobilize(Position().given(**facts), *orders)


def test_a_slow_government_is_rationed_until_the_fln_leads():
    p = mobilize(Position(rules=SLOW), "police Oran", "air", "police Oran")
    with pytest.raises(ValueError, match=ILLEGAL):
        mobilize(p, "elite Oran")
    with pytest.raises(ValueError, match=ILLEGAL):
        Position(rules=SLOW, Oran="police ptl").government("civil_affairs", "Oran")


def test_the_alarm_ends_slow_reaction_and_later_scenarios_never_have_it():
    assert Position(rules=SLOW).play(reinforcement.end_slow_reaction).now.slow
    p = Position(rules=SLOW, psl=(49, 50)).play(reinforcement.end_slow_reaction)
    assert mobilize(p, "air", "air").psl == (45, 50)
    assert not Position(rules=SLOW | {"scenario": 1958}).now.slow


@pytest.mark.parametrize(("border", "cost"), [(0, 3), (1, 4)])
def test_activation_is_totalled_then_rounded_up(border, cost):
    p = Position(Oran="dispersed oc, 2 brigade oc, elite oc, 2 algerian oc").given(border_zone=1)
    p.choose(activate=[bool(border), *[True] * 5, False]).play(reinforcement.activate)
    assert (p.psl[0], p.now.border_active) == (50 - cost, border)
    assert p["Oran"] == "dispersed ops, 2 brigade ops, elite ops, algerian ops, algerian oc"


@pytest.mark.parametrize(
    ("area", "holder", "units", "terror", "ap"),
    [
        ("Oran", 1, "", False, 5),
        ("Oran", 1, "", True, 4),
        ("Oran", None, "cadre ug", False, 2),
        ("Oran", None, "cadre ug*", False, 0),
        ("Oran", 0, "cadre ug", False, 0),
        ("Setif", 1, "cadre ug", False, 2),
        ("Setif", None, "cadre ug", False, 1),
        ("Setif", None, "cadre ug", True, 0),
        ("Batna", 1, "cadre ug", True, 0),
        ("France", None, "cadre ug", False, 0),
    ],
)
def test_ap_from_areas(area, holder, units, terror, ap):
    p = Position(**{area: units}).given(terror=[area] * terror)
    if holder is not None:
        p.now.control[holder] = areas(area)
    assert p.play(reinforcement.collect_ap).ap == 10 + ap + 5


@pytest.mark.parametrize(
    ("switch", "navy", "ap"),
    [
        ("", 0, 11),
        ("", 2, 9),
        ("", 8, 5),
        ("navy_cuts_all", 8, 3),
        ("border_zone_intercepts", 1, 8),
    ],
)
def test_foreign_ap_are_a_tenth_of_psl_rounded_up_less_the_navy(switch, navy, ap):
    p = Position(rules={f"income.{switch}": True} if switch else {}, psl=(50, 51), ap=0)
    p.given(naval=navy, border_zone=3, border_active=True).now.control[FLN] = areas("Oran")
    assert p.play(reinforcement.collect_ap).ap == ap


@pytest.mark.parametrize(
    ("area", "before", "orders", "after", "cost"),
    [
        ("Setif", "front", "cadre band", "cadre ug, band ug, front ug", 6),
        ("Setif", "cadre", "front cadre", "cadre ug, front ug", 6),
        ("Setif", "front", "cadre_from_front", "cadre ug", 0),
        ("Batna", "cadre", "band_from_cadre", "band ug", 1),
        ("Tunisia", "", "cadre band failek", "cadre ug, failek ug", 6),
    ],
)
def test_the_fln_builds_and_converts(area, before, orders, after, cost):
    p = Position(**{area: before}).given(independent=["Tunisia"])
    build(p, *(f"{order} {area}" for order in orders.split()))
    assert (p[area], p.ap) == (after, 10 - cost)


@pytest.mark.parametrize(
    ("area", "units", "order"),
    [
        ("Setif", "cadre", "cadre"),
        ("Setif", "front ug*", "band"),
        ("Setif", "front ug*, cadre", "front"),
        ("Setif", "cadre ug*", "front"),
        ("Setif", "band, front", "failek"),
        ("Setif", "front, 24 band", "band"),
        ("Batna", "cadre", "front"),
        ("Tunisia", "cadre", "front"),
        ("Morocco", "", "band"),
        ("France", "cadre", "band_from_cadre"),
    ],
)
def test_fln_orders_that_are_refused(area, units, order):
    with pytest.raises(ValueError, match=ILLEGAL):
        build(Position(**{area: units}).given(independent=["Tunisia"]), f"{order} {area}")


def test_free_orders_that_undo_each_other_cannot_hold_up_the_turn():
    p = Position(rules={"costs.front": 0}, Setif="cadre")
    p.choose(build=lambda asked: "cadre_from_front" if asked.given % 2 else "front")
    p.play(reinforcement.build)
    assert len(p.logged("order", "order")) == reinforcement.MOST_ORDERS


def test_the_government_cannot_spend_its_last_point_on_activation():
    p = Position(psl=(2, 50), Oran="2 division oc, algerian oc")
    p.choose(activate=lambda _: p.game.seam.option_count == 2).play(reinforcement.activate)
    assert p["Oran"] == "division ops, division oc, algerian ops"


def test_activated_units_patrol_at_home_or_go_anywhere():
    p = Position(Oran="division ops, elite ops")
    p.choose(disperse=True, deploy=[("Batna", "ops"), ("Oran", "ptl")]).play(deploy_government)
    assert (p["Oran"], p["Batna"], p.free("division")) == ("elite ptl", "dispersed ops", 12)


def test_any_division_may_change_mode_activated_or_not_neutralized_or_not():
    p = Position(Oran="division oc, dispersed oc*").choose(disperse=[True, False])
    assert p.play(deploy_government)["Oran"] == "division oc*, dispersed oc"


@pytest.mark.parametrize(
    ("rules", "answers"),
    [
        ({}, {"deploy": ("Batna", "ptl")}),
        ({}, {"deploy": ("France", "ops")}),
        ({}, {"deploy": [("Setif", "ops")] * 2}),
        (ONLY_ACTIVATED, {"disperse": [True, True]}),
        (SLOW, {"disperse": [True]}),
    ],
)
def test_postings_that_are_refused(rules, answers):
    p = Position(rules=rules, Oran="division ops, division oc")
    with pytest.raises(ValueError, match=ILLEGAL):
        p.choose(**answers).play(deploy_government)


def test_a_cadre_goes_to_france_and_back_by_way_of_a_front():
    p = Position(Setif="cadre, front", Oran="front", Medea="cadre").choose(step_up=False)
    with pytest.raises(ValueError, match=ILLEGAL):
        p.choose(travel="Medea").play(deploy_fln)
    assert p.choose(travel="Setif").play(deploy_fln)["France"] == "cadre ug"
    p.choose(travel="Oran").play(deploy_fln)
    assert (p["France"], p["Oran"]) == ("", "cadre ug, front ug")


def test_only_active_fln_units_step_up():
    p = Position(Setif="cadre, cadre ug*").choose(step_up=True)
    assert p.play(deploy_fln)["Setif"] == "cadre ops, cadre ug*"


def test_the_oas_comes_at_30_and_goes_above_70():
    assert not Position(psl=(31, 50)).play(place_oas).now.oas_in_play
    p = Position(psl=(30, 50)).roll(3).play(place_oas)
    assert (p.logged("oas_control", "side"), p.logged("oas_placed", "area")) == (
        ["fln"],
        ["France"],
    )
    assert p.given(score=(70, 50)).play(place_oas).now.oas_in_play
    assert not p.given(score=(71, 50)).play(place_oas).now.oas_in_play
