"""The fewest printable edits that bring a side's win rate to a target."""

from collections.abc import Sequence
from math import ceil, isfinite, sqrt
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.panel.play import play_panel
from gcwsim.experiments.panel.seats import boards_for, with_experts
from gcwsim.experiments.shared.experiment import (
    fraction,
    side_of,
)
from gcwsim.experiments.shared.measures import LENGTH, UNDECIDED, read_all, win_rate
from gcwsim.experiments.shared.settings import Flips, board_by_board, dealt, play_settings
from gcwsim.experiments.shared.vary import Vary
from gcwsim.experiments.tune.aims import Goal
from gcwsim.experiments.tune.moves import allowed_moves
from gcwsim.experiments.tune.result import Option, Tuning
from gcwsim.experiments.tune.search import Search
from gcwsim.experiments.tune.trials import Trial, Trials
from gcwsim.games import DEFAULT_RULES
from gcwsim.inputs import recording
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.stats.corrections import joint_z
from gcwsim.stats.intervals import wilson
from gcwsim.stats.paired import Moments, paired_rates

DEFAULT_BUDGET, LEARNED_BUDGET = 800_000, 200_000
LEAST_BUDGET = 10
DEFAULT_TOLERANCE = 0.02
DEFAULT_MOST_EDITS, EDITS_LIMIT = 6, 24
ALTERNATIVES = 3
CONFIRMING_SHARE = 0.4
EXPERT_SHARE, EXPERT_GAMES = 0.01, 3000
"""The experts play the rules before and after the edits, each for the lesser of these."""
WIDTHS_IN_TOLERANCE = 3
"""The confirming interval reaches a third of the tolerance each way, if the budget allows."""


@recording()
def tune(
    rules: RulesSource = DEFAULT_RULES,
    target: float = 0.5,
    *,
    vary: Vary = None,
    side: str | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    length: Sequence[float] | str | None = None,
    more_undecided: float = DEFAULT_TOLERANCE,
    max_edits: int = DEFAULT_MOST_EDITS,
    games: int | None = None,
    panel: bool = False,
    all_boards: bool = False,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Tuning:
    """Search for the fewest edits that bring a side's win rate to a target.

    Parameters
    ----------
    target, tolerance
        The win rate wanted, and how near to it is near enough, as fractions.
    vary
        The keys that may change, with or without their values. By default they are the table
        cells and the game's main numbers, such as costs.
    side
        Whose win rate is measured; by default the first side's.
    length
        A (low, high) band for the mean number of turns.
    more_undecided
        How far the share of undecided games may rise.
    max_edits
        The most values to change.
    games
        The budget: the most games to play in all. By default 800,000, or with experts 200,000.
    panel
        Also see whether the best edits hold with other players and boards, beyond the budget.
    all_boards
        Aim at the mean over the panel's boards. With `policies="expert"`, that is the figure
        which `compare` leads with.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Tuning
        `.edits` are the best found, and `.confirmed` their win rate on fresh dice. `.reached` says
        whether that meets the target, and `.write(path)` saves them as a rules file.
        `.experts` is the same edits played by the experts, for any side not in `policies`.

    Examples
    --------
    >>> tune("greece", 0.5, vary="costs.brigade=3:5", games=200).games <= 200
    True
    """
    job = Job.of(rules, policies, seed)
    goal = Goal(
        side=side_of(job.rules, side),
        target=fraction("target", target),
        tolerance=fraction("tolerance", tolerance),
        length=None if length is None else _band(length),
        more_undecided=fraction("more_undecided", more_undecided, zero=True),
        most_edits=whole_number("max_edits", max_edits, 1, EDITS_LIMIT),
    )
    if games is None:
        games = LEARNED_BUDGET if job.has_learned_player else DEFAULT_BUDGET
    budget = whole_number("games", games, LEAST_BUDGET, MAX_GAMES)
    moves = allowed_moves(job.rules, vary)
    spread = joint_z(ALTERNATIVES) * sqrt(goal.target * (1 - goal.target))
    enough = ceil(min(MAX_GAMES, WIDTHS_IN_TOLERANCE * spread / goal.tolerance) ** 2)
    reserve = min(enough * (ALTERNATIVES + 1), round(CONFIRMING_SHARE * budget))
    experts = Job(job.rules, with_experts(job, policies), job.on_fresh_dice(1).seed)
    are_asked = experts.policies != job.policies
    for_experts = min(EXPERT_GAMES, int(EXPERT_SHARE * budget)) if are_asked else 0
    on_boards = boards_for(job, all_boards)
    with open_pool(workers, scheduler) as pool:
        brief = goal.brief(lambda edited: [on_boards(edited)])
        trials = Trials(pool, job.rules, brief, budget - reserve - 2 * for_experts)
        pool.progress.describe("Searching")
        search = Search(trials, moves, enough // 2)
        chosen = search.run(ALTERNATIVES)
        field = list(dict.fromkeys([trials.start, *chosen]))
        each = min(enough, (reserve + trials.left) // len(field))
        pool.progress.describe("Confirming")
        fresh = job.on_fresh_dice()
        confirmed = _confirm(pool, fresh, goal, field, each, len(chosen))
        chosen.sort(key=lambda trial: confirmed[trial].rank(goal))
        pool.progress.describe("Asking the experts")
        flips = _played_by(pool, experts, [trials.start, chosen[0]], goal.side, for_experts)
        panels = play_panel(pool, job, [chosen[0].rules], goal.side, policies) if panel else []
    return Tuning(
        job,
        goal.side,
        goal=goal,
        start=confirmed[trials.start],
        options=[confirmed[trial] for trial in chosen],
        fresh_seed=fresh.seed,
        coverage=search.coverage(),
        games=budget - reserve - trials.left + each * len(field),
        budget=budget,
        experts=flips,
        panel=panels[0] if panels else None,
        board_count=len(trials.start.jobs[0]),
    )


def _boards(job: Job, field: Sequence[Trial]) -> list[list[Job]]:
    """For each board, these trials with the job's players and dice."""
    by_board = zip(*(trial.jobs[0] for trial in field), strict=True)
    return [[job.under(each.rules) for each in jobs] for jobs in by_board]


def _played_by(pool: Pool, job: Job, pair: Sequence[Trial], side: str, games: int) -> Flips | None:
    played = play_settings(pool, dealt(_boards(job, pair), range(games)), side, 2 * games)
    return Flips.pooled(flips for (flips,) in played) if games else None


def _band(length: Sequence[float] | str) -> tuple[float, float]:
    try:
        low, high = map(float, length.split(":") if isinstance(length, str) else length)
    except (TypeError, ValueError):
        raise InputError(f"length takes LO:HI in turns, such as 20:30, not {length!r}") from None
    if not (0 <= low < high and isfinite(high)):
        raise InputError(f"length must run from low to high, such as 20:30, not {length!r}")
    return low, high


def _confirm(
    pool: Pool, job: Job, goal: Goal, field: Sequence[Trial], games: int, rivals: int
) -> dict[Trial, Option]:
    """The unedited rules come first. Intervals hold jointly, so choosing among them is safe."""
    measures = [win_rate(job.game, goal.side), UNDECIDED, LENGTH]
    limits = [measure.limits(*(trial.rules for trial in field)) for measure in measures]
    moments, z = Moments(limits, len(field)), joint_z(rivals)
    for played in board_by_board(pool, _boards(job, field), range(games)):
        moments.add(read_all(measures, played))
    return {
        trial: Option(
            rules=trial.rules,
            edits=trial.rules.changes(job.rules),
            games=games,
            win_rate=wilson(moments.sums[0, index], games, z),
            change=paired_rates(*moments.flips(0, 0, index), games, z),
            undecided=wilson(moments.sums[1, index], games, z),
            more_undecided=paired_rates(*moments.flips(1, 0, index), games, z),
            length=moments.contrast(2, [trial is other for other in field], z),
        )
        for index, trial in enumerate(field)
    }
