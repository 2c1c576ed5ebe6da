"""Tidy frames, with labels in place of codes, from the rows that kernels write."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.engine.bits import each
from gcwsim.engine.fields import JOINED, YES_NO, Field
from gcwsim.engine.state import FORCE_BITS, TURN_COLUMNS, UNIT_BITS
from gcwsim.games import game_of
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.columns import (
    MARKED,
    column_limits,
    game_fields,
    largest_table,
    purchase_fields,
    roll_fields,
    turn_fields,
)
from gcwsim.runs.totals import Totals, quantile
from gcwsim.stats.intervals import Limits, mean_of_sums

REGION_SETS = [TURN_COLUMNS.index(name) for name in ("control0", "control1", MARKED)]
QUANTILES = {"q05": 0.05, "q25": 0.25, "median": 0.5, "q75": 0.75, "q95": 0.95}


def games_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    return _labelled(rules, game_fields(game_of(rules), rules), rows)


def turns_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    """The sets of controlled and marked Regions are given as their sizes."""
    fields = turn_fields(game_of(rules))
    rows = rows[:, : len(fields)].copy()
    rows[:, REGION_SETS] = np.bitwise_count(rows[:, REGION_SETS].astype(np.uint64))
    unused = [] if game_of(rules).places(rules) else [fields[at].name for at in REGION_SETS]
    return _labelled(rules, fields, rows).drop(columns=[*unused, MARKED], errors="ignore")


def positions_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    """From rows of turns that end with the forces in each Region."""
    game = game_of(rules)
    names = [place.name for place in game.places(rules)]
    regions = np.arange(len(names), dtype=np.int8)
    forces = rows[:, len(turn_fields(game)) :].ravel()
    first, second, marked = (
        (rows[:, [column]] >> regions & 1).astype(np.int8).ravel() for column in REGION_SETS
    )
    columns: dict[str, Any] = {
        "game": rows[:, 0].astype(np.int32).repeat(len(names)),
        "turn": rows[:, 1].astype(np.int32).repeat(len(names)),
        "region": pd.Categorical.from_codes(np.tile(regions, len(rows)), names),
    }
    for index, side in enumerate(game.sides):
        force = (forces >> index * FORCE_BITS & (1 << FORCE_BITS) - 1).astype(np.int32)
        columns[f"{side}_units"] = force & (1 << UNIT_BITS) - 1
        columns[f"{side}_strength"] = force >> UNIT_BITS
    columns["control"] = pd.Categorical.from_codes(first + 2 * second - 1, list(game.sides))
    columns |= dict(zip(game.markers, [marked.astype(bool)], strict=False))
    return pd.DataFrame(columns, copy=False)


def purchases_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    frame = _labelled(rules, purchase_fields(game_of(rules)), rows)
    if "type" in frame:
        frame.insert(frame.columns.get_loc("region"), "type", frame.pop("type"))
    return frame


def regions_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    """By turn and Region, the share of games in which each side controls it, and with a marker.

    A finished game keeps its last map, so every share is of all the games in `rows`.
    """
    return region_shares(region_counts(rules, rows, int(rows[:, 1].max(initial=0))))


def region_shares(counts: pd.DataFrame) -> pd.DataFrame:
    marks = counts.columns.drop(["region", "turn", "games"])
    shares = {name: counts[name] / counts["games"] for name in marks}
    return counts.assign(**shares).reset_index(drop=True)


def region_counts(rules: Rules, rows: np.ndarray, last_turn: int) -> pd.DataFrame:
    """Like `regions_frame`, in numbers of games, which add up over the parts of a run."""
    game = game_of(rules)
    names = [place.name for place in game.places(rules)]
    turn = rows[:, 1]
    is_last = np.append(rows[1:, 0] != rows[:-1, 0], True)[: len(rows)]
    index = pd.MultiIndex.from_product(
        [pd.CategoricalIndex(names, categories=names), np.arange(rules.first_turn, last_turn + 1)],
        names=["region", "turn"],
    )
    frame = pd.DataFrame({"games": is_last.sum()}, index=index)
    for name, column in zip((*game.sides, *game.markers), REGION_SETS, strict=False):
        counts = []
        for region in range(len(names)):
            marked = rows[:, column] >> region & 1
            playing = np.bincount(turn, marked, last_turn + 1)
            ending = np.bincount(turn[is_last], marked[is_last], last_turn + 1)
            counts.append((playing + ending.cumsum() - ending)[rules.first_turn :])
        frame[name] = np.ravel(counts).astype(np.int64)
    return frame.reset_index()


def rolls_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    frame = _labelled(rules, roll_fields(game_of(rules)), rows)
    cells = _cell_labels(rules, frame["table"].cat.codes, frame["column"], frame["row"])
    frame["column"], frame["row"] = cells["column"], cells["row"]
    frame.insert(frame.columns.get_loc("roll") + 1, "result", cells["result"])
    return frame


def conflicts_frame(rules: Rules, rows: np.ndarray) -> pd.DataFrame:
    return without_unused_cells(conflict_rows(rules, rolls_frame(rules, rows)))


def conflict_rows(rules: Rules, rolls: pd.DataFrame) -> pd.DataFrame:
    tables = [name for name, spec in rules.schema.tables.items() if spec.conflict]
    frame = rolls[rolls["table"].isin(tables)].reset_index(drop=True)
    frame["table"] = frame["table"].cat.set_categories(tables)
    if "attacker" not in frame:
        frame = frame.rename(columns={"side": "attacker"})
    return frame


def without_unused_cells(frame: pd.DataFrame) -> pd.DataFrame:
    for name in ("column", "row", "result"):
        frame[name] = frame[name].cat.remove_unused_categories()
    return frame


def cell_counts_frame(rules: Rules, totals: Totals) -> pd.DataFrame:
    """Every cell of every table, by the side that rolled, even where the count is 0."""
    sides = game_of(rules).sides
    cells = [
        (table, side, column, row)
        for table, grid in enumerate(rules.tables.values())
        for side in range(len(sides))
        for column in range(len(grid.columns))
        for row in range(len(grid.rows))
    ]
    table, side, column, row = np.array(cells, int).reshape(-1, 4).T
    return pd.DataFrame(
        {
            "table": pd.Categorical.from_codes(table, list(rules.tables)),
            "side": pd.Categorical.from_codes(side, list(sides)),
            **_cell_labels(rules, table, column, row),
            "count": totals.visits[table, side, column, row],
        }
    )


def trajectories_frame(rules: Rules, totals: Totals) -> pd.DataFrame:
    """Scores by turn and side over all games. A finished game stays at its final score."""
    sides = game_of(rules).sides
    turns = np.arange(totals.first_turn - 1, np.flatnonzero(totals.lengths).max() + 1)
    counts = totals.carried_scores[turns].reshape(len(turns) * len(sides), -1)
    scores = np.arange(counts.shape[1])
    # The rules fix the scores at the set-up, so nothing there is left to chance.
    limits = [Limits(*np.flatnonzero(line)[[0, -1]]) for line in counts[: len(sides)]]
    limits += [column_limits(side, rules) for side in sides] * (len(turns) - 1)
    means = [
        mean_of_sums(line @ scores, line @ scores**2, totals.games, own)
        for line, own in zip(counts, limits, strict=True)
    ]
    return pd.DataFrame(
        {
            "turn": np.repeat(turns, len(sides)),
            "side": pd.Categorical(sides * len(turns), categories=sides),
            **dict(zip(("mean", "low", "high"), np.array(means).T, strict=True)),
            **{name: quantile(counts, share) for name, share in QUANTILES.items()},
            "running": totals.scores[turns].sum(axis=2).ravel(),
            "games": totals.games,
        }
    )


def _labelled(rules: Rules, fields: Sequence[Field], rows: np.ndarray) -> pd.DataFrame:
    columns: dict[str, Any] = {}
    for field, codes in zip(fields, rows.T, strict=True):
        labels = field.labels_in(rules)
        if labels is None:
            columns[field.name] = codes.astype(np.int32)
        elif field.is_set:
            columns[field.name] = _sets(codes, labels)
        elif labels is YES_NO:
            columns[field.name] = codes.astype(bool)
        else:
            columns[field.name] = pd.Categorical.from_codes(codes, list(labels))
    return pd.DataFrame(columns, copy=False)


def _sets(codes: np.ndarray, labels: Sequence[str]) -> pd.Categorical:
    found, places = np.unique(codes, return_inverse=True)
    names = [JOINED.join(labels[member] for member in each(int(members))) for members in found]
    return as_sets([name or None for name in names]).take(places)


def as_sets(names: Any) -> pd.Categorical:
    """Such as "cadre + front". Only those that occur are categories, and None is an empty set."""
    return pd.Categorical(names, sorted(set(names) - {None}))


def _cell_labels(rules: Rules, table: Any, column: Any, row: Any) -> dict[str, pd.Categorical]:
    grids = list(rules.tables.values())
    lookups = np.full((3, len(grids), *largest_table(rules)), -1)
    categories: list[dict[str, int]] = [{}, {}, {}]
    for index, grid in enumerate(grids):
        for x, y in np.ndindex(len(grid.columns), len(grid.rows)):
            for part, text in enumerate((grid.columns[x], grid.rows[y], grid.cells[y][x])):
                lookups[part, index, x, y] = categories[part].setdefault(
                    text, len(categories[part])
                )
    return {
        name: pd.Categorical.from_codes(lookup[table, column, row], list(known))
        for name, lookup, known in zip(
            ("column", "row", "result"), lookups, categories, strict=True
        )
    }
