"""Playing the panel, within a budget of time."""

from collections.abc import Sequence
from math import sqrt

from gcwsim.experiments.panel.result import Panel, Reading
from gcwsim.experiments.panel.seats import seats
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
    chosen = seats(job, variants, policies)
    # For a given time, this share of the games gives the least variance in all.
    roots = [sqrt(seat.jobs[0].cost) for seat in chosen]
    shares = (max(LEAST_GAMES, int(budget / sum(roots) / root)) for root in roots)
    plans = [
        (seat.jobs, min(games, MOST_GAMES, most_games))
        for seat, games in zip(chosen, shares, strict=True)
    ]
    pool.progress.describe("Other players and boards")
    in_all = sum(len(jobs) * games for jobs, games in plans)
    played = list(play_settings(pool, plans, side, in_all, remember=True))
    panels = []
    for index in range(len(variants)):
        readings = [
            Reading(
                players={policy.side: policy.name for policy in seat.jobs[0].policies},
                board=seat.board,
                flips=found[index],
                same_rules=seat.jobs[0].rules == seat.jobs[1 + index].rules,
            )
            for seat, found in zip(chosen, played, strict=True)
        ]
        panels.append(Panel(job, side, readings, margin))
    return panels
