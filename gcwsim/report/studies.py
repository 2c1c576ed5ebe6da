"""Playing everything that a report tells of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gcwsim.analysis.exact import exact_odds
from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.feel import Feel, game_feel
from gcwsim.analysis.result import Result
from gcwsim.analysis.table_use import TableUse, table_use
from gcwsim.errors import InputError
from gcwsim.experiments.compare.play import compare
from gcwsim.experiments.compare.result import Comparison
from gcwsim.experiments.doctrine.play import doctrine
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.experiments.exploit.play import exploit
from gcwsim.experiments.leverage.play import leverage
from gcwsim.experiments.leverage.result import Leverage
from gcwsim.experiments.restrict.play import restrict
from gcwsim.experiments.sensitivity.play import sensitivity
from gcwsim.experiments.sensitivity.result import Sensitivity
from gcwsim.experiments.tournament.play import tournament
from gcwsim.experiments.tournament.result import Tournament
from gcwsim.games import load
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import Run
from gcwsim.runs.simulate import play_run

LEAST_UNIT, MOST_UNIT = 1000, 50_000
"""The studies' budgets are multiples of the main run's games, held between these."""
FULL_SCALE = 3


@dataclass
class Studies:
    """A study is None if it does not apply, or if another engine stored the run."""

    run: Run
    arguments: Sequence[str]
    """What names this run's rules, policies and seed on the command line, if anything can."""
    command: Sequence[str]
    """What makes this report again, if any command can."""
    feel: Feel
    exact: ExactOdds
    use: TableUse
    baseline: Rules | None = None
    comparison: Comparison | None = None
    leverage: Leverage | None = None
    doctrine: Doctrine | None = None
    tournament: Tournament | None = None
    sensitivity: Sensitivity | None = None
    scenarios: dict[str, Run] = field(default_factory=dict)
    scenarios_left_out: dict[str, str] = field(default_factory=dict)
    """Why these rules cannot be played in each of the other scenarios."""
    slow: dict[str, Result] = field(default_factory=dict)
    """The studies of a full report, by title."""

    @property
    def played(self) -> bool:
        return self.leverage is not None


def study(
    pool: Pool,
    run: Run,
    arguments: Sequence[str],
    command: Sequence[str],
    baseline: Rules | None,
    full: bool,
) -> Studies:
    unit = min(max(len(run), LEAST_UNIT), MOST_UNIT) * (FULL_SCALE if full else 1)
    playable = run.can_replay
    feel = game_feel(run, unit // 4 * playable, workers=pool)
    found = Studies(run, arguments, command, feel, exact_odds(run.rules), table_use(run), baseline)
    if not playable and baseline is None:
        return found
    job, game, describe = run.job.playable(), run.game, pool.progress.describe
    rules, policies = job.rules, {policy.side: policy for policy in job.policies}
    shared: dict[str, Any] = {"seed": job.seed, "policies": policies, "workers": pool}
    if baseline:
        describe("Comparing with the baseline")
        found.comparison = compare(baseline, rules, games=unit, **shared)
    describe("Leverage of each cell")
    found.leverage = leverage(rules, games=2 * unit, edits=3, edit_games=unit // 4, **shared)
    if game.forced_design:
        describe("Forcing each doctrine")
        found.doctrine = doctrine(rules, games=unit // 5, roll_games=unit, **shared)
    describe("Scenarios")
    for scenario in game.scenarios:
        try:
            its_job = job.under(load(rules, {"scenario": scenario}))
        except InputError as error:
            found.scenarios_left_out[str(scenario)] = error.problems[0]
            continue
        is_main = its_job.rules == rules
        found.scenarios[str(scenario)] = run if is_main else play_run(pool, its_job, unit // 2)
    describe("Tournament")
    found.tournament = tournament(rules, 2 * unit, **shared)
    describe("Screening the assumptions")
    found.sensitivity = sensitivity(rules, 4 * unit * (1 + full), sobol=4 * full, **shared)
    if full:
        found.slow["What each option is worth"] = restrict(rules, 3 * unit, **shared)
        for side, name in zip(game.sides, game.side_names, strict=True):
            reply = exploit(rules, side, 3 * unit, job.seed, workers=pool)
            found.slow[f"The best reply found for the {name}"] = reply
    return found
