"""A finished batch of games, as frames and as a summary."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from gcwsim.engine.codes import UNDECIDED
from gcwsim.engine.output import Keep
from gcwsim.errors import InputError
from gcwsim.kit.protocol import Game
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.columns import column_limits, game_fields, ledger_column
from gcwsim.runs.job import Job, whole_number
from gcwsim.runs.pool import open_pool
from gcwsim.runs.replay import Replay, replay_job
from gcwsim.runs.totals import Totals, quantile
from gcwsim.stats.intervals import Estimate, mean_of_sums, wilson
from gcwsim.version import SCHEMA_VERSION

if TYPE_CHECKING:
    import pandas as pd

DETAIL_GAMES = 10_000


def _frames() -> ModuleType:
    """pandas takes as long to import as 10,000 games take to play, so it waits until needed."""
    from gcwsim.runs import frames

    return frames


class RowSource(Protocol):
    """Where a run's frames come from: memory, or a folder."""

    def frame(self, name: str) -> "pd.DataFrame": ...
    def confirm(self, rules: Rules, rows: np.ndarray) -> None:
        """Raise `InputError` unless these games, played again, went as they did in the run."""


@dataclass(frozen=True)
class HeldRows:
    rules: Rules
    game_rows: np.ndarray
    turn_rows: np.ndarray
    roll_rows: np.ndarray
    purchase_rows: np.ndarray

    def frame(self, name: str) -> "pd.DataFrame":
        """`frames.py` has a function for each name."""
        rows = {"games": self.game_rows, "purchases": self.purchase_rows}
        rows |= dict.fromkeys(("turns", "regions", "positions"), self.turn_rows)
        rows |= dict.fromkeys(("rolls", "conflicts"), self.roll_rows)
        return getattr(_frames(), f"{name}_frame")(self.rules, rows[name])

    def confirm(self, rules: Rules, rows: np.ndarray) -> None:
        """The engine that played these rows is still the one running."""


class Detail(NamedTuple):
    turns: "pd.DataFrame"
    conflicts: "pd.DataFrame"


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Make one with `gcwsim.simulate` or `gcwsim.read_run`. Games are numbered from 0."""

    job: Job
    totals: Totals
    rows: RowSource
    seconds: float
    """Spent simulating, without loading or compiling."""
    notes: tuple[str, ...] = ()
    """What a reader should know, such as that a stored run is unfinished."""
    rates_without_luck: tuple[Estimate, ...] = ()
    """Each side's win rate with the luck of the dice taken out, if the run measured that."""

    @property
    def rules(self) -> Rules:
        return self.job.rules

    @property
    def game(self) -> Game:
        return self.job.game

    @property
    def seed(self) -> int:
        return self.job.seed

    @property
    def policies(self) -> dict[str, str]:
        return {policy.side: policy.name for policy in self.job.policies}

    def __len__(self) -> int:
        return self.totals.games

    @cached_property
    def games(self) -> "pd.DataFrame":
        """A row for each game: its outcome, each side's points by source, and other counts."""
        frame = self.rows.frame("games")
        for old, new in self.game.moved_counts(self.rules).items():
            frame = frame.assign(**{new: frame[old], old: 0 * frame[old]})
        return frame

    @cached_property
    def turns(self) -> "pd.DataFrame":
        """A row for each turn of the games kept in detail."""
        return self.rows.frame("turns")

    @cached_property
    def rolls(self) -> "pd.DataFrame":
        """A row for each roll on any table, in the games kept in detail."""
        return self.rows.frame("rolls")

    @cached_property
    def conflicts(self) -> "pd.DataFrame":
        """The `rolls` made on combat tables."""
        return self.rows.frame("conflicts")

    @cached_property
    def regions(self) -> "pd.DataFrame":
        """Shares of control and of markers by Region and turn, in the games kept in detail."""
        return self.rows.frame("regions")

    @cached_property
    def positions(self) -> "pd.DataFrame":
        """Units, strength, control and markers by game, turn and Region, for games in detail."""
        return self.rows.frame("positions")

    @cached_property
    def purchases(self) -> "pd.DataFrame":
        """What each side bought, where and at what price, in the games kept in detail."""
        return self.rows.frame("purchases")

    @cached_property
    def cell_counts(self) -> "pd.DataFrame":
        """How often each side rolled each cell, over every game."""
        return _frames().cell_counts_frame(self.rules, self.totals)

    @cached_property
    def trajectories(self) -> "pd.DataFrame":
        """Mean and quantiles of each score by turn, over every game, and the games `running`."""
        return _frames().trajectories_frame(self.rules, self.totals)

    def detail(self, games: Iterable[int]) -> Detail:
        """Turn and conflict rows for any games, played again."""
        numbers = [whole_number("a game's number", game, 0, MAX_GAMES - 1) for game in games]
        with open_pool() as pool:
            chunks = list(pool.chunks(self.job, numbers or [0], Keep.TURNS | Keep.ROLLS))
        self.rows.confirm(self.rules, np.concatenate([chunk.games for chunk in chunks]))
        kept = slice(None if numbers else 0)
        turns = np.concatenate([chunk.turns for chunk in chunks])[kept]
        rolls = np.concatenate([chunk.rolls for chunk in chunks])[kept]
        frames = _frames()
        return Detail(
            frames.turns_frame(self.rules, turns), frames.conflicts_frame(self.rules, rolls)
        )

    def replay(self, game: int = 0) -> Replay:
        """One of this run's games, step by step."""
        told = replay_job(self.job, whole_number("game", game, 0, len(self) - 1))
        self.rows.confirm(self.rules, told.outcome)
        return told

    @property
    def can_replay(self) -> bool:
        """False if another engine stored this run: `replay` and `detail` would then refuse."""
        try:
            self.replay()
        except InputError:
            return False
        return True

    @property
    def digest(self) -> str:
        """Of every game's number, winner, length, ending and final scores."""
        return self.totals.digest

    @property
    def wins(self) -> dict[str, int]:
        return {side: int(self.totals.endings[i].sum()) for i, side in enumerate(self.game.sides)}

    @property
    def undecided(self) -> int:
        return int(self.totals.endings[UNDECIDED].sum())

    @property
    def is_mostly_undecided(self) -> bool:
        return 2 * self.undecided > len(self)

    @property
    def win_rate(self) -> dict[str, Estimate]:
        """Wins over all games, undecided ones included, less any luck that was measured."""
        if self.rates_without_luck:
            return dict(zip(self.game.sides, self.rates_without_luck, strict=True))
        return {side: wilson(wins, len(self)) for side, wins in self.wins.items()}

    @property
    def median_length(self) -> int:
        return int(quantile(self.totals.lengths, 0.5))

    def mean(self, column: str) -> Estimate:
        """The mean of a numeric column of `games`, without building that frame."""
        index = [field.name for field in game_fields(self.game, self.rules)].index(column)
        sums = self.totals.sums[index], self.totals.squares[index]
        return mean_of_sums(*sums, len(self), column_limits(column, self.rules))

    def points_by_source(self, side: str) -> dict[str, Estimate]:
        """Mean points a game. Their sum is the mean change in the side's score."""
        sources = self.game.sources_under(self.rules)
        return {source: self.mean(ledger_column(side, source)) for source in sources}

    @property
    def summary(self) -> str:
        rates = [f"{self.game.side_name(s)} {rate.percent()}" for s, rate in self.win_rate.items()]
        return (
            f"Wins in {len(self):,} games of {self.rules.name}: {', '.join(rates)}; undecided "
            f"{wilson(self.undecided, len(self)).percent()}. "
            f"The median game lasts {self.median_length} turns. {self.job.set_up_note}"
        ).strip() + "".join(f" Note: {note}." for note in self.notes)

    def to_json(self) -> dict[str, Any]:
        endings = self.totals.endings.sum(axis=(0, 2)).tolist()
        return {
            "schema_version": SCHEMA_VERSION,
            **self.job.to_json(),
            "games": len(self),
            "wins": self.wins,
            "win_rate": {side: rate.to_json() for side, rate in self.win_rate.items()},
            "luck_removed": bool(self.rates_without_luck),
            "undecided": self.undecided,
            "undecided_rate": wilson(self.undecided, len(self)).to_json(),
            "length": self.mean("length").to_json(),
            "median_length": self.median_length,
            "endings": dict(zip(self.game.endings, endings, strict=True)),
            "turns_played": self.totals.turns_played,
            "seconds": self.seconds,
            "digest": self.digest,
        }

    def __repr__(self) -> str:
        return f"<Run: {self.summary}>"

    def _repr_html_(self) -> str:
        players = " against ".join(self.policies.values())
        details = f"{players}, seed {self.seed}, digest {self.digest}. Intervals are 95%."
        return f"<p>{escape(self.summary)}<br><small>{escape(details)}</small></p>"
