"""The fewest edits with which a rule set passes a gate file."""

import os
from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np

from gcwsim.experiments.shared.settings import board_by_board
from gcwsim.experiments.shared.vary import Vary
from gcwsim.experiments.tune import play
from gcwsim.experiments.tune.moves import allowed_moves
from gcwsim.experiments.tune.search import Search
from gcwsim.experiments.tune.trials import Trials
from gcwsim.games import load
from gcwsim.gate.aims import aims_of, brief_of
from gcwsim.gate.bounds import Status, WinRate, WinRateDrift
from gcwsim.gate.check import judge
from gcwsim.gate.file import Check, Overrides, checks_for, read_gate
from gcwsim.gate.result import Gate
from gcwsim.gate.tune_result import GateTuning
from gcwsim.inputs import recording
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool, Workers, open_pool

LEAST_BUDGET_A_CHECK = 1000
BASELINE_SHARE = 0.05
ERRORS_IN_MARGIN = 2.5


@recording()
def tune_to_gate(
    file: str | os.PathLike[str],
    rules: RulesSource | None = None,
    *,
    overrides: Mapping[str, Any] | None = None,
    vary: Vary = None,
    max_edits: int = play.DEFAULT_MOST_EDITS,
    games: int = play.DEFAULT_BUDGET,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> GateTuning:
    """Search for the fewest edits with which the rules pass a gate file.

    Parameters
    ----------
    file
        The gate file, as `check` takes it.
    rules
        The rules to edit; by default those that the file names. They are held to the checks that
        name them, or if none does, to every check of their game.
    overrides, policies
        Laid over every check, as for `check`.
    vary
        The keys that may change, as for `tune`; by default, table cells and the main numbers.
    max_edits
        The most keys to change.
    games
        The budget, for the search and the gate together.
    seed
        Of the search. The gate plays on the file's own seed, which the search never does.
    workers, scheduler
        Threads here, or a Dask cluster.

    Returns
    -------
    GateTuning
        Its `edits` and `rules`, whether the gate was `reached`, and the `gate`'s own rulings.

    Examples
    --------
    >>> _ = Path("gate.toml").write_text('[[check]]\\nrules = "greece"\\nnew_warnings = 0')
    >>> tune_to_gate("gate.toml").summary
    'No edit is needed: greece passes the gate gate.toml.'
    """
    path, changes = Path(file), dict(overrides or {})
    source, numbers = checks_for(path, rules)
    checks, cap = read_gate(path, Overrides(None, None, changes, policies, source, numbers))
    start = load(source, changes)
    most_edits = whole_number("max_edits", max_edits, 1, play.EDITS_LIMIT)
    budget = whole_number("games", games, LEAST_BUDGET_A_CHECK * len(checks), MAX_GAMES)
    moves = allowed_moves(start, vary)
    searching = Job.of(start, None, seed)
    if searching.seed == checks[0].job.seed:
        searching = searching.on_fresh_dice()
    reserve = round(play.CONFIRMING_SHARE * budget)
    arms = sum(1 + any(bound.needs_baseline for bound in check.bounds) for check in checks)
    cap = min(cap, reserve // (arms * (play.ALTERNATIVES + 1)))
    with open_pool(workers, scheduler) as pool:

        def judged(edited: Rules) -> tuple[Rules, Gate]:
            return edited, judge(pool, path.name, [check.of(edited) for check in checks], cap)

        found, coverage, searched = [judged(start)], None, 0
        if found[0][1].status != Status.PASS:
            trials = _trials(pool, searching, found[0][1], most_edits, budget - reserve)
            enough = ceil((ERRORS_IN_MARGIN * 0.5 / trials.brief.tolerance) ** 2)
            pool.progress.describe("Searching")
            search = Search(trials, moves, 2 * enough)
            chosen = search.run(play.ALTERNATIVES)
            coverage, searched = search.coverage(), budget - reserve - trials.left
            for trial in sorted(chosen, key=lambda trial: len(trial.edits)):
                if trial.edits and found[-1][1].status != Status.PASS:
                    found.append(judged(trial.rules))
    played = searched + sum(_games_played(gate) for _, gate in found)
    edited, gate = min(found, key=lambda each: _shortfall(each[1]))
    return GateTuning(source, start, found[0][1], edited, gate, coverage, played, budget)


def _trials(pool: Pool, job: Job, before: Gate, most_edits: int, budget: int) -> Trials:
    """The check that leads is one whose win rate is out of bounds, if any is."""
    on_wins = [r for r in before.rulings if isinstance(r.bound, WinRate | WinRateDrift)]
    leader = min(on_wins or before.rulings, key=lambda ruling: ruling.status == Status.PASS)
    checks = sorted(before.checks, key=lambda check: check.name != leader.check)
    checks[0] = replace(checks[0], bounds=sorted(checks[0].bounds, key=lambda b: b != leader.bound))
    drifting = [any(bound.needs_baseline for bound in check.bounds) for check in checks]
    each = max(1, int(BASELINE_SHARE * budget) // len(checks))
    aims = [
        aim
        for index, check in enumerate(checks)
        for aim in aims_of(index, check, _baseline(pool, check, job.seed, each * drifting[index]))
    ]
    brief = brief_of(checks, aims, job.game.sides[leader.bound.side], most_edits, job.seed)
    return Trials(pool, job.rules, brief, budget - each * sum(drifting))


def _baseline(pool: Pool, check: Check, seed: int, games: int) -> Outcomes | None:
    if not games or check.baseline is None:
        return None
    boards = [[replace(jobs[-1], seed=seed)] for jobs in check.boards]
    rows = [played.rows for (played,) in board_by_board(pool, boards, range(games))]
    return Outcomes(boards[0][0], np.concatenate(rows))


def _shortfall(gate: Gate) -> tuple[int, float]:
    """How many bounds do not pass, and how far outside them their figures are in all."""
    unmet = [ruling for ruling in gate.rulings if ruling.status != Status.PASS]
    return len(unmet), sum(ruling.bound.overshoot(ruling.estimate.value) for ruling in unmet)


def _games_played(gate: Gate) -> int:
    """A baseline plays for as long as a bound on drift is in doubt, unless it is the same."""
    total = 0
    for check in gate.checks:
        own = [ruling for ruling in gate.rulings if ruling.check == check.name]
        drifts = (ruling.games for ruling in own if ruling.bound.needs_baseline)
        total += max(ruling.games for ruling in own)
        total += max(drifts, default=0) * (check.baseline != check.job.rules)
    return total
