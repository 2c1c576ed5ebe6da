"""Commands that ask what a change of the rules does."""

from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import show
from gcwsim.cli.workbench import keep_trials
from gcwsim.errors import InputError


@opt.playing
def compare(
    play: opt.Play,
    rules: Annotated[
        list[str] | None,
        Argument(
            metavar="A [B]...",
            help="The base, then any variants: rules, git:REVISION, runs, policies or tables.",
        ),
    ] = None,
    change: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Compare A with A so changed. Repeat to change more."),
    ] = None,
    side: opt.Side = None,
    games: Annotated[
        int | None, opt.count("Games for each variant.", show_default="until it is clear")
    ] = None,
    margin: Annotated[float, opt.fraction("A smaller change in win rate does not matter.")] = 0.01,
    precision: opt.Precision = None,
    max_games: Annotated[
        int | None,
        opt.count(
            "Without --games, stop at this many.",
            show_default="200000, or with --precision no limit",
        ),
    ] = None,
    quick: Annotated[
        bool, Option("--quick", help="Play only your players on your board, and no experts.")
    ] = False,
    adapt: Annotated[
        bool, Option("--adapt", help="Also retrain the experts on each rule set. Takes minutes.")
    ] = False,
    seed: Annotated[
        int | None, opt.count("The same seed gives the same games.", show_default="1, or a run's")
    ] = None,
    verbose: opt.Verbose = False,
    robust: Annotated[
        bool, Option("--robust", help="Repeat it under sampled assumptions and policies.")
    ] = False,
) -> None:
    """Say what an edit does between experts, and between beginners."""
    from gcwsim.experiments.compare.play import compare
    from gcwsim.experiments.compare.result import Comparison
    from gcwsim.experiments.compare.sources import kind_of
    from gcwsim.games import load
    from gcwsim.rules.revisions import beside

    sources = [beside(source, rules or ()) for source in rules or [opt.DEFAULT_RULES]]
    checked = [] if kind_of(sources[0]) == "policy" else sources
    # Notes and warnings are printed before any game is played.
    loaded = [opt.load_rules(each, play.sets) for each in checked if kind_of(each) == "rules"]
    changes = [opt.overrides(change, "--change")] if change else []
    if loaded:
        opt.warn_of_changes(loaded[0], (load(loaded[0], each) for each in changes))
    ask: Any = partial(compare, panel=not quick, adapt=adapt)
    if robust and adapt:
        raise InputError("give --robust or --adapt, one at a time")
    if robust:
        from gcwsim.experiments.robust.play import robust as compare_widely

        ask = partial(compare_widely, panel=not quick)
    result = ask(
        *sources,
        *changes,
        overrides=opt.overrides(play.sets),
        side=side,
        games=games,
        margin=margin,
        precision=precision,
        max_games=max_games,
        **play.arguments("robust" if robust else "compare"),
    )
    if isinstance(plain := getattr(result, "comparison", result), Comparison):
        keep_trials(plain)
    show(result, play.as_json, play.out, verbose)


@opt.experiment
def doctrine(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    side: opt.Side = None,
    games: Annotated[int, opt.count("Games for each forced result.")] = 10_000,
    roll_games: Annotated[
        int | None, opt.count("Games for the effect of one roll.", show_default="4 × games")
    ] = None,
    panel: opt.WithPanel = False,
    all_boards: opt.AllBoards = False,
) -> None:
    """Measure what a table of doctrines does, by forcing each of its results."""


@opt.experiment
def leverage(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    table: Annotated[str | None, Option(help="Study only this table.")] = None,
    side: opt.Side = None,
    size: Annotated[float, opt.fraction("List the cells whose sway is below this.")] = 0.01,
    edits: Annotated[int, opt.count("How many of the strongest cells to edit and play.")] = 4,
    edit_games: Annotated[
        int | None, opt.count("Games for each edit.", show_default="games / 5")
    ] = None,
    games: opt.Games = 100_000,
) -> None:
    """Show how often each table cell comes up, and how far it sways the winner."""


@opt.experiment
def sweep(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUES", help="LO:HI, LO:HI:STEP or A,B. Give it once or twice."),
    ] = None,
    optional: Annotated[
        bool, Option("--optional", help="Switch each optional rule in turn instead.")
    ] = False,
    side: opt.Side = None,
    games: Annotated[int, opt.count("Games for each setting.")] = 5000,
) -> None:
    """Vary one or two keys, and find where the game is even."""
