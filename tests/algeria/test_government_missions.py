import pytest

from gcwsim.games.algeria.codes import GOVERNMENT
from gcwsim.games.algeria.play.operations import operations
from tests.algeria.position import ILLEGAL, Position, at, names


def flush(p, area, *dice, by="division ops"):
    return p.group((area, by)).roll(*dice).government("flush", area)


@pytest.mark.parametrize(
    ("area", "target", "terror", "modifier"),
    [
        ("Setif", "failek", [], 0),
        ("Setif", "cadre", [], 1),
        ("Batna", "failek", [], 1),
        ("Batna", "cadre", ["Batna"], 3),
        ("Oran", "failek", [], -1),
    ],
)
def test_contact_modifiers(area, target, terror, modifier):
    p = Position(**{area: f"elite ops, {target} ops, band ug"}).given(terror=terror)
    flush(p, area, 4, by="elite ops")
    assert p.logged("contact", "modifier") == [modifier]
    assert p[area] == (
        "elite oc, cadre ops, band ug" if target == "cadre" else "elite oc, band ug, failek ops"
    )


def test_a_flush_fights_only_those_it_contacts():
    p = Position(Oran="division ops, band oc, band oc*, failek ops")
    flush(p, "Oran", 1, 2, 1, 1, 2)
    assert p.logged("fire", "firepower") == [6, 25]
    assert (p["Oran"], p.psl) == ("division oc, band oc*, failek oc*", (50, 49))


def test_a_demoted_unit_takes_further_hits():
    p = flush(Position(Oran="division ops, front oc"), "Oran", 1, 1, 3)
    assert (p["Oran"], p.psl, p.free("front"), p.free("cadre")) == ("division oc", (52, 48), 16, 30)


def test_with_no_counter_to_demote_it_to_a_unit_is_lost():
    p = Position(Oran="division ops, front oc", Setif="30 cadre ug")
    assert (flush(p, "Oran", 1, 1, 1)["Oran"], p.psl) == ("division oc", (52, 49))


@pytest.mark.parametrize(("before", "after"), [((50, 50), (51, 50)), ((50, 1), (50, 0))])
def test_the_government_chooses_how_a_lost_cadre_scores(before, after):
    p = Position(psl=before, Oran="division ops, cadre oc").played_by("government", "standard")
    assert flush(p, "Oran", 1, 1, 1).psl == after


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ((6, 1), "division oc*, cadre oc"),
        ((4, 1), "division oc, cadre oc"),
        ((1, 1), "division oc, cadre oc*"),
    ],
)
def test_the_side_that_takes_more_hits_is_neutralized(dice, left):
    assert flush(Position(Oran="division ops, front oc"), "Oran", 1, *dice)["Oran"] == left


def test_excess_hits_count_towards_neutralization():
    p = flush(Position(Oran="division ops, band oc"), "Oran", 1, 6, 5)
    assert (p.logged("fire", "hits"), p["Oran"]) == ([2, 3], "division oc")


def test_on_the_sheet_air_shifts_columns_and_is_spent():
    p = Position(Setif="elite ops, failek oc").given(air=9).choose(air=6)
    flush(p, "Setif", 1, 1, 1, by="elite ops")
    assert (p.logged("fire", "column"), p.now.air_used) == ([1, 7], 6)


def test_in_2015_air_adds_dice():
    p = Position("algeria-2015", Setif="elite ops, failek oc").given(air=2).choose(air=2)
    flush(p, "Setif", 1, 1, 3, 4, 1, by="elite ops")
    assert (p.logged("fire", "air_firepower"), p.logged("fire", "column")) == ([0, 7], [1, 4])


def test_no_air_flies_over_a_city():
    p = Position(Oran="division ops, band oc").given(air=9).choose(air=1)
    assert flush(p, "Oran", 1, 1, 1).logged("fire", "air") == [0, 0]


def test_airmobile_brigades_gain_contact_and_join_a_division():
    p = Position(Setif="division ptl, cadre oc", Oran="elite ptl, algerian ops").given(helicopter=3)
    p.group(("Setif", "division ptl"), ("Oran", "elite ptl", 1), ("Oran", "algerian ops", 1))
    p.roll(6, 1, 1).government("flush", "Setif")
    assert (p.logged("contact", "contact"), p.now.helicopters_used) == ([6], 3)
    assert (p["Oran"], p["Setif"]) == ("", "division oc, elite oc, algerian oc")


@pytest.mark.parametrize(
    "group",
    [
        [],
        [("Setif", "elite ops"), ("Setif", "brigade ops")],
        [("Setif", "police ptl")],
        [("Setif", "algerian oc")],
        [("Oran", "elite ops")],
        [("Oran", "brigade ops", 1)],
        [("Oran", "division ops", 1)],
        [("Oran", "elite ops", 1)] * 3,
    ],
)
def test_illegal_groups(group):
    p = Position(
        Setif="elite ops, brigade ops, algerian oc, police ptl, cadre oc",
        Oran="3 elite ops, brigade ops, division ops",
    )
    with pytest.raises(ValueError, match=ILLEGAL):
        p.given(helicopter=2).group(*group).government("flush", "Setif")


def test_a_neutralized_division_still_lets_brigades_combine_and_fly_in():
    p = Position(Setif="division oc*, brigade ops, cadre oc", Oran="algerian ops")
    p.given(helicopter=2).group(("Setif", "brigade ops"), ("Oran", "algerian ops", 1))
    assert p.roll(6).government("flush", "Setif").logged("contact", "contact") == [3]


def test_a_react_catches_only_the_units_of_the_mission_that_fail_to_evade():
    p = Position(Setif="band ops, failek ops, cadre oc, brigade ops").group(
        ("Setif", "brigade ops")
    )
    p.roll(3, 3, 3, 1, 1).fln("raid", "Setif", "band, failek")
    assert p.logged("fire", "firepower") == [4, 6]
    assert p["Setif"] == "brigade oc, cadre oc, band ug, failek oc"


def test_a_react_meets_a_move_where_it_ends():
    p = Position(Barika="cadre ops", Setif="elite ops").group(("Setif", "elite ops"))
    assert p.roll(3, 5, 1, 2).fln("move", "Barika", "cadre", "Setif")["Setif"] == "elite oc"


def test_intelligence_exposes_those_underground_and_the_police_can_act_again():
    p = Position(Setif="2 police ptl, cadre ug, front ug*, band ops")
    p.roll(5, 4).government("intelligence", "Setif").roll(4).government("intelligence", "Setif")
    assert (p["Setif"], p.psl) == ("2 police ptl, cadre oc, band ops, front oc*", (48, 50))


def test_even_free_intelligence_runs_out():
    p = Position(rules={"costs.intelligence": 0}, Setif="police ptl, cadre ug")
    for _ in range(6):
        p.roll(6).government("intelligence", "Setif")
    with pytest.raises(ValueError, match=ILLEGAL):
        p.government("intelligence", "Setif")


@pytest.mark.parametrize(
    ("die", "amnesty", "loss", "terror"),
    [(1, 0, 1, set()), (4, 0, 2, {"Setif"}), (6, 0, 3, set()), (6, 1, 4, set())],
)
def test_civil_affairs(die, amnesty, loss, terror):
    p = Position(Setif="police ptl").given(terror=["Setif"], amnesty=amnesty)
    p.roll(die).government("civil_affairs", "Setif")
    assert (p.psl, p.terror) == ((49, 50 - loss), terror)


def test_suppression_neutralizes_bands_in_any_box():
    p = Position(Setif="police ptl, band ug, band oc, failek ops, cadre ug")
    p.roll(4).government("suppression", "Setif")
    assert (p["Setif"], p.terror) == ("police ptl, cadre ug, band ug*, band oc*, failek ops", set())


def test_elites_help_a_suppression_to_silence_cadres_and_fronts():
    p = Position(Setif="police ptl, 2 elite ops, front ug, cadre oc")
    p.group(*[("Setif", "elite ops")] * 2).roll(4).government("suppression", "Setif")
    assert (p["Setif"], p.terror) == ("2 elite oc, police ptl, cadre oc*, front ug*", {"Setif"})


def test_a_suppression_can_backfire():
    p = Position(Batna="police ptl").roll(1, 5).government("suppression", "Batna")
    assert (p.psl, p.terror) == ((44, 50), {"Batna"})


def test_resettlement():
    p = Position(Setif="police ptl, front ug*").roll(1, 2, 3).government("resettlement", "Setif")
    assert (p["Setif"], p.psl) == ("police ptl, cadre ug*", (51, 55))
    assert p.terror == names(p.now.resettled) == {"Setif"} < names(p.now.remote)


@pytest.mark.parametrize(
    ("mission", "area", "units", "psl"),
    [
        ("civil_affairs", "Batna", "police ptl", 50),
        ("civil_affairs", "Setif", "police ptl*", 50),
        ("civil_affairs", "Setif", "police ptl", 1),
        ("suppression", "Setif", "elite ptl", 50),
        ("resettlement", "Oran", "police ptl", 50),
        ("resettlement", "Batna", "police ptl", 50),
        ("react", "Setif", "police ptl", 50),
    ],
)
def test_police_missions_that_are_refused(mission, area, units, psl):
    with pytest.raises(ValueError, match=ILLEGAL):
        Position(psl=(psl, 50), **{area: units}).government(mission, area)


@pytest.mark.parametrize("mission", ["civil_affairs", "suppression"])
def test_once_an_area_a_turn(mission):
    p = Position(Setif="2 police ptl").roll(3).government(mission, "Setif")
    with pytest.raises(ValueError, match=ILLEGAL):
        p.government(mission, "Setif")


def alternate(p, fln, government):
    p.choose(fln_mission=fln, government_mission=government)
    kinds = ("pass", "defer", "mission")
    return [f"{e['side']} {e['event']}" for e in p.play(operations).events if e["event"] in kinds]


def test_two_passes_in_a_row_end_operations():
    assert alternate(Position(), [None], []) == ["fln pass", "government pass"]
    assert alternate(Position(), ["defer"], [])[1:] == ["government pass", "fln pass"]
    p = Position(Setif="police ptl").roll(3)
    assert len(alternate(p, [None, None], ["civil_affairs", None])) == 4


def test_after_a_government_pass_the_fln_cannot_defer():
    with pytest.raises(ValueError, match=ILLEGAL):
        alternate(Position(), ["defer", "defer"], [])


def test_the_oas_suppresses_for_nothing_and_always_leaves_terror():
    p = Position(Oran="band ug").given(oas_in_play=True, oas_side=GOVERNMENT, oas_area=at("Oran"))
    p.given(amnesty=5).roll(3).play(operations)
    assert (p["Oran"], p.terror, p.psl) == ("band ug*", {"Oran"}, (50, 50))
