"""What a tournament found: the matrix, who dominates whom, and the equilibrium."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gcwsim.analysis.records import LOW_HIGH, Column, Records
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.experiments.mixes import Mix, mix_files
from gcwsim.experiments.policy_files import write_texts
from gcwsim.experiments.shared.matches import mean_score
from gcwsim.players.policy import Policy
from gcwsim.runs.job import Job
from gcwsim.stats.equilibrium import SampledEquilibrium, bootstrap, dominance, solve
from gcwsim.stats.intervals import Estimate, wilson

HALF = "A score is the win rate with an undecided game counted as half."


@dataclass(frozen=True, eq=False, repr=False)
class Tournament(Result):
    name = "tournament"

    job: Job
    field: Sequence[Sequence[Policy]]
    """The entrants of each side."""
    scores: np.ndarray
    """The first side's score, by its policy, the other side's policy and game."""

    @property
    def names(self) -> list[list[str]]:
        return [[policy.name for policy in policies] for policies in self.field]

    @property
    def games_each(self) -> int:
        return int(self.scores.shape[-1])

    @property
    def games(self) -> int:
        return int(self.scores.size)

    @cached_property
    def matrix(self) -> list[list[Estimate]]:
        return [[mean_score(cell) for cell in row] for row in self.scores]

    @cached_property
    def equilibrium(self) -> SampledEquilibrium:
        return bootstrap(self.scores, self.job.seed)

    @property
    def value(self) -> Estimate:
        """The first side's score when both play their equilibrium mixes."""
        return self.equilibrium.value

    @cached_property
    def mixes(self) -> list[Mix]:
        _, *shares = solve(self.scores.mean(axis=-1, dtype=float))
        return [
            Mix.of(policies, list(mix)) for policies, mix in zip(self.field, shares, strict=True)
        ]

    @cached_property
    def dominated(self) -> dict[str, dict[str, list[str]]]:
        """By side, each dominated policy and those that dominate it.

        Dominance allows for a near tie. A policy that the equilibrium plays has won such a tie.
        """
        found = {}
        for index, (side, names) in enumerate(zip(self.job.game.sides, self.names, strict=True)):
            beats = dominance(self._own_scores(index))
            by = {
                name: [names[i] for i in np.flatnonzero(beats[:, j])]
                for j, name in enumerate(names)
            }
            played = self.mixes[index].to_json()
            found[side] = {name: by[name] for name in names if by[name] and name not in played}
        return found

    @property
    def dominant(self) -> dict[str, str | None]:
        """By side, the policy that dominates all its others, if one does."""
        found = {}
        for (side, beaten), names in zip(self.dominated.items(), self.names, strict=True):
            wins = {name: sum(name in better for better in beaten.values()) for name in names}
            found[side] = next((name for name in names if 0 < wins[name] == len(names) - 1), None)
        return found

    def _own_scores(self, side: int) -> np.ndarray:
        return 1 - self.scores.swapaxes(0, 1) if side else self.scores

    @property
    def _records(self) -> Records:
        """A row is the places of two entrants."""

        def share(points: float) -> Callable[[Any], Estimate]:
            return lambda at: wilson(int((self.scores[at] == points).sum()), self.games_each)

        (first, second), won, lost = self.job.game.sides, share(1), share(0)
        columns = [
            Column(first, lambda at: self.names[0][at[0]], is_label=True),
            Column(second, lambda at: self.names[1][at[1]], is_label=True),
            Column("games", lambda _: self.games_each),
            Column("score", lambda at: self.matrix[at[0]][at[1]], ends=LOW_HIGH),
            Column("win_rate", lambda at: {first: won(at), second: lost(at)}, framed=""),
            Column("", won, framed=f"{first}_win_rate", ends=()),
            Column("", lost, framed=f"{second}_win_rate", ends=()),
            Column("undecided_rate", share(0.5), ends=()),
        ]
        return Records(list(np.ndindex(self.scores.shape[:2])), columns)

    @cached_property
    def frame(self) -> Frame:
        """A row for each pairing. `score`, `low` and `high` are the first side's."""
        return self._records.frame

    @property
    def summary(self) -> str:
        game = self.job.game
        first, second = game.side_names
        dominant = [
            f" For the {game.side_name(side)}, {name} dominates every other policy."
            for side, name in self.dominant.items()
            if name
        ]
        return (
            f"At equilibrium in {self.job.rules.name} the {first} scores {self.value.percent()}, "
            f"playing {self.mixes[0]} against the {second}'s {self.mixes[1]} "
            f"({self.games_each:,} games a pairing, {self.games:,} in all; an undecided game "
            f"counts half).{''.join(dominant)}"
        )

    def listings(self) -> list[Listing]:
        first, second = self.job.game.side_names
        rows = [
            [name, *(cell.percent() for cell in row)]
            for name, row in zip(self.names[0], self.matrix, strict=True)
        ]
        title = f"{first} score, against each policy of the {second}"
        return [Listing(title, [first, *self.names[1]], rows, HALF), *map(self._standings, (0, 1))]

    def _standings(self, side: int) -> Listing:
        game, own = self.job.game, self._own_scores(side)
        opposing = np.array([share.value for share in self.equilibrium.shares[1 - side]])
        rows = [
            [
                name,
                self.equilibrium.shares[side][index].percent(),
                mean_score(np.clip(opposing @ own[index], 0, 1)).percent(),
                ", ".join(self.dominated[game.sides[side]].get(name, [])),
            ]
            for index, name in enumerate(self.names[side])
        ]
        columns = ["policy", "share at equilibrium", "score against the other mix", "dominated by"]
        return Listing(f"{game.side_names[side]} policies", columns, rows)

    def plot(self) -> Chart:
        from gcwsim.charts.players import matrix_chart

        shares = [[share.value for share in side] for side in self.equilibrium.shares]
        return matrix_chart(self.frame, self.job.game, shares, self.value, self.summary)

    def json_fields(self) -> dict[str, Any]:
        sides = self.job.game.sides
        shares = zip(sides, self.names, self.equilibrium.shares, strict=True)
        return {
            **self.job.to_json(policies=False),
            "side": sides[0],
            "games": self.games,
            "games_each": self.games_each,
            "policies": dict(zip(sides, self.names, strict=True)),
            "matrix": self._records.to_json(),
            "equilibrium": {
                "score": self.value,
                "mix": {side: dict(zip(names, mix, strict=True)) for side, names, mix in shares},
            },
            "dominated": self.dominated,
            "dominant": self.dominant,
        }

    def write_mix(self, path: str | Path, overwrite: bool = False) -> list[Path]:
        """Write the equilibrium as a mix file, which `exploit` can reply to."""
        heading = (
            f"The equilibrium mix of {self.job.rules.name}: each policy's share of its side's "
            f"games. Written by `gcwsim tournament --write-mix`, from {self.games:,} games of seed "
            f"{self.job.seed}."
        )
        texts = mix_files(self.job.game, self.mixes, Path(path), heading)
        return write_texts(texts, overwrite, self.inputs)
