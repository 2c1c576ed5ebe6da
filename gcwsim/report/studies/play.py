"""Playing everything that a report tells of, within a budget that grows with the main run."""

from collections.abc import Sequence
from typing import Any

from gcwsim.analysis.exact import exact_odds
from gcwsim.analysis.feel import game_feel
from gcwsim.analysis.table_use import table_use
from gcwsim.errors import InputError
from gcwsim.experiments.compare.play import compare
from gcwsim.experiments.doctrine.play import doctrine
from gcwsim.experiments.exploit.play import exploit
from gcwsim.experiments.leverage.play import leverage
from gcwsim.experiments.panel.seats import EXPERT, with_experts
from gcwsim.experiments.restrict.play import restrict
from gcwsim.experiments.sensitivity.play import sensitivity
from gcwsim.experiments.tournament.play import tournament
from gcwsim.games import load
from gcwsim.players.policy import STANDARD
from gcwsim.report.studies.found import Studies
from gcwsim.report.studies.mends import find_mend
from gcwsim.report.studies.retests import play_retests
from gcwsim.report.studies.skill import play_skill
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import Run
from gcwsim.runs.simulate import play_run

LEAST_UNIT, MOST_UNIT = 1000, 50_000
"""The studies' budgets are multiples of the main run's games, held between these."""
FULL_SCALE = 3


def study(
    pool: Pool,
    run: Run,
    arguments: Sequence[str],
    command: Sequence[str],
    baseline: Rules | None,
    full: bool,
) -> Studies:
    budget = min(max(len(run), LEAST_UNIT), MOST_UNIT) * (FULL_SCALE if full else 1)
    # Slower players get fewer games in the studies that they play.
    unit = max(LEAST_UNIT, int(budget / run.job.cost))
    playable = run.can_replay
    feel = game_feel(run, unit // 4 * playable, workers=pool)
    found = Studies(run, arguments, command, feel, exact_odds(run.rules), table_use(run), baseline)
    if not playable and baseline is None:
        return found
    job, describe = run.job.playable(), pool.progress.describe
    rules, named = job.rules, _named(job)
    shared: dict[str, Any] = {"seed": job.seed, "policies": named, "workers": pool}
    if baseline:
        describe("Comparing with the baseline")
        games = min(unit, max(len(run), LEAST_UNIT // 10))
        found.comparison = compare(baseline, rules, games=games, panel=True, **shared)
    describe("Leverage of each cell")
    found.leverage = leverage(rules, games=2 * unit, edits=3, edit_games=unit // 5, **shared)
    if job.game.forced_design:
        describe("Forcing each doctrine")
        found.doctrine = doctrine(rules, games=unit // 8, roll_games=unit, **shared)
    _play_scenarios(pool, job, found, unit // 2)
    _play_others(pool, job, found, budget)
    describe("Screening the assumptions")
    found.sensitivity = sensitivity(rules, 4 * unit * (1 + full), sobol=4 * full, **shared)
    if full:
        found.slow["What each option is worth"] = restrict(rules, 3 * unit, **shared)
        for side, name in zip(job.game.sides, job.game.side_names, strict=True):
            reply = exploit(rules, side, 3 * unit, job.seed, workers=pool)
            found.slow[f"The best reply found for the {name}"] = reply
    return found


def _named(job: Job) -> dict[str, Any]:
    """The players that the user chose."""
    seats = zip(job.game.players, job.policies, strict=True)
    return {policy.side: policy for player, policy in seats if policy != player.load(STANDARD)}


def _play_scenarios(pool: Pool, job: Job, found: Studies, games: int) -> None:
    pool.progress.describe("Scenarios")
    # A position belongs to the scenario that it was reached in.
    for scenario in () if getattr(job.rules.values, POSITION, None) else job.game.scenarios:
        try:
            its_job = job.under(load(job.rules, {"scenario": scenario}))
        except InputError as error:
            found.scenarios_left_out[str(scenario)] = error.problems[0]
            continue
        is_main = its_job.rules == job.rules
        found.scenarios[str(scenario)] = found.run if is_main else play_run(pool, its_job, games)


def _play_others(pool: Pool, job: Job, found: Studies, budget: int) -> None:
    """The studies in which other players take the seats."""
    rules, describe, named = job.rules, pool.progress.describe, _named(job)
    describe("Levels of skill")
    found.skill = play_skill(pool, job, budget // 40)
    experts = Job(rules, with_experts(job, None), job.seed)
    if EXPERT in found.skill.levels and experts.policies != job.policies:
        describe("Expert players")
        games = budget // 10
        found.expert_run = play_run(pool, experts, games, games, games)
        if found.doctrine:
            seats = {policy.side: policy for policy in experts.policies}
            few: dict[str, Any] = {"games": budget // 80, "roll_games": budget // 80}
            found.expert_doctrine = doctrine(
                rules, **few, seed=job.seed, policies=seats, workers=pool
            )
    describe("Styles of play")
    styles = {
        player.side: [
            *(name for name in player.built_in if name != EXPERT),
            *(policy for policy in [named.get(player.side)] if policy and policy.name != EXPERT),
        ]
        for player in job.game.players
    }
    found.tournament = tournament(rules, 3 * budget // 2, job.seed, styles, only=True, workers=pool)
    mends = (find_mend(rules, name) for name, odds in found.exact.tables.items() if odds.warnings)
    found.mends = {mend.table: mend for mend in mends if mend}
    strongest = (
        [(edit.key, edit.after) for edit in found.leverage.strongest_edits]
        if found.leverage
        else []
    )
    cells = [(mend.key, mend.after) for mend in found.mends.values()][:2] + strongest[:1]
    found.retests = play_retests(pool, job, named, cells, found.doctrine, 3 * budget / 2)
