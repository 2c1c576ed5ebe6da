"""The figures that experiments take from each game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter, methodcaller

import numpy as np

from gcwsim.analysis.feel import COMEBACK, words
from gcwsim.engine.codes import labels
from gcwsim.experiments.experiment import signed
from gcwsim.games.protocol import Game
from gcwsim.runs.columns import ledger_column
from gcwsim.runs.outcomes import Outcomes
from gcwsim.stats.intervals import Estimate


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    read: Callable[[Outcomes], np.ndarray]
    is_rate: bool = False
    """Whether it is 0 or 1 in each game."""

    def level(self, estimate: Estimate) -> str:
        return estimate.percent() if self.is_rate else str(estimate)

    def change(self, estimate: Estimate) -> str:
        return estimate.points() if self.is_rate else signed(estimate)


UNDECIDED = Measure("undecided", "Undecided", lambda games: games.undecided, is_rate=True)
LENGTH = Measure("length", "Length in turns", itemgetter("length"))
FEEL = (
    Measure("lead_changes", "Lead changes", itemgetter("lead_changes")),
    Measure(
        "comebacks",
        f"All games won from {COMEBACK} behind",
        lambda games: games["deficit"] >= COMEBACK,
        is_rate=True,
    ),
)


def win_rate(game: Game, side: str) -> Measure:
    label = f"{game.side_name(side)} win rate"
    return Measure(f"{side}_win_rate", label, methodcaller("won", side), is_rate=True)


def headline(game: Game, side: str) -> list[Measure]:
    """The side's win rate first, then the rest of how games end and feel."""
    sides = sorted(game.sides, key=lambda each: each != side)
    scores = [
        Measure(f"{s}_score", f"Final {game.side_name(s)} {game.score_name}", itemgetter(s))
        for s in sides
    ]
    return [*(win_rate(game, each) for each in sides), UNDECIDED, LENGTH, *scores, *FEEL]


def ledger(game: Game) -> list[Measure]:
    """Each side's points in a game, by source."""
    return [
        Measure(
            ledger_column(side, source),
            f"{game.side_name(side)} {game.score_name} from {words(source)}",
            itemgetter(ledger_column(side, source)),
        )
        for side in game.sides
        for source in game.ledger_sources
    ]


def counts(game: Game) -> list[Measure]:
    return [Measure(name, words(name), itemgetter(name)) for name in labels(game.metrics)]


def read_all(measures: Sequence[Measure], variants: Sequence[Outcomes]) -> np.ndarray:
    """Values by measure, variant and game, as `Moments.add` takes them."""
    return np.array([[each.read(games) for games in variants] for each in measures], np.float64)
