"""What training gained."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gcwsim.analysis.records import tidy
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.analysis.tactics import Tactics
from gcwsim.players.policy import Policy
from gcwsim.runs.job import Job
from gcwsim.stats.figures import listed, percent
from gcwsim.stats.intervals import Estimate, wilson

HOPELESS = 0.02


class Gain(NamedTuple):
    """One side's score against the other side's untrained player, with undecided games as half."""

    shipped: Estimate
    trained: Estimate
    gain: Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Training(Result):
    name = "train"

    job: Job
    policies: dict[str, Policy]
    """The trained players, by side, as `policies` arguments take them."""
    games: int
    curve: list[list[float]]
    curve_games: int
    test_games: int
    gains: dict[str, Gain]
    gain: Estimate
    """The two sides' gains, added up."""
    balance: Estimate
    """The first side's score when the trained players meet each other."""
    path: Path | None
    tactics: dict[str, Tactics]
    """By side, how the trained player differs from `standard`."""

    @property
    def frame(self) -> Frame:
        """The learning curve: each side's score against the shipped expert, by games played."""
        rows = [
            (int(games), side, *wilson(score * self.curve_games, self.curve_games))
            for games, *scores in self.curve
            for side, score in zip(self.job.game.sides, scores, strict=True)
        ]
        return tidy(rows, columns=["games", "side", "score", "low", "high"])

    @property
    def _rivals(self) -> str:
        """The players that the learners are tested against."""
        return "the shipped experts" if self.job.game.has_experts else self.job.players

    @property
    def summary(self) -> str:
        game, gain, rivals = self.job.game, self.gain, self._rivals
        told = (
            f"{100 * gain.value:+.1f} percentage points on {rivals} "
            f"({100 * gain.low:+.1f} to {100 * gain.high:+.1f})"
        )
        advice = (
            "Try more --games, or keep to `expert`." if game.has_experts else "Try more --games."
        )
        if gain.low > 0 and not game.has_experts:
            named = zip(game.side_names, self.gains.values(), strict=True)
            scores = [f"the {name} scores {each.trained.percent()}" for name, each in named]
            verdict = f"Training helped. Against {rivals}, {listed(scores)}."
        elif gain.low > 0:
            verdict = f"Training helped: the two sides together gained {told}."
        elif gain.high < 0:
            verdict = f"Training made the players worse, by {told}. {advice}"
        else:
            verdict = f"Training made no clear difference: {told}. {advice}"
        before = self.gains[game.sides[0]].shipped
        return (
            f"{verdict}\nWhen the trained players meet, the {game.side_names[0]} scores "
            f"{self.balance.percent()}. Between {rivals} it scores {before.percent()}.\n"
            f"They learned from {self.games:,} games of {self.job.rules.name}"
            f"{self.job.rules.name_suffix}, and each figure is from {self.test_games:,} fresh ones."
        ) + "".join(f"\n{warning}" for warning in self._warnings())

    def _warnings(self) -> Iterator[str]:
        score = self.balance.value
        if min(score, 1 - score) < HOPELESS:
            yield (
                f"The {self.job.game.side_names[score > 0.5]} almost never wins, so it had little "
                "to learn from, and may play badly. Give it a head start, and train again."
            )
        for own in self.tactics.values():
            yield from own.warnings

    def listings(self) -> list[Listing]:
        names = self.job.game.side_names
        note = "A score is the share of games won, with an undecided game as half."
        gains = [
            (name, each.shipped.percent(), each.trained.percent(), each.gain.points())
            for name, each in zip(names, self.gains.values(), strict=True)
        ]
        curve = [
            [f"{games:,.0f}", *(percent(s, 0) for s in scores)] for games, *scores in self.curve
        ]
        doubt = f"Each is from {self.curve_games:,} games, so small steps are only the dice."
        if not self.job.game.has_experts:
            doubt += f" The first row is of untaught networks, and not of {self._rivals}."
        return [
            Listing(f"Against {self._rivals}", ("side", "before", "trained", "gain"), gains, note),
            Listing(
                "The same scores, as training went on",
                ("games played", *names),
                curve,
                doubt,
            ),
            *(own.listing("trained") for own in self.tactics.values()),
        ]

    def plot(self) -> Chart:
        from gcwsim.charts.players import learning_chart

        return learning_chart(
            self.frame, self.job.game.side_names, self._rivals, self.curve_games, self.summary
        )

    def json_fields(self) -> dict[str, Any]:
        return {
            **self.job.to_json(),
            "games": self.games,
            "test_games": self.test_games,
            "file": self.path,
            "gain": self.gain,
            "sides": {side: each._asdict() for side, each in self.gains.items()},
            "balance": self.balance,
            "tactics": {side: own.to_json() for side, own in self.tactics.items()},
            "curve": self.frame.to_dict("records"),
        }
