"""Playing each check until all its bounds are settled, or its games run out."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gcwsim.experiments.shared.settings import board_by_board
from gcwsim.gate.bounds import Bound, Evidence, Status
from gcwsim.gate.file import Check, Overrides, read_gate
from gcwsim.gate.result import Gate, Ruling
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.job import Policies, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.stats.corrections import ALPHA
from gcwsim.stats.sequential import looks


def check(
    file: str | os.PathLike[str],
    *,
    games: int | None = None,
    seed: int | None = None,
    baseline: str | None = None,
    overrides: Mapping[str, Any] | None = None,
    policies: Policies = None,
    panel: bool = False,
    all_boards: bool = False,
    workers: Workers = None,
    scheduler: Any = None,
) -> Gate:
    """Hold rule sets to the bounds in a gate file, playing until each bound is settled.

    Parameters
    ----------
    file
        The gate file.
    games
        The most games for one check, in place of the file's `max_games`.
    seed, baseline, overrides, policies
        These override what the file says, for every check.
    panel
        Hold every check to its bounds with other players and on other boards too.
    all_boards
        Judge the mean over the panel's boards. With `policies="expert"`, a drift is then the
        figure which `compare` leads with.
    workers, scheduler
        As for `simulate`.

    Returns
    -------
    Gate
        `.status` is pass, fail or inconclusive, and `.frame` has each bound's ruling.

    Examples
    --------
    >>> _ = Path("gate.toml").write_text('[[check]]\\nrules = "greece"\\nnew_warnings = 0')
    >>> check("gate.toml").status.value
    'pass'
    """
    path = Path(file)
    given = Overrides(seed, baseline, overrides or {}, policies, panel=panel, all_boards=all_boards)
    checks, cap = read_gate(path, given)
    cap = cap if games is None else whole_number("games", games, 1, MAX_GAMES)
    with open_pool(workers, scheduler) as pool:
        return judge(pool, path.name, checks, cap)


def judge(pool: Pool, file: str, checks: Sequence[Check], cap: int) -> Gate:
    alpha = ALPHA / max(1, sum(bound.needs_games for each in checks for bound in each.bounds))
    return Gate(file, checks, [r for each in checks for r in _settle(pool, each, cap, alpha)])


def _settle(pool: Pool, check: Check, cap: int, alpha: float) -> list[Ruling]:
    evidence = Evidence(check.job.rules, check.baseline)

    def rule_on(bound: Bound) -> Ruling:
        estimate = bound.measure(evidence, alpha)
        games = evidence.games * bound.needs_games
        return Ruling(check.name, bound, estimate, games, bound.details(evidence))

    pool.progress.describe(check.name)
    rulings = {bound: rule_on(bound) for bound in check.bounds if not bound.needs_games}
    for numbers in looks(max(1, int(cap / check.cost))):
        settled = [b for b, ruling in rulings.items() if ruling.status != Status.INCONCLUSIVE]
        if not (in_doubt := [bound for bound in check.bounds if bound not in settled]):
            break
        is_paired = not evidence.identical and any(bound.needs_baseline for bound in in_doubt)
        boards = [jobs if is_paired else jobs[:1] for jobs in check.boards]
        for played in board_by_board(pool, boards, numbers):
            evidence.add(*played)
        rulings |= {bound: rule_on(bound) for bound in in_doubt}
    return [rulings[bound] for bound in check.bounds]
