"""What `playtests` found, as sentences, a table, a chart and JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gcwsim.analysis.records import tidy
from gcwsim.analysis.result import Chart, Frame, Listing
from gcwsim.experiments.playtests.traits import OPENING_TURNS, TRAITS, Course
from gcwsim.experiments.shared.command_line import untrained_note
from gcwsim.experiments.shared.experiment import Experiment
from gcwsim.runs.columns import UNDECIDED_LABEL
from gcwsim.runs.job import Job
from gcwsim.runs.totals import Totals
from gcwsim.stats.figures import counted, listed, percent
from gcwsim.stats.likeness import Fit

RULED_OUT, SURE, WORTH_NAMING = 0.01, 0.95, 0.05
FEW_GAMES = 5
"""Fewer could hardly show that the games are like none of the players."""
CLEAR_GAP, MOST_GAPS = 3, 2
TOLD = {
    "length": "the records run to {real:.0f} turns on average, against {usual:.0f}",
    "opening": f"the {{side}} has {{real:.0f}} after {OPENING_TURNS} turns, against {{usual:.0f}}",
    "middle": "the {side} is at {real:.0f} halfway through, against {usual:.0f}",
    "average": "the {side} averages {real:.0f}, against {usual:.0f}",
    "pace": "the {side} nets {real:+.1f} a turn, against {usual:+.1f}",
    "movement": "the {side}'s score moves by {real:.1f} a turn, against {usual:.1f}",
}


class Likeness(NamedTuple):
    """The real games beside those of one pair of players."""

    name: str
    job: Job
    chance: float
    """That these are the players, if one of the pairs is and all were equally likely before."""
    fit: Fit
    by_game: np.ndarray
    """That chance, from each game alone."""
    usual: np.ndarray
    """The mean of each trait in the simulated games."""
    totals: Totals

    @property
    def is_ruled_out(self) -> bool:
        return self.fit.p_value < RULED_OUT

    @property
    def could_be(self) -> bool:
        """A pair that is not ruled out, but is far behind one that is, is no fit either."""
        return not self.is_ruled_out and self.chance >= WORTH_NAMING


@dataclass(frozen=True, eq=False, repr=False)
class Playtests(Experiment):
    name = "playtests"
    courses: Mapping[str, Course]
    """The real games, by name."""
    likenesses: Sequence[Likeness]
    notes: Sequence[str]

    @cached_property
    def _ranked(self) -> list[Likeness]:
        return sorted(self.likenesses, key=lambda each: -each.chance)

    @property
    def _best(self) -> Likeness | None:
        return next((each for each in self._ranked if each.could_be), None)

    @property
    def resembles(self) -> str | None:
        """The players that the games are most like. None if they are like none."""
        return self._best.name if self._best else None

    @property
    def chance(self) -> float | None:
        """That it is those players and not another of the pairs."""
        return float(self._best.chance) if self._best else None

    @property
    def is_sure(self) -> bool:
        return (
            (self.chance or 0) >= SURE
            and len(self.courses) >= FEW_GAMES
            and len(self.likenesses) > 1
        )

    @property
    def summary(self) -> str:
        count, best = len(self.courses), self._best
        games = "This game is" if count == 1 else f"These {count:,} games are"
        if not best:
            told = [
                f"{games} like none of the simulated players. The nearest is play with "
                f"{self._ranked[0].job.players}{self._gaps(self._ranked[0])}.",
                "Check that the rules and the set-up are those that were played. If they are, "
                "trust only the effects on which beginners and experts agree.",
            ]
        elif len(self.likenesses) == 1:
            told = [
                f"{games} not clearly unlike play with {best.job.players}, the only pair tried."
            ]
        else:
            chance = (
                f"a chance of {_percent(best.chance)}, among the {len(self.likenesses)} pairs tried"
            )
            told = [f"{games} most like play with {best.job.players}: {chance}."]
            if not self.is_sure:
                told.append(self._doubt(best))
        notes = [f"Note: {note}." for note in self.notes]
        return "\n".join([*told, *notes, *untrained_note(self.job)])

    def _doubt(self, best: Likeness) -> str:
        count = len(self.courses)
        others = [
            f"{each.job.players} ({_percent(each.chance)})"
            for each in self._ranked
            if each is not best and each.could_be
        ]
        told = (
            f"Little is known from {counted(count, 'game')}"
            if count < FEW_GAMES
            else "That is not sure"
        )
        told += f": it could also be {listed(others)}." if others else "."
        if count < FEW_GAMES:
            told += " So few games can hardly show that your players are like none of these."
        return f"{told} Record more games before you rely on it."

    def _gaps(self, likeness: Likeness) -> str:
        real = np.mean([course.traits for course in self.courses.values()], axis=0)
        told = []
        for index in np.argsort(-np.abs(likeness.fit.gaps)):
            trait, side = TRAITS[index]
            if trait in TOLD and abs(likeness.fit.gaps[index]) >= CLEAR_GAP:
                name = self.game.side_names[side or 0]
                told.append(
                    TOLD[trait].format(side=name, real=real[index], usual=likeness.usual[index])
                )
        return f", but here {'; and '.join(told[:MOST_GAPS])}" if told else ""

    @cached_property
    def frame(self) -> Frame:
        """A row for each pair of players, the likeliest first."""
        return tidy(self._pairs(), "players")

    @cached_property
    def games(self) -> Frame:
        """A row for each real game, with the players that it alone is most like."""
        return tidy(self._games(), "nearest")

    def _pairs(self) -> list[dict[str, Any]]:
        return [
            {"players": each.name, "chance": float(each.chance), "p_value": each.fit.p_value}
            | {"ruled_out": bool(each.is_ruled_out), "simulated_games": each.totals.games}
            for each in self._ranked
        ]

    def _games(self) -> list[dict[str, Any]]:
        winners = dict(enumerate((*self.game.sides, UNDECIDED_LABEL)))
        rows = []
        for index, (name, course) in enumerate(self.courses.items()):
            nearest = max(self.likenesses, key=lambda each: each.by_game[index])
            rows.append(
                {"game": name, "length": course.length + self.job.rules.first_turn - 1}
                | {"turns_recorded": len(course.turns) - 1}
                | dict(zip(self.game.sides, course.scores[-1].tolist(), strict=True))
                | {"winner": None if course.winner is None else winners[course.winner]}
                | {"nearest": nearest.name, "chance": float(nearest.by_game[index])}
            )
        return rows

    def brief(self) -> list[Listing | str]:
        return [self.listings()[0], "Add --out DIR for the chart, or --verbose for each game."]

    def listings(self) -> list[Listing]:
        pairs = [
            (
                each.job.players,
                _percent(each.chance),
                "yes" if each.could_be else "no" if each.is_ruled_out else "hardly",
            )
            for each in self._ranked
        ]
        note = (
            "The chances take it that your players are one of these pairs, all equally likely "
            f"before. A pair could not be them if under {percent(RULED_OUT, 0)} of its own sets of "
            "games are as unusual."
        )
        games = [
            (
                each["game"],
                str(each["length"]),
                each["winner"] or "unfinished",
                f"{each['nearest']} ({_percent(each['chance'])})",
            )
            for each in self._games()
        ]
        return [
            Listing("Who they are like", ("players", "chance", "could be"), pairs, note),
            Listing("Each game alone", ("game", "last turn", "winner", "most like"), games),
        ]

    def frames(self) -> dict[str, Frame]:
        return {self.name: self.frame, f"{self.name}-games": self.games}

    def plot(self) -> Chart:
        """The real games over the bands of each level of play, and of the likeliest pair."""
        from gcwsim.charts.trajectories import records_chart
        from gcwsim.runs.frames import trajectories_frame

        nearest, rules = self._best or self._ranked[0], self.job.rules
        shown = (
            e for e in self.likenesses if e is nearest or len({p.name for p in e.job.policies}) == 1
        )
        bands = {each.job.players: trajectories_frame(rules, each.totals) for each in shown}
        paths = [(c.turns + rules.first_turn - 1, c.scores) for c in self.courses.values()]
        return records_chart(bands, paths, self.game, self.job.top_score, self.summary)

    def json_fields(self) -> dict[str, Any]:
        return self.job.to_json(policies=False) | {
            "resembles": self.resembles,
            "chance": self.chance,
            "sure": self.is_sure,
            "nearest": self._ranked[0].name,
            "games": len(self.courses),
            "summary": self.summary,
            "pairs": self._pairs(),
            "records": self._games(),
            "notes": self.notes,
        }


def _percent(chance: float) -> str:
    return percent(min(max(chance, 1e-9), 1 - 1e-9), 0, 0)
