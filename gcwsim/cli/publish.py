"""Commands that publish: the report, and the gate for CI."""

from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import Exit, print_json, say, show, warn
from gcwsim.errors import InputError
from gcwsim.folders import is_own
from gcwsim.inputs import note_read

DEFAULT_FOLDER = Path("report")
Baseline = Annotated[
    str | None,
    Option(metavar="RULES", help="Measure against these rules, or git:REVISION of the same file."),
]


@opt.playing
def report(
    play: opt.Play,
    rules: opt.RulesOrRun = opt.DEFAULT_RULES,
    games: Annotated[
        int | None,
        opt.count("Games in the main run. The studies scale with it.", show_default="20000"),
    ] = None,
    seed: Annotated[
        int | None, opt.count("The same seed gives the same report.", show_default="1")
    ] = None,
    baseline: Baseline = None,
    full: Annotated[bool, Option("--full", help="Add the slow studies, and more games.")] = False,
    markdown: Annotated[
        bool, Option("--markdown", help="Write report.md and its figures instead.")
    ] = False,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write it.")] = DEFAULT_FOLDER,
) -> None:
    """Write the balance report: index.html, summary.md and summary.json."""
    from gcwsim.pages.report.make import make_report

    made = make_report(
        rules,
        games,
        seed,
        play.policies,
        overrides=opt.overrides(play.sets),
        baseline=baseline,
        full=full,
        out=out,
        markdown=markdown,
        **play.pool,
    )
    for note in made.studies.run.rules.notes:
        warn(f"note: {note}")
    if play.as_json:
        print_json(made.to_json())
        return
    for number, finding in enumerate(made.first, 1):
        say(f"{number}. {finding.in_brief}")
        if finding.command:
            say(f"   {finding.command}")
    say(f"\nOpen {out / ('report.md' if markdown else 'index.html')}")


@opt.playing
def check(
    play: opt.Play,
    file: Annotated[Path, Argument(metavar="FILE", help="A TOML file of rules and their bounds.")],
    games: Annotated[
        int | None, opt.count("The most games for a check.", show_default="max_games, or 100000")
    ] = None,
    seed: Annotated[int | None, opt.count("Override the file's seed.")] = None,
    baseline: Baseline = None,
    panel: opt.WithPanel = False,
    all_boards: opt.AllBoards = False,
    out: Annotated[
        Path, Option(metavar="DIR", help="Where to write check.md, check.json and check.xml.")
    ] = DEFAULT_FOLDER,
) -> None:
    """The gate for CI. Exits 0 if every bound passes, 1 if any fails, 3 if any is in doubt."""
    from gcwsim.gate.files import write_no_verdict

    note_read(file)
    # Before even the slow imports, so that no Ctrl-C or kill leaves the last verdict standing.
    write_no_verdict(out, file.name, "It is still running, or was stopped before it finished.")
    from gcwsim.gate.bounds import Status
    from gcwsim.gate.check import check

    try:
        gate = check(
            file,
            games=games,
            seed=seed,
            baseline=baseline,
            panel=panel,
            all_boards=all_boards,
            overrides=opt.overrides(play.sets),
            policies=play.policies,
            **play.pool,
        )
    except Exception as error:
        reasons = error.problems if isinstance(error, InputError) else [repr(error)]
        with suppress(InputError):
            write_no_verdict(out, file.name, *reasons)
        raise
    show(gate, play.as_json, out)
    codes = {Status.FAIL: Exit.GATE_FAILED, Status.INCONCLUSIVE: Exit.GATE_INCONCLUSIVE}
    raise typer.Exit(codes.get(gate.status, 0))


def withdraw_verdict(arguments: list[str], reason: str) -> None:
    """A mistyped flag stops `check` before it starts, and must not leave an old verdict either."""
    from gcwsim.gate.files import NAMES, write_no_verdict

    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--out", nargs="?", type=Path, default=DEFAULT_FOLDER, const=DEFAULT_FOLDER)
    out = parser.parse_known_args(arguments)[0].out
    with suppress(InputError, OSError):
        if any(is_own(out / name) for name in NAMES):
            write_no_verdict(out, "", reason)
