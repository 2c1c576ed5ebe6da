"""Recognising the tables of a file as those of a built-in game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from gcwsim.errors import InputError
from gcwsim.games import LOADER, load
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.conform import conform
from gcwsim.tables.dice import Dice, parse_dice
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import parse_number

CELLS_A_SLIP, MOST_SLIPS = 5, 50
"""A table with a slip or a new code in it is still ours, and is told of the slip."""


@dataclass(frozen=True)
class Match:
    """A user's grid, spelt as the table `name` of some built-in rules."""

    name: str
    grid: Grid
    likeness: tuple[float, ...]


def recognise(grids: Sequence[Grid]) -> tuple[Rules | None, dict[int, Match]]:
    """The built-in rules that most of the grids belong to, and their matches by index."""

    def strength(option: tuple[Rules, dict[int, Match]]) -> tuple[int, float]:
        return len(option[1]), sum(sum(match.likeness) for match in option[1].values())

    options = [(rules, dict(_matches(grids, rules))) for rules in map(load, LOADER.schemas)]
    rules, matches = max(options, key=strength)
    return (rules if matches else None), matches


def _matches(grids: Sequence[Grid], rules: Rules) -> Iterator[tuple[int, Match]]:
    for index, grid in enumerate(grids):
        if found := [match for name in rules.tables if (match := _match(grid, rules, name))]:
            yield index, max(found, key=lambda match: match.likeness)


def _match(grid: Grid, rules: Rules, name: str) -> Match | None:
    ours = rules.tables[name]
    theirs = conform(grid, ours)
    spelt = _spelt(theirs, rules, name)
    if spelt is None:
        return None
    theirs = replace(theirs, cells=spelt)
    texts = [text for line in spelt for text in line]
    printed = {text for line in ours.cells for text in line}
    familiar = sum(text in printed for text in texts) / len(texts)
    if familiar < 0.5:
        return None
    # Numbers are any game's codes, so a table of them must have our headings too.
    is_numeric = 2 * sum(parse_number(text) is not None for text in texts) > len(texts)
    if is_numeric and (theirs.columns, theirs.rows) != (ours.columns, ours.rows):
        return None
    is_named = name in re.findall(r"[a-z]+", grid.title.casefold())
    same = sum(a == b for a, b in zip(texts, sum(ours.cells, ()), strict=False)) / len(texts)
    return Match(name, theirs, (is_named, familiar + same))


def _spelt(grid: Grid, rules: Rules, name: str) -> tuple[tuple[str, ...], ...] | None:
    """The cells as the game spells them; None if too many are not the game's."""
    read_cell, cells = rules.schema.tables[name].read_cell, [list(line) for line in grid.cells]
    slips_left = min(MOST_SLIPS, len(grid.rows) * len(grid.columns) // CELLS_A_SLIP)
    for line, (index, column) in product(cells, enumerate(grid.columns)):
        try:
            line[index] = read_cell(rules.values, column, line[index])
        except InputError:
            slips_left -= 1
            if slips_left < 0:
                return None
    return tuple(map(tuple, cells))


def with_tables(rules: Rules, tables: dict[str, tuple[Grid, Dice]]) -> Rules:
    """The rules with these tables in them. It is an InputError if the game cannot play them."""
    changes: dict[str, object] = {f"tables.{name}": grid for name, (grid, _) in tables.items()}
    dice = {f"dice.{name}": dice.name for name, (_, dice) in tables.items()}
    changed = load(rules, changes | {key: name for key, name in dice.items() if key in rules.flat})
    for name, (_, rolled) in tables.items():
        if (usual := dice_of(changed, name)) != rolled:
            raise InputError(f"it rolls {usual.name} on the {rules.tables[name].title}")
    return changed


def dice_of(rules: Rules, name: str) -> Dice:
    return parse_dice(rules.schema.tables[name].dice(rules.values))
