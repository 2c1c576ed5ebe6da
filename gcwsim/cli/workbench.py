"""Commands for an evening's design: the workbench, past trials, handouts and playtests."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gcwsim.analysis.result import Listing
from gcwsim.cli import options as opt
from gcwsim.cli.output import print_json, print_listing, say, show, warn
from gcwsim.errors import InputError
from gcwsim.shell import as_argument, command
from gcwsim.stats.figures import counted

if TYPE_CHECKING:
    from gcwsim.experiments.compare.result import Comparison
    from gcwsim.experiments.history import History, Trial

MOST_EDITS_LISTED = 3


def serve(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    port: Annotated[int, opt.count("The port to listen on.", show_default="any free one")] = 0,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    seed: opt.Seed = opt.DEFAULT_SEED,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    players: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="Who plays in place of the experts.")
    ] = None,
    workers: opt.Workers = None,
) -> None:
    """Open the workbench: edit the chart sheet in a page, and see at once what that does."""
    import asyncio
    import webbrowser
    from threading import Thread

    from gcwsim.experiments.history import History
    from gcwsim.pages.workbench import server
    from gcwsim.pages.workbench.desk import Desk
    from gcwsim.runs.job import whole_number
    from gcwsim.runs.threads import thread_count

    port, workers = whole_number("the port", port, 0, 65535), thread_count(workers)
    opt.load_rules(rules, sets)
    try:
        trials = History.open()
    except InputError as error:
        warn(f"warning: {error}")
        trials = History(None)
    desk = Desk(rules, opt.overrides(sets), opt.policies(policy, players), seed, workers, trials)

    def announce(address: str) -> None:
        print(f"The workbench is at {address}\nCtrl-C stops it.", flush=True)
        if browser and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    asyncio.run(server.serve(desk, port, announce))


def history(
    trial: Annotated[
        str | None, Argument(metavar="[TRIAL]", help="The number or name of one to show or write.")
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", "--write", metavar="FILE", help="Write that trial, as .toml or .xlsx."),
    ] = None,
    last: Annotated[int, opt.count("How many of the newest to list.")] = 20,
    keep: Annotated[
        bool | None,
        Option("--on/--off", help="Keep trials from now on, or stop.", show_default=False),
    ] = None,
    clear: Annotated[bool, Option("--clear", help="Forget every trial.")] = False,
    force: opt.Force = False,
    as_json: opt.Json = False,
) -> None:
    """List the trials of the workbench and of compare, or write one out as a rules file."""
    from gcwsim.experiments import history as kept

    if out and trial is None:
        raise InputError(f"say which trial to write, as in: {command('history', 1, '--out', out)}")
    if out and out.suffix.lower() not in (".toml", ".xlsx"):
        raise InputError(f"{out}: a trial is written as .toml or .xlsx")
    if clear and trial:
        raise InputError("--clear forgets every trial, so it takes no number")
    if keep is not None:
        kept.switch(keep)
    path = kept.history_folder() / kept.FILE
    with closing(kept.History(path if path.exists() else None)) as trials:
        if clear:
            trials.clear()
        if trial is not None:
            _one_trial(trials, trials.find(trial), out, force, as_json)
            return
        found = trials.trials()
    shown = found[: max(0, last)]
    if as_json:
        print_json({"kept": kept.is_kept(), "file": path, "trials": [*map(vars, shown)]})
        return
    say(f"{counted(len(found), 'trial', 'No')} in {path}.")
    if not kept.is_kept():
        say(f"New ones are not kept. To keep them, give --on, and unset any {kept.VARIABLE}.")
    if shown:
        print_listing(_listing(shown))


def _listing(trials: "list[Trial]") -> Listing:
    def edits(trial: "Trial") -> str:
        more = len(trial.edits) - MOST_EDITS_LISTED
        told = "; ".join(trial.edits[:MOST_EDITS_LISTED]) + (
            f"; and {more} more" if more > 0 else ""
        )
        return f"{trial.name}: {told}" if trial.name else told

    rows = [
        (str(t.number), t.made[:16].replace("T", " "), t.against, edits(t), t.in_brief)
        for t in trials
    ]
    note = f"To write one out: {command('history', trials[0].number, '--out', 'trial.toml')}"
    columns = "trial", "made", "from", "edits", "change, in percentage points"
    return Listing("The newest first", columns, rows, note)


def _one_trial(
    trials: "History", trial: "Trial", out: Path | None, force: bool, as_json: bool
) -> None:
    from gcwsim.runs.rules_file import check_destination, write_changes

    title = f"Trial {trial.number}" + (f", {trial.name}" if trial.name else "")
    if out:
        _, rules = trials.rules_of(trial.number)
        target = check_destination(out, rules.base.name, force)
        write_changes(target, rules, rules.base.name, f"{title}. {trial.answer.get('summary', '')}")
    if as_json:
        print_json({"trials": [vars(trial)], "written": [out] if out else []})
        return
    say("\n  ".join([f"{title}, changed from {trial.against}:", *trial.edits]))
    say(trial.answer.get("summary", trial.in_brief))
    if out:
        plugin = ["--plugin", as_argument(rules.schema.file)] if rules.schema.file else []
        say(f"Wrote {out}. To go on from it: {command('serve', as_argument(out), *plugin)}")


def keep_trials(comparison: "Comparison") -> None:
    """A comparison must not be lost because the history cannot take it."""
    from gcwsim.experiments.history import History, is_kept

    edits = [each for each in comparison.pairings if each.changes and not each.policies]
    try:
        with closing(History.open()) as trials:
            for pairing in edits if is_kept() else ():
                number = trials.add(comparison.job, pairing.rules, "compare")
                trials.note_answer(number, comparison.in_brief(pairing))
    except InputError as error:
        warn(f"warning: {error}")


def handout(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    out: Annotated[Path, Option(metavar="FILE.html", help="Where to write it.")] = Path(
        "handout.html"
    ),
    force: opt.Force = False,
    sets: opt.Sets = None,
    as_json: opt.Json = False,
) -> None:
    """Write a variant's chart sheet for playtesters, with each change marked, to print."""
    from gcwsim.pages.handout import Handout

    made = Handout(opt.load_rules(rules, sets))
    made.save(out, overwrite=force)
    if as_json:
        print_json({"written": [out], "errata": made.errata})
    else:
        say(f"Wrote {out}, with {counted(len(made.errata), 'change', 'no')}. Open it to print.")


@opt.playing
def playtests(
    play: opt.Play,
    file: Annotated[
        Path, Argument(metavar="FILE", help="CSV, xlsx or ods: game, turn, and each side's score.")
    ],
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    sheet: Annotated[str | None, Option(help="Read only this sheet of a workbook.")] = None,
    games: Annotated[int, opt.count("Games to simulate for each pair of players.")] = 1500,
    verbose: opt.Verbose = False,
) -> None:
    """Say which simulated players your real games are most like."""
    from gcwsim.experiments.playtests.play import playtests

    loaded = opt.load_rules(rules, play.sets)
    found = playtests(file, loaded, sheet=sheet, games=games, **play.arguments("playtests"))
    show(found, play.as_json, play.out, verbose)
