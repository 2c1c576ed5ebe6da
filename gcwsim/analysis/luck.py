"""Was it the dice or the rules? The chance of winning turn by turn, and the dice's part in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.engine.codes import UNDECIDED
from gcwsim.errors import InputError
from gcwsim.runs.columns import UNDECIDED_LABEL
from gcwsim.runs.job import whole_number
from gcwsim.runs.luck.course import COMEBACK, FICKLE, Courses
from gcwsim.runs.luck.fitting import MOST_FIT_GAMES, fit_judge
from gcwsim.runs.luck.judge import Judge
from gcwsim.runs.luck.watching import LENGTH, NUMBER
from gcwsim.runs.playing_on.swings import DECIDED
from gcwsim.runs.pool import Workers, open_pool
from gcwsim.runs.run import DETAIL_GAMES, Run
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate, Limits, mean_of_sums, wilson

MOST_GAMES = 1_000_000
LEAST_FOR_A_SHARE, RESAMPLES = 30, 200


@dataclass(frozen=True, eq=False, repr=False)
class Luck(Result):
    name = "luck"
    run: Run
    courses: Courses
    judge: Judge

    @cached_property
    def frame(self) -> Frame:
        """A row for each turn: `game`, `turn`, `win_chance` at its end, its `change` and `luck`."""
        return self._turns(np.flatnonzero(np.roll(self.courses.goes_on, 1)))

    @cached_property
    def turning_points(self) -> Frame:
        """The rows of `frame` with each game's three largest swings, if of 5 points or more."""
        return self._turns(self.courses.turning_rows)

    @cached_property
    def games(self) -> Frame:
        """A row for each game. `decided_turn` and `lowest_chance` are missing if nobody won."""
        courses, winners = self.courses, [*self.run.game.sides, UNDECIDED_LABEL]
        columns = {
            "game": courses.games[:, NUMBER].astype(np.int32),
            "winner": pd.Categorical.from_codes(courses.winners, winners),
            "length": courses.games[:, LENGTH].astype(np.int32),
            "opening_chance": courses.chances[courses.starts],
            "luck": courses.total_luck,
            "decided_turn": pd.Series(courses.decided_turns, dtype="Int32").where(self._has_winner),
            "lowest_chance": np.where(self._has_winner, courses.lowest_chances, np.nan),
            "comeback": self._has_winner & (courses.lowest_chances <= COMEBACK),
        }
        return pd.DataFrame(columns)

    def _turns(self, rows: np.ndarray) -> Frame:
        courses = self.courses
        columns = {
            "game": courses.games[courses.owners[rows], NUMBER].astype(np.int32),
            "turn": courses.turns[rows].astype(np.int32),
            "win_chance": courses.chances[rows],
            "change": courses.changes[rows],
            "luck": courses.luck[rows],
        }
        return pd.DataFrame(columns)

    @property
    def _has_winner(self) -> np.ndarray:
        return np.asarray(self.courses.winners != UNDECIDED)

    @cached_property
    def calibration(self) -> Frame:
        """By tenth of the scale, the `predicted` and the `real` share of wins after such turns."""
        courses, rows = self.courses, self.courses.goes_on
        turns = pd.DataFrame(
            {
                "tenth": (10 * courses.chances[rows]).astype(int) + 1,
                "game": courses.owners[rows],
                "predicted": courses.chances[rows],
                "real": courses.winners[courses.owners[rows]] == 0,
            }
        )
        counts = {"turns": ("game", "size"), "games": ("game", "nunique")}
        means = {name: (name, "mean") for name in ("predicted", "real")}
        tenths = turns.groupby("tenth").agg(**counts, **means)
        # A game's turns share one result, so it is the games that are independent.
        misses = (turns["real"] - turns["predicted"]).groupby([turns["tenth"], turns["game"]]).sum()
        margin = 1.96 * np.sqrt((misses**2).groupby("tenth").sum()) / tenths["turns"]
        return tenths.assign(margin=margin).reset_index()

    @cached_property
    def dice_share(self) -> Estimate | None:
        """The share of the variance of who wins that total luck explains. None if too few vary."""
        won, luck = self.courses.winners == 0, self.courses.total_luck
        if min(won.sum(), (~won).sum()) < LEAST_FOR_A_SHARE:
            return None

        def share(games: Any) -> float:
            return max(0.0, float(1 - (won[games] - luck[games]).var() / won[games].var()))

        sampler, value = np.random.default_rng(0), share(slice(None))
        again = [share(sampler.integers(len(won), size=len(won))) for _ in range(RESAMPLES)]
        low, high = np.quantile(again, [0.025, 0.975]).tolist()
        return Estimate(value, min(low, value), max(high, value))

    @cached_property
    def measures(self) -> dict[str, Estimate]:
        """All but `dice_share` are over the games that somebody won."""
        courses, kept, rules = self.courses, self._has_winner, self.run.rules
        if not kept.any():
            return {}
        decided = courses.decided_turns[kept]
        left = courses.games[kept, LENGTH] - decided
        turns = Limits(0, rules.values.turn_limit)
        return {
            "decided_turn": mean_of_sums(decided.sum(), decided @ decided, len(decided), turns),
            "turns_after_decided": mean_of_sums(left.sum(), left @ left, len(left), turns),
            "true_comebacks": wilson((courses.lowest_chances[kept] <= COMEBACK).sum(), len(left)),
        } | ({"dice_share": self.dice_share} if self.dice_share else {})

    @property
    def summary(self) -> str:
        if not (found := self.measures):
            return f"Nobody won any of these {len(self.courses.games):,} games."
        dice, traced = found.get("dice_share"), "Between these players, traceable luck explains"
        return (
            f"On average a game is really decided on turn {found['decided_turn'].value:.0f}, and "
            f"goes on for {found['turns_after_decided'].value:.1f} turns more. In "
            f"{percent(found['true_comebacks'].value)} of wins, the winner's chance had once been "
            f"{percent(COMEBACK, 0)} or less."
        ) + (f" {traced} {percent(dice.value, 0)} of who wins." if dice else "")

    def listings(self) -> list[Listing]:
        names = {
            "decided_turn": "Mean turn on which a game is decided",
            "turns_after_decided": "Turns played after that",
            "true_comebacks": f"Wins after a chance of {percent(COMEBACK, 0)} or less",
            "dice_share": "Share of who wins that luck explains",
        }
        rows = [
            (names[key], str(found) if "turn" in key else found.percent())
            for key, found in self.measures.items()
        ]
        note = (
            f"A game is decided once its winner's chance stays at {percent(DECIDED, 0)} or more. "
            f"That chance was fitted on {self.judge.games:,} other games. Luck is only what can be "
            "traced to the dice, so their whole share is larger."
        )
        title = f"Luck, over {len(self.courses.games):,} games"
        return [Listing(title, ("", "95% interval"), rows, note)] if rows else []

    def plot(self) -> Chart:
        from gcwsim.charts.trajectories import luck_chart

        return luck_chart(self.frame, self.games, self.run.rules.first_turn, self.run.game)

    def json_fields(self) -> dict[str, Any]:
        sizes = {"games": len(self.courses.games), "fit_games": self.judge.games}
        return sizes | self.measures


def luck(
    run: Run,
    games: int | None = None,
    *,
    fit_games: int | None = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Luck:
    """Follow the first side's chance of winning turn by turn, and tell the dice's part in it.

    Parameters
    ----------
    run
        What `simulate` or `read_run` returned. Its games are played again.
    games
        How many of them to describe. By default it is those kept in detail, or if there are none,
        the first 10,000.
    fit_games
        The chance is fitted to the run's rules and players on this many other games: by default
        100,000, or as many as make 800,000 turns. It is 10,000 if a learned player plays, and 1,000
        if a Python policy does.
    workers, scheduler
        As for `simulate`.

    Returns
    -------
    Luck
        `.frame` has `game`, `turn`, `win_chance`, `change` and `luck`. `.games` says when each game
        was decided and which were comebacks. It also has `.turning_points` and `.calibration`.

    Examples
    --------
    >>> run = gcwsim.simulate("greece", games=50)
    >>> list(luck(run, fit_games=200).frame.columns)
    ['game', 'turn', 'win_chance', 'change', 'luck']
    """
    if not isinstance(run, Run):
        raise InputError("luck takes a run, as in gcwsim.luck(gcwsim.simulate(rules))")
    if games is None:
        games = run.turns["game"].nunique() or min(len(run), DETAIL_GAMES)
    games = whole_number("games", games, 1, min(len(run), MOST_GAMES))
    if fit_games is not None:
        fit_games = whole_number("fit_games", fit_games, 1, MOST_FIT_GAMES)
    with open_pool(workers, scheduler) as pool:
        # A run that another engine stored is refused before the long work.
        run.rows.confirm(run.rules, next(pool.chunks(run.job, [0])).games)
        judge = fit_judge(pool, run.job, fit_games)
        courses = Courses.of(pool, run.job, range(games), judge)
    run.rows.confirm(run.rules, courses.games)
    if any(policy.choosers for policy in run.job.policies):
        from gcwsim.runs.frames import games_frame

        known = run.games.head(games)
        if not games_frame(run.rules, courses.games[: len(known)]).equals(known):
            raise InputError(FICKLE)
    return Luck(run, courses, judge)
