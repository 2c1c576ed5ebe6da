"""How a game feels to play: how long, how close, how soon decided, and where its points go.

All but the first-player effect comes from a run's totals, so it covers every game.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gcwsim.analysis.result import Listing, Result
from gcwsim.engine.codes import UNDECIDED, Ending, labels
from gcwsim.games import load
from gcwsim.runs.columns import ledger_column
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Workers, open_pool
from gcwsim.runs.run import Run
from gcwsim.runs.totals import quantile
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import lead

if TYPE_CHECKING:
    import pandas as pd

    from gcwsim.charts.style import Chart

COMEBACK = 25
"""A winner who once trailed by this many points has come back."""
SAFE_LEAD_RATE = 0.9
FIRST_PLAYER_GAMES = 1000
ACRONYMS = ("ap", "dse", "fln", "lok", "nato", "oas", "un")


def words(label: str) -> str:
    return " ".join(w.upper() if w in ACRONYMS else w for w in label.split("_"))


@dataclass(frozen=True, eq=False, repr=False)
class Feel(Result):
    name = "feel"
    run: Run
    first_player: Estimate | None
    """What playing first in every turn, rather than second, adds to the first side's win rate."""
    first_player_games: int

    @property
    def decided(self) -> int:
        return len(self.run) - self.run.undecided

    @property
    def comebacks(self) -> Estimate:
        """As a share of the decided games."""
        return wilson(int(self.run.totals.deficits[:UNDECIDED, COMEBACK:].sum()), self.decided)

    @property
    def endings(self) -> dict[str, Estimate]:
        counts = self.run.totals.endings.sum(axis=(0, 2)).tolist()
        rates = (wilson(count, len(self.run)) for count in counts)
        return dict(zip(labels(Ending), rates, strict=True))

    @cached_property
    def leader_wins(self) -> list[Estimate]:
        """By turn, how often its leader wins a decided game. A finished game keeps its leader."""
        totals = self.run.totals
        ending = totals.endings[:UNDECIDED].sum(axis=(0, 1))
        finished = ending.cumsum() - ending
        playing = totals.leaders[:, :UNDECIDED, :UNDECIDED]
        held, led = np.trace(playing, axis1=1, axis2=2), playing.sum(axis=(1, 2))
        last = int(np.flatnonzero(totals.lengths).max())
        return [wilson(held[t] + finished[t], led[t] + finished[t]) for t in range(last + 1)]

    @property
    def decisive_turn(self) -> int | None:
        """The first turn from which the leader wins 90% of the time, if there is one."""
        unsafe = [t for t, rate in enumerate(self.leader_wins) if rate.value < SAFE_LEAD_RATE]
        turn = max(unsafe, default=-1) + 1
        return turn if turn < len(self.leader_wins) else None

    @cached_property
    def ledger(self) -> dict[str, dict[str, Estimate]]:
        """Mean points a game by side and source. A side's sum is the mean change in its score."""
        game = self.run.game
        return {
            side: {s: self.run.mean(ledger_column(side, s)) for s in game.ledger_sources}
            for side in game.sides
        }

    @property
    def measures(self) -> dict[str, Estimate]:
        measures = {
            "length": self.run.mean("length"),
            "lead_changes": self.run.mean("lead_changes"),
            "comebacks": self.comebacks,
        }
        return measures | ({"first_player": self.first_player} if self.first_player else {})

    @property
    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows: list[Any] = [(name, None, *estimate) for name, estimate in self.measures.items()]
        rows += [(f"ending_{name}", None, *rate) for name, rate in self.endings.items()]
        for side, sources in self.ledger.items():
            rows += [(f"points_from_{name}", side, *mean) for name, mean in sources.items()]
        frame = pd.DataFrame(rows, columns=["measure", "side", "value", "low", "high"])
        return frame.astype({"measure": "category", "side": "category"})

    @property
    def summary(self) -> str:
        turn, changes = self.decisive_turn, self.run.mean("lead_changes").value
        safe = f"From turn {turn} the leader wins" if turn is not None else "No turn's leader wins"
        return (
            f"The median game lasts {self.run.median_length} turns, and the lead changes hands "
            f"{changes:.1f} times a game. The winner had trailed by {COMEBACK} or more in "
            f"{self.comebacks.percent()} of decided games. {safe} {SAFE_LEAD_RATE:.0%} of them."
        )

    def listings(self) -> list[Listing]:
        return [self._feel_listing(), self._ledger_listing()]

    def _feel_listing(self) -> Listing:
        run, turn = self.run, self.decisive_turn
        short, long = (int(quantile(run.totals.lengths, share)) for share in (0.05, 0.95))
        rows = [
            ("Mean length, in turns", str(run.mean("length"))),
            ("Median length (5th to 95th percentile)", f"{run.median_length} ({short} to {long})"),
            *((f"Ends by {words(e)}", r.percent()) for e, r in self.endings.items() if r.value),
            ("Lead changes a game", str(run.mean("lead_changes"))),
            (f"Decided games won from {COMEBACK} behind", self.comebacks.percent()),
            ("Turn from which the leader wins 90% of them", "none" if turn is None else str(turn)),
        ]
        note = ""
        if self.first_player:
            side = run.game.side_names[0]
            rows.append((f"{side} win rate, first against second", self.first_player.points()))
            note = f"First against second is from {self.first_player_games:,} games, each "
            note += "played twice with the order of play forced."
        return Listing(f"Game feel, over {len(run):,} games", ("", "95% interval"), rows, note)

    def _ledger_listing(self) -> Listing:
        game, sides = self.run.game, list(self.ledger.values())
        rows = [
            (words(source), *(_signed(side[source]) for side in sides))
            for source in game.ledger_sources
            if any(side[source].value for side in sides)
        ]
        totals = [f"{sum(mean.value for mean in side.values()):+.1f}" for side in sides]
        rows.append((f"change in {game.score_name}", *totals))
        return Listing("Points a game, by source", ("source", *game.side_names), rows)

    def plot(self) -> "Chart":
        from gcwsim.charts.outcomes import ledger_chart

        return ledger_chart(self.frame, self.run.game, words)

    def to_json(self) -> dict[str, Any]:
        return {
            "first_player": None,
            **self.measures,
            "first_player_games": self.first_player_games,
            "endings": self.endings,
            "decisive_turn": self.decisive_turn,
            "ledger": self.ledger,
        }


def _signed(mean: Estimate) -> str:
    return f"{mean.value:+z.1f} ± {mean.high - mean.value:.1f}" if mean.value else "–"


def game_feel(
    run: Run, first_player_games: int = FIRST_PLAYER_GAMES, *, workers: Workers = None
) -> Feel:
    """Length, endings, lead changes, comebacks, the first-player effect and the ledger of points.

    Whoever leads chooses the order of play, so a run cannot show that order's effect. Up to
    `first_player_games` of its games are played twice more, with the order forced.
    """
    game, games = run.game, min(first_player_games, len(run))
    if not game.first_player_key or games < 1:
        return Feel(run, None, 0)
    variants = [load(run.rules, {game.first_player_key: side}) for side in game.sides]
    with open_pool(workers) as pool:
        jobs = [Job(rules, run.job.policies, run.seed) for rules in variants]
        first, second = (played.won(game.sides[0]) for played in pool.outcomes(jobs, range(games)))
    return Feel(run, lead(first, second), games)
