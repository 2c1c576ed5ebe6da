"""The figures that experiments take from each game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter, methodcaller

import numpy as np

from gcwsim.engine.codes import labels
from gcwsim.experiments.shared.experiment import signed
from gcwsim.kit.protocol import Game
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.columns import column_limits, house_counts, ledger_column
from gcwsim.runs.outcomes import Outcomes
from gcwsim.stats.intervals import RATE, Estimate, Limits


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    read: Callable[[Outcomes], np.ndarray]
    is_rate: bool = False
    """Whether it is 0 or 1 in each game."""
    column: str = ""
    """The column of the games' rows that it is, if it is one."""

    @property
    def subject(self) -> str:
        """An outcome's name in a sentence."""
        return (
            "the share of undecided games" if self.name == UNDECIDED.name else f"the {self.label}"
        )

    def limits(self, *variants: Rules) -> Limits:
        if self.column:
            return column_limits(self.column, *variants)
        return RATE if self.is_rate else Limits(0)

    def level(self, estimate: Estimate) -> str:
        return estimate.percent() if self.is_rate else str(estimate)

    def change(self, estimate: Estimate) -> str:
        return signed(estimate, 100, 1) if self.is_rate else signed(estimate)


def _column(name: str, label: str, column: str = "") -> Measure:
    return Measure(name, label, methodcaller("count", column or name), column=column or name)


def _came_back(games: Outcomes) -> np.ndarray:
    return games["deficit"] >= games.job.game.comeback


UNDECIDED = Measure("undecided", "Undecided", attrgetter("undecided"), is_rate=True)
LENGTH = _column("length", "Length in turns")


def win_rate(game: Game, side: str) -> Measure:
    label = f"{game.side_name(side)} win rate"
    return Measure(f"{side}_win_rate", label, methodcaller("won", side), is_rate=True)


def outcomes(game: Game, side: str) -> list[Measure]:
    """The side's wins, the other side's, and undecided games."""
    sides = sorted(game.sides, key=lambda each: each != side)
    return [*(win_rate(game, each) for each in sides), UNDECIDED]


def headline(game: Game, side: str) -> list[Measure]:
    """The side's win rate first, then the rest of how games end and feel."""
    sides = sorted(game.sides, key=lambda each: each != side)
    scores = [
        _column(f"{s}_score", f"Final {game.side_name(s)} {game.score_name}", s) for s in sides
    ]
    changes = _column("lead_changes", "Lead changes")
    label = f"All games won from {game.comeback} behind"
    comebacks = Measure("comebacks", label, _came_back, is_rate=True)
    return [*outcomes(game, side), LENGTH, *scores, changes, comebacks]


def ledger(game: Game, variants: Sequence[Rules]) -> list[Measure]:
    """Each side's points in a game, by source."""
    return [
        _column(
            ledger_column(side, source),
            f"{game.side_name(side)} {game.score_name} from {game.words(source)}",
        )
        for side in game.sides
        for source in game.sources_under(*variants)
    ]


def counts(game: Game, variants: Sequence[Rules]) -> list[Measure]:
    found = [_column(name, game.words(name)) for name in labels(game.metrics)]
    for source in game.sources_under(*variants)[len(game.ledger_sources) :]:
        acts, missing = house_counts(source)
        found.append(_column(acts, f"times that {source} acts"))
        found.append(_column(missing, f"units that {source} cannot bring on"))
    return found


def read_all(measures: Sequence[Measure], variants: Sequence[Outcomes]) -> np.ndarray:
    """Values by measure, variant and game, as `Moments.add` takes them."""
    return np.array([[each.read(games) for games in variants] for each in measures], np.float64)
