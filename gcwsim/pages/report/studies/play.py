"""Playing everything that a report tells of, within a budget that grows with the main run."""

from collections.abc import Sequence
from typing import Any

from gcwsim.analysis.exact import exact_odds
from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.feel import game_feel
from gcwsim.errors import InputError
from gcwsim.experiments.compare.play import compare
from gcwsim.experiments.doctrine.play import doctrine
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.experiments.exploit.play import exploit
from gcwsim.experiments.leverage.play import DEFAULT_SIZE, leverage
from gcwsim.experiments.leverage.result import Leverage
from gcwsim.experiments.panel.play import play_panel
from gcwsim.experiments.panel.seats import beginners, with_experts
from gcwsim.experiments.restrict import restrict
from gcwsim.experiments.sensitivity.play import LEAST_PATHS, sensitivity
from gcwsim.experiments.shared.assumptions import assumptions
from gcwsim.experiments.shared.roll_effects import sway_of
from gcwsim.experiments.tournament.play import tournament
from gcwsim.games import load
from gcwsim.pages.report.studies.evening import (
    Start,
    find_remedy,
    is_lopsided,
    needs_evening,
    play_start,
)
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.studies.guesses import play_guesses
from gcwsim.pages.report.studies.narrowing import scaled
from gcwsim.pages.report.studies.skill import play_skill
from gcwsim.pages.report.studies.tactics import play_tactics
from gcwsim.players.policy import EXPERT, STANDARD
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import Run
from gcwsim.runs.simulate import play_run

USUAL_BUDGET, LEAST_BUDGET, MOST_BUDGET = 20_000, 1000, 200_000
"""The main run's games, held between the last two, scale every study."""
FULL_SCALE = 3
GOOD_GAMES, GOOD_DOCTRINE_GAMES, SKILL_GAMES = 2000, 250, 200
"""At the usual budget."""


def study(
    pool: Pool,
    run: Run,
    arguments: Sequence[str],
    command: Sequence[str],
    baseline: Rules | None,
    full: bool,
) -> Studies:
    budget = min(max(len(run), LEAST_BUDGET), MOST_BUDGET) * (FULL_SCALE if full else 1)
    # Slower players get fewer games in the studies that they play.
    unit = max(LEAST_BUDGET, int(budget / run.job.cost))
    can_replay = run.can_replay
    feel = game_feel(run, unit // 10 if can_replay else 0, workers=pool)
    exact = exact_odds(run.rules) if run.rules.tables else ExactOdds(run.rules.name, {}, (), ())
    found = Studies(run, arguments, command, feel, exact, Start(run, run), baseline)
    if not can_replay and baseline is None:
        return found
    job, found.played = run.job.playable(), True
    # The experts may still be compiling, so what does without them comes first.
    _with_the_runs_players(pool, job, found, unit, full)
    # A small report gives up fewer of the experts' games, since every finding rests on them.
    share = max(budget, min(len(run) * job.cost, USUAL_BUDGET)) / USUAL_BUDGET
    scale = max(share, share**0.5)
    _with_good_players(pool, job, found, scale)
    pool.progress.describe("Levels of skill")
    found.skill = play_skill(pool, job, scaled(SKILL_GAMES, scale))
    if baseline:
        pool.progress.describe("Comparing with the baseline")
        games = min(unit, max(len(run), LEAST_BUDGET // 10))
        found.comparison = compare(baseline, job.rules, games=games, panel=True, **_as(job, pool))
        _with_answer(pool, found, baseline, games)
    return found


def _with_answer(pool: Pool, found: Studies, baseline: Rules, games: int) -> None:
    """The comparison's own answer keeps any players that the user chose, so it may not serve."""
    pairing = found.comparison.pairings[0] if found.comparison else None
    if not (pairing and pairing.changes and pairing.answer):
        return
    found.answer, job = pairing.answer, found.good.job.under(baseline)
    if pairing.answer.players != job.players:
        side = job.game.sides[0]
        (panel,) = play_panel(
            pool, job, [pairing.rules], side, None, most_games=games, checks_experts=True
        )
        found.answer = panel.answer


def _as(job: Job, pool: Pool) -> dict[str, Any]:
    """The arguments that give an experiment this job's dice, and the players that were chosen."""
    seats = zip(job.game.players, job.policies, strict=True)
    named = {policy.side: policy for player, policy in seats if policy != player.load(STANDARD)}
    return {"seed": job.seed, "policies": named, "workers": pool}


def _with_the_runs_players(pool: Pool, job: Job, found: Studies, unit: int, full: bool) -> None:
    rules, shared, describe = job.rules, _as(job, pool), pool.progress.describe
    describe("Leverage of each cell")
    if rules.tables:
        found.leverage = leverage(rules, games=unit // 4, edits=3, edit_games=unit // 20, **shared)
    paths = None if full else LEAST_PATHS
    games = max(unit, 4 * LEAST_BUDGET)
    if assumptions(rules)[0]:
        found.sensitivity = sensitivity(
            rules, 8 * games if full else games, sobol=4 if full else 0, paths=paths, **shared
        )
    describe("Styles of play")
    own = shared["policies"]
    styles = {
        player.side: [
            *(name for name in player.built_in if name != EXPERT),
            *(policy for policy in [own.get(player.side)] if policy and policy.name != EXPERT),
        ]
        for player in job.game.players
    }
    found.tournament = tournament(rules, unit // 2, job.seed, styles, only=True, workers=pool)
    if full and job.game.players[0].options:
        found.slow["What each option is worth"] = restrict(rules, 3 * unit, **shared)
        for side, name in zip(job.game.sides, job.game.side_names, strict=True):
            reply = exploit(rules, side, 3 * unit, job.seed, workers=pool)
            found.slow[f"The best reply found for the {name}"] = reply


def _with_good_players(pool: Pool, job: Job, found: Studies, scale: float) -> None:
    describe, games = pool.progress.describe, scaled(GOOD_GAMES, scale)
    # Players trained for these rules take the experts' place.
    is_trained = all(p.networks and not (p.forbid or p.choosers) for p in job.policies)
    experts = job if is_trained else Job(job.rules, with_experts(job, None), job.seed)
    other = Job(job.rules, beginners(job), job.seed) if experts == job else job
    found.other_doctrine = _doctrine(pool, other, scaled(3 * GOOD_DOCTRINE_GAMES, scale))

    def detailed(its_job: Job) -> Run:
        return play_run(pool, its_job, games if its_job.cost > 1 else 5 * games, games, games)

    def start(rules: Rules) -> Start:
        describe("Expert players")
        good, others = (
            found.run if each.under(rules) == job else detailed(each.under(rules))
            for each in (experts, other)
        )
        return play_start(pool, good, others, games, scale)

    found.start = start(job.rules)
    # A position belongs to the scenario that it was reached in.
    for scenario in () if job.rules.is_position else job.game.scenarios_of(job.rules):
        try:
            rules = load(job.rules, {job.game.board_key: scenario})
        except InputError as error:
            found.scenarios_left_out[str(scenario)] = error.problems[0]
        else:
            found.scenarios[str(scenario)] = found.start if rules == job.rules else start(rules)
    good = found.good
    # Where one side nearly always wins, nothing else could show its worth.
    live = (found.start.evened or good) if is_lopsided(good) else good
    # The main run may be on disk, or have only its first games in detail.
    live, side = detailed(job) if live is found.run else live, job.game.sides[0]
    if job.rules.tables:
        found.cells = Leverage(live.job, side, sway_of(live, side), [], DEFAULT_SIZE, len(live), [])
    # A head start is a scenario's own, while an edit would bear on all the others.
    is_evened = bool(found.scenarios and found.start.evened)
    if needs_evening(good) and not is_lopsided(good) and not is_evened:
        describe("Edits towards an even game")
        found.remedy = find_remedy(pool, good, found.cells, scale)
    found.good_doctrine = _doctrine(pool, live.job, scaled(GOOD_DOCTRINE_GAMES, scale))
    describe("Banning each tactic")
    found.tactics = play_tactics(pool, live, scale)
    describe("Other answers to our guesses")
    found.guesses = play_guesses(pool, live.job, scale)


def _doctrine(pool: Pool, job: Job, games: int) -> Doctrine | None:
    if not job.game.forced_design:
        return None
    pool.progress.describe("Forcing each doctrine")
    rolled = games if job.cost > 1 else 4 * games
    return doctrine(job.rules, games=games, roll_games=rolled, **_as(job, pool))
