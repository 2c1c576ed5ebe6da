"""Games under random house rules. `python -m tests.algeria.invariants N` checks N sets of them."""

import random
import sys

import gcwsim
from tests.algeria.random_rules import additions, house_rules
from tests.algeria.referee import referee

STYLES = ("standard", "random")


def check_house_rules(seed, styles=STYLES):
    """The referee accepts a game, and the same game saved at some turn, which ends as it did."""
    rng = random.Random(seed)
    edition = rng.choice(["algeria", "algeria-2000", "algeria-2015"])
    scenario = 1954 if edition == "algeria-2000" else rng.choice([1954, 1958, 1960])
    base = gcwsim.load(edition, {"scenario": scenario, "turn_limit": 6, "start.government": 80})
    rules = gcwsim.load(base, {} if edition == "algeria-2000" else additions(rng, base))
    rules = gcwsim.load(rules, house_rules(rng, rules))
    policies = {side: rng.choice(styles) for side in ("government", "fln")}
    whole = gcwsim.replay(rules, seed, policies=policies)
    turn = rng.randint(1, whole.events[-1]["turn"])
    rest = gcwsim.replay(whole.rules_at(turn), seed, policies=policies)
    for game in (whole, rest):
        referee(game.job.rules.to_data(), game.events)
        assert game.text
    assert [e for e in rest.events if e["turn"] >= turn] == [
        e for e in whole.events if e["turn"] >= turn
    ]


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        print(f"seed {seed}", flush=True)  # so that a crash names its rules
        check_house_rules(seed)
