"""A quick check on learned players: does a ban help one, or does a scripted style do better?"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gcwsim.experiments.panel.head_start import find_head_start
from gcwsim.experiments.shared.command_line import rules_arguments
from gcwsim.experiments.shared.matches import score
from gcwsim.players.policy import Policy
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.shell import command
from gcwsim.stats.intervals import Estimate
from gcwsim.stats.paired import lead

FIRST_GAMES, FINAL_GAMES = 24, 300
NARROWING = 3
"""Each heat keeps one in this many of the challengers, and plays this many times the games."""
HEAT_DICE, FINAL_DICE = 3001, 3002
A_CHANCE, GLANCE_GAMES, PROBE_GAMES = 0.15, 100, 60
SERIOUS = 0.08
"""A smaller gain is within what any further training might bring."""


class Challenge(NamedTuple):
    policy: Policy
    ban: str
    """What the learned player does without. If nothing, `policy` is a scripted style."""
    gain: Estimate
    """Its score less the learned player's, on dice that had no part in picking it."""

    @property
    def is_serious(self) -> bool:
        return self.gain.low > 0 and self.gain.value >= SERIOUS

    def warning(self, job: Job, rules: Rules) -> str:
        side, gain = job.game.side_name(self.policy.side), self.gain.size()
        found = f"the scripted {self.policy.name} does {gain} better as the {side}"
        if self.ban:
            found = f"the {side} gains {gain} if it is forbidden {self.ban}"
        train = command("train", *(rules_arguments(rules) or ["RULES"]), "--out", "trained.json")
        who, advice = "experts", f"Run `{train}`, and then add --players trained.json."
        if not _has_shipped_networks(job, job.game.side_index(self.policy.side)):
            who, advice = "trained players", f"Run `{train}` with more --games."
        start = "" if job.rules == rules else "from an even start, "
        return (
            f"The {who} misplay the edited rules: {start}{found}. So do not trust this answer "
            f"yet. {advice}"
        )

    def to_json(self) -> dict[str, Any]:
        found = {"forbid": self.ban} if self.ban else {"style": self.policy.name}
        return {"side": self.policy.side, **found, "gain": self.gain}


def _has_shipped_networks(job: Job, side: int) -> bool:
    player = job.game.players[side]
    return any(player.load(name).networks == job.policies[side].networks for name in player.experts)


def with_a_chance(pool: Pool, job: Job) -> Job:
    """From a head start, if a side needs one. A fault cannot show in games lost either way."""
    first = score(pool.outcomes([job], range(GLANCE_GAMES))[0], job.game.sides[0]).mean()
    if A_CHANCE < first < 1 - A_CHANCE:
        return job
    start = find_head_start(pool, [job], job.game.sides[int(first < 0.5)], PROBE_GAMES)
    return job.under((start and start.given(job.rules)) or job.rules)


def bans(job: Job, sides: Sequence[int]) -> Iterator[tuple[Policy, str]]:
    for policy in (job.policies[side] for side in sides):
        for option in job.game.players[job.game.side_index(policy.side)].options:
            yield policy.without(option), option


def styles(job: Job, sides: Sequence[int]) -> Iterator[tuple[Policy, str]]:
    for player in (job.game.players[side] for side in sides):
        yield from ((player.load(name), "") for name in player.styles)


def best_challenge(
    pool: Pool,
    job: Job,
    entrants: Sequence[tuple[Policy, str]],
    first_games: int = FIRST_GAMES,
    final_games: int = FINAL_GAMES,
) -> Challenge:
    """The entrant that does best in its side's seat, found by heats on the same dice."""
    heats, games, field = job.on_fresh_dice(HEAT_DICE), first_games, list(entrants)
    while len(field) > 1:
        gains = [new.mean() - old.mean() for new, old in _scores(pool, heats, field, games)]
        order = np.argsort(np.negative(gains), kind="stable")
        field = [field[index] for index in order[: max(1, len(field) // NARROWING)]]
        games *= NARROWING
    ((new, old),) = _scores(pool, job.on_fresh_dice(FINAL_DICE), field, final_games)
    return Challenge(*field[0], lead(new, old))


def _scores(
    pool: Pool, job: Job, field: Sequence[tuple[Policy, str]], games: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each entrant's, and those of the player whose seat it takes."""
    entrants = [policy for policy, _ in field]
    usual, *played = pool.outcomes([job, *map(job.with_player, entrants)], range(games))
    return [
        (score(own, policy.side), score(usual, policy.side))
        for policy, own in zip(entrants, played, strict=True)
    ]
