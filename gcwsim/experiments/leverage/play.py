"""Which cells of the tables decide games."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from gcwsim.errors import InputError, suggest
from gcwsim.experiments.leverage.result import CellEdit, Leverage
from gcwsim.experiments.shared.experiment import (
    cell_key,
    fraction,
    side_of,
)
from gcwsim.experiments.shared.roll_effects import WHOLE_GAME, measure_sway
from gcwsim.experiments.shared.settings import Flips
from gcwsim.games import DEFAULT_RULES, load
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.stats.corrections import joint_z

DEFAULT_GAMES = 100_000
DEFAULT_EDITS = 4
MOST_EDITS = 64
DEFAULT_SIZE = 0.01
EDIT_SHARE = 5
"""An edit is played for one game in this many."""

Proposal = tuple[str, str, float]
"""A cell's key, its new result, and the change in win rate that sway alone predicts."""


def leverage(
    rules: RulesSource = DEFAULT_RULES,
    *,
    table: str | None = None,
    side: str | None = None,
    size: float = DEFAULT_SIZE,
    edits: int = DEFAULT_EDITS,
    edit_games: int | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Leverage:
    """Find how often each table cell comes up, and how far one roll of it sways the winner.

    Parameters
    ----------
    table
        Study only this table.
    side
        Whose win rate is measured; by default the first side's.
    size
        Cells that surely move the win rate by less than this fraction are listed.
    edits
        How many of the strongest cells to really edit, and play against the unedited rules.
    edit_games
        Fresh games for each such edit; by default a fifth of `games`.
    games
        Games in the main run.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Leverage
        `.frame` has a row for each cell, `.strongest` those that matter most, and `.edits` what
        editing them did.

    Examples
    --------
    >>> leverage("greece", table="kinetic", games=50, edits=0).tables
    ['kinetic']
    """
    job = Job.of(rules, policies, seed)
    side, size = side_of(job.rules, side), fraction("size", size)
    games = whole_number("games", games, 1, MAX_GAMES)
    edits = whole_number("edits", edits, 0, MOST_EDITS)
    edit_games = max(1, games // EDIT_SHARE) if edit_games is None else edit_games
    edit_games = whole_number("edit_games", edit_games, 1, MAX_GAMES)
    if not job.rules.tables:
        raise InputError(f"{job.game.title} has no tables; `sweep` shows what a value does")
    if table is not None and table.lower() not in job.rules.tables:
        raise InputError(f"there is no table '{table}'{suggest(table, job.rules.tables)}")
    with open_pool(workers, scheduler) as pool:
        staged = measure_sway(pool, job, side, games, None if table is None else [table.lower()])
        proposals = _proposals(staged[staged["stage"] == WHOLE_GAME])[:edits]
        played = dict(_play_edits(pool, job.on_fresh_dice(), side, proposals, edit_games))
    return Leverage(job, side, staged, list(played), size, games, list(played.values()))


def _proposals(cells: pd.DataFrame) -> list[Proposal]:
    """Each cell, changed to the most ordinary other result of its column; the strongest first."""
    cells = cells.assign(weight=(cells["sway"] * cells["per_game"]).fillna(0))
    found = []
    for (table, column), rolled in cells.groupby(["table", "column"], observed=True):
        per_game = rolled.pivot(index="row", columns="roller", values="per_game")
        by_result = rolled.groupby(["result", "roller"], observed=True)[
            ["weight", "per_game"]
        ].sum()
        sways = (by_result["weight"] / by_result["per_game"]).unstack().dropna(how="all").fillna(0)
        ordinariness = (sways.abs() @ per_game.sum()).sort_values(kind="stable")
        for (row, result), cell in rolled.groupby(["row", "result"], observed=True):
            others = [other for other in ordinariness.index if other != result]
            if others and cell["visits"].any():
                predicted = (sways.loc[others[0]] - sways.loc[result]) @ per_game.loc[row]
                # The end of the interval nearer to zero, or else rare cells would win by noise.
                least = cell["low"].clip(lower=0) + cell["high"].clip(upper=0)
                strength = abs((least * cell["per_game"]).sum()), abs(cell["weight"].sum())
                found.append((strength, (cell_key(table, column, row), others[0], predicted)))
    return [proposal for _, proposal in sorted(found, key=lambda each: each[0], reverse=True)]


def _play_edits(
    pool: Pool, job: Job, side: str, proposals: Sequence[Proposal], games: int
) -> Iterator[tuple[CellEdit, Flips]]:
    if not proposals:
        return
    edited: list[Rules] = [load(job.rules, {key: result}) for key, result, _ in proposals]
    jobs = [job, *(job.under(rules) for rules in edited)]
    batches = [
        [Flips.between(before, after, side) for after in afters]
        for before, *afters in pool.side_by_side(jobs, range(games))
    ]
    for index, (key, result, predicted) in enumerate(proposals):
        flips = Flips.pooled(batch[index] for batch in batches)
        measured = flips.difference(joint_z(len(proposals)))
        yield CellEdit(key, job.rules[key], result, float(predicted), measured, games), flips
