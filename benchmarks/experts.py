"""How strong a game's experts are, on fresh dice, with an undecided game as half.

    python benchmarks/experts.py [RULES] [--games N] [--maps N] [--players FILE]

Each side meets every scripted style, beside what `standard` scores there. With `--maps`, it then
meets `standard` on that many random maps, up to larger than any that it practised on.
"""

from random import Random
from typing import Annotated

import numpy as np
import typer

import gcwsim
from gcwsim.cli import options as opt
from gcwsim.experiments.shared.matches import mean_score
from gcwsim.games import game_of
from gcwsim.games.greece.spec.practice import random_map
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.paired import lead

FRESH_SEED = 2026


def scores(rules: Rules, side: str, players: dict[str, str], games: int) -> np.ndarray:
    run = gcwsim.simulate(rules, games, FRESH_SEED, players, detail=0)
    winners = run.games["winner"]
    return ((winners == side) + 0.5 * (winners == "undecided")).to_numpy()


def unseen_maps(rules: Rules, count: int) -> list[Rules]:
    rng, found = Random(FRESH_SEED), []
    while len(found) < count:
        try:
            found.append(gcwsim.load(rules, random_map(rules, rng, most_regions=60, top_value=12)))
        except gcwsim.InputError:
            continue  # too many counters
    return found


def main(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    sets: opt.Sets = None,
    games: opt.Games = 1000,
    maps: Annotated[int, typer.Option(help="Greek maps to try.")] = 0,
    players: Annotated[str, typer.Option(help="Trained players to measure.")] = "expert",
) -> None:
    loaded = opt.load_rules(rules, sets)
    game = game_of(loaded)
    for side, other in zip(game.sides, game.players[::-1], strict=True):
        for style in other.styles:
            plain, strong = (
                mean_score(scores(loaded, side, {side: own, other.side: style}, games))
                for own in ("standard", players)
            )
            print(f"{side} against {style}: {strong.percent()}; standard {plain.value:.1%}")
    both = scores(loaded, game.sides[0], dict.fromkeys(game.sides, players), games)
    print(f"{game.sides[0]}, with both sides learned: {mean_score(both).percent()}")
    for board in unseen_maps(loaded, maps):
        regions = board.values.map.regions
        told = [f"{len(regions)} Regions worth up to {max(each.dse for each in regions)}"]
        for side in game.sides:
            plain, strong = (
                scores(board, side, {side: p}, games // 5) for p in ("standard", players)
            )
            gain = lead(strong, plain)
            told.append(
                f"{side} {plain.mean():.0%} to {strong.mean():.0%}{' WORSE' * (gain.high < 0)}"
            )
        print("; ".join(told))


if __name__ == "__main__":
    typer.run(main)
