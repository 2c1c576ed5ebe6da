"""Positions: saved from games under random rules, and as a person types them."""

import random

import pytest

import gcwsim
from gcwsim import InputError
from gcwsim.runs.replay import replay_job
from tests.algeria.random_rules import random_job
from tests.algeria.referee import referee

AREAS = gcwsim.load("algeria").values.map.areas
CITY, PLAIN, ABROAD = (
    next(area.name for area in AREAS if area.terrain == terrain)
    for terrain in ("urban", "rural", "foreign")
)


def position(*units, **keys):
    rows = [{"area": area, "type": kind, **dict(*more)} for area, kind, *more in units]
    return gcwsim.load("algeria", {"position": keys | ({"units": rows} if rows else {})})


def goes_on_as_before(job, whole, turn):
    rules = whole.rules_at(turn)
    rest = replay_job(job.under(rules), whole.number)
    later = [[event for event in told.events if event["turn"] >= turn] for told in (whole, rest)]
    assert later[0] == later[1]
    referee(rules.to_data(), rest.events)
    assert f"Position at the start of turn {turn}" in rest.text
    return rules.values.position


@pytest.mark.slow(after=5)
@pytest.mark.parametrize("seed", range(20))
def test_under_random_rules_a_saved_game_goes_on_as_before(seed):
    whole = replay_job(job := random_job(seed), 0)
    goes_on_as_before(job, whole, random.Random(seed).randint(1, whole.events[-1]["turn"]))


@pytest.mark.parametrize("cause", ["suez", "nato", "coup"])
def test_counters_that_are_off_the_map_are_saved(cause):
    rules = gcwsim.load("algeria-2015", {"start.government": 25})
    for number in range(300):
        whole = gcwsim.replay(rules, number, policies={"fln": "passive"})
        left = [e["turn"] for e in whole.events if e["event"] == "leave" and e["cause"] == cause]
        if left and left[0] < whole.events[-1]["turn"]:
            saved = goes_on_as_before(whole.job, whole, left[0] + 1)
            assert any(unit.at_suez for unit in saved.units) == (cause == "suez")
            assert bool(saved.disbanded) == (cause == "coup")
            return
    pytest.fail(f"no game lost a unit to {cause}")


def test_a_position_with_every_default_is_the_set_up():
    assert gcwsim.simulate(position(), 30).digest == gcwsim.simulate("algeria", 30).digest


def test_a_typed_position_takes_the_rest_from_its_scenario():
    units = (CITY, "police"), (PLAIN, "band"), (PLAIN, "brigade", {"neutralized": True})
    start = gcwsim.replay(position(*units, turn=5, ap=7, scores={"fln": 33})).positions[0]
    usual = gcwsim.replay("algeria").positions[0]
    assert (start["turn"], start["ap"], start["air"]) == (4, 7, usual["air"])
    assert start["scores"] == usual["scores"] | {"fln": 33}
    assert start["control"] == {"government": [CITY], "fln": [PLAIN]}
    assert sorted(unit["box"] for unit in start["units"]) == ["oc", "ptl", "ug"]


@pytest.mark.parametrize(
    ("units", "keys", "cause"),
    [
        ([], {"resettled": [CITY]}, "not Rural"),
        ([], {"border_zone": 8}, "has only"),
        ([], {"past_events": ["nothing at all"]}, "there is no event"),
        ([], {"oas": True, "oas_area": PLAIN}, "an Urban area"),
        ([], {"disbanded": ["elite"] * 60}, "the position uses"),
        ([("Atlantis", "band")], {}, "item 1.area: there is no area"),
        ([(CITY, "bnd")], {}, "did you mean 'band'"),
        ([(ABROAD, "band")], {}, "closed until it is independent"),
        ([(ABROAD, "police")], {}, "closed to Government units"),
        ([(PLAIN, "front")], {"resettled": [PLAIN]}, "one Front at most"),
        ([(CITY, "police", {"at_suez": True})], {}, "only elite units"),
        ([(CITY, "dispersed", {"count": 63})], {}, "counters.division: the position uses 63"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(units, keys, cause):
    with pytest.raises(InputError, match=cause):
        position(*units, **keys)


def test_purchases_are_the_orders_of_the_replay():
    run = gcwsim.simulate("algeria", 2)
    orders = [e for e in run.replay(1).events if e["event"] == "order"]
    rows = run.purchases.query("game == 1")[["turn", "side", "type", "region", "cost", "free"]]
    keys = ("turn", "side", "order", "area", "cost", "free")
    assert orders
    assert rows.astype(object).where(rows.notna(), None).to_numpy().tolist() == [
        [order[key] for key in keys] for order in orders
    ]


@pytest.mark.parametrize("key", ["terror", "resettled"])
def test_france_takes_no_marker(key):
    with pytest.raises(gcwsim.InputError, match="France is abroad"):
        gcwsim.load("algeria", {"position": {"turn": 2, key: ["France"]}})
