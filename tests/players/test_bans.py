"""A learned player keeps to what its policy forbids, and to no more than that."""

import gcwsim

BARGAIN = {
    "units.mountain": {"like": "lok", "factors": [6, 8, 10, 12]},
    "costs.mountain": 0,
    "counters.mountain": 4,
    "turn_limit": 7,
}


def played(*forbid):
    policy = {"extends": "expert", "forbid": list(forbid)}
    return gcwsim.simulate(gcwsim.load("greece", BARGAIN), 20, policies={"government": policy})


def test_a_ban_on_a_table_leaves_a_designer_s_unit_alone():
    run = played("civic")
    assert "civic" not in set(run.conflicts.query("attacker == 'government'")["table"])
    assert "mountain" in set(run.purchases["type"])


def test_a_ban_on_a_type_covers_those_like_it():
    assert not {"lok", "mountain"} & set(played("lok", "improvement").purchases["type"])
