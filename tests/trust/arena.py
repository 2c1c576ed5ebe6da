"""Short games whose balance the tests set themselves, whatever the built-in values are."""

from functools import cache

import gcwsim

PASSIVE = {"government": "passive", "dse": "passive"}


def race(turns):
    """Overrides by which whoever leads after so many turns wins."""
    return {
        "optional.victory_check": True,
        "victory_check.every": turns,
        "victory_check.lead": 1,
        "victory_check.checks": 1,
        "turn_limit": turns,
    }


@cache
def favouring_government(turns, rate, government="standard", dse="standard"):
    """A race with the least head start that gives the Government this win rate."""
    players = {"government": government, "dse": dse}
    for start in range(10, 91, 2):
        starts = {"start.government": start, "start.dse": 100 - start}
        rules = gcwsim.load("greece", race(turns) | starts)
        run = gcwsim.simulate(rules, 100, policies=players, detail=0)
        if run.win_rate["government"].value >= rate:
            return rules
    raise AssertionError("no head start is enough")
