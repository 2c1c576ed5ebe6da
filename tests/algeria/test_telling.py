"""What a replay's text and a run's frames say, against the game's own log."""

import re

import pytest

import gcwsim
from gcwsim.runs.replay import replay_job
from tests.algeria.random_rules import random_job

ROLL = r"rolls? (?:.*= )?(-?\d+), needs (-?\d+) or (less|more), (?:and )?(\w+)"
SUCCESSES = {"found", "escapes", "recovers"}


@pytest.mark.parametrize("seed", range(6))
def test_each_roll_gives_the_number_needed_and_reasons_that_add_up(seed):
    """Were a reason missing or wrong, the total told would not be the one that the kernel used."""
    for number in range(4):
        told = replay_job(random_job(seed), number)
        kinds = ("contact", "evasion", "recovery_roll")
        totals = [e["roll"] + e.get("modifier", 0) for e in told.events if e["event"] in kinds]
        rolls = re.findall(ROLL, told.text)
        assert [int(total) for total, *_ in rolls] == totals
        for total, needed, way, outcome in rolls:
            margin = (int(total) - int(needed)) * (1 if way == "more" else -1)
            assert (margin >= 0) == (outcome in SUCCESSES)
        assert not re.search(r"rolls? \d+ [-+]\d+ [^(]", told.text)


def test_conflicts_have_the_types_of_unit_on_each_side():
    rules = gcwsim.load("algeria", {"scenario": 1958})
    rolls = gcwsim.simulate(rules, 50).conflicts
    assert (
        rolls.query("table == 'combat'")[["government_types", "fln_types"]].notna().all(axis=None)
    )
    assert set(rolls.query("mission == 'civil_affairs'")["government_types"]) == {"police"}
    propaganda = rolls.query("mission == 'propaganda'")
    assert propaganda["government_types"].isna().all() and "cadre" in set(propaganda["fln_types"])
