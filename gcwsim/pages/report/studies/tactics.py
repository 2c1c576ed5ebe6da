"""The options that good players lean on, found by banning each, and those that they never use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gcwsim.experiments.restrict import restrict
from gcwsim.kit.protocol import Use
from gcwsim.pages.report.studies.narrowing import scaled
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import Run
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.intervals import Estimate

HARDLY_EVER = 0.01
"""Uses a game."""
GAMES_A_BAN = 250


@dataclass(frozen=True)
class Tactics:
    run: Run
    uses: Sequence[Use]
    worths: Mapping[Use, Estimate]
    """What a ban costs its side, as `restrict` measures it. The costliest comes first."""
    games_each: int

    def a_game(self, use: Use) -> float | None:
        return None if use.count is None else use.count / len(self.run)

    @property
    def unused(self) -> list[Use]:
        return [use for use in self.uses if _is_unused(use, self.run)]

    @property
    def leant_on(self) -> Use | None:
        """Of the ways of playing whose ban may cost most, the one that is used most.

        Several bans can each lose every game, and a side's need of units is no news.
        """
        clear = zip(self.worths.items(), clear_of_zero(list(self.worths.values())), strict=True)
        costly = [use for (use, worth), is_clear in clear if is_clear and worth.value > 0]
        if not (costly := [use for use in costly if use.is_tactic] or costly):
            return None
        rivals = [use for use in costly if self.worths[use].high >= self.worths[costly[0]].low]
        return max(rivals, key=lambda use: use.count or 0)

    def to_json(self) -> dict[str, Any]:
        options = [
            {"side": use.side, "tactic": use.words, "option": use.option or None}
            | {"uses_a_game": self.a_game(use), "worth": self.worths.get(use)}
            for use in self.uses
        ]
        games = {"games": len(self.run), "games_each": self.games_each}
        return self.run.job.to_json() | games | {"options": options}


def _is_unused(use: Use, run: Run) -> bool:
    return use.count is not None and use.count < HARDLY_EVER * len(run)


def play_tactics(pool: Pool, run: Run, scale: float) -> Tactics:
    job, games = run.job.playable(), scaled(GAMES_A_BAN, scale)
    uses = list(job.game.part("uses")(run))
    used = {(use.side, use.option): use for use in uses if use.option and not _is_unused(use, run)}
    policies, worths = {policy.side: policy for policy in job.policies}, dict[Use, Estimate]()
    for side in job.game.sides:
        if options := [option for owner, option in used if owner == side]:
            budget = games * (len(options) + 1)
            found = restrict(
                job.rules, budget, job.seed, policies, side=side, options=options, workers=pool
            )
            worths |= {used[side, each.option]: each.worth for each in found.worths}
    return Tactics(run, uses, dict(sorted(worths.items(), key=lambda each: -each[1].value)), games)
