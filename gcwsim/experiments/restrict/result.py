"""What `restrict` found, as a frame, sentences, tables, a chart and JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gcwsim.analysis.records import LOW_HIGH, Column, Records
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.runs.job import Job
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.intervals import Estimate

VALUABLE, TRAP, NEEDLESS, UNUSED = "valuable", "trap", "needless", "unused"


class Worth(NamedTuple):
    side: str
    option: str
    worth: Estimate
    """The side's score with the option, minus its score without."""
    without: Estimate
    changed: Estimate
    """The share of games that the ban changed in any count."""


@dataclass(frozen=True, eq=False, repr=False)
class Restrictions(Result):
    name = "restrict"

    job: Job
    worths: Sequence[Worth]
    scores: dict[str, Estimate]
    """Of each side, with nothing forbidden."""
    games_each: int
    margin: float

    @property
    def games(self) -> int:
        return self.games_each * (len(self.worths) + 1)

    @cached_property
    def verdicts(self) -> list[str]:
        """One for each of `worths`, corrected for their number."""
        clear = clear_of_zero([worth.worth for worth in self.worths])
        return [self._verdict(*entry) for entry in zip(self.worths, clear, strict=True)]

    def _verdict(self, worth: Worth, clear: bool) -> str:
        if not worth.changed.value:
            return UNUSED
        if -self.margin < worth.worth.low and worth.worth.high < self.margin:
            return NEEDLESS
        if clear:
            return VALUABLE if worth.worth.value > 0 else TRAP
        return "unclear"

    def _of(self, side: str) -> list[tuple[Worth, str]]:
        judged = zip(self.worths, self.verdicts, strict=True)
        return [(worth, verdict) for worth, verdict in judged if worth.side == side]

    def _records(self, worths: Sequence[Worth]) -> Records:
        verdicts = dict(zip(self.worths, self.verdicts, strict=True))
        columns = [
            Column("side", is_label=True),
            Column("option", heading="option", is_label=True),
            Column("games", lambda _: self.games_each),
            Column("worth", None, "worth", Estimate.points, ends=LOW_HIGH),
            Column("without", None, "score without it", Estimate.percent, "score_without", ()),
            Column("changed", None, "games changed", Estimate.percent, "games_changed", ()),
            Column("verdict", verdicts.get, "verdict", is_label=True),
        ]
        return Records(worths, columns)

    @cached_property
    def frame(self) -> Frame:
        """A row for each option."""
        return self._records(self.worths).frame

    @property
    def summary(self) -> str:
        lines = [
            f"Each option of {self.job.rules.name} forbidden in turn, for {self.games_each:,} "
            "games on the same dice. An undecided game counts half."
        ]
        for policy in self.job.policies:
            if judged := self._of(policy.side):
                name, free = self.job.game.side_name(policy.side), self.scores[policy.side]
                lines.append(
                    f"The {name} scores {free.percent()} as {policy.name}.{_findings(judged)}"
                )
        return "\n".join(lines)

    def listings(self) -> list[Listing]:
        note = "A worth is to this policy, which is not tuned again for the ban."
        return [
            self._records(own).listing(f"{self.job.game.side_name(side)} options", note)
            for side in self.job.game.sides
            if (own := [worth for worth in self.worths if worth.side == side])
        ]

    def plot(self) -> Chart:
        from gcwsim.charts.players import worth_chart

        return worth_chart(self.frame, self.job.game, self.summary)

    def json_fields(self) -> dict[str, Any]:
        return {
            **self.job.to_json(),
            "games": self.games,
            "games_each": self.games_each,
            "margin": self.margin,
            "score": self.scores,
            "options": self._records(self.worths).to_json(),
        }


def _findings(judged: Sequence[tuple[Worth, str]]) -> str:
    best, verdict = judged[0]
    text = f" Worth most: {best.option}, {best.worth.points()}." if verdict == VALUABLE else ""
    for kind, words in (TRAP, "Better without"), (NEEDLESS, "Needless"), (UNUSED, "Never used"):
        if options := [worth.option for worth, verdict in judged if verdict == kind]:
            text += f" {words}: {', '.join(options)}."
    return text
