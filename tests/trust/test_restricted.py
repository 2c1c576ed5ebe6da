import pytest

import gcwsim
from tests.trust.arena import race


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
    # The Government starts far behind, and only Civic Action pays enough to catch up.
    rules = gcwsim.load("greece", race(5) | {"start.government": 40, "start.dse": 60})
    cells = {key: "A(+1)" for key in rules.flat if key.startswith("tables.civic.")}
    calm = {"control.garrison_dice": 0, "control.garrison_penalty": 0}
    rules = gcwsim.load(rules, cells | calm | {"results.A(+1).times": 9})
    free, bound = tmp_path / "free.toml", tmp_path / "bound.toml"
    free.write_text('extends = "random"\nforbid = ["guerrilla", "kinetic", "resettlement"]')
    bound.write_text(free.read_text().replace("[", '["civic", '))
    players = [{"government": policy, "dse": "passive"} for policy in (free, bound)]
    result = gcwsim.restrict(rules, 600, 1, players[0], side="government", options=["civic"])
    runs = [gcwsim.simulate(rules, 300, 1, pair) for pair in players]
    with_it, without = ((run.wins["government"] + run.undecided / 2) / 300 for run in runs)
    assert verdicts(result) == {"civic": "valuable"}
    assert result.worths[0].worth.value == pytest.approx(with_it - without)
