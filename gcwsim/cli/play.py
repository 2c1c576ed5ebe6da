"""Commands that play games and show them."""

from typing import Annotated

from typer import Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import print_json, say


def run(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    games: opt.Games = 10_000,
    seed: opt.Seed = opt.DEFAULT_SEED,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    workers: opt.Workers = None,
    scheduler: opt.Scheduler = None,
    as_json: opt.Json = False,
) -> None:
    """Simulate games and summarize them."""
    from gcwsim.runs.simulate import simulate

    played = simulate(
        opt.load_rules(rules, sets),
        games,
        seed,
        opt.policies(policy),
        detail=0,
        outcomes=False,
        workers=workers,
        scheduler=scheduler,
    )
    if as_json:
        print_json(played.to_json())
    else:
        say(played.summary)


def replay(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    game: Annotated[int, Option(help="The game's number in its run, from 0.")] = 0,
    seed: opt.Seed = opt.DEFAULT_SEED,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    as_json: opt.Json = False,
) -> None:
    """Tell one game, step by step."""
    from gcwsim.runs.replay import replay

    told = replay(opt.load_rules(rules, sets), game, seed, opt.policies(policy))
    if as_json:
        print_json({"game": game, "seed": seed, "events": told.events})
    else:
        print(told.text)
