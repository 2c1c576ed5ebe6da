"""The command that searches for edits: to a target win rate, or to pass a gate."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import say, show
from gcwsim.errors import InputError

TARGET, TOLERANCE, MORE_UNDECIDED = 0.5, 0.02, 0.02


@opt.playing
def tune(
    play: opt.Play,
    rules: Annotated[
        str | None,
        Argument(
            metavar="[RULES]",
            help="The rules to edit.",
            show_default=f"{opt.DEFAULT_RULES}, or the gate's",
        ),
    ] = None,
    gate: Annotated[
        Path | None, Option(metavar="FILE", help="Aim to pass this gate file, and not at a target.")
    ] = None,
    target: Annotated[float, opt.fraction("The win rate wanted, as a fraction.")] = TARGET,
    side: opt.Side = None,
    tolerance: Annotated[float, opt.fraction("How near the target is near enough.")] = TOLERANCE,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY[=VALUES]",
            help="What may change: a key or section, perhaps with LO:HI or A,B. Repeatable.",
            show_default="table cells, and costs and other main numbers",
        ),
    ] = None,
    length: Annotated[
        str | None, Option(metavar="LO:HI", help="Hold the mean number of turns in this band.")
    ] = None,
    more_undecided: Annotated[
        float, opt.fraction("How far the share of undecided games may rise.")
    ] = MORE_UNDECIDED,
    max_edits: Annotated[int, opt.count("The most values to change.")] = 6,
    games: Annotated[
        int | None,
        opt.count(
            "The budget: the most games to play in all.",
            show_default="800000, or with experts 200000",
        ),
    ] = None,
    panel: opt.WithPanel = False,
    all_boards: opt.AllBoards = False,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the best edits here, as a rules file.")
    ] = None,
    force: opt.Force = False,
    save: Annotated[
        Path | None, Option(metavar="DIR", help="Write the chart, CSV and JSON here.")
    ] = None,
) -> None:
    """Find the fewest edits that bring a side's win rate to a target, or that pass a gate."""
    from gcwsim.experiments.tune.play import tune
    from gcwsim.gate.file import Overrides, checks_for, read_gate
    from gcwsim.gate.tune import tune_to_gate
    from gcwsim.runs.job import Job
    from gcwsim.runs.rules_file import check_destination

    aim = (target, side, tolerance, length, more_undecided)
    if gate and aim != (TARGET, None, TOLERANCE, None, MORE_UNDECIDED):
        raise InputError(
            "with --gate the file states the aim, so leave out --target, --side, --tolerance, "
            "--length and --more-undecided"
        )
    if gate and (panel or all_boards):
        key = "panel" if panel else "all_boards"
        raise InputError(
            f"with --gate, ask for the panel's boards in the gate file, as {key} = true"
        )
    named, numbers = checks_for(gate, rules) if gate else (rules or opt.DEFAULT_RULES, [])
    loaded = opt.load_rules(source := str(named), play.sets)
    if out:
        # Every input is read first, to know that `out` is none of them.
        chosen = play.policies
        Job.of(loaded, chosen)
        if gate:
            read_gate(
                gate, Overrides(None, None, opt.overrides(play.sets), chosen, source, numbers)
            )
        check_destination(out, source, force)
    search: dict[str, Any] = {"vary": vary, "max_edits": max_edits}
    search |= {} if games is None else {"games": games}
    search |= replace(play, out=save).arguments("tune")
    result = (
        tune_to_gate(gate, source, overrides=opt.overrides(play.sets), **search)
        if gate
        else tune(
            loaded,
            target,
            side=side,
            tolerance=tolerance,
            length=length,
            more_undecided=more_undecided,
            panel=panel,
            all_boards=all_boards,
            **search,
        )
    )
    try:
        if out and not result.found_nothing:
            result.write(out, source, force)
    finally:
        show(result, play.as_json, save)
    if out and not play.as_json:
        say(
            "\nNo edit was found, so no file is written."
            if result.found_nothing
            else f"\nWrote {out}"
        )
