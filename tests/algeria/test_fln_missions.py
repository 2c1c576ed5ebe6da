import pytest

from tests.algeria.position import ILLEGAL, Position


@pytest.mark.parametrize(("area", "taken"), [("Setif", 2), ("Oran", 4), ("France", 2)])
def test_propaganda_splits_the_number_doubled_in_a_city(area, taken):
    p = Position(**{area: "cadre ops"}).roll(4).fln("propaganda", area, "cadre")
    assert (p.psl, p.ap, p[area]) == ((50 - taken, 50), 9, "cadre oc")


def test_an_award_can_be_divided():
    p = Position(Oran="cadre ops").choose(split=1).roll(6).fln("propaganda", "Oran", "cadre")
    assert p.psl == (49, 55)


def test_active_patrols_and_terror_each_take_one_from_the_roll():
    p = Position(Setif="front ops, police ptl, elite ptl, police ptl*, brigade ops")
    p.given(terror=["Setif"]).roll(4).fln("propaganda", "Setif", "front")
    assert (p.logged("success", "patrols"), p.logged("success", "terror")) == ([-2], [-1])
    assert p["Setif"].endswith("cadre oc")
    assert p.psl == (50 - 1 + 2, 49)


def test_no_react_follows_propaganda_in_france():
    p = Position(France="cadre ops", Oran="elite ops").given(helicopter=1)
    p.group(("Oran", "elite ops", 1)).roll(4).fln("propaganda", "France", "cadre")
    assert p["Oran"] == "elite ops"


def test_a_mission_that_ends_the_game_meets_no_react():
    p = Position(psl=(2, 50), Setif="cadre ops, elite ops").group(("Setif", "elite ops"))
    assert p.roll(4).fln("propaganda", "Setif", "cadre").winner == "fln"


def test_a_government_at_0_has_lost_before_a_setback_can_lift_it():
    p = Position(psl=(1, 50), Setif="front ops").roll(1).fln("propaganda", "Setif", "front")
    assert (p.winner, p.psl) == ("fln", (0, 50))
    p = Position(psl=(3, 50), Oran="front ops").roll(1, 3).fln("strike", "Oran", "front")
    assert (p.winner, p.psl) == ("fln", (0, 50))


def test_a_gain_past_99_comes_off_the_opponent():
    p = Position(psl=(50, 97), Oran="cadre ops").choose(split=0)
    assert p.roll(6).fln("propaganda", "Oran", "cadre").psl == (46, 99)


def test_a_strike_splits_dice_neutralizes_police_and_costs_more_if_unanswered():
    p = Position(Algiers="front ops, 2 cadre ops, 2 police ptl")
    p.roll(6, 1, 2, 3, 5).fln("strike", "Algiers", "front, 2 cadre")
    assert (p.psl, p.ap) == ((50 - 6 - 5, 50), 7)
    assert p["Algiers"] == "2 police ptl*, 2 cadre oc, front oc"


def test_a_failed_strike_hits_every_unit_once():
    p = Position(Oran="front ops, cadre ops, 2 police ptl")
    p.roll(1, 2).fln("strike", "Oran", "front, cadre")
    assert (p["Oran"], p.psl) == ("2 police ptl, cadre oc", (50 + 2 - 2, 48))


def test_a_react_spares_the_government_the_strike_s_extra_die():
    p = Position(Oran="front ops, brigade ops").group(("Oran", "brigade ops"))
    p.roll(2, 4, 3).fln("strike", "Oran", "front")
    assert (p.psl, p["Oran"]) == ((46, 50), "brigade oc, front ug")


@pytest.mark.parametrize("to", ["Biskra", "Setif", "Laghouat", "Souk Ahras", "Tunisia"])
def test_a_move_reaches_its_wilaya_and_all_that_borders_it(to):
    p = Position(Barika="band ops").given(independent=["Tunisia"])
    p.roll(2).fln("move", "Barika", "band", to)
    assert (p["Barika"], p[to], p.ap) == ("", "band oc", 10)


@pytest.mark.parametrize("to", ["Barika", "Constantine", "Tunisia", "Morocco", "France"])
def test_a_move_reaches_nothing_else(to):
    with pytest.raises(ValueError, match=ILLEGAL):
        Position(Barika="band ops").fln("move", "Barika", "band", to)


def test_patrols_count_at_the_destination():
    p = Position(Barika="2 cadre ops, 2 police ptl", Setif="police ptl")
    p.roll(2).fln("move", "Barika", "cadre", "Batna").roll(2).fln(
        "move", "Barika", "cadre", "Setif"
    )
    assert (p["Batna"], p["Setif"], p.psl) == ("cadre oc", "police ptl", (50, 49))


@pytest.mark.parametrize(("active", "left"), [(False, "failek oc"), (True, "")])
def test_only_an_activated_border_zone_bars_a_crossing(active, left):
    p = Position(Tunisia="failek ops")
    p.given(independent=["Tunisia"], border_zone=3, border_active=active)
    assert p.roll(3).fln("move", "Tunisia", "failek", "Tebessa")["Tebessa"] == left
    assert p.psl == ((52, 49) if active else (50, 50))


def test_a_lost_failek_can_score_twice():
    p = Position(rules={"missions.lost_failek_scores_twice": True}, Barika="failek ops")
    assert p.roll(1).fln("move", "Barika", "failek", "Batna").psl == (52, 48)


def test_rivalry_closes_other_wilayas_but_not_the_frontier():
    p = Position(Tebessa="3 band ops").given(rivalry=True, independent=["Tunisia"])
    p.roll(3).fln("move", "Tebessa", "band", "Batna").roll(3).fln(
        "move", "Tebessa", "band", "Tunisia"
    )
    with pytest.raises(ValueError, match=ILLEGAL):
        p.fln("move", "Tebessa", "band", "Setif")


@pytest.mark.parametrize(
    ("die", "ap", "left", "terror"),
    [
        (1, 11, "police ptl, band oc*, failek oc", {"Oran"}),
        (4, 13, "police ptl, band oc, failek oc", set()),
        (6, 15, "police ptl*, band oc, failek oc", {"Oran"}),
    ],
)
def test_a_raid(die, ap, left, terror):
    p = Position(Oran="band ops, failek ops, police ptl").roll(die)
    p.fln("raid", "Oran", "band, failek")
    assert (p.ap, p["Oran"], p.terror, p.psl) == (ap, left, terror, (50, 50))


def test_a_harassed_unit_fires_at_half_rounded_up():
    p = Position(Setif="band ops, division oc")
    p.roll(6, 1).fln("harass", "Setif", "band", "division oc")
    assert p.logged("fire", "firepower") == [2, 13]
    assert (p.psl, p["Setif"]) == ((48, 50), "division oc*, band oc")


@pytest.mark.parametrize(("rules", "air"), [({}, 2), ({"combat.air_against_harass": False}, 0)])
def test_air_supports_a_harassed_unit_unless_the_switch_is_off(rules, air):
    p = Position(rules=rules, Setif="band ops, division oc").given(air=5).choose(air=2)
    p.roll(6, 1).fln("harass", "Setif", "band", "division oc")
    assert p.logged("fire", "air") == [0, air]


def test_a_failek_leads_a_group_to_harass():
    p = Position(Setif="2 cadre ops, band ops, failek ops, police ptl*")
    p.roll(3, 1).fln("harass", "Setif", "2 cadre, band, failek", "police ptl*")
    assert (p.logged("fire", "firepower"), p.psl) == ([8, 1], (49, 50))


def test_the_summary_s_reading_scores_police_only_when_neutralized():
    p = Position(rules={"combat.mobile_hits_only": True}, Setif="band ops, police ptl")
    assert p.roll(6, 1).fln("harass", "Setif", "band", "police ptl").psl == (49, 50)


@pytest.mark.parametrize(
    ("mission", "area", "units"),
    [
        ("propaganda", "Batna", "cadre"),
        ("propaganda", "Morocco", "cadre"),
        ("propaganda", "Setif", "band"),
        ("propaganda", "Setif", "2 cadre"),
        ("propaganda", "Setif", "cadre, 63 division"),
        ("strike", "Setif", "front"),
        ("strike", "Oran", "cadre"),
        ("strike", "Oran", "front, band"),
        ("strike", "Oran", "front, 3 cadre"),
        ("raid", "Batna", "band"),
        ("raid", "Setif", "band, cadre"),
        ("raid", "Setif", "failek"),
    ],
)
def test_the_wrong_units_or_place_are_refused(mission, area, units):
    p = Position(**{area: "2 cadre ops, 2 band ops, front ops, failek ug"})
    with pytest.raises(ValueError, match=ILLEGAL):
        p.given(independent=["Morocco"]).fln(mission, area, units)


def test_two_bands_cannot_harass_together_nor_a_front_move():
    p = Position(Setif="2 band ops, front ops, police ptl")
    with pytest.raises(ValueError, match=ILLEGAL):
        p.fln("harass", "Setif", "2 band", "police ptl")
    with pytest.raises(ValueError, match=ILLEGAL):
        p.fln("move", "Setif", "front", "Constantine")


@pytest.mark.parametrize(("mission", "unit"), [("propaganda", "cadre"), ("raid", "band")])
def test_a_mission_needs_its_ap_and_comes_once_an_area_a_turn(mission, unit):
    with pytest.raises(ValueError, match=ILLEGAL):
        Position(ap=0, Setif=f"{unit} ops").fln(mission, "Setif", unit)
    p = Position(Setif=f"2 {unit} ops").roll(3).fln(mission, "Setif", unit)
    with pytest.raises(ValueError, match=ILLEGAL):
        p.fln(mission, "Setif", unit)
    assert p.next_turn().roll(3).fln(mission, "Setif", unit)["Setif"] == f"2 {unit} oc"
