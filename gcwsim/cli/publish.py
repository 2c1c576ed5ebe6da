"""Commands that publish: the report, and the gate for CI."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import Exit, print_json, say, show
from gcwsim.folders import prepare_folder

DEFAULT_FOLDER = Path("report")
Baseline = Annotated[
    str | None,
    Option(metavar="RULES", help="Measure against these rules, or git:REVISION of the same file."),
]


def report(
    rules: opt.RulesOrRun = opt.DEFAULT_RULES,
    games: Annotated[
        int | None,
        opt.count("Games in the main run. The studies scale with it.", show_default="20000"),
    ] = None,
    seed: Annotated[
        int | None, Option(help="The same seed gives the same report.", show_default="1")
    ] = None,
    baseline: Baseline = None,
    full: Annotated[bool, Option("--full", help="Add the slow studies, and more games.")] = False,
    markdown: Annotated[
        bool, Option("--markdown", help="Write report.md and its figures instead.")
    ] = False,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    workers: opt.Workers = None,
    scheduler: opt.Scheduler = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write it.")] = DEFAULT_FOLDER,
    as_json: opt.Json = False,
) -> None:
    """Write the balance report: index.html, summary.md and summary.json."""
    from gcwsim.report.make import make_report

    made = make_report(
        rules,
        games,
        seed,
        opt.policies(policy),
        overrides=opt.overrides(sets),
        baseline=baseline,
        full=full,
        out=out,
        markdown=markdown,
        workers=workers,
        scheduler=scheduler,
    )
    if as_json:
        print_json(made.to_json())
        return
    say(f"{made.summary}\n")
    for number, finding in enumerate(made.findings, 1):
        say(f"{number}. {finding}")
    say(f"\nOpen {out / ('report.md' if markdown else 'index.html')}")


def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A TOML file of rules and their bounds.")],
    games: Annotated[
        int | None, opt.count("The most games for a check.", show_default="max_games, or 100000")
    ] = None,
    seed: Annotated[int | None, Option(help="Override the file's seed.")] = None,
    baseline: Baseline = None,
    sets: opt.Sets = None,
    policy: opt.PolicyChoices = None,
    workers: opt.Workers = None,
    scheduler: opt.Scheduler = None,
    out: Annotated[
        Path, Option(metavar="DIR", help="Where to write check.md, check.json and check.xml.")
    ] = DEFAULT_FOLDER,
    as_json: opt.Json = False,
) -> None:
    """The gate for CI. Exits 0 if every bound passes, 1 if any fails, 3 if any is in doubt."""
    from gcwsim.report.gate.bounds import Status
    from gcwsim.report.gate.check import check

    prepare_folder(out)
    gate = check(
        file,
        games=games,
        seed=seed,
        baseline=baseline,
        overrides=opt.overrides(sets),
        policies=opt.policies(policy),
        workers=workers,
        scheduler=scheduler,
    )
    show(gate, as_json, out)
    codes = {Status.FAIL: Exit.GATE_FAILED, Status.INCONCLUSIVE: Exit.GATE_INCONCLUSIVE}
    raise typer.Exit(codes.get(gate.status, 0))
