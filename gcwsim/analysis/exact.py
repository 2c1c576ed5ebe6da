"""Exact odds and warnings for a rule set, or for the tables in any file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from gcwsim.analysis.exact_match import Match, dice_of, recognise, with_tables
from gcwsim.analysis.exact_modifiers import modifier_studies, standing_notes
from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.exact_table import TableOdds
from gcwsim.errors import InputError, suggest
from gcwsim.games import DEFAULT_RULES, LOADER, load
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.modifiers import standing_effect
from gcwsim.rules.revisions import GIT
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.sources import is_rules_file
from gcwsim.tables.dice import Dice, dice_for, fitting_dice, named_dice, parse_dice
from gcwsim.tables.exact import parse_legend
from gcwsim.tables.grid import Grid
from gcwsim.tables.meaning import Meaning, Measure, Study
from gcwsim.tables.odds import warnings_of
from gcwsim.tables.reader import read_tables
from gcwsim.tables.warnings import TableWarning

LARGEST_MODIFIER = 200

Legend = str | Mapping[str, Fraction | int | float]


def table_warnings(rules: Rules) -> dict[str, list[TableWarning]]:
    """The warnings of every table. `set(after[name]) - set(before[name])` are the new ones."""
    return {
        name: warnings_of(grid, dice_of(rules, name), rules.schema.exact.meaning(rules, name, grid))
        for name, grid in rules.tables.items()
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
    asked = _Asked(parse_dice(dice) if dice else None, int(modifier), int(shift), _legend(legend))
    if isinstance(source, bytes) or not _is_rules(source):
        if overrides:
            raise InputError("--set changes a rule set, not a table file; edit the file itself")
        return _of_file(source, sheet, table, asked, plain)
    if sheet:
        raise InputError("--sheet is for a table file; choose one table of a rule set with --table")
    return _of_rules(load(source, overrides), table, asked)


@dataclass(frozen=True)
class _Asked:
    """How the user wants the tables read, where that is not as they stand."""

    dice: Dice | None
    modifier: int
    shift: int
    legend: Meaning | None

    def odds(self, title: str, grid: Grid, dice: Dice, meaning: Meaning) -> TableOdds:
        meaning = self.legend or meaning
        return TableOdds.of(title, grid, self.dice or dice, meaning, self.modifier, self.shift)

    def result(
        self, name: str, tables: dict[str, TableOdds], studies: list[Study], notes: Sequence[str]
    ) -> ExactOdds:
        # The studies are of the tables as the game rolls them, so they would mislead here.
        studies = [] if self.modifier or self.shift or self.legend else studies
        return ExactOdds(name, tables, studies, notes, self.modifier, self.shift)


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


def _chosen(titles: Mapping[str, str], wanted: str | None) -> list[str]:
    """The names of the tables asked for, by name or by part of a title."""
    key = (wanted or "").casefold()
    names = [name for name in titles if name.casefold() == key]
    names = names or [name for name, title in titles.items() if key in title.casefold()]
    if not names:
        raise InputError(f"there is no table '{wanted}'{suggest(key, titles)}")
    return names


def _studies(rules: Rules, names: Sequence[str]) -> list[Study]:
    """The studies that draw on these tables alone. One that draws on none goes with them all."""
    studies = [*modifier_studies(rules), *rules.schema.exact.studies(rules)]
    return [study for study in studies if set(study.tables or rules.tables) <= set(names)]


def _of_rules(rules: Rules, wanted: str | None, asked: _Asked) -> ExactOdds:
    names = _chosen({name: grid.title for name, grid in rules.tables.items()}, wanted)
    tables = {}
    for name in names:
        grid = rules.tables[name]
        meaning = rules.schema.exact.meaning(rules, name, grid)
        die, shift = standing_effect(rules.values, name)
        as_played = replace(asked, modifier=asked.modifier + die, shift=asked.shift + shift)
        tables[name] = as_played.odds(grid.title, grid, dice_of(rules, name), meaning)
    notes = [*rules.notes, *standing_notes(rules, names)]
    return asked.result(rules.name, tables, [] if asked.dice else _studies(rules, names), notes)


def _of_file(
    source: Any, sheet: str | None, wanted: str | None, asked: _Asked, plain: bool
) -> ExactOdds:
    is_text = isinstance(source, bytes) or "\n" in os.fspath(source)
    stem = "table" if is_text else Path(source).stem
    grids = read_tables(source if is_text else Path(source), sheet=sheet)
    rules, matches = (None, {}) if plain or asked.legend else recognise(grids)
    named: dict[str, tuple[Grid, Match | None]] = {}
    for index, grid in enumerate(grids):
        match = matches.get(index)
        name = match.name if match else grid.title or stem
        named[f"{name} ({index + 1})" if name in named else name] = grid, match
    names = _chosen({name: grid.title for name, (grid, _) in named.items()}, wanted)
    tables, notes, ours = {}, [], dict[str, tuple[Grid, Dice]]()
    for name in names:
        grid, match = named[name]
        notes += [f"{name}: {note}" if len(names) > 1 else note for note in grid.notes]
        if not (rules and match):
            tables[name] = asked.odds(name, grid, asked.dice or dice_for(grid), Meaning())
            continue
        dice = asked.dice or _dice_of_match(grid, dice_of(rules, match.name))
        meaning = rules.schema.exact.meaning(rules, match.name, match.grid)
        tables[name] = asked.odds(grid.title or match.grid.title, match.grid, dice, meaning)
        ours.setdefault(match.name, (match.grid, dice))
    studies: list[Study] = []
    if rules and ours:
        titles = ", ".join(rules.tables[name].title for name in ours)
        notes.append(
            f"recognised the {titles} of {rules.name}, whose built-in rules give the results their "
            "meaning and supply every other value; --plain turns this off"
        )
        try:
            studies = _studies(with_tables(rules, ours), list(ours))
        except InputError as error:
            notes.append(f"no further studies, as the game cannot play this: {error.problems[0]}")
    return asked.result(stem, tables, studies, notes)


def _dice_of_match(grid: Grid, usual: Dice) -> Dice:
    """The game's dice, unless the table names others or its rows settle on others."""
    if not named_dice(grid.corner) and fitting_dice(grid.rows, [usual]):
        return usual
    try:
        return dice_for(grid)
    except InputError:
        return usual
