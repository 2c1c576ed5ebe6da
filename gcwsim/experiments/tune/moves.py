"""The edits that tuning may make, and a first guess at what each would do."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gcwsim.errors import InputError, suggest
from gcwsim.experiments.shared.experiment import cell_key
from gcwsim.experiments.shared.vary import Vary, parse_vary, value_text
from gcwsim.games import game_of, load
from gcwsim.rules.entries import is_under
from gcwsim.rules.ruleset import Rules

LEAST_REACH, SMALL = 2, 6
MOST_DEFAULT_VALUES = 60
PRIOR_VISITS = 50


class Move(NamedTuple):
    key: str
    value: Any


def allowed_moves(rules: Rules, vary: Vary) -> dict[str, list[Any]]:
    """The other values that each key may take. A key without values stands for all under it."""
    asked = parse_vary(vary) or dict.fromkeys(
        [*(f"tables.{name}" for name in rules.tables), *_levers(rules)]
    )
    moves: dict[str, list[Any]] = {}
    cells = dict(_cell_choices(rules))
    for prefix in (key for key, values in asked.items() if values is None):
        prefix = "tables" + prefix[len("cells") :] if is_under(prefix, "cells") else prefix
        keys = [key for key in rules.flat if is_under(key, prefix)]
        if not keys:
            sections = [*{key.partition(".")[0] for key in rules.flat}, *rules.flat]
            raise InputError(f"unknown key '{prefix}'{suggest(prefix, sections)}")
        moves |= {key: cells.get(key) or _nearby(rules, key) for key in keys}
    for key, values in asked.items():
        given = [move for value in values or () for move in _as_spelt(rules, key, value)]
        if given:
            moves[given[0].key] = [move.value for move in given]
        elif values:
            moves.pop(key, None)
    moves = {key: [v for v in dict.fromkeys(vs) if v != rules[key]] for key, vs in moves.items()}
    if not any(moves.values()):
        raise InputError("--vary leaves nothing to change; give other values, as in KEY=LO:HI")
    return {key: values for key, values in moves.items() if values}


def left_alone(rules: Rules, moves: Collection[str]) -> list[str]:
    """The sections of the rules in which nothing may change, or only some of the values."""
    varied = {key.partition(".")[0] for key in moves}
    fixed = dict.fromkeys(k.partition(".")[0] for k in rules.flat if "." in k and k not in moves)
    return [f"the rest of {section}" if section in varied else section for section in fixed]


def _levers(rules: Rules) -> list[str]:
    """Only numbers: a switch beside them is a reading of the rules, and no edit to print."""
    numbers = (key for key, value in rules.flat.items() if type(value) is int)
    return [key for key in numbers if any(is_under(key, each) for each in game_of(rules).levers)]


def _cell_choices(rules: Rules) -> Iterator[tuple[str, list[str]]]:
    for name, grid in rules.tables.items():
        for index, column in enumerate(grid.columns):
            choices = list(rules.schema.tables[name].choices(rules.values, grid, index))
            for row in grid.rows:
                key = cell_key(name, column, row)
                yield key, [*choices, rules.base.flat.get(key, rules[key])]


def _nearby(rules: Rules, key: str) -> list[Any]:
    """A number may halve or double, and a small one fall to nothing. Any value may be put back."""
    value, built_in = rules[key], rules.base.flat.get(key)
    options: list[Any] = [built_in, *rules.mark(key).alternatives]
    if isinstance(value, bool):
        options.append(not value)
    elif isinstance(value, int):
        low = value // 2 if value > SMALL else 0 if value >= 0 else value - LEAST_REACH
        high = max(value + LEAST_REACH, 2 * value)
        options += range(low, high + 1, 1 + (high - low) // MOST_DEFAULT_VALUES)
    return [o for o in options if isinstance(o, int | str) and _is_legal(rules, key, o)]


def _is_legal(rules: Rules, key: str, value: Any) -> bool:
    try:
        load(rules, {key: value})
    except InputError:
        return False
    return True


def _as_spelt(rules: Rules, key: str, value: Any) -> list[Move]:
    """The user's edit in the rules' own spelling; none if it changes nothing."""
    changes = load(rules, {key: value}).changes(rules)
    if len(changes) > 1 or any(
        c.key not in rules.flat or isinstance(c.after, list) for c in changes
    ):
        raise InputError(
            f"{key}={value_text(value)} is not one printable edit; vary single values or cells"
        )
    return [Move(change.key, change.after) for change in changes]


def sway_guesses(cells: pd.DataFrame) -> dict[Move, float]:
    """The change in win rate from printing in each cell any result that its table already has.

    Each side's sways are fitted as the worth of the result less the worth of the column, which
    lets a result be judged in a column where it does not stand. Players are taken not to adapt.
    """
    guesses: dict[Move, float] = {}
    for (table, _), rolled in cells.groupby(["table", "roller"], observed=True):
        seen = rolled[rolled["visits"] > 0]
        results, columns = (pd.get_dummies(seen[name].astype(str)) for name in ("result", "column"))
        design = np.hstack([results, columns]).astype(float)
        weighted = design.T * seen["visits"].to_numpy()
        prior = PRIOR_VISITS * np.eye(len(weighted))
        fitted = np.linalg.solve(weighted @ design + prior, weighted @ seen["sway"].to_numpy())
        worth = dict(zip(results.columns, fitted, strict=False))
        for cell in seen.itertuples():
            key = cell_key(str(table), cell.column, cell.row)
            for result, value in worth.items():
                change = cell.per_game * (value - worth[cell.result])
                guesses[Move(key, result)] = guesses.get(Move(key, result), 0) + change
    return guesses
