"""Commands that play games and show them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gcwsim.analysis.result import Listing, json_text
from gcwsim.cli import options as opt
from gcwsim.cli.output import print_json, print_listing, say, warn
from gcwsim.errors import InputError
from gcwsim.stats.intervals import wilson

if TYPE_CHECKING:
    from gcwsim.runs.run import Run


def run(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    games: opt.Games = 10_000,
    seed: opt.Seed = opt.DEFAULT_SEED,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    workers: opt.Workers = None,
    scheduler: opt.Scheduler = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Store the run here as Parquet, or resume or extend it."),
    ] = None,
    detail: Annotated[
        str | None,
        Option(
            metavar="N|all",
            help="With --out: how many games have their turns and rolls stored.",
            show_default="10000",
        ),
    ] = None,
    as_json: opt.Json = False,
) -> None:
    """Simulate games and summarize them."""
    from gcwsim.analysis.feel import FIRST_PLAYER_GAMES, game_feel
    from gcwsim.rules.files import parse_value
    from gcwsim.runs.simulate import simulate
    from gcwsim.runs.stored import is_run_folder

    if is_run_folder(rules):
        raise InputError(
            f"{rules} is a folder, not rules; to resume a stored run, repeat its command with "
            f"--out {rules}, and to read it use `gcwsim report {rules}`"
        )
    if detail is not None and out is None:
        raise InputError("--detail says how many games to store in detail, so it needs --out")
    kept = None if detail is None else parse_value(detail)
    try:
        played = simulate(
            opt.load_rules(rules, sets),
            games,
            seed,
            opt.policies(policy),
            detail=kept if out else 0,
            outcomes=False,
            workers=workers,
            scheduler=scheduler,
            out=out,
        )
    except KeyboardInterrupt:
        if out:
            warn(f"the same command resumes the run in {out}")
        raise
    # The order of play is studied here, so not for a run that was sent to a cluster.
    forced = 0 if scheduler else FIRST_PLAYER_GAMES
    feel = game_feel(played, forced, workers=workers)
    if as_json:
        print_json(played.to_json() | {"feel": feel.to_json()})
        return
    _print_heading(played)
    for listing in (_wins(played), *feel.listings()):
        print_listing(listing)
    _print_footing(played, out)


def _print_heading(run: "Run") -> None:
    game, rules = run.game, run.rules
    players = ", ".join(f"{game.side_name(s)} plays {name}" for s, name in run.policies.items())
    say(f"{game.title} ({rules.name}): {len(run):,} games of seed {run.seed}.\n{players}.")
    for line in rules.changes_in_brief():
        say(line)


def _wins(run: "Run") -> Listing:
    counts = {run.game.side_name(side): wins for side, wins in run.wins.items()}
    rows = [
        (name, f"{count:,}", wilson(count, len(run)).percent())
        for name, count in (counts | {"undecided": run.undecided}).items()
    ]
    return Listing("Who wins", ("winner", "games", "rate (95% interval)"), rows)


def _print_footing(run: "Run", out: Path | None) -> None:
    sentences = re.split(r"(?<=\.) ", run.game.caveat)
    say("\n" + " ".join([each for each in sentences if "win rate" in each.lower()] or sentences))
    speed = f"{len(run) / run.seconds:,.0f} games a second"
    say(
        f"\n{run.totals.turns_played:,} turns in {run.seconds:.2f} s, {speed}. Digest {run.digest}."
    )
    if out:
        say(f"Stored in {out}")


def replay(
    rules: opt.RulesOrRun = opt.DEFAULT_RULES,
    game: Annotated[int, Option(help="The game's number in its run, from 0.")] = 0,
    seed: Annotated[
        int | None, Option(help="The seed of its run.", show_default=str(opt.DEFAULT_SEED))
    ] = None,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    as_json: opt.Json = False,
) -> None:
    """Tell one game, step by step. It is plain text, for less or grep."""
    from gcwsim.runs.replay import replay
    from gcwsim.runs.stored import is_run_folder, read_run

    if not is_run_folder(rules):
        seed = opt.DEFAULT_SEED if seed is None else seed
        told = replay(opt.load_rules(rules, sets), game, seed, opt.policies(policy))
    elif seed is not None or sets or policy:
        raise InputError(
            f"{rules} has its own rules and seed; leave out --seed, --set and --policy"
        )
    else:
        told = read_run(rules).replay(game)
    print(json_text(told.to_json()) if as_json else told.text)
