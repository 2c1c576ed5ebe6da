"""The commands that show policies, and train learned ones."""

from pathlib import Path
from typing import Annotated

from typer import Option

from gcwsim.analysis.result import Listing
from gcwsim.cli import options as opt
from gcwsim.cli.output import print_json, print_listing, say, show, warn
from gcwsim.errors import InputError
from gcwsim.shell import command
from gcwsim.stats.figures import listed


def policies(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    policy: Annotated[
        list[str] | None,
        Option(metavar="SIDE=NAME_OR_FILE", help="Print this policy whole, as a file to edit."),
    ] = None,
    as_json: opt.Json = False,
) -> None:
    """List the built-in policies, or print one with the meaning of every weight."""
    from gcwsim.experiments.policy_files import learned_text, policy_json, policy_text
    from gcwsim.games import game_of, load

    game = game_of(load(rules))
    if len(policy or ()) > 1:
        raise InputError("give --policy once: a file holds one policy")
    named = [(game.players[game.side_index(s)], [n]) for s, n in opt.policies(policy).items()]
    wanted = named or [(player, list(player.built_in)) for player in game.players]
    found = [(player, player.load(name)) for player, names in wanted for name in names]
    if as_json:
        print_json({"policies": [policy_json(each) for _, each in found]})
    elif named:
        player, chosen = found[0]
        heading = f"{chosen.name}, for {game.title}. It may forbid: {', '.join(player.options)}."
        if chosen.networks:
            heading += " It is learned, and so has no weights to edit."
            print(learned_text(chosen, heading, chosen.file or chosen.name), end="")
        else:
            print(policy_text(player, chosen, heading), end="")
    else:
        rows = [(each.side, each.name, each.description) for _, each in found]
        print_listing(Listing(f"Policies of {game.title}", ("side", "name", "plays"), rows))
        if others := game.players[0].experts[1:]:
            say(f"\n{listed(others)} were trained apart from expert, which is the best of them.")
        example = command("policies", rules, "--policy", f"{game.sides[1]}=standard")
        if game.players[1].weights:
            say(f"\nTo edit one: {example} > my-policy.toml")


def train(
    out: Annotated[
        Path,
        Option(metavar="FILE", help="Write, or replace, this file of players."),
    ],
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    games: Annotated[
        int | None, opt.count("How many games to learn from.", show_default="a few minutes' worth")
    ] = None,
    seed: opt.Seed = opt.DEFAULT_SEED,
    sets: opt.Sets = None,
    workers: opt.Workers = None,
    scheduler: opt.Scheduler = None,
    results: Annotated[
        Path | None, Option(metavar="DIR", help="Write the learning curve's chart and CSV here.")
    ] = None,
    as_json: opt.Json = False,
) -> None:
    """Train both sides on your rules. After Ctrl-C, the same command resumes."""
    from gcwsim.experiments.train.play import train

    opt.claim_output(results, "train")
    try:
        resolved = opt.load_rules(rules, sets)
        found = train(resolved, out, games, seed, workers=workers, scheduler=scheduler)
    except KeyboardInterrupt:
        warn("repeat the command to carry on from here")
        raise
    show(found, as_json, results)
    if not as_json:
        edits = [word for text in sets or () for word in ("--set", text)]
        say(f"\nWrote {out}. To play them: {command('run', rules, *edits, '--players', out)}")
