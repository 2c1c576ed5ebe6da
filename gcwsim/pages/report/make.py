"""From rules, a run or a stored run's folder to a `Report`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.baselines import load_baseline, unedited
from gcwsim.experiments.shared.command_line import job_arguments, rules_arguments
from gcwsim.games import DEFAULT_RULES, load
from gcwsim.inputs import recording
from gcwsim.pages.report.document import Report, claim_report
from gcwsim.pages.report.studies.play import study
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.pool import Workers, open_pool
from gcwsim.runs.run import Run
from gcwsim.runs.simulate import play_run
from gcwsim.runs.store.read import is_run_folder, read_run
from gcwsim.shell import as_argument

DEFAULT_GAMES = 20_000
DETAIL_GAMES = 2_000


@recording()
def make_report(
    source: RulesSource | Run = DEFAULT_RULES,
    games: int | None = None,
    seed: int | None = None,
    policies: Policies = None,
    *,
    overrides: Mapping[str, Any] | None = None,
    baseline: RulesSource | None = None,
    full: bool = False,
    out: str | Path | None = None,
    markdown: bool = False,
    workers: Workers = None,
    scheduler: Any = None,
) -> Report:
    """Play a run and the studies around it, and make the balance report.

    Parameters
    ----------
    source
        Rules to play, or else a run or the folder of a stored one.
    games
        Games in the main run; by default 20,000. The studies grow with it.
    overrides
        Changes to the rules, as for `load`.
    baseline
        Rules to measure against, or "git:REVISION" of the same file. It is taken as it stands, so
        `overrides` count among the changes from it. By default, edited rules are measured against
        the built-in ones.
    full
        Add the slow studies, and play more games.
    out
        A folder to write index.html, summary.md and summary.json in.
    markdown
        Write report.md and its figures there instead.
    seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Report
        It has a `.summary` and `.findings`, and `.save(folder)` writes it.

    Examples
    --------
    >>> short = gcwsim.load("algeria", {"turn_limit": 2})
    >>> make_report(short, games=100).title
    'Algeria: balance under the rules “algeria” (edited)'
    """
    rules: RulesSource
    if isinstance(source, Run) or (not isinstance(source, Rules) and is_run_folder(source)):
        if games is not None or seed is not None or policies or overrides:
            raise InputError("a run has its own games, seed, policies and rules: give none of them")
        run: Run | None = source if isinstance(source, Run) else read_run(source)
        assert run is not None
        job, games, rules = run.job, len(run), run.rules
    else:
        run, rules = None, source
        job = Job.of(load(rules, overrides), policies, DEFAULT_SEED if seed is None else seed)
        games = whole_number("games", DEFAULT_GAMES if games is None else games, 1, MAX_GAMES)
    before = None if baseline is None else load_baseline(baseline, rules, {})
    if run is not None and isinstance(source, str | os.PathLike):
        arguments = again = [as_argument(source)]
    else:
        arguments = job_arguments(job) or []
        again = arguments and [*arguments, "--games", str(games)]
    if baseline is not None:
        named = rules_arguments(baseline) if isinstance(baseline, Rules) else [str(baseline)]
        again = [*again, "--baseline", *named] if again and named and len(named) == 1 else []
    command = again and ["report", *again, *(["--full"] if full else [])]
    if before is None and (run is None or run.can_replay):
        before = unedited(job.playable().rules)
    if out is not None:
        claim_report(out, markdown)
    with open_pool(workers, scheduler) as pool:
        pool.compile_ahead(job, "respond", "watch")
        run = play_run(pool, job, games, DETAIL_GAMES, DETAIL_GAMES) if run is None else run
        report = Report(study(pool, run, arguments, command, before, full))
    if out is not None:
        report.save(out, markdown)
    return report
