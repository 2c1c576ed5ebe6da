"""The options that good players lean on, found by banning each, and those that they never use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gcwsim.experiments.shared.settings import Flips
from gcwsim.games.protocol import Use
from gcwsim.report.studies.narrowing import Heat, narrow
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import Run
from gcwsim.stats.intervals import Estimate

HARDLY_EVER = 0.01
"""Uses a game."""
HEATS, FINAL_GAMES = (Heat(100, 6),), 450


@dataclass(frozen=True)
class Tactics:
    run: Run
    uses: Sequence[Use]
    bans: Mapping[Use, Flips]
    """The costliest first. Each is of the wins of the side that is banned."""

    def a_game(self, use: Use) -> float | None:
        return None if use.count is None else use.count / len(self.run)

    def change(self, use: Use) -> Estimate:
        return self.bans[use].difference()

    @property
    def unused(self) -> list[Use]:
        return [use for use in self.uses if _is_unused(use, self.run)]

    def to_json(self) -> dict[str, Any]:
        options = [
            {"side": use.side, "tactic": use.words, "option": use.option or None}
            | {
                "uses_a_game": self.a_game(use),
                "ban": self.change(use) if use in self.bans else None,
            }
            for use in self.uses
        ]
        return self.run.job.to_json() | {"games": len(self.run), "options": options}


def _is_unused(use: Use, run: Run) -> bool:
    return use.count is not None and use.count < HARDLY_EVER * len(run)


def play_tactics(pool: Pool, run: Run, scale: float) -> Tactics:
    job = run.job.playable()
    uses = list(job.game.module("play_in_words").uses(run))

    def own(use: Use, flips: Flips) -> Flips:
        return flips if use.side == job.game.sides[0] else flips.others[0]

    rivals = {use: _banned(job, use) for use in uses if use.option and not _is_unused(use, run)}
    found = narrow(
        pool, job, rivals, lambda u, f: -own(u, f).difference().value, HEATS, FINAL_GAMES, scale
    )
    return Tactics(run, uses, {use: own(use, flips) for use, flips in found.items()})


def _banned(job: Job, use: Use) -> Job:
    pair = (
        replace(policy, forbid=(*policy.forbid, use.option)) if policy.side == use.side else policy
        for policy in job.policies
    )
    return replace(job, policies=tuple(pair))
