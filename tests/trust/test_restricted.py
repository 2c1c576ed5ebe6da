import pytest

import gcwsim
from tests.trust.arena import favouring_government, race


def verdicts(result):
    return dict(zip(result.frame["option"], result.frame["verdict"], strict=True))


def test_a_ruinous_option_is_a_trap_and_a_missing_one_unused():
    planted = {"resettlement.government_dice": 10, "counters.airstrike": 0}
    rules = gcwsim.load("greece", race(3) | planted | {"start.government": 85, "start.dse": 30})
    players, options = {"government": "random", "dse": "passive"}, ["resettlement", "airstrike"]
    result = gcwsim.restrict(rules, 900, 1, players, options=options)
    assert verdicts(result) == {"resettlement": "trap", "airstrike": "unused"}
    assert "Better without: resettlement" in result.summary


def test_an_option_that_wins_is_valuable_by_the_difference_of_two_runs(tmp_path):
    rules = favouring_government(8, 0.3)
    cells = {key: "A(+1)" for key in rules.flat if key.startswith("tables.civic.")}
    rules = gcwsim.load(rules, cells | {"results.A(+1).times": 9})
    (tmp_path / "without.toml").write_text('forbid = ["civic"]')
    result = gcwsim.restrict(rules, 600, side="government", options=["civic"])
    runs = [
        gcwsim.simulate(rules, 300, 1, {"government": p})
        for p in ("standard", tmp_path / "without.toml")
    ]
    free, bound = ((run.wins["government"] + run.undecided / 2) / 300 for run in runs)
    assert verdicts(result) == {"civic": "valuable"}
    assert result.worths[0].worth.value == pytest.approx(free - bound)
