"""The checks that every game must pass, whoever wrote it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from gcwsim.analysis.result import Listing, as_json
from gcwsim.engine.codes import labels
from gcwsim.engine.output import Keep
from gcwsim.errors import InputError
from gcwsim.games import load
from gcwsim.players.python import python_policy
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.columns import ledger_column
from gcwsim.runs.job import DEFAULT_SEED, Job, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.replay import replay_job
from gcwsim.runs.simulate import play_run
from gcwsim.stats.figures import counted, percent

DEFAULT_GAMES = 1000
SLOW_TURNS, GAMES_AN_EXTREME = 3, 20
"""A check that runs Python plays only so many turns."""
HIDDEN_STATE = "something that changes in a game is kept outside Position"


class Check(NamedTuple):
    claim: str
    problem: str
    """Empty if the claim is true."""


@dataclass(frozen=True)
class Verification:
    title: str
    checks: Sequence[Check]
    notes: Sequence[str]
    """What may be meant, but looks like a slip."""

    @property
    def passed(self) -> bool:
        return not any(check.problem for check in self.checks)

    @property
    def summary(self) -> str:
        problems = [*filter(None, (check.problem for check in self.checks))]
        verdict = f"fails {len(problems)} of" if problems else "passes all"
        lines = [f"{self.title} {verdict} {counted(len(self.checks), 'check')}.", *problems]
        return "\n".join([*dict.fromkeys(lines), *(f"Note: {note}" for note in self.notes)])

    @property
    def listing(self) -> Listing:
        rows = [(check.claim, "FAIL" if check.problem else "pass") for check in self.checks]
        return Listing("Checks", ("", "result"), rows)

    def to_json(self) -> dict[str, Any]:
        checks = [check._asdict() for check in self.checks]
        return as_json({"passed": self.passed, "checks": checks, "notes": self.notes})


def verify(
    rules: RulesSource,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    *,
    workers: Workers = None,
) -> Verification:
    """Look for mistakes in a game's code, by playing it in several ways that must agree.

    Parameters
    ----------
    rules
        The game's Python file, or any rules of it.
    games
        How many games each pair of built-in players plays. More may reach a rarer mistake.
    seed, workers
        As for `simulate`.

    Returns
    -------
    Verification
        `.passed` says whether every one of `.checks` did. `.notes` has what looks odd.

    Examples
    --------
    >>> verify(gcwsim.load("greece", {"turn_limit": 1}), games=2).passed
    True
    """
    job, games = Job.of(rules, None, seed), whole_number("games", games, 1, MAX_GAMES)
    first, second = (player.built_in for player in job.game.players)
    turns = range(max(len(first), len(second)))
    pairs = [(first[n % len(first)], second[n % len(second)]) for n in turns]
    jobs = [Job.of(job.rules, dict(zip(job.game.sides, p, strict=True)), seed) for p in pairs]

    def checked(check: Callable[[Job], str]) -> Check:
        try:
            problem = next(filter(None, map(check, jobs)), "")
        except InputError as error:
            problem = str(error)
        return Check(check.__doc__ or "", problem)

    with open_pool(workers) as pool:
        pool.prepare(job)

        def plays(each: Job) -> str:
            """Every built-in player plays its games to the end."""
            play_run(pool, each, games)
            return ""

        if (played := checked(plays)).problem:
            return Verification(job.game.title, [played], [])
        checks = [played, *map(checked, CHECKS)]
        return Verification(job.game.title, checks, [*_oddities(pool, job, games)])


def _rows(job: Job, numbers: Sequence[int]) -> Outcomes:
    # A copy of a job has a state of its own, which no earlier game has touched.
    return Outcomes(job, play_chunk(Task(replace(job), numbers)).games)


def _short(job: Job) -> Job:
    last = min(job.rules.values.turn_limit, job.rules.first_turn + SLOW_TURNS - 1)
    return job.under(load(job.rules, {"turn_limit": last}))


def _independent(job: Job) -> str:
    """A game goes the same way whichever games were played before it."""
    if (_rows(job, range(20)).rows == _rows(job, range(20)[::-1]).rows[::-1]).all():
        return ""
    return f"One game affects the next: it changes game.rules, or {HIDDEN_STATE}."


def _ledger(job: Job) -> str:
    """Every point of the final scores has its source."""
    games, start = _rows(job, range(20)), replay_job(job, 0).positions[0]["scores"]
    for side in job.game.sides:
        sources = job.game.sources_under(job.rules)
        gained = sum(games[ledger_column(side, source)] for source in sources)
        if (start[side] + gained != games[side]).any():
            return f"The points of {side} do not add up to its score."
    return ""


def _replayed(job: Job) -> str:
    """A replay tells the very game that a run plays."""
    told, kept = replay_job(job, 3), play_chunk(Task(job, range(4), Keep.DETAIL))
    is_same = bool(told.text) and (told.outcome == kept.games[3]).all()
    return "" if is_same else "Game 3 goes differently when it is replayed."


def _resumed(job: Job) -> str:
    """A game that is saved between turns plays on to the same end."""
    for number in range(3):
        whole = replay_job(job, number)
        turn = (job.rules.first_turn + whole.events[-1]["turn"] + 1) // 2
        rest = replay_job(job.under(whole.rules_at(turn)), number)
        if rest.positions[-1] != whole.positions[-1]:
            return f"Game {number} ends differently from its saved turn {turn}: {HIDDEN_STATE}."
    return ""


def _uncompiled(job: Job) -> str:
    """Plain Python plays the same game as the compiled code."""
    short = _short(job)
    if job.has_learned_player or replay_job(short, 0, compiled=False) == replay_job(short, 0):
        return ""
    return "Game 0 goes differently in plain Python. Does a number outgrow 64 bits?"


def _overruled(job: Job) -> str:
    """A Python policy may take any option, and changes nothing if it takes none."""

    def played(choose: Callable[[Any], Any]) -> Outcomes:
        policies = {each.side: python_policy(choose, each) for each in job.policies}
        return _rows(Job.of(_short(job).rules, policies, job.seed), range(2))

    played(lambda decision: decision.options[decision.turn * 7 % len(decision.options)])
    is_same = not played(lambda _: None).changed(_rows(_short(job), range(2)))
    return "" if is_same else "Asking a Python policy changes the game, even if it declines."


CHECKS = (_independent, _ledger, _replayed, _resumed, _uncompiled, _overruled)


def _oddities(pool: Pool, job: Job, games: int) -> Iterator[str]:
    run, game = play_run(pool, job, games), job.game
    among = f"{counted(games, 'game')} with {job.players}"
    for side in (side for side, wins in run.wins.items() if not wins):
        yield f"the {game.side_name(side)} won none of {among}."
    if run.is_mostly_undecided:
        yield f"{percent(run.undecided / games, 0)} of {among} had no winner."
    for grid, visits in zip(job.rules.tables.values(), run.totals.visits, strict=True):
        if not visits.any():
            yield f"the {grid.title} was never rolled on, in {among}."
    for name in labels(game.part("Ask")) if game.script else ():
        if not any(run.mean(f"{side}_{name}").value for side in game.sides):
            yield f"at {name}, no side ever took any option but the first, in {among}."
    highest = int(run.totals.scores.nonzero()[-1].max())
    if game.script and 2 * highest < job.top_score:
        yield (
            f"no score passed {highest} in {among}, but the track runs to {job.top_score}. "
            "Charts and comebacks are measured by the track, so lower max_score if you can."
        )
    top_wins_nothing = not run.to_json()["endings"].get("victory")
    if game.script and highest == job.top_score and top_wins_nothing:
        yield f"a score reached {highest}, where the track ends, and points past it are lost."
    for key, values in game.extremes.items():
        for value in values:
            try:
                edited = load(job.rules, {key: value})
            except InputError:
                continue
            try:
                _rows(job.under(edited), range(GAMES_AN_EXTREME))
            except InputError as error:
                yield f"{key} may be set to {value}, so narrow it with value(), or mend: {error}"
