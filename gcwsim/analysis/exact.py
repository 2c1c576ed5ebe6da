"""Exact odds and warnings for a rule set, or for the tables in any file."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from gcwsim.analysis.exact_file import chosen, odds_of_file
from gcwsim.analysis.exact_match import dice_of, with_tables
from gcwsim.analysis.exact_modifiers import modifier_studies, standing_notes
from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.exact_table import Asked, TableOdds
from gcwsim.errors import InputError
from gcwsim.games import DEFAULT_RULES, LOADER, load
from gcwsim.inputs import recording
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.modifiers import standing_effect
from gcwsim.rules.revisions import GIT
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.sources import is_rules_file
from gcwsim.tables.dice import FoundDice, parse_dice
from gcwsim.tables.exact import parse_legend
from gcwsim.tables.losses import parse_loss_key
from gcwsim.tables.meaning import Meaning, Measure, Study
from gcwsim.tables.odds import warnings_of
from gcwsim.tables.warnings import TableWarning

LARGEST_MODIFIER = 200
AS_PLAYED = Asked(None, 0, 0, None, False, None, False)

Legend = str | Mapping[str, Fraction | int | float]


def table_warnings(
    rules: Rules, only: Collection[str] | None = None
) -> dict[str, list[TableWarning]]:
    """The warnings of every table. `set(after[name]) - set(before[name])` are the new ones."""
    return {
        name: warnings_of(grid, dice_of(rules, name), rules.schema.exact.meaning(rules, name, grid))
        for name, grid in rules.tables.items()
        if only is None or name in only
    }


def new_warnings(before: Rules, after: Rules) -> list[str]:
    """The warnings that `after` draws and `before` does not, each with its table's title."""
    known = table_warnings(before)
    return [
        f"{after.tables[table].title}: {warning}"
        for table, warnings in table_warnings(after).items()
        for warning in warnings
        if warning not in known[table]
    ]


@recording()
def exact_odds(
    source: RulesSource | bytes = DEFAULT_RULES,
    overrides: Mapping[str, Any] | None = None,
    *,
    table: str | None = None,
    dice: str | None = None,
    modifier: int = 0,
    shift: int = 0,
    legend: Legend | None = None,
    sheet: str | None = None,
    plain: bool = False,
    losses: str | None = None,
    swap_sides: bool = False,
) -> ExactOdds:
    """Work out every column's exact chances, what they are worth, and any warnings.

    Parameters
    ----------
    source
        A rule set, a table file, or a table's text or bytes.
    overrides
        Changes to a rule set, as for `load`.
    table, sheet
        Keep to one table, or to one sheet of a workbook.
    dice
        The dice rolled, such as "2d6", if the rows do not make that plain.
    modifier, shift
        Add `modifier` to the roll, and read `shift` columns to the right.
    legend
        What results are worth, as in "AE=-2, DE=2".
    plain
        A file's table whose codes are a built-in game's gets that game's analysis, unless this is
        true or there is a legend.
    losses
        In a file, results such as "2/1" and "A1/D2" are each side's losses. This gives numbers to
        others, as in "EX=1/1, E=4".
    swap_sides
        Take the attacker's losses for the defender's, and the other way round.

    Returns
    -------
    ExactOdds
        `.tables` has the odds as fractions, and `.warnings` what looks amiss. Nothing is simulated.

    Examples
    --------
    >>> exact_odds("greece").tables["kinetic"].columns[0].mean
    Fraction(-3, 2)
    """
    for name, number in (("modifier", modifier), ("shift", shift)):
        if number not in range(-LARGEST_MODIFIER, LARGEST_MODIFIER + 1):
            raise InputError(f"the {name} must be a whole number within ±{LARGEST_MODIFIER}")
    asked = Asked(
        parse_dice(dice) if dice else None,
        int(modifier),
        int(shift),
        _legend(legend),
        plain,
        parse_loss_key(losses) if losses else None,
        swap_sides,
    )
    if isinstance(source, bytes) or not _is_rules(source):
        if overrides:
            raise InputError("--set changes a rule set, not a table file; edit the file itself")
        return _of_file(source, sheet, table, asked)
    if sheet:
        raise InputError("--sheet is for a table file; choose one table of a rule set with --table")
    if losses or swap_sides:
        raise InputError("--losses and --swap-sides are for a table file, not a rule set")
    return _of_rules(load(source, overrides), table, asked)


def _is_rules(source: RulesSource) -> bool:
    if isinstance(source, Rules) or source in LOADER.schemas:
        return True
    text = os.fspath(source)
    if "\n" in text:
        return False
    if text.startswith(GIT):
        return True
    # A bare word that names no file is most likely a slip for a built-in name.
    return is_rules_file(Path(text)) or (
        text.replace("-", "").isalnum() and not os.path.exists(text)
    )


def _legend(legend: Legend | None) -> Meaning | None:
    if not legend:
        return None
    if not isinstance(legend, str):
        legend = "\n".join(f"{result}={value}" for result, value in legend.items())
    values = parse_legend(legend)
    return Meaning(better=Measure("value", values), codes=list(values))


def _studies(rules: Rules, names: Sequence[str]) -> list[Study]:
    """The studies that draw on these tables alone. One that draws on none goes with them all."""
    studies = [*modifier_studies(rules), *rules.schema.exact.studies(rules)]
    return [study for study in studies if set(study.tables or rules.tables) <= set(names)]


def _shown(studies: list[Study], asked: Asked) -> list[Study]:
    """The studies are of the tables as the game rolls them, so they would mislead otherwise."""
    return [] if asked.modifier or asked.shift or asked.legend else studies


def table_odds(rules: Rules, name: str, asked: Asked = AS_PLAYED) -> TableOdds:
    grid = rules.tables[name]
    meaning = asked.legend or rules.schema.exact.meaning(rules, name, grid)
    dice = FoundDice(asked.dice or dice_of(rules, name), "")
    die, shift = standing_effect(rules.values, name)
    as_played = replace(asked, modifier=asked.modifier + die, shift=asked.shift + shift)
    return as_played.odds(grid.title, grid, dice, meaning)


def _of_rules(rules: Rules, wanted: str | None, asked: Asked) -> ExactOdds:
    if not rules.tables:
        raise InputError(f"{rules.name} has no tables")
    names = chosen({name: grid.title for name, grid in rules.tables.items()}, wanted)
    tables = {name: table_odds(rules, name, asked) for name in names}
    notes = [*rules.notes, *standing_notes(rules, names)]
    studies = [] if asked.dice else _shown(_studies(rules, names), asked)
    return ExactOdds(rules.name, tables, studies, notes, asked.modifier, asked.shift)


def _of_file(source: Any, sheet: str | None, wanted: str | None, asked: Asked) -> ExactOdds:
    is_text = isinstance(source, bytes) or "\n" in os.fspath(source)
    stem = "table" if is_text else Path(source).stem
    found = odds_of_file(source if is_text else Path(source), stem, sheet, wanted, asked)
    rules, ours, notes = found.rules, found.ours, found.notes
    studies: list[Study] = []
    if rules and ours:
        titles = ", ".join(rules.tables[name].title for name in ours)
        notes.append(
            f"recognised the {titles} of {rules.name}, whose built-in rules give the results their "
            "meaning and supply every other value; --plain turns this off"
        )
        try:
            studies = _shown(_studies(with_tables(rules, ours), list(ours)), asked)
        except InputError as error:
            notes.append(f"no further studies, as the game cannot play this: {error.problems[0]}")
    return ExactOdds(
        stem,
        found.tables,
        studies,
        notes,
        asked.modifier,
        asked.shift,
        found.unread,
        found.other_text,
    )
