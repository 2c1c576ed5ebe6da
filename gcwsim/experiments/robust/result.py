"""In what share of sampled settings a comparison keeps its direction, and under what it flips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gcwsim.analysis.records import Column, Records, tidy, with_sorted_labels
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.experiments.compare.result import Comparison, Pairing
from gcwsim.experiments.shared.agreement import HELPS, HURTS, NO, ONE_SIDED, UNCLEAR, YES, Agreement
from gcwsim.experiments.shared.settings import Flips, direction, understated
from gcwsim.kit.protocol import Game
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate, wilson

HOLDS, FLIPS = "holds", "flips"
LEAST_IN_CONDITION = 4
MOST_LISTED = 5
VERDICTS = {
    YES: "the effect holds under other assumptions",
    NO: "the effect depends on the assumptions or the styles",
    UNCLEAR: "the samples do not show whether it holds",
}


class Setting(NamedTuple):
    """One sample of assumptions and policies, and the comparison under it."""

    values: Mapping[str, str]
    bands: Mapping[str, str]
    """As `values`, with long ranges cut in three."""
    flips: Flips

    @property
    def base_win_rate(self) -> float:
        return self.flips.before

    @property
    def difference(self) -> Estimate:
        return self.flips.difference()


class Condition(NamedTuple):
    """The settings that share one factor's band."""

    condition: str
    settings: int
    flipped: int
    difference: Estimate
    reverses: bool
    """Whether their mean runs the other way, allowing for the number of conditions."""


CONDITIONS = [
    Column("condition", heading="condition"),
    Column("settings", heading="samples"),
    Column("flipped", heading="flips"),
    Column("difference", None, "mean change", Estimate.points),
    Column("reverses"),
]
SAMPLES = [
    Column("values", None, "policies", lambda values: " against ".join([*values.values()][:2])),
    Column("base_win_rate", None, "base win rate", lambda rate: percent(rate, 0)),
    Column("difference", None, "change", Estimate.points),
]


@dataclass(frozen=True)
class Repeats:
    """One variant against the base, in every setting."""

    pairing: Pairing
    settings: Sequence[Setting]
    games_each: int
    margin: float

    @cached_property
    def agreement(self) -> Agreement:
        members: dict[str, list[int]] = {}
        for index, setting in enumerate(self.settings):
            for name, band in setting.bands.items():
                members.setdefault(f"{name} = {band}", []).append(index)
        sizes = range(LEAST_IN_CONDITION, len(self.settings))
        groups = {name: own for name, own in members.items() if len(own) in sizes}
        return Agreement([s.flips for s in self.settings], groups, self.margin, are_sampled=True)

    @property
    def same_rules(self) -> bool:
        return all(setting.flips.same_rules for setting in self.settings)

    @property
    def mean(self) -> Estimate:
        return self.agreement.mean(range(len(self.settings)))

    @cached_property
    def direction(self) -> int:
        """That of the plain comparison if it is clear, or else that of the settings' mean."""
        return direction(self.pairing.difference) or (-1 if self.mean.value < 0 else 1)

    @cached_property
    def outcomes(self) -> list[str]:
        same, other = (HELPS, HURTS) if self.direction > 0 else (HURTS, HELPS)
        return [{same: HOLDS, other: FLIPS}.get(each, UNCLEAR) for each in self.agreement.findings]

    def share(self, outcome: str) -> Estimate:
        return wilson(self.outcomes.count(outcome), len(self.outcomes))

    @property
    def holds_where_clear(self) -> Estimate:
        holds, flips = self.outcomes.count(HOLDS), self.outcomes.count(FLIPS)
        return wilson(holds, holds + flips)

    @property
    def lopsided(self) -> int:
        """Unclear settings in which the side nearly always or nearly never wins."""
        return len(self.agreement.found(ONE_SIDED))

    @cached_property
    def sure_flips(self) -> list[Setting]:
        """The flips that are more than chance among so many settings, the largest first."""
        ways = zip(self.settings, self.agreement.sure_ways, strict=True)
        flips = [setting for setting, way in ways if way == -self.direction]
        return sorted(flips, key=lambda setting: -abs(setting.difference.value))

    @cached_property
    def conditions(self) -> list[Condition]:
        """The least favourable to the direction first."""
        agreement = self.agreement
        found = [
            Condition(
                name,
                len(own),
                sum(self.outcomes[index] == FLIPS for index in own),
                agreement.mean(own),
                agreement.sure_groups.get(name) == -self.direction,
            )
            for name, own in agreement.groups.items()
        ]

        def favour(each: Condition) -> tuple[bool, float, float]:
            change = self.direction * each.difference.value
            return not each.reverses, -each.flipped / each.settings, change

        return sorted(found, key=favour)

    def summary(self, game: Game, side: str) -> str:
        if self.same_rules:
            return f"Under other assumptions and policies too, {self.pairing.name} changes nothing."
        text = (
            f"Under {len(self.settings)} samples of assumptions and scripted styles "
            f"({self.games_each:,} games each), {self.pairing.name} gives a "
            f"{'higher' if self.direction > 0 else 'lower'} {game.side_name(side)} win "
            f"rate in {self.share(HOLDS).percent()} and flips in {self.share(FLIPS).percent()}. "
            f"Of the {self.outcomes.count(UNCLEAR)} unclear samples, {self.lopsided} are too "
            f"one-sided to show much. The mean change is {self.mean.points()}."
        )
        if self.share(UNCLEAR).value < 1:
            text += f" Where a change shows, it holds in {self.holds_where_clear.percent()}."
        if reversing := [c.condition for c in self.conditions if c.reverses]:
            text += f" It runs the other way under {'; '.join(reversing)}."
        elif self.sure_flips:
            text += " Some flips are beyond chance, but no one condition explains them."
        else:
            text += " No flip is beyond chance."
        text += f" In all, {VERDICTS[self.agreement.holds]}."
        flips = [setting.flips for setting in self.settings]
        pooled = Flips.pooled(flips)
        if understated([*flips, pooled]):
            text += f" Over all the samples, {pooled.others_in_words(game, side)}."
        return text

    def listings(self) -> list[Listing]:
        name = self.pairing.name
        note = "The least favourable of many conditions, so chance alone makes them look weak."
        more = "The JSON and CSV give each sample's assumptions."
        weakest = Records(self.conditions[:MOST_LISTED], CONDITIONS)
        largest = Records(self.sure_flips[:MOST_LISTED], SAMPLES)
        listings = [
            weakest.listing(f"{name}: where it holds least", note),
            largest.listing(f"{name}: the largest flips", more),
        ]
        return [listing for listing in listings if listing.rows]

    def to_json(self) -> dict[str, Any]:
        rows = Records(self.settings, SAMPLES).to_json()
        samples = zip(rows, self.outcomes, self.settings, strict=True)
        return {
            "direction": "higher" if self.direction > 0 else "lower",
            **{outcome: self.share(outcome) for outcome in (HOLDS, FLIPS, UNCLEAR)},
            "verdict": self.agreement.holds,
            "holds_where_clear": self.holds_where_clear,
            "lopsided": self.lopsided,
            "mean_difference": self.mean,
            "conditions": Records(self.conditions, CONDITIONS).to_json(),
            "samples": [row | {"outcome": how} | s.flips.others_json() for row, how, s in samples],
        }


@dataclass(frozen=True, eq=False, repr=False)
class Robustness(Result):
    name = "robust"

    comparison: Comparison
    """Under the rules as they stand."""
    repeats: Sequence[Repeats]
    games_each: int

    @property
    def set_up_note(self) -> str:
        return self.comparison.set_up_note

    @cached_property
    def frame(self) -> Frame:
        """A row for each variant and sample, with a column for each assumption."""
        rows = [
            {"variant": repeats.pairing.name, "sample": number, "games": self.games_each}
            | dict(zip(("difference", "low", "high"), setting.difference, strict=True))
            | {"outcome": repeats.outcomes[number], "base_win_rate": setting.base_win_rate}
            | dict(setting.values)
            for repeats in self.repeats
            for number, setting in enumerate(repeats.settings)
        ]
        labelled = ["variant", "outcome", *self.repeats[0].settings[0].values]
        return with_sorted_labels(tidy(rows, *labelled))

    @property
    def summary(self) -> str:
        repeated = (
            each.summary(self.comparison.game, self.comparison.side) for each in self.repeats
        )
        return "\n".join([self.comparison.summary, *repeated])

    def listings(self) -> list[Listing]:
        return [listing for repeats in self.repeats for listing in repeats.listings()]

    def plot(self) -> Chart:
        from gcwsim.charts.assumptions import robust_chart

        plain = {r.pairing.name: r.pairing.difference.value for r in self.repeats}
        side = self.comparison.job.game.side_name(self.comparison.side)
        return robust_chart(self.frame, plain, side, self.summary)

    def charts(self) -> dict[str, Chart]:
        return super().charts() | self.comparison.charts()

    def json_fields(self) -> dict[str, Any]:
        """That of `compare`, with `robust` added to each comparison."""
        data = self.comparison.json_fields()
        for comparison, repeats in zip(data["comparisons"], self.repeats, strict=True):
            comparison["robust"] = {"games_each": self.games_each} | repeats.to_json()
        return data
