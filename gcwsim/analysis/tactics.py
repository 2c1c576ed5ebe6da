"""How a strong player differs from `standard`, in words.

Both take the same seat, against the same opponent and on the same dice. Their games differ in
length, so what they do is counted by the turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gcwsim.analysis.deed_counts import ENDING, STANDING, Counting, Counts, Measure, countings
from gcwsim.analysis.result import Listing
from gcwsim.kit.protocol import Topic
from gcwsim.players.policy import STANDARD
from gcwsim.runs.chunk import Task
from gcwsim.runs.pool import Pool
from gcwsim.stats.clustered import ratio_change
from gcwsim.stats.corrections import joint_z
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate

MOST_GAMES, LEAST_GAMES = 400, 20
"""For each of the two players. With fewer than the least, no difference is told."""
MOST_TOLD = 3
"""Of a topic, each way."""
LEAST_RATIO, LEAST_SHARE = 1.25, 0.05
"""A smaller change of a count, or of a share, is not worth telling, however sure it is."""
NEARLY_ALL, NEXT_TO_NONE, MANY_UNDECIDED, CROWDED = 0.9, 0.1, 0.25, 0.5


class Contrast(NamedTuple):
    """One measure, as a count in ten turns or as a share, for each of the two players."""

    measure: Measure
    standard: float
    own: float
    difference: Estimate
    is_clear: bool

    def __str__(self) -> str:
        own, standard = (_figure(value, self.measure.topic) for value in (self.own, self.standard))
        return f"{self.measure.words} ({own} against {standard})"


def _figure(value: float, topic: Topic) -> str:
    if topic.in_shares:
        return percent(value, 0)
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}"


@dataclass(frozen=True)
class Tactics:
    side_name: str
    counts: Counts
    standard_counts: Counts
    usual: str = STANDARD
    """What the `standard` player is called. In a game that scripts none, it is `random`."""

    @property
    def games(self) -> int:
        """For each of the two players."""
        return int(next(iter(self.counts.values())).shape[1])

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """The largest difference first."""
        found, z = [], joint_z(len(self.counts))
        for measure, own in self.counts.items():
            standard, in_shares = self.standard_counts[measure], measure.topic.in_shares
            if not own[1].any() or not standard[1].any():
                continue
            scale, most = (1, 1.0) if in_shares else (10, np.inf)
            before, after = (scale * float(c[0].sum() / c[1].sum()) for c in (standard, own))
            if in_shares:
                is_large = abs(after - before) >= LEAST_SHARE
            else:
                is_large = max(before, after) >= LEAST_RATIO * min(before, after)
            _, low, high = ratio_change(standard, own, z)
            is_clear = is_large and low * high > 0 and self.games >= LEAST_GAMES
            change = np.clip(scale * np.array(ratio_change(standard, own)), -most, most)
            found.append(Contrast(measure, before, after, Estimate(*change.tolist()), is_clear))
        return sorted(found, key=lambda each: -abs(each.difference.value))

    @property
    def never(self) -> list[str]:
        """What it did in none of the games, though `standard` does or the rules offer it."""
        return [
            each.measure.words
            for each in self.contrasts
            if not each.own
            and not each.measure.topic.in_shares
            and (each.is_clear or (each.measure.is_option and self.games >= LEAST_GAMES))
        ]

    @property
    def warnings(self) -> list[str]:
        """Signs of a degenerate strategy, which `standard` does not show."""
        return [
            f"The {self.side_name} {sign}."
            for topic, own in self._topics.items()
            for sign in _signs(topic, own, self.usual)
        ]

    @cached_property
    def _topics(self) -> dict[Topic, list[Contrast]]:
        order = dict.fromkeys(measure.topic for measure in self.counts)
        return {t: [each for each in self.contrasts if each.measure.topic == t] for t in order}

    @property
    def lines(self) -> list[str]:
        """A sentence or two on each topic in which it clearly differs."""
        if self.games < LEAST_GAMES:
            return [f"{self.games} games are too few to tell. Give it a larger budget."]
        lines, never = [], self.never
        for topic, own in self._topics.items():
            clear = [each for each in own if each.is_clear and each.measure.words not in never]
            ways = {
                "More": [each for each in clear if each.own > each.standard],
                "Less": [each for each in clear if each.own < each.standard],
            }
            told = [f"{way}: {_listed(found)}." for way, found in ways.items() if found]
            unit = f"as a share of its {topic.whole}" if topic.in_shares else "in ten turns"
            if told:
                lines.append(f"{topic.title}, {unit}. {' '.join(told)}")
        if not any(each.is_clear for each in self.contrasts):
            lines.append("No difference is both large and clearly more than the dice.")
        return lines + ([f"What it never uses: {', '.join(never)}."] if never else [])

    def listing(self, player: str) -> Listing:
        """`player` says which one this is, as in "trained"."""
        return Listing(
            f"How the {player} {self.side_name} differs from {self.usual}",
            [f"In brackets: its own figure, against that of {self.usual}"],
            [[line] for line in self.lines],
            f"Each played {self.games:,} games against the same opponent. Only differences that "
            "are clearly more than the dice are told.",
        )

    def to_json(self) -> dict[str, Any]:
        measures = [
            {
                "topic": each.measure.topic.title,
                "measure": each.measure.words,
                "unit": "share" if each.measure.topic.in_shares else "in ten turns",
                "standard": each.standard,
                "player": each.own,
                "difference": each.difference,
                "clear": each.is_clear,
            }
            for own in self._topics.values()
            for each in own
            if each.own or each.standard
        ]
        told = {"words": self.lines, "never": self.never, "warnings": self.warnings}
        return {"games": self.games, **told, "measures": measures}


def _listed(contrasts: Sequence[Contrast]) -> str:
    rest = len(contrasts) - MOST_TOLD
    return ", ".join(map(str, contrasts[:MOST_TOLD])) + (f", and {rest} more" if rest > 0 else "")


def _signs(topic: Topic, contrasts: Sequence[Contrast], usual: str) -> Iterator[str]:
    if not any(each.is_clear for each in contrasts):
        return
    top = max(contrasts, key=lambda each: each.own)
    own, standard = sum(c.own for c in contrasts), sum(c.standard for c in contrasts)
    if topic == ENDING and top.own > max(MANY_UNDECIDED, top.standard):
        yield f"may be playing for time, as it has many more {top}"
    elif topic == STANDING and top.is_clear and top.own > CROWDED > top.standard:
        yield f"keeps most of its units in one place, {top}"
    elif topic.in_shares or not topic.whole:
        return
    elif own < NEXT_TO_NONE * standard:
        yield f"does almost without {topic.whole} ({own:.2g} in ten turns against {standard:.2g})"
    elif top.own >= NEARLY_ALL * own and top.standard < (NEARLY_ALL - NEXT_TO_NONE) * standard:
        yield (
            f"relies on one thing: {top.measure.words} are {percent(top.own / own, 0)} of its "
            f"{topic.whole}, against {percent(top.standard / standard, 0)} for {usual}"
        )


def tactics(pool: Pool, plan: Sequence[Task], side: int) -> Tactics:
    """Play these games as they are, and again with `standard` on this side."""
    game = plan[0].job.game
    standard = game.players[side].load(STANDARD)
    pool.progress.describe("Watching how it plays")
    pool.progress.expect(2 * sum(task.games for task in plan))
    found = []
    for swapped in (False, True):
        work: list[Counting] = []
        for task in plan:
            pair = [
                standard if swapped and p.side == standard.side else p for p in task.job.policies
            ]
            work += countings(replace(task.job, policies=tuple(pair)), task.numbers, side)
        parts = list(pool.map(work))
        found.append({measure: np.hstack([p[measure] for p in parts]) for measure in parts[0]})
    return Tactics(game.side_names[side], found[0], found[1], standard.name)
