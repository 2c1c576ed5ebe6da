"""Restricted play: what each of a side's options is worth, found by forbidding it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gcwsim.analysis.records import LOW_HIGH, Column, Records, with_sorted_labels
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.errors import InputError, suggest
from gcwsim.experiments.shared.experiment import fraction
from gcwsim.experiments.shared.matches import mean_score, score, share_of
from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies
from gcwsim.runs.pool import Workers, open_pool
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import lead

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
        return with_sorted_labels(self._records(self.worths).frame)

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


DEFAULT_GAMES = 100_000
DEFAULT_MARGIN = 0.01


def restrict(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    *,
    side: str | None = None,
    options: Sequence[str] | None = None,
    margin: float = DEFAULT_MARGIN,
    workers: Workers = None,
    scheduler: Any = None,
) -> Restrictions:
    """Find what each option is worth to its side, by forbidding one at a time on the same dice.

    Parameters
    ----------
    games
        The budget, which the options share equally.
    side, options
        Whose options to forbid, and which; by default all, for both sides.
    margin
        An option worth less than this fraction of win rate is called needless.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Restrictions
        `.frame` has each option's worth, and a verdict on it.

    Examples
    --------
    >>> set(restrict("greece", games=100, side="dse").frame["side"])
    {'dse'}
    """
    job, margin = Job.of(rules, policies, seed), fraction("margin", margin)
    bans = _bans(job, side, [options] if isinstance(options, str) else options)
    numbers = range(share_of(games, len(bans) + 1, "runs"))
    worths = []
    with open_pool(workers, scheduler) as pool:
        pool.progress.describe("Restricted play")
        jobs = [job, *(_banned(job, name, option) for name, option in bans)]
        played = pool.in_turn(jobs, numbers, len(jobs))
        free = next(played)
        for (name, option), bound in zip(bans, played, strict=True):
            without = score(bound, name)
            changed = wilson(bound.changed(free), len(numbers))
            worths.append(
                Worth(name, option, lead(score(free, name), without), mean_score(without), changed)
            )
    worths.sort(key=lambda worth: (job.game.side_index(worth.side), -worth.worth.value))
    scores = {name: mean_score(score(free, name)) for name in job.game.sides}
    return Restrictions(job, worths, scores, len(numbers), margin)


def _banned(job: Job, side: str, option: str) -> Job:
    return job.with_player(job.policies[job.game.side_index(side)].without(option))


def _bans(job: Job, side: str | None, options: Sequence[str] | None) -> list[tuple[str, str]]:
    indices = (0, 1) if side is None else (job.game.side_index(side),)
    known = [(i, option) for i in indices for option in job.game.players[i].options]
    names = [option for _, option in known]
    wanted = [option.strip().lower().replace("-", "_") for option in options or names]
    for option in wanted:
        if option not in names:
            raise InputError(f"cannot forbid '{option}'{suggest(option, names)}")
    bans = [
        (job.game.sides[i], o) for i, o in known if o in wanted and o not in job.policies[i].forbid
    ]
    if not known:
        raise InputError(
            f"{job.game.title} asks its players nothing, so there is nothing to forbid"
        )
    if not bans:
        raise InputError("the policy forbids itself all of these options already")
    return bans
