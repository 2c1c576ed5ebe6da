"""What the experiments on a change of rules share: their setting, checks and wording."""

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from gcwsim.analysis.result import Result
from gcwsim.errors import InputError
from gcwsim.games import game_of
from gcwsim.kit.protocol import Game
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.stats.figures import decimal
from gcwsim.stats.intervals import Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Experiment(Result):
    job: Job
    """The rules, policies and seed that the experiment starts from."""
    side: str
    """Whose win rate is measured."""
    board_count: int = field(default=1, kw_only=True)
    """With several, each figure is a mean over the boards of the panel."""

    @property
    def game(self) -> Game:
        return self.job.game

    @property
    def win_rate_name(self) -> str:
        return f"{self.game.side_name(self.side)} win rate"

    def setting(self) -> dict[str, Any]:
        """The head of the JSON."""
        boards = {"board_count": self.board_count} if self.board_count > 1 else {}
        return self.job.to_json() | {"side": self.side} | boards

    def board_notes(self) -> list[str]:
        if self.board_count == 1:
            return []
        return [f"Figures are with {self.job.players}, {over_boards(self.game, self.board_count)}."]


def over_boards(game: Game, boards: int) -> str:
    """Such as "on average over 6 made-up boards"."""
    kind = "made-up " if game.stand_ins else ""
    return f"on average over {boards} {kind}{game.board_key}s"


def side_of(rules: Rules, side: str | None) -> str:
    """The side as the game spells it; by default its first."""
    game = game_of(rules)
    return game.sides[0 if side is None else game.side_index(str(side))]


def fraction(name: str, value: Any, *, zero: bool = False) -> float:
    """`value` as a fraction of 1, or an `InputError`."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and (0 < float(value) < 1 or (zero and value == 0)):
        return float(value)
    hint = f"; for {value:g}% give {value / 100:g}" if is_number and 1 <= value < 100 else ""
    raise InputError(f"{name} must be a fraction between 0 and 1, not {value!r}{hint}")


def cell_key(table: str, column: str, row: str) -> str:
    return f"tables.{table}.{column}.{row}"


def in_points(share: float) -> str:
    """A size that the user chose, as in `1 percentage point`."""
    points = round(100 * share, 6)
    return f"{points:g} percentage point{'s' if points != 1 else ''}"


def signed(estimate: Estimate, scale: float = 1, digits: int = 2) -> str:
    """A difference, as in `+0.25 (-0.10 to +0.60)`."""
    return "{} ({} to {})".format(*(decimal(scale * each, digits, sign="+") for each in estimate))
