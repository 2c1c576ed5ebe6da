"""Do each side every plain favour in turn, and see that none clearly hurts it.

    python benchmarks/favours.py [RULES] [--games N] [--policy SIDE=NAME_OR_FILE]...

A favour is a lower price, more counters or more movement. A player whom one hurts is misjudging
something, and would mislead a designer who tried that edit. Exits with 1 if the whole interval of
any change lies below -1 percentage point.
"""

from collections.abc import Iterator

import typer

import gcwsim
from gcwsim.cli import options as opt
from gcwsim.games import game_of
from gcwsim.rules.ruleset import Rules

CLEAR_HARM = -0.01
INSURGENTS = {"cadre", "front", "band", "partisan", "failek"}
INSURGENT_MISSIONS = {"propaganda", "strike", "move", "raid", "harass"}


def owner(key: str) -> int:
    words = set(key.replace("_", ".").split("."))
    return int(bool(words & (INSURGENTS | INSURGENT_MISSIONS)))


def favours(rules: Rules) -> Iterator[tuple[str, int]]:
    for key, value in rules.flat.items():
        if key.startswith("costs.") and value:
            yield from ((key, lower) for lower in sorted({value - 1, value // 2, value // 4})[::-1])
        elif key.startswith("counters."):
            yield key, value + max(1, value // 2)
        elif key.startswith("units.") and key.endswith(".movement"):
            yield key, value + 1


def main(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    policy: opt.PolicyChoices = None,
    games: opt.Games = 4_000,
    seed: opt.Seed = opt.DEFAULT_SEED,
) -> None:
    baseline, harmful = gcwsim.load(rules), 0
    sides, players = game_of(baseline).sides, opt.policies(policy)
    edits = list(favours(baseline))
    variants = [gcwsim.load(baseline, {key: value}) for key, value in edits]
    result = gcwsim.compare(baseline, *variants, games=games, seed=seed, policies=players)
    for (key, value), told in zip(edits, result.to_json()["comparisons"], strict=True):
        change, sign = told["difference"], 1 - 2 * owner(key)
        low, middle, high = sorted(sign * change[end] for end in ("low", "value", "high"))
        harmful += high < CLEAR_HARM
        print(
            f"{f'{key}={value}':32} {sides[owner(key)]:10} {100 * middle:+5.1f} "
            f"({100 * low:+.1f} to {100 * high:+.1f}){'  HURTS' * (high < CLEAR_HARM)}"
        )
    print(f"{harmful} of {len(edits)} favours clearly hurt, in {games:,} games each.")
    raise typer.Exit(int(harmful > 0))


if __name__ == "__main__":
    typer.run(main)
