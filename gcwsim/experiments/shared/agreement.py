"""Whether an effect goes the same way in many settings. docs/methods.md gives the error rates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gcwsim.experiments.shared.settings import Flips, direction
from gcwsim.stats.corrections import ALPHA, clear_of_zero, joint_z
from gcwsim.stats.intervals import CHANGE_OF_RATE, Z95, Estimate, mean_of
from gcwsim.stats.paired import NO_DIFFERENCE

YES, NO, UNCLEAR = "yes", "no", "unclear"
HELPS, HURTS, ONE_SIDED, SAME_RULES = "helps", "hurts", "one-sided", "same rules"
FALSE_YES = 0.001
"""The most that an edit which changes no chance of winning may be said to hold."""


@dataclass(frozen=True)
class Agreement:
    settings: Sequence[Flips]
    groups: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Settings with something in common, such as their players, by their places in `settings`."""
    margin: float = 0.01
    are_sampled: bool = False
    """Whether the settings were drawn at random, so that a mean of them is unsure for that too."""

    @cached_property
    def changes(self) -> list[Estimate]:
        return [each.difference() for each in self.settings]

    @cached_property
    def findings(self) -> list[str]:
        """A word for each setting. A one-sided one counts only if its effect is sure."""

        def finding(flips: Flips, change: Estimate, is_sure: bool) -> str:
            if flips.same_rules:
                return SAME_RULES
            if flips.is_one_sided and not is_sure:
                return ONE_SIDED
            return {1: HELPS, 0: UNCLEAR, -1: HURTS}[direction(change)]

        return list(map(finding, self.settings, self.changes, clear_of_zero(self.changes)))

    def found(self, *findings: str) -> list[int]:
        return [index for index, finding in enumerate(self.findings) if finding in findings]

    @cached_property
    def counted(self) -> list[int]:
        """The settings in which an effect can show."""
        return self.found(HELPS, HURTS, UNCLEAR)

    def mean(self, members: Sequence[int], z: float = Z95) -> Estimate:
        pooled = Flips.pooled(self.settings[index] for index in members)
        if pooled.same_rules:
            return NO_DIFFERENCE
        if not self.are_sampled:
            return pooled.difference(z)
        changes = np.array([self.changes[index].value for index in members])
        return mean_of(changes, pooled.games, CHANGE_OF_RATE, z)

    @cached_property
    def counted_groups(self) -> dict[str, list[int]]:
        counted = set(self.counted)
        kept = {name: [n for n in own if n in counted] for name, own in self.groups.items()}
        return {name: members for name, members in kept.items() if members}

    @cached_property
    def _sure(self) -> list[int]:
        changes = [*self.changes, *map(self.mean, self.counted_groups.values())]
        clear = zip(changes, clear_of_zero(changes), strict=True)
        return [direction(change) if is_clear else 0 for change, is_clear in clear]

    @property
    def sure_ways(self) -> list[int]:
        """The way that each setting surely goes, allowing for their number: 1, -1 or 0."""
        return self._sure[: len(self.settings)]

    @property
    def sure_groups(self) -> dict[str, int]:
        return dict(zip(self.counted_groups, self._sure[len(self.settings) :], strict=True))

    @property
    def _moves_only_some(self) -> bool:
        """Whether it moves one group by more than the margin, and another by less."""
        z, margin = joint_z(len(self.counted_groups)), self.margin
        changes = [self.mean(own, z) for own in self.counted_groups.values()]
        moves = any(c.low > margin or c.high < -margin for c in changes)
        return moves and any(-margin < c.low <= 0 <= c.high < margin for c in changes)

    @property
    def is_reversed(self) -> bool:
        return {1, -1} <= set(self._sure)

    @cached_property
    def holds(self) -> str:
        """Whether the edit pushes the win rate one way in every group, and in most settings."""
        if self.is_reversed or self._moves_only_some:
            return NO
        ways = {direction(self.mean(own)) for own in self.counted_groups.values()}
        if len(ways) != 1 or not (way := ways.pop()) or -way in self.sure_ways:
            return UNCLEAR
        overall = self.mean(self.counted, joint_z(1, FALSE_YES))
        in_most = 2 * len(self.found(HELPS if way > 0 else HURTS)) > len(self.counted)
        return YES if in_most and direction(overall) == way else UNCLEAR

    @cached_property
    def differ_in_size(self) -> bool:
        """Whether any setting surely differs from the rest taken together."""
        gaps = []
        for index in self.counted if len(self.counted) > 1 else ():
            own, rest = self.changes[index], self.mean([n for n in self.counted if n != index])
            gap, half = (
                own.value - rest.value,
                np.hypot(own.high - own.low, rest.high - rest.low) / 2,
            )
            gaps.append(Estimate(gap, gap - half, gap + half))
        return any(clear_of_zero(gaps, ALPHA))

    @cached_property
    def agree(self) -> str:
        """Whether all settings go the way of their mean. They are pooled unless they differ."""
        if self.is_reversed:
            return NO
        if not self.counted or not (way := direction(self.mean(self.counted))):
            return UNCLEAR
        ways = {direction(self.changes[index]) for index in self.counted}
        return YES if ways == {way} or not (-way in ways or self.differ_in_size) else UNCLEAR
