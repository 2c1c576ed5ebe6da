"""Commands that ask how far a result depends on the players and the assumptions."""

from pathlib import Path
from typing import Annotated

from typer import Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import say, show, warn
from gcwsim.errors import InputError
from gcwsim.folders import check_free, prepare_folder
from gcwsim.inputs import refuse_inputs

BUDGET = "The budget: how many games to play in all."
Budget = Annotated[int, opt.count(BUDGET)]


@opt.playing
def tournament(
    play: opt.Play,
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    games: Budget = 100_000,
    policy: Annotated[
        list[str] | None,
        Option(metavar="SIDE=NAME_OR_FILE", help="One more entrant. Repeatable, for either side."),
    ] = None,
    players: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="One more entrant for both sides.")
    ] = None,
    only: Annotated[
        bool, Option("--only", help="A side with entrants named leaves out the built-in ones.")
    ] = False,
    experts: Annotated[
        bool, Option(help="Enter the built-in experts, whose games are much slower.")
    ] = True,
    write_mix: Annotated[
        Path | None, Option(metavar="FILE", help="Write the equilibrium as a mix file.")
    ] = None,
    force: opt.Force = False,
) -> None:
    """Play every policy against every opposing one, and find the equilibrium."""
    from gcwsim.experiments.mixes import member_files
    from gcwsim.experiments.tournament.play import entrants as field_of
    from gcwsim.experiments.tournament.play import tournament
    from gcwsim.games import game_of

    resolved = opt.load_rules(rules, play.sets)
    game = game_of(resolved)
    entrants = {side: [players] for side in game.sides} if players else {}
    for text in policy or ():
        for side, source in opt.policies([text]).items():
            entrants.setdefault(game.sides[game.side_index(side)], []).append(source)
    opt.claim_output(play.out, "tournament")
    if write_mix:
        field = field_of(game, entrants, only, experts)
        for player, members in zip(game.players, field, strict=True):
            refuse_inputs(f for each in members for f in member_files(player, each, write_mix))
        check_free([write_mix], force)
    played = tournament(
        resolved,
        games,
        play.seed,
        entrants,
        only=only,
        experts=experts,
        **play.pool,
    )
    try:
        written = played.write_mix(write_mix, force) if write_mix else []
    finally:
        show(played, play.as_json, play.out)
    if written:
        _tell_written(written, play.as_json)


@opt.playing
def exploit(
    play: opt.Play,
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    side: Annotated[
        str | None, Option(help="The side that looks for a reply.", show_default="the first")
    ] = None,
    search: Annotated[
        str | None,
        Option(
            metavar="weights|training",
            help="Tune a scripted policy's weights, or train the expert, which finds much more.",
            show_default="weights, unless the side's own policy is learned",
        ),
    ] = None,
    games: Annotated[
        int | None,
        opt.count(BUDGET, show_default="200,000, or for training as many as `train` takes"),
    ] = None,
    policy: Annotated[
        list[str] | None,
        Option(metavar="SIDE=NAME_OR_FILE", help="The opponent, or where the search starts."),
    ] = None,
    mix: Annotated[
        Path | None,
        Option(metavar="FILE", help="The mix to reply to.", show_default="the shipped equilibrium"),
    ] = None,
    rounds: Annotated[
        int | None, opt.count("Let each side reply in turn, at most this many times.")
    ] = None,
    keep_bans: Annotated[
        bool, Option("--keep-bans", help="Search the weights only, not what the policy forbids.")
    ] = False,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE|DIR",
            help="Write the policy to this .toml file (a trained one also to .json), or with the "
            "chart, CSV and JSON to this folder.",
            show_default="SIDE-reply.toml or .json",
        ),
    ] = None,
    force: opt.Force = False,
) -> None:
    """Search for a side's best reply, and write it as a policy file."""
    from gcwsim.experiments.exploit.play import TRAINING, chosen_search, exploit
    from gcwsim.experiments.exploit.result import Exploit
    from gcwsim.experiments.mixes import load_mixes
    from gcwsim.runs.job import Job

    resolved = opt.load_rules(rules, play.sets)
    job = Job.of(resolved, play.policies if rounds is None else None)
    own = job.policies[job.game.side_index(side) if side else 0]
    suffixes = (".toml", ".json") if chosen_search(search, own) == TRAINING else (".toml",)
    file = out if out and out.suffix.lower() in suffixes else None
    if file and rounds is not None:
        raise InputError("--rounds writes several policies, so give --out a folder")
    if file:
        load_mixes(job.game, mix)  # it and its members are inputs too
        is_pair = ".json" in suffixes and (
            file.suffix.lower() == ".toml" or (keep_bans and own.forbid)
        )
        check_free([file, *map(file.with_suffix, suffixes)] if is_pair else [file], force)
    elif out:
        opt.claim_output(out, "exploit")
    else:
        prepare_folder(".")
    found = exploit(
        resolved,
        side,
        games,
        play.seed,
        play.policies,
        search=search,
        mix=mix,
        rounds=rounds,
        keep_bans=keep_bans,
        **play.pool,
    )
    try:
        if file and isinstance(found, Exploit):
            written = found.write_files(file, force)
        else:
            written = found.save(out) if out else found.write_policies(".")
    finally:
        show(found, play.as_json)
    _tell_written(written, play.as_json)


@opt.experiment
def restrict(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    side: Annotated[
        str | None, Option(help="The side whose options are forbidden.", show_default="each")
    ] = None,
    options: Annotated[
        list[str] | None,
        Option("--option", metavar="NAME", help="One to forbid. Repeatable.", show_default="each"),
    ] = None,
    margin: Annotated[float, opt.fraction("An option worth less than this is needless.")] = 0.01,
    games: Budget = 100_000,
) -> None:
    """Forbid a side one option at a time, and show what each is worth."""


@opt.experiment
def sensitivity(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    side: opt.Side = None,
    games: Budget = 100_000,
    sobol: Annotated[int, opt.count("Spend half the budget on Sobol indices for N leaders.")] = 0,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=LO:HI|A,B", help="Vary this key too, or over this range. Repeatable."),
    ] = None,
    only: Annotated[bool, Option("--only", help="Vary nothing but the keys of --vary.")] = False,
) -> None:
    """Rank the assumed rules by how far they move the win rate."""


def _tell_written(paths: list[Path], as_json: bool) -> None:
    names = ", ".join(map(str, paths))
    if as_json:
        warn(f"wrote {names}")
    else:
        say(f"\nWrote {names}")
