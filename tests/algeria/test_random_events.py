import pytest

from gcwsim.games.algeria.play.random_events import back_from_suez, random_event
from tests.algeria.position import Position, at, names


def event(p, roll, *dice):
    return p.roll(*divmod(roll, 10), *dice).play(random_event)


def test_no_event():
    assert [e["event"] for e in event(Position(), 26).events] == ["random_event"]


@pytest.mark.parametrize(("navy", "ap"), [(0, 17), (3, 14), (9, 10)])
def test_an_arms_shipment_runs_the_blockade(navy, ap):
    assert event(Position().given(naval=navy), 36, 3, 4).ap == ap


def test_elections_move_psl_by_the_unmodified_coup_table_and_no_units():
    p = Position(Oran="elite oc").given(oas_in_play=True, oas_area=at("France"))
    assert event(p, 41, 4, 5, 1, 2).psl == (47, 50)
    assert (event(p, 42, 1, 1, 1, 2, 3).psl, p["Oran"]) == ((53, 50), "elite oc")


@pytest.mark.parametrize(("psl", "after"), [((51, 50), (51, 54)), ((50, 50), (46, 50))])
def test_the_higher_side_decides_the_un_debate_and_a_tie_goes_to_the_fln(psl, after):
    p = Position(psl=psl)
    p.choose(un_debate=lambda _: p.game.seam.question[0] == 0)
    assert event(p, 43, 4).psl == after


def test_a_purge_neutralizes_units_of_one_wilaya_or_city():
    p = Position(Oran="cadre ug, front ug", Tlemcen="band ug", Setif="band ug")
    event(p.choose(purge=(None, "Oran")), 45, 1)
    assert (p["Oran"], p["Tlemcen"]) == ("cadre ug*, front ug", "band ug")
    event(p.choose(purge="V"), 46, 6)
    assert (p["Oran"], p["Tlemcen"], p["Setif"]) == ("cadre ug*, front ug*", "band ug*", "band ug")


def test_in_2015_a_purge_cannot_pick_a_city():
    with pytest.raises(ValueError, match="illegal"):
        event(Position("algeria-2015").choose(purge=(None, "Oran")), 45)


@pytest.mark.parametrize(("roll", "country"), [(51, "Morocco"), (54, "Tunisia")])
def test_on_the_sheet_each_country_gains_independence_once_with_a_front(roll, country):
    p = event(Position(), roll, 1, 2, 3, 4)
    assert (p.psl, names(p.now.independent), p[country]) == ((57, 53), {country}, "front ug")
    assert event(p, roll).logged("random_event", "applies") == [False]


def test_one_roll_can_serve_both_sides():
    assert event(Position(rules={"independence.shared_roll": True}), 51, 1, 2).psl == (53, 53)


def test_in_2015_both_come_together_and_later_send_supplies():
    p = event(Position("algeria-2015"), 53, 1, 2, 3, 4)
    assert (p.psl, names(p.now.independent)) == ((57, 53), {"Morocco", "Tunisia"})
    assert (p.now.in_play, event(p, 51, 6).ap) == (0, 13)


def test_timed_independence_comes_by_the_turn_number_instead():
    p = Position("algeria-2015", {"optional.timed_independence": True}).given(turn=3)
    assert not event(p, 51, 4).now.independent
    assert event(p, 11, 3, 1, 1, 1, 1).psl == (52, 52)
    assert not event(p, 11).logged("independence_roll", "roll")


def test_nato_takes_french_units_by_cost_until_next_turn():
    p = event(Position(Oran="elite oc, brigade oc*, algerian oc, police ptl"), 55, 4)
    assert (p["Oran"], p.free("elite"), p.free("brigade")) == ("algerian oc, police ptl", 6, 3)
    assert (p.next_turn().free("elite"), p.free("brigade")) == (7, 4)


def test_a_scripted_government_gives_nato_nothing_that_counts_for_nothing():
    p = Position(rules={"costs.elite": 0}, Oran="2 elite oc, division oc")
    p.played_by("government", "standard")
    assert event(p, 55, 4)["Oran"] == "2 elite oc"


def test_in_2015_nato_takes_regulars_by_size_and_the_last_may_overshoot():
    p = event(Position("algeria-2015", Oran="3 dispersed oc, elite oc"), 56, 4)
    assert (p["Oran"], p.free("division")) == ("dispersed oc, elite oc", 10)


def test_suez_borrows_elites_once_and_they_return_where_they_stood():
    p = event(Position(Oran="2 elite oc", Setif="elite oc, brigade oc"), 61, 5)
    assert (p.play(back_from_suez)["Oran"], p["Setif"], p.free("elite")) == ("", "brigade oc", 4)
    p.next_turn().play(back_from_suez)
    assert (p["Oran"], p["Setif"], p.free("elite")) == ("2 elite oc", "brigade oc, elite oc", 4)
    assert event(p, 62)["Oran"] == "2 elite oc"


def test_amnesty_and_rivalry_last_one_turn():
    p = event(event(Position("algeria-2015"), 63), 34)
    assert (p.now.amnesty, p.now.rivalry, p.ap) == (1, True, 10)
    assert (p.next_turn().now.amnesty, p.now.rivalry) == (0, False)


def test_sartre_can_end_the_war():
    assert event(Position(psl=(1, 50)), 66).winner == "fln"


def test_a_designer_can_change_move_remove_and_add_events():
    edits = {
        "events.sartre.amount": "1d6+2",
        "tables.events.event.11": "Sartre",
        "events.amnesty.effect": "nothing",
        "events.camus.title": "Camus appeals for a truce",
        "events.camus.effect": "amnesty",
        "events.camus.amount": 3,
        "tables.events.event.61": "camus",
    }
    p = Position(rules=edits)
    assert event(p, 12, 4).psl == (44, 50)
    assert (event(p, 63).now.amnesty, event(p, 62).now.amnesty) == (0, 3)
