"""The command that gives exact odds and warnings."""

import sys
from typing import Annotated

from typer import Argument, Option

from gcwsim.cli import options as opt
from gcwsim.cli.output import show
from gcwsim.errors import InputError


def tables(
    source: Annotated[
        str,
        Argument(
            metavar="[RULES_OR_TABLE_FILE]",
            help="A rule set; a CSV, text, Markdown, HTML, xlsx or ods file; or - to paste.",
        ),
    ] = opt.DEFAULT_RULES,
    table: Annotated[str | None, Option(metavar="NAME", help="Only this table.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="Only this workbook sheet.")] = None,
    dice: Annotated[
        str | None,
        Option("--dice", metavar="DICE", help="Such as d6, 2d6, d66, d6+2 or 'd10 (0-9)'."),
    ] = None,
    modifier: Annotated[int, Option("--modifier", "--drm", help="Add this to the roll.")] = 0,
    shift: Annotated[int, Option(help="Read this many columns to the right; left if below 0.")] = 0,
    legend: Annotated[
        list[str] | None,
        Option(metavar="RESULT=NUMBER,...", help="What results are worth, for a mean and spread."),
    ] = None,
    plain: Annotated[
        bool, Option("--plain", help="Do not take a file's codes for a built-in game's.")
    ] = False,
    losses: Annotated[
        list[str] | None,
        Option(metavar="RESULT=A/D,...", help="Each side's losses for results such as EX."),
    ] = None,
    swap_sides: Annotated[
        bool, Option("--swap-sides", help="Take the attacker's losses for the defender's.")
    ] = False,
    sets: opt.Sets = None,
    out: opt.OutFolder = None,
    as_json: opt.Json = False,
) -> None:
    """Exact odds and warnings for a rule set, or for any table file."""
    from gcwsim.analysis.exact import exact_odds

    odds = exact_odds(
        _standard_input() if source == "-" else source,
        opt.overrides(sets),
        table=table,
        dice=dice,
        modifier=modifier,
        shift=shift,
        legend="\n".join(legend or ()),
        sheet=sheet,
        plain=plain,
        losses="\n".join(losses or ()),
        swap_sides=swap_sides,
    )
    show(odds, as_json, out)


def _standard_input() -> bytes:
    from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES

    if sys.stdin is None:
        raise InputError("standard input is closed")
    if sys.stdin.isatty():
        print("Paste the table, then press Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
    return sys.stdin.buffer.read(MOST_WORKBOOK_BYTES + 1)
