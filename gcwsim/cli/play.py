"""Commands that play games: to sum them up, to show one, or to time them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from gcwsim.analysis.result import Listing, json_text
from gcwsim.cli import options as opt
from gcwsim.cli.output import print_json, print_listing, say, show, warn
from gcwsim.errors import InputError
from gcwsim.shell import command, quoted
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import wilson

if TYPE_CHECKING:
    from gcwsim.runs.replay import Replay
    from gcwsim.runs.run import Run


@opt.playing
def run(
    play: opt.Play,
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    games: Annotated[
        int | None,
        opt.count("How many games to play; with --precision, the most.", show_default="10000"),
    ] = None,
    precision: opt.Precision = None,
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
    verbose: opt.Verbose = False,
) -> None:
    """Simulate games and summarize them."""
    from gcwsim.analysis.feel import FIRST_PLAYER_GAMES, game_feel
    from gcwsim.runs.pool import open_pool
    from gcwsim.runs.simulate import simulate
    from gcwsim.runs.store.read import is_run_folder

    if is_run_folder(rules):
        raise InputError(
            f"{rules} is a folder, not rules; to resume a stored run, repeat its command with "
            f"--out {quoted(rules)}, and to read it use `{command('report', rules)}`"
        )
    if detail is not None and out is None:
        raise InputError("--detail says how many games to store in detail, so it needs --out")
    kept = detail and opt.count_or_text(detail)
    loaded, policies = opt.load_rules(rules, play.sets), play.policies
    try:
        with open_pool(play.workers, play.scheduler) as pool:
            options: dict[str, Any] = {"detail": kept if out else 0, "outcomes": False, "out": out}
            played = simulate(
                loaded, games, play.seed, policies, precision=precision, workers=pool, **options
            )
            forced = FIRST_PLAYER_GAMES * (verbose or play.as_json)
            feel = game_feel(played, forced, luck=verbose, workers=pool)
    except KeyboardInterrupt:
        if out:
            warn(f"the same command resumes the run in {out}")
        raise
    for note in played.notes:
        warn(f"note: {note}")
    if play.as_json:
        print_json(played.to_json() | {"feel": feel.json_fields()})
        return
    say(f"{_answer(played)}\n")
    _print_heading(played)
    print_listing(_wins(played))
    say(f"\n{feel.summary}")
    for listing in feel.listings() if verbose else ():
        print_listing(listing)
    if not verbose:
        say("Add --verbose for more, such as where the points come from.")
    _print_footing(played, out)


def _answer(run: "Run") -> str:
    first, second = run.game.side_names
    one, other = (percent(rate.value) for rate in run.win_rate.values())
    return f"The {first} wins {one} of these games, and the {second} {other}."


def _print_heading(run: "Run") -> None:
    game, rules = run.game, run.rules
    players = ", ".join(f"{game.side_name(s)} plays {name}" for s, name in run.policies.items())
    say(f"{game.title} ({rules.name}): {len(run):,} games of seed {run.seed}.\n{players}.")
    if run.job.set_up_note:
        say(run.job.set_up_note)
    for line in rules.changes_in_brief():
        say(line)


def _wins(run: "Run") -> Listing:
    rows = [
        (run.game.side_name(side), f"{run.wins[side]:,}", rate.percent())
        for side, rate in run.win_rate.items()
    ]
    rows.append(("undecided", f"{run.undecided:,}", wilson(run.undecided, len(run)).percent()))
    note = "The luck of the dice is taken out of the win rates, but not out of the counts."
    return Listing(
        "Who wins",
        ("winner", "games", "rate (95% interval)"),
        rows,
        note if run.rates_without_luck else "",
    )


def _print_footing(run: "Run", out: Path | None) -> None:
    from gcwsim.analysis.caveat import caveat

    sentences = re.split(r"(?<=\.) ", caveat(run.rules, run.job))
    say("\n" + " ".join([each for each in sentences if "win rate" in each.lower()]))
    speed = f"{len(run) / run.seconds:,.0f} games a second"
    say(
        f"\n{run.totals.turns_played:,} turns in {run.seconds:.2f} s, {speed}. Digest {run.digest}."
    )
    if out:
        say(f"Stored in {out}")


def replay(
    rules: opt.RulesOrRun = opt.DEFAULT_RULES,
    game: Annotated[int, opt.count("The game's number in its run, from 0.")] = 0,
    seed: Annotated[
        int | None, opt.count("The seed of its run.", show_default=str(opt.DEFAULT_SEED))
    ] = None,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    players: opt.Players = None,
    turn: Annotated[int | None, opt.count("With --out: the turn whose start is saved.")] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write a page with the map as .html, or the position at --turn as .toml or .xlsx.",
        ),
    ] = None,
    force: opt.Force = False,
    as_json: opt.Json = False,
) -> None:
    """Tell one game step by step, as text or as a page with the map, or save a position."""
    from gcwsim.runs.replay import replay
    from gcwsim.runs.store.read import is_run_folder, read_run

    is_page = out is not None and out.suffix.lower() == ".html"
    if not is_page and (turn is None) != (out is None):
        raise InputError(
            "to save a position, give both --turn and --out, such as --out turn6.toml; "
            "for a page with the map, give --out game.html"
        )
    if not is_run_folder(rules):
        seed = opt.DEFAULT_SEED if seed is None else seed
        told = replay(opt.load_rules(rules, sets), game, seed, opt.policies(policy, players))
    elif seed is not None or sets or policy or players:
        raise InputError(
            f"{rules} has its own rules and seed; leave out --seed, --set, --policy and --players"
        )
    else:
        told = read_run(rules).replay(game)
    if out is None:
        print(json_text(told.to_json()) if as_json else told.text)
        return
    written = told.save(out, turn, overwrite=force)
    if is_page and as_json:
        print_json({"written": str(written), **told.to_json()})
    elif is_page:
        say(f"Wrote {written}. Open it in a browser.")
    else:
        _tell_of_position(told, written, turn, as_json)


def _tell_of_position(told: "Replay", written: Path, turn: int | None, as_json: bool) -> None:
    from gcwsim.experiments.shared.command_line import job_arguments
    from gcwsim.games import load

    arguments = job_arguments(told.job.under(load(written)))
    same_game = command("replay", *arguments, "--game", told.number) if arguments else None
    if as_json:
        saved = {"written": str(written), "game": told.number, "turn": turn, "command": same_game}
        print_json(saved | told.job.to_json())
        return
    say(f"Wrote {written}")
    if arguments:
        say(f"To play the same game on: {same_game}")
        say(f"To see who is winning there: {command('run', *arguments)}")


@opt.playing
def bench(
    play: opt.Play,
    rules: Annotated[
        list[str] | None,
        Argument(metavar="[RULES]...", help="The rules to time.", show_default="every game"),
    ] = None,
    games: opt.Games = 10_000,
    workers: Annotated[
        int | None, opt.count("The most threads to try.", show_default="all cores")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Also time the Dask cluster at this address.")
    ] = None,
    repeats: Annotated[int, opt.count("Each time is the median of this many.")] = 3,
) -> None:
    """Measure games and turns a second on this machine."""
    from gcwsim.experiments.bench import bench

    if play.sets and not rules:
        raise InputError("--set needs the rules that it changes: name them after `bench`")
    loaded = [opt.load_rules(source, play.sets) for source in rules] if rules else None
    result = bench(
        loaded,
        games,
        repeats=repeats,
        **play.arguments("bench"),
    )
    show(result, play.as_json, play.out)
