"""Playing the panel, within a budget of time."""

from collections.abc import Sequence
from math import sqrt

from gcwsim.experiments.panel.result import Panel, Reading
from gcwsim.experiments.panel.seats import Seat, seats
from gcwsim.experiments.shared.settings import play_settings
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job, Policies
from gcwsim.runs.pool import Pool

BUDGET = 120_000
"""For each rule set, in games between scripted players. Slower players get fewer games."""
LEAST_GAMES, MOST_GAMES = 30, 8000


def play_panel(
    pool: Pool,
    job: Job,
    variants: Sequence[Rules],
    side: str,
    policies: Policies,
    *,
    margin: float = 0.01,
    most_games: int = MAX_GAMES,
    budget: float = BUDGET,
) -> list[Panel]:
    """For each variant, what it does against the job's rules, in every setting of the panel."""
    # Each variant has its own seats: what one edit needs of a board must not bear on another.
    chosen = [seats(job, [rules], policies) for rules in variants]
    # Yet those that start from the same rules and dice share those games.
    plans: dict[tuple[int, int, str, Rules], list[Seat]] = {}
    for own in chosen:
        # For a given time, this share of the games gives the least variance in all.
        roots = [sqrt(seat.jobs[0].cost) for seat in own]
        for seat, root in zip(own, roots, strict=True):
            games = min(max(LEAST_GAMES, int(budget / sum(roots) / root)), MOST_GAMES, most_games)
            base = seat.jobs[0]
            plans.setdefault((games, base.seed, repr(base.policies), base.rules), []).append(seat)
    settings = [
        ([sharing[0].jobs[0], *(seat.jobs[1] for seat in sharing)], games)
        for (games, *_), sharing in plans.items()
    ]
    pool.progress.describe("Other players and boards")
    in_all = sum(len(jobs) * games for jobs, games in settings)
    played = list(play_settings(pool, settings, side, in_all, remember=True))
    readings = {
        seat: Reading(
            players={policy.side: policy.name for policy in seat.jobs[0].policies},
            board=seat.board,
            flips=flips,
            same_rules=seat.jobs[0].rules == seat.jobs[1].rules,
            heading=seat.heading,
        )
        for sharing, found in zip(plans.values(), played, strict=True)
        for seat, flips in zip(sharing, found, strict=True)
    }
    return [
        Panel(job, side, [readings[seat] for seat in own], margin, own[0].left_out)
        for own in chosen
    ]
