"""The command that shows policies."""

from typing import Annotated

from typer import Option

from gcwsim.analysis.result import Listing
from gcwsim.cli import options as opt
from gcwsim.cli.output import print_json, print_listing, say
from gcwsim.errors import InputError
from gcwsim.shell import command


def policies(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    policy: Annotated[
        list[str] | None,
        Option(metavar="SIDE=NAME_OR_FILE", help="Print this policy whole, as a file to edit."),
    ] = None,
    as_json: opt.Json = False,
) -> None:
    """List the built-in policies, or print one with the meaning of every weight."""
    from gcwsim.experiments.policy_files import policy_text
    from gcwsim.games import game_of, load

    game = game_of(load(rules))
    if len(policy or ()) > 1:
        raise InputError("give --policy once: a file holds one policy")
    named = [(game.players[game.side_index(s)], [n]) for s, n in opt.policies(policy).items()]
    wanted = named or [(player, list(player.built_in)) for player in game.players]
    found = [(player, player.load(name)) for player, names in wanted for name in names]
    if as_json:
        print_json({"policies": [each.to_data() for _, each in found]})
    elif named:
        player, chosen = found[0]
        heading = f"{chosen.name}, for {game.title}. It may forbid: {', '.join(player.options)}."
        print(policy_text(player, chosen, heading), end="")
    else:
        rows = [(each.side, each.name, each.description) for _, each in found]
        print_listing(Listing(f"Policies of {game.title}", ("side", "name", "plays"), rows))
        example = command("policies", rules, "--policy", f"{game.sides[1]}=standard")
        say(f"\nTo edit one: {example} > my-policy.toml")
