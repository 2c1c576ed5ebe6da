"""Balance at each level of skill, and how much of a result is skill rather than dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.analysis.records import tidy
from gcwsim.analysis.result import Listing
from gcwsim.charts.rows import Row, share_chart
from gcwsim.charts.style import Chart
from gcwsim.experiments.shared.experiment import Experiment
from gcwsim.players.policy import EXPERT, STANDARD
from gcwsim.runs.columns import UNDECIDED_LABEL
from gcwsim.runs.job import Job, fresh_seed
from gcwsim.runs.pool import Pool
from gcwsim.runs.totals import WINNERS
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate, around, wilson

LEVELS = ("random", STANDARD, EXPERT)
FIRST_SEED_USE = 500
DRAWS = 2000


@dataclass(frozen=True, eq=False, repr=False)
class Skill(Experiment):
    name = "skill"
    levels: Sequence[str]
    """The weakest first."""
    winners: np.ndarray
    """Games by the first side's level, the second side's, and the winner."""

    @property
    def games_each(self) -> int:
        return int(self.winners[0, 0].sum())

    @property
    def is_decided(self) -> bool:
        """Whether any game between the two best levels had a winner."""
        return bool(self.winners[-1, -2, :2].any() or self.winners[-2, -1, :2].any())

    def rates(self, first: int, second: int) -> list[Estimate]:
        """Each side's win rate and the undecided share, when they play at these levels."""
        return [wilson(count, self.games_each) for count in self.winners[first, second]]

    @property
    def better_player_wins(self) -> dict[tuple[str, str], Estimate]:
        """As a share of decided games, by the better level and the next below it.

        Each player takes each side equally often.
        """
        found = {}
        for low, high in pairwise(range(len(self.levels))):
            won = self.winners[high, low, 0] + self.winners[low, high, 1]
            lost = self.winners[high, low, 1] + self.winners[low, high, 0]
            found[self.levels[high], self.levels[low]] = wilson(won, won + lost)
        return found

    @cached_property
    def share(self) -> Estimate:
        """If each side is as likely to play at either of the two best levels: how much of the
        variance in whether the first side wins lies between the four pairings."""
        games, wins = self.games_each, self.winners[-2:, -2:, 0].ravel()

        def between(rates: np.ndarray) -> Any:
            mean = rates.mean(axis=-1)
            return rates.var(axis=-1) / np.maximum(mean * (1 - mean), 1e-12)

        random = np.random.default_rng(self.job.seed)
        draws = random.beta(wins + 0.5, games - wins + 0.5, (DRAWS, len(wins)))
        return around(between(wins / games), between(draws))

    @property
    def frame(self) -> pd.DataFrame:
        sides, indices = self.game.sides, range(len(self.levels))
        rows = [
            {sides[0]: self.levels[i], sides[1]: self.levels[j], "winner": winner} | rate._asdict()
            for i, j in product(indices, indices)
            for winner, rate in zip((*sides, UNDECIDED_LABEL), self.rates(i, j), strict=True)
        ]
        return tidy(rows, *sides, "winner").assign(games=self.games_each)

    @property
    def summary(self) -> str:
        rates = [
            f"{percent(self.rates(i, i)[0].value, 0)} at {n}" for i, n in enumerate(self.levels)
        ]
        return (
            f"With both sides at the same level of skill, the {self.game.side_names[0]} wins "
            f"{', '.join(rates[:-1])} and {rates[-1]}."
        )

    def listings(self) -> list[Listing]:
        first, second = self.game.side_names
        rows = [
            (level, *(self.rates(i, j)[0].percent() for j in range(len(self.levels))))
            for i, level in enumerate(self.levels)
        ]
        columns = (f"the {first} plays", *(f"against a {n} {second}" for n in self.levels))
        title = f"The {first} win rate, in {self.games_each:,} games for each pairing"
        return [Listing(title, [text.replace("a expert", "an expert") for text in columns], rows)]

    def plot(self) -> Chart:
        rows = [
            Row(name, "on both sides", self.rates(i, i)[0]) for i, name in enumerate(self.levels)
        ]
        return share_chart(rows, "Skill", self.summary, self.win_rate_name, is_win_rate=True)

    def json_fields(self) -> dict[str, Any]:
        better = self.better_player_wins.items()
        return {
            "levels": self.levels,
            "games_each": self.games_each,
            "rates": self.frame.to_dict("records"),
            "better_player_wins": [{"better": b, "weaker": w, "rate": r} for (b, w), r in better],
            "skill_share": self.share,
        }


def play_skill(pool: Pool, job: Job, games: int) -> Skill | None:
    """Every level against every level, each on dice of its own. None if there is only one."""
    players = job.game.players
    built_in = [name for name in LEVELS if name in players[0].built_in]
    levels = {name: [player.load(name) for player in players] for name in built_in}
    if job.has_learned_player and not job.game.has_experts:
        levels["trained"] = list(job.policies)
    if len(levels) < 2:
        return None
    pairs = product(*zip(*levels.values(), strict=True))
    jobs = [Job(job.rules, p, fresh_seed(job.seed, n)) for n, p in enumerate(pairs, FIRST_SEED_USE)]
    played = pool.in_turn(jobs, range(games), len(jobs))
    winners = [np.bincount(each["winner"], minlength=WINNERS) for each in played]
    shape = len(levels), len(levels), WINNERS
    return Skill(job, job.game.sides[0], list(levels), np.reshape(winners, shape))
