"""How a game feels to play: how long, how close, how soon decided, and where its points go.

All but luck and the first-player effect comes from a run's totals, so it covers every game.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gcwsim.analysis.records import tidy, with_sorted_labels
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.engine.codes import UNDECIDED
from gcwsim.errors import InputError
from gcwsim.games import load
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.run import Run
from gcwsim.runs.totals import quantile
from gcwsim.stats.figures import listed, percent
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import paired_difference

if TYPE_CHECKING:
    from gcwsim.analysis.luck import Luck

SAFE_LEAD_RATE = 0.9
LEAST_RUNNING = 30
"""A turn with fewer games still running says too little about how safe a lead is."""
FIRST_PLAYER_GAMES = 1000
LUCK_GAMES, LEAST_FIT_GAMES, MOST_FIT_GAMES = 5000, 1000, 30_000


class Lead(NamedTuple):
    """The games that are still running after a turn, with one side ahead."""

    turn: int
    games: int
    wins: Estimate
    """The share of them that the leader goes on to win."""
    games_by_leader: dict[str, int]
    wins_by_leader: dict[str, Estimate]
    undecided: int = 0
    """How many of them nobody wins."""

    def __str__(self) -> str:
        why = " (most end undecided)" if 2 * self.undecided > self.games else ""
        return (
            f"Of the games still running after turn {self.turn}, {self.games:,} have a leader, "
            f"who goes on to win {percent(self.wins.value, 0)}{why}"
        )


@dataclass(frozen=True, eq=False, repr=False)
class Feel(Result):
    name = "feel"
    run: Run
    first_player: Estimate | None
    """What playing first in every turn, rather than second, adds to the first side's win rate."""
    first_player_games: int
    luck: "Luck | None" = None

    @property
    def decided(self) -> int:
        return len(self.run) - self.run.undecided

    @property
    def comebacks(self) -> Estimate:
        """As a share of the decided games."""
        return wilson(
            int(self.run.totals.deficits[:UNDECIDED, self.run.game.comeback :].sum()), self.decided
        )

    @property
    def comebacks_by_side(self) -> dict[str, Estimate]:
        """As a share of each side's wins."""
        by_side = zip(self.run.game.sides, self.run.totals.deficits, strict=False)
        return {
            side: wilson(won[self.run.game.comeback :].sum(), won.sum()) for side, won in by_side
        }

    @property
    def endings(self) -> dict[str, Estimate]:
        counts = self.run.totals.endings.sum(axis=(0, 2)).tolist()
        rates = (wilson(count, len(self.run)) for count in counts)
        return dict(zip(self.run.game.endings, rates, strict=True))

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
        """The first turn from which 90% of decided games are over or go to their leader."""
        unsafe = [t for t, rate in enumerate(self.leader_wins) if rate.value < SAFE_LEAD_RATE]
        turn = max([self.run.rules.first_turn - 2, *unsafe]) + 1
        return turn if turn < len(self.leader_wins) else None

    @cached_property
    def running_leads(self) -> list[Lead]:
        """What a lead is worth after each turn, in the games that go on from there."""
        totals, found = self.run.totals, []
        ended = totals.endings.sum(axis=1)
        for turn in range(totals.first_turn, int(np.flatnonzero(totals.lengths).max())):
            # Take out the games that ended on this turn. A winner leads at the end, and
            # a game left undecided before the turn limit ends level.
            leaders = totals.leaders[turn, :UNDECIDED]
            held = leaders.diagonal() - ended[:UNDECIDED, turn]
            led = leaders.sum(axis=1) - ended[:UNDECIDED, turn]
            rates = {side: wilson(held[i], led[i]) for i, side in enumerate(self.run.game.sides)}
            games = dict(zip(rates, led.tolist(), strict=True))
            wins, undecided = wilson(held.sum(), led.sum()), int(leaders[:, UNDECIDED].sum())
            found.append(Lead(turn, int(led.sum()), wins, games, rates, undecided))
        return found

    @property
    def _judged_leads(self) -> list[Lead]:
        return [each for each in self.running_leads if each.games >= LEAST_RUNNING]

    @property
    def decisive_turn_running(self) -> int | None:
        """The first turn from which the leader wins 90% of the games still running, if any is."""
        latest = reversed(self._judged_leads)
        safe = list(takewhile(lambda each: each.wins.value >= SAFE_LEAD_RATE, latest))
        return safe[-1].turn if safe else None

    @cached_property
    def ledger(self) -> dict[str, dict[str, Estimate]]:
        """Mean points a game by side and source. A side's sum is the mean change in its score."""
        return {side: self.run.points_by_source(side) for side in self.run.game.sides}

    @property
    def measures(self) -> dict[str, Estimate]:
        measures = {
            "length": self.run.mean("length"),
            "lead_changes": self.run.mean("lead_changes"),
            "comebacks": self.comebacks,
        }
        return measures | ({"first_player": self.first_player} if self.first_player else {})

    @property
    def frame(self) -> Frame:
        rows: list[Any] = [(name, None, *estimate) for name, estimate in self.measures.items()]
        rows += [(f"ending_{name}", None, *rate) for name, rate in self.endings.items()]
        rows += [("comebacks_in_wins", s, *rate) for s, rate in self.comebacks_by_side.items()]
        if self.luck:
            rows += [(name, None, *estimate) for name, estimate in self.luck.measures.items()]
        for side, sources in self.ledger.items():
            rows += [(f"points_from_{name}", side, *mean) for name, mean in sources.items()]
        return with_sorted_labels(
            tidy(rows, "measure", "side", columns=["measure", "side", "value", "low", "high"])
        )

    @property
    def summary(self) -> str:
        changes = self.run.mean("lead_changes").value
        sentences = [
            f"The median game lasts {self.run.median_length} turns, and the lead changes hands "
            f"{changes:.1f} times a game."
        ]
        if rates := [
            f"{percent(r.value)} of {name} wins" for name, r in self._comebacks_of_winners
        ]:
            sentences.append(
                f"The winner had trailed by {self.run.game.comeback} or more in {listed(rates)}."
            )
        sentences += self._worth_of_a_lead()
        return " ".join(sentences + ([self.luck.summary] if self.luck else []))

    @property
    def _comebacks_of_winners(self) -> list[tuple[str, Estimate]]:
        """By name, for each side that won a game."""
        name, wins = self.run.game.side_name, self.run.wins
        return [(name(side), rate) for side, rate in self.comebacks_by_side.items() if wins[side]]

    def _worth_of_a_lead(self) -> Iterator[str]:
        judged = {each.turn: each for each in self._judged_leads}
        if halfway := judged.get(max(1, self.run.median_length // 2)):
            by_side = ", and ".join(
                f"the {self.run.game.side_name(side)} wins {percent(rate.value, 0)} of those that "
                "it leads"
                for side, rate in halfway.wins_by_leader.items()
                if halfway.games_by_leader[side] >= LEAST_RUNNING
            )
            yield f"{halfway}: {by_side}." if by_side else f"{halfway}."
        if turn := self.decisive_turn_running:
            yield (
                f"From turn {turn} the leader wins at least {percent(SAFE_LEAD_RATE, 0)} of the "
                "games still running."
            )
        elif judged and (last := judged[max(judged)]) is not halfway:
            yield f"{last}."

    def listings(self) -> list[Listing]:
        luck = self.luck.listings() if self.luck else []
        return [self._feel_listing(), self._ledger_listing(), *self._lead_listings(), *luck]

    def _feel_listing(self) -> Listing:
        run, turn = self.run, self.decisive_turn_running
        behind, words = run.game.comeback, run.game.words
        comebacks = [(name, rate.percent()) for name, rate in self._comebacks_of_winners]
        short, long = (int(quantile(run.totals.lengths, share)) for share in (0.05, 0.95))
        rows = [
            ("Mean length, in turns", str(run.mean("length"))),
            ("Median length (5th to 95th percentile)", f"{run.median_length} ({short} to {long})"),
            *((f"Ends by {words(e)}", r.percent()) for e, r in self.endings.items() if r.value),
            ("Lead changes a game", str(run.mean("lead_changes"))),
            (f"Decided games won from {behind} behind", self.comebacks.percent()),
            *((f"Share of {name} wins from {behind} behind", rate) for name, rate in comebacks),
            ("Leader wins 90% of running games, at every turn from", str(turn or "–")),
        ]
        note = ""
        if self.first_player:
            side = run.game.side_names[0]
            edge = self.first_player.points().replace(" percentage points", "")
            rows.append((f"{side} win rate, first against second", edge))
            note = (
                f"First against second is in percentage points, from {self.first_player_games:,} "
                "games, each played twice with the order of play forced."
            )
        return Listing(f"Game feel, over {len(run):,} games", ("", "95% interval"), rows, note)

    def _lead_listings(self) -> list[Listing]:
        median, rows = self.run.median_length, []
        turns = {max(1, median * quarters // 4) for quarters in range(1, 7)}
        for each in self.running_leads:
            if each.turn in turns and each.games:
                by_side = zip(
                    each.wins_by_leader.values(), each.games_by_leader.values(), strict=True
                )
                rates = (rate.percent() if games else "–" for rate, games in by_side)
                rows.append((str(each.turn), f"{each.games:,}", each.wins.percent(), *rates))
        leads = (f"if the {name} leads" for name in self.run.game.side_names)
        title = "How often the leader goes on to win, in games still running"
        columns = ("after turn", "games with a leader", "either leader", *leads)
        return [Listing(title, columns, rows)] if rows else []

    def _ledger_listing(self) -> Listing:
        game, sides = self.run.game, list(self.ledger.values())
        rows = [
            (game.words(source), *(_signed(side[source]) for side in sides))
            for source in sides[0]
            if any(side[source].value for side in sides)
        ]
        totals = [f"{sum(mean.value for mean in side.values()):+.1f}" for side in sides]
        rows.append((f"change in {game.score_name}", *totals))
        return Listing(
            f"{game.score_name} gained and lost in a game, by source",
            ("source", *game.side_names),
            rows,
        )

    def plot(self) -> Chart:
        from gcwsim.charts.outcomes import ledger_chart

        return ledger_chart(self.frame, self.run.game)

    def json_fields(self) -> dict[str, Any]:
        return {
            "first_player": None,
            **self.measures,
            "first_player_games": self.first_player_games,
            "endings": self.endings,
            "comebacks_by_side": self.comebacks_by_side,
            "decisive_turn": self.decisive_turn,
            "decisive_turn_running": self.decisive_turn_running,
            "running_leads": [each._asdict() for each in self.running_leads],
            "ledger": self.ledger,
            "luck": self.luck.json_fields() if self.luck else None,
        }


def _signed(mean: Estimate) -> str:
    return "{:+z.1f} ({:+z.1f} to {:+z.1f})".format(*mean) if mean.value else "–"


def game_feel(
    run: Run,
    first_player_games: int = FIRST_PLAYER_GAMES,
    *,
    luck: bool | None = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Feel:
    """Measure how long and how close the games are, and where their points come from.

    Parameters
    ----------
    run
        What `simulate` or `read_run` returned.
    first_player_games
        The leader chooses the order of play, so a run cannot show what going first is worth. Up to
        this many of its games are played twice more, with the order forced.
    luck
        Whether to add what `gcwsim.luck` finds in up to 5,000 of the games, which takes a few
        seconds. By default it is added unless `first_player_games` is 0.
    workers, scheduler
        As for `simulate`.

    Returns
    -------
    Feel
        It has `.measures`, `.comebacks_by_side`, `.running_leads` and the `.ledger` of points.
        `.luck` says when games are really decided, and counts true comebacks.

    Examples
    --------
    >>> run = gcwsim.simulate("greece", games=50)
    >>> list(game_feel(run, luck=False).measures)
    ['length', 'lead_changes', 'comebacks', 'first_player']
    """
    game, games = run.game, min(first_player_games, len(run))
    edge, found = None, None
    with open_pool(workers, scheduler) as pool:
        if game.first_player_key and games > 0:
            variants = [load(run.rules, {game.first_player_key: side}) for side in game.sides]
            played = pool.outcomes([run.job.under(rules) for rules in variants], range(games))
            first, second = (each.won(game.sides[0]) for each in played)
            edge = paired_difference(second, first)
        if luck or (luck is None and games > 0):
            found = _luck(run, pool, is_required=bool(luck))
    return Feel(run, edge, games if edge else 0, found)


def _luck(run: Run, pool: Pool, is_required: bool) -> "Luck | None":
    """Games that cannot be played again, such as an earlier engine's, still have their feel."""
    from gcwsim.analysis.luck import luck
    from gcwsim.runs.luck.fitting import usual_fit_games

    # A small run is wanted quickly, and its own noise would hide that of a rougher fit.
    fewer = max(2 * len(run), LEAST_FIT_GAMES)
    fit_games = fewer if fewer < min(usual_fit_games(run.job), MOST_FIT_GAMES) else None
    try:
        return luck(run, min(len(run), LUCK_GAMES), fit_games=fit_games, workers=pool)
    except InputError:
        if is_required:
            raise
        return None
