"""The contrasts of a forced design: each arm, main effects and interactions."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from gcwsim.analysis.records import columns_of, tidy
from gcwsim.games import game_of
from gcwsim.kit.protocol import ForcedDesign
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import Moments

Arm = Mapping[str, str]
"""The level of each factor that is forced."""

MAIN, INTERACTION, CONTRAST = "main", "interaction", "contrast"
JOIN = " × "


class Term(NamedTuple):
    """Weights over the arms: one set for a level's mean, and one for its effect."""

    kind: str
    factor: str
    level: str
    mean: np.ndarray
    effect: np.ndarray


@dataclass(frozen=True)
class Trial:
    rules: Rules
    arms: Sequence[Arm]
    labels: Mapping[str, str]
    """Of the measures, by name, in the order of `moments`. The win rate comes first."""
    rates: Collection[str]
    moments: Moments
    turns: np.ndarray
    paths: Moments
    """Its measures are the scores, by side and then by each of `turns`."""
    running: np.ndarray
    """Games that played a turn, by turn and arm."""

    @property
    def design(self) -> ForcedDesign:
        """Looked up rather than held, since it is code and would not pickle."""
        return cast(ForcedDesign, game_of(self.rules).forced_design)

    def terms(self) -> Iterator[Term]:
        """A main effect is a level against its factor's average, or of two, against the other.

        An interaction is what a combination gives beyond its two main effects.
        """
        first, second = (factor.name for factor in self.design.crossed)
        for name in (first, second, *(factor.name for factor in self.design.alone)):
            means = self._means(name)
            if len(means) == 2:
                (one, before), (other, after) = means.items()
                yield Term(CONTRAST, name, f"{other} against {one}", after, after - before)
            average = np.mean(list(means.values()), axis=0)
            for level, mean in means.items():
                yield Term(MAIN, name, level, mean, mean - average)
        rows, columns = self._means(first), self._means(second)
        grand = np.mean(list(rows.values()), axis=0)
        for arm, mean in zip(self.arms, np.eye(len(self.arms)), strict=True):
            if first in arm:
                effect = mean - rows[arm[first]] - columns[arm[second]] + grand
                level = arm[first] + JOIN + arm[second]
                yield Term(INTERACTION, first + JOIN + second, level, mean, effect)

    def effects(self) -> pd.DataFrame:
        terms, rows = list(self.terms()), []
        effects = [
            [self.moments.effect(index, term.effect) for term in terms]
            for index in range(len(self.labels))
        ]
        clear = [clear_of_zero(family) for family in effects]
        for number, term in enumerate(terms):
            rows += [
                {
                    **{"kind": term.kind, "factor": term.factor, "level": term.level},
                    **{"measure": name, "label": label, "is_rate": name in self.rates},
                    **columns_of("mean", self._mean(index, name, term.mean)),
                    **_effect(effects[index][number]),
                    **{"games": self.moments.games, "clear": clear[index][number]},
                }
                for index, (name, label) in enumerate(self.labels.items())
            ]
        return tidy(rows, "kind", "factor", "level", "measure", "label")

    def score_paths(self, sides: Sequence[str]) -> pd.DataFrame:
        places = [(side, point) for side in sides for point in range(len(self.turns))]
        rows = [
            {
                **{"kind": term.kind, "factor": term.factor, "level": term.level},
                **{"side": side, "turn": int(self.turns[point])},
                **columns_of("mean", self.paths.contrast(index, term.mean)),
                **_effect(self.paths.contrast(index, term.effect)),
                "running": float(self.running[point] @ term.mean / self.paths.games),
                "games": self.paths.games,
            }
            for term in self.terms()
            for index, (side, point) in enumerate(places)
        ]
        return tidy(rows, "kind", "factor", "level", "side")

    def _means(self, factor: str) -> dict[str, np.ndarray]:
        levels = dict.fromkeys(arm[factor] for arm in self.arms if factor in arm)
        held = {
            level: np.array([arm.get(factor) == level for arm in self.arms]) for level in levels
        }
        return {level: arms / arms.sum() for level, arms in held.items()}

    def _mean(self, index: int, name: str, weights: np.ndarray) -> Estimate:
        if name in self.rates and np.count_nonzero(weights) == 1:
            return wilson(self.moments.sums[index] @ weights, self.moments.games)
        return self.moments.contrast(index, weights)


def _effect(estimate: Estimate) -> dict[str, Any]:
    return dict(zip(("effect", "low", "high"), estimate, strict=True))
