"""What one roll does to the winner, for every cell of every table, from a single run.

The die is a randomized trial that the game runs by itself. At each roll, a cell that came up
with chance p is credited (1 - p) times the game's result, and one that did not, -p times it. The
sum over rolls, divided by the sum of p, is the cell's effect against its column's average.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product
from typing import Any, cast

import numpy as np
import pandas as pd
from scipy import sparse

from gcwsim.analysis.exact_match import dice_of
from gcwsim.analysis.records import tidy
from gcwsim.engine.output import Keep
from gcwsim.engine.state import GAME_COLUMNS, ROLL_COLUMNS, SCORES, TURN_COLUMNS
from gcwsim.runs.chunk import Chunk
from gcwsim.runs.columns import roll_fields
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import HeldRows, Run
from gcwsim.stats.clustered import Ratios
from gcwsim.stats.corrections import clear_of_zero, joint_z
from gcwsim.stats.intervals import Estimate, Limits, mean_of_sums
from gcwsim.tables.dice import rows_for_rolls

WHOLE_GAME = "whole game"
STAGES = 3
MODIFIER = "modifier"
"""The roll field that holds what was added to the natural roll, if a game has one."""

GAME, TURN, TABLE, COLUMN, ROW, SIDE = map(
    ROLL_COLUMNS.index, ("game", "turn", "table", "column", "row", "side")
)


def measure_sway(
    pool: Pool, job: Job, side: str, games: int, tables: Iterable[str] | None = None
) -> pd.DataFrame:
    """A row for each table, side that rolls on it, cell and stage, `WHOLE_GAME` among them.

    `sway`, `low` and `high` are the change in `side`'s chance of winning, per visit. `clear` says
    that it is not zero, and `bound` that it is no larger than this, both corrected for the
    number of cells. Memory does not grow with `games`.
    """
    return _sway(job, side, pool.chunks(job, range(games), Keep.TURNS | Keep.ROLLS), tables)


def sway_of(run: Run, side: str) -> pd.DataFrame:
    """The same, from the games that a run in memory has kept in detail."""
    rows = cast(HeldRows, run.rows)
    games = rows.game_rows[: rows.turn_rows[-1, GAME] + 1]
    chunk = Chunk(games, rows.turn_rows, rows.roll_rows, np.zeros(0), run.totals)
    return _sway(run.job, side, iter([chunk]), None)


def _sway(
    job: Job, side: str, chunks: Iterator[Chunk], tables: Iterable[str] | None
) -> pd.DataFrame:
    first = next(chunks)
    tally = SwayTally(job, side, tables, stage_starts(first.games[:, LENGTH], job.rules.first_turn))
    for chunk in chain([first], chunks):
        tally.add(chunk)
    return tally.frame()


def sway_json(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows of such a frame, with estimates in place of their three columns."""
    rows: list[dict[str, Any]] = frame.drop(columns="games").to_dict("records")
    for row in rows:
        row["per_game"] = Estimate(*(row.pop(f"per_game{end}") for end in ("", "_low", "_high")))
        sway = Estimate(*map(row.pop, ("sway", "low", "high")))
        row["sway"] = sway if row["visits"] else None
    return rows


def stage_starts(lengths: np.ndarray, first_turn: int) -> list[int]:
    """The first turn of each stage: thirds of the median game, the last running to the end."""
    median = int(np.median(lengths)) - first_turn + 1
    return sorted({first_turn + stage * median // STAGES for stage in range(STAGES)})


class SwayTally:
    """Cells are numbered by stage, roller, table, column and row. The last stage is them all."""

    def __init__(
        self, job: Job, side: str, tables: Iterable[str] | None, starts: Sequence[int]
    ) -> None:
        self.job, self.starts = job, starts
        self.names, self.grids = list(job.rules.tables), list(job.rules.tables.values())
        self.wanted = np.isin(self.names, self.names if tables is None else list(tables))
        self.heights = np.array([len(grid.rows) for grid in self.grids])
        sizes = self.heights * [len(grid.columns) for grid in self.grids]
        self.offsets, self.cells = sizes.cumsum() - sizes, int(sizes.sum())
        self.stage_size = 2 * self.cells
        size = (len(starts) + 1) * self.stage_size
        self.effects, self.visits, self.squares = Ratios(size), np.zeros(size), np.zeros(size)
        self.games, self.forecast = 0, Forecast(job.game.side_index(side), len(starts))
        self.chances = cache(self._chances)

    def add(self, chunk: Chunk) -> None:
        """The chunk's games must be numbered in a row, with their turns and rolls kept."""
        self.games += len(chunk.games)
        rolls = chunk.rolls[self.wanted[chunk.rolls[:, TABLE]]]
        if not len(rolls):
            return
        game, table = rolls[:, GAME] - chunk.games[0, 0], rolls[:, TABLE]
        stage = np.searchsorted(self.starts[1:], rolls[:, TURN], side="right")
        surprise = self.forecast.surprises(chunk, game, rolls[:, TURN], stage)
        top_cell = stage * self.stage_size + rolls[:, SIDE] * self.cells + self.offsets[table]
        top_cell += rolls[:, COLUMN] * self.heights[table]
        setting, chances = self._settings(top_cell, table, self._modifiers(rolls))

        def by_game(values: np.ndarray, places: np.ndarray, width: int) -> sparse.csr_array:
            return sparse.csr_array((values, (game, places)), shape=(len(chunk.games), width))

        staged, ones = chances.shape[1], np.ones(len(rolls))
        whole = sparse.vstack([sparse.eye_array(self.stage_size)] * len(self.starts))
        with_whole = sparse.hstack([sparse.eye_array(staged), whole], format="csr")
        credit = by_game(surprise, top_cell + rolls[:, ROW], staged)
        debit = by_game(surprise, setting, chances.shape[0]) @ chances
        expected = by_game(ones, setting, chances.shape[0]) @ chances
        self.effects.add((credit - debit) @ with_whole, expected @ with_whole)
        visits = by_game(ones, top_cell + rolls[:, ROW], staged) @ with_whole
        self.visits += visits.sum(axis=0)
        self.squares += (visits * visits).sum(axis=0)

    def frame(self) -> pd.DataFrame:
        frame = tidy(list(self._cells()), "table", "roller", "stage", "column", "row", "result")
        index = frame.pop("index").to_numpy()
        frame["visits"] = self.visits[index].astype(np.int64)
        sums = zip(self.visits[index], self.squares[index], strict=True)
        rates = [mean_of_sums(total, squares, self.games, Limits(0)) for total, squares in sums]
        frame[["per_game", "per_game_low", "per_game_high"]] = np.array(rates)
        reached = (frame["visits"] > 0).to_numpy()
        estimates = np.where(reached[:, None], self.effects.estimates()[index], np.nan)
        frame[["sway", "low", "high"]] = estimates
        frame["clear"], frame["bound"], frame["games"] = False, np.nan, self.games
        whole = (frame["stage"] == WHOLE_GAME).to_numpy()
        for family in (reached & whole, reached & ~whole):
            clear = clear_of_zero([Estimate(*row) for row in estimates[family]])
            frame.loc[family, "clear"] = np.array(clear, bool)
            joint = self.effects.estimates(joint_z(int(family.sum())))[index[family]]
            frame.loc[family, "bound"] = np.abs(joint).max(axis=1)
        return frame

    def _cells(self) -> Iterable[dict[str, object]]:
        """A side that never rolled on a table has no rows for it, unless neither did."""
        ends = [f"-{start - 1}" for start in self.starts[1:]] + ["+"]
        stages = [
            f"turn {start}" if end == f"-{start}" else f"turns {start}{end}"
            for start, end in zip(self.starts, ends, strict=True)
        ]
        stages.append(WHOLE_GAME)
        visits = self.visits.reshape(len(stages), 2, self.cells)[-1]
        for table in np.flatnonzero(self.wanted):
            grid, offset = self.grids[table], self.offsets[table]
            size = len(grid.columns) * len(grid.rows)
            rollers = np.flatnonzero(visits[:, offset : offset + size].any(axis=1)).tolist()
            for roller, stage, cell in product(rollers or [0], range(len(stages)), range(size)):
                column, row = divmod(cell, len(grid.rows))
                yield {
                    "table": self.names[table],
                    "roller": self.job.game.sides[roller],
                    "stage": stages[stage],
                    "column": grid.columns[column],
                    "row": grid.rows[row],
                    "result": grid.cells[row][column],
                    "index": stage * self.stage_size + roller * self.cells + offset + cell,
                }

    def _modifiers(self, rolls: np.ndarray) -> np.ndarray:
        fields = [field.name for field in roll_fields(self.job.game)]
        if MODIFIER not in fields:
            return np.zeros(len(rolls), np.int64)
        return np.asarray(rolls[:, fields.index(MODIFIER)], np.int64)

    def _settings(
        self, top_cell: np.ndarray, table: np.ndarray, modifier: np.ndarray
    ) -> tuple[np.ndarray, sparse.csr_array]:
        """Each roll's column and modifier as one number, and for each such number its chances."""
        staged = len(self.starts) * self.stage_size
        setting, found = pd.factorize(modifier * staged + top_cell)
        tables = np.zeros(len(found), np.int64)
        tables[setting] = table
        modifiers, tops = np.divmod(found, staged)
        rows = list(map(self.chances, tables.tolist(), modifiers.tolist()))
        cells = [top + np.arange(len(row)) for top, row in zip(tops, rows, strict=True)]
        bounds = np.cumsum([0, *map(len, rows)])
        entries = (np.concatenate(rows), np.concatenate(cells), bounds)
        return setting, sparse.csr_array(entries, shape=(len(found), staged))

    def _chances(self, table: int, modifier: int) -> np.ndarray:
        grid, dice = self.grids[table], dice_of(self.job.rules, self.names[table])
        chances, of_roll = np.zeros(len(grid.rows)), dice.chances()
        for roll, rows in rows_for_rolls(grid, dice, modifier).items():
            chances[rows] += float(of_roll[roll])
        return chances


SCORE_BAND = 8
BANDS = SCORES // SCORE_BAND + 1
PRIOR_VISITS = 20
NUMBER, WINNER, LENGTH = map(GAME_COLUMNS.index, ("game", "winner", "length"))
FIRST_SCORE = TURN_COLUMNS.index("score0")


class Forecast:
    """A side's chance of winning, by stage and the scores at the start of the turn.

    Taking it from the result removes noise but no signal, since it is settled before the roll.
    Odd games are forecast from even ones and even from odd, so that none forecasts itself.
    """

    def __init__(self, side: int, stages: int) -> None:
        self.side = side
        self.seen, self.won = np.zeros((2, 2, stages * BANDS * BANDS))

    def surprises(
        self, chunk: Chunk, game: np.ndarray, turn: np.ndarray, stage: np.ndarray
    ) -> np.ndarray:
        """For each roll, the result less its forecast. `game` counts from the chunk's first."""
        half, won = chunk.games[game, NUMBER] % 2, chunk.games[game, WINNER] == self.side
        position = stage * BANDS * BANDS + _score_bands(chunk, game, turn)
        places = half * self.seen.shape[1] + position
        self.seen += np.bincount(places, minlength=self.seen.size).reshape(2, -1)
        self.won += np.bincount(places, won, self.seen.size).reshape(2, -1)
        usual = (self.won.sum(axis=1) + 0.5) / (self.seen.sum(axis=1) + 1)
        chances = (self.won + PRIOR_VISITS * usual[:, None]) / (self.seen + PRIOR_VISITS)
        return np.asarray(won - chances[1 - half, position])


def _score_bands(chunk: Chunk, game: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """The two scores as the turn before ended. The first turn has a band to itself."""
    scores = chunk.turns[:, FIRST_SCORE : FIRST_SCORE + 2] * SCORES // chunk.totals.scores.shape[-1]
    bands = scores // SCORE_BAND @ (BANDS, 1)
    lengths = chunk.games[:, LENGTH]
    # A game that goes on from a position has no rows for the turns before it.
    skipped = (lengths.sum() - len(chunk.turns)) // len(lengths)
    lengths, turn = lengths - skipped, turn - skipped
    before = np.where(turn > 1, (lengths.cumsum() - lengths)[game] + turn - 2, -1)
    return np.asarray(np.append(bands, 0)[before])
