"""Playing variants on the same dice, for a fixed number of games or until the answer is clear."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from gcwsim.analysis.result import Result
from gcwsim.errors import InputError
from gcwsim.experiments.compare.adapt import adapt_to
from gcwsim.experiments.compare.batch import Batch
from gcwsim.experiments.compare.result import OUTCOMES, Comparison
from gcwsim.experiments.compare.sources import UnknownTables, entrants, kind_of
from gcwsim.experiments.compare.tally import Tally
from gcwsim.experiments.compare.variants import Changes, check_count, resolve
from gcwsim.experiments.panel.play import DEFAULT_MARGIN, play_panel
from gcwsim.experiments.shared.experiment import fraction, side_of
from gcwsim.experiments.shared.settings import WORTH_TELLING
from gcwsim.games import game_of
from gcwsim.rules.carry import aligned
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, by_side, checked_precision, whole_number
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.runs.reduced import LuckJudge
from gcwsim.runs.simulate import JUDGE_GAMES, judge_for
from gcwsim.stats.precision import half_width, looks_for
from gcwsim.stats.sequential import Verdict, looks, verdict

DEFAULT_CAP = 200_000
FAR_FROM_THE_BASE = 0.15


def compare(
    rules: Any,
    *variants: Any,
    overrides: Changes | None = None,
    side: str | None = None,
    games: int | None = None,
    margin: float = DEFAULT_MARGIN,
    precision: float | None = None,
    max_games: int | None = None,
    panel: bool = False,
    adapt: bool = False,
    seed: int | None = None,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Comparison:
    """Play variants of the rules on the same dice, and say what changed.

    Parameters
    ----------
    rules
        The rules to measure against.
    *variants
        Up to 64 other rule sets, or dicts of changes to `rules`. Runs, policies and files of
        tables can stand for either. A run gives its rules and players, and the first its seed
        and number of games. A policy takes the seat of `side`, if it can.
    overrides
        Changes that apply to all of them.
    side
        Whose win rate is measured; by default the first side's.
    games
        Games for each variant. Without it, play goes on until the answer is clear.
    margin
        A change in win rate smaller than this fraction does not matter.
    precision
        Play until each change in win rate is known to within this fraction, such as 0.005. Any
        `games` is then the most to play.
    max_games
        Without `games`, the most that a variant plays: by default 200,000, or with `precision` as
        many as that takes.
    panel
        Also find the `answer`: the change between experts, as a mean over the boards. The dice add
        at most `precision` to its interval, or else 1.5 percentage points; the experts' differences
        may add more. Other styles of play are tried too. A side named
        in `policies` keeps its policy, and `games` is the most for one pair on one board.
    adapt
        Also train the experts on each rule set, and measure the effect once they have adapted.
        That takes about two minutes a rule set on two cores, or less if `games` is small.
    seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Comparison
        `.pairings` has each variant's `difference` in win rate from `rules`, and its `verdict`.
        With `panel`, its `answer` has `experts`, `standard` and `agree`, and its `holds` says
        whether the effect goes one way for every style of play. Two files of tables that no
        game here plays give only their exact differences.

    Examples
    --------
    >>> compare("greece", {"turn_limit": 1}, games=100).pairings[0].verdict.value
    'lower'
    """
    check_count(variants)
    try:
        entered = entrants([rules, *variants], side, policies)
    except UnknownTables:
        if [*map(kind_of, (rules, *variants))] != ["table", "table"]:
            raise
        return cast(Comparison, _of_tables(rules, *variants))
    base, *others = resolve(entered, overrides or {})
    if (run := entered[0].run) is not None:
        seed = run.seed if seed is None else seed
        games = len(run) if (games, precision, max_games) == (None, None, None) else games
    game = game_of(base.rules)
    seated = by_side(game, policies) | by_side(game, base.policies)
    job = Job.of(base.rules, seated, DEFAULT_SEED if seed is None else seed)
    # A run's players were not chosen for this question, so they do not unseat the experts.
    policies = policies if run is not None else seated
    side, margin = side_of(base.rules, side), fraction("margin", margin)
    precision = None if precision is None else checked_precision(precision)
    # Beside the panel, slow players must leave time for its answer.
    unasked = MAX_GAMES if precision else int(DEFAULT_CAP / (job.cost if panel else 1))
    cap = whole_number("max_games", unasked if max_games is None else max_games, 1, MAX_GAMES)
    games = None if games is None else whole_number("games", games, 1, MAX_GAMES)
    sequential = games is None and precision is None
    playing = tallies = [Tally(job, side, other, sequential, len(others)) for other in others]

    if any(tally.has_own_players for tally in tallies):
        if adapt:
            raise InputError("adapting trains new players, so it cannot compare given ones")
        panel = False

    def is_done(tally: Tally) -> bool:
        change, _, undecided = map(tally.change, range(OUTCOMES))
        if precision:
            return half_width(change) <= precision
        # Undecided games are all that the other side can gain or lose beyond this one's change.
        is_known = half_width(undecided) <= max(WORTH_TELLING, abs(undecided.value) / 2)
        return is_known and verdict(change, margin) != Verdict.INCONCLUSIVE

    steps: Iterable[range] = looks(cap) if games is None else [range(games)]
    if precision:
        steps = looks_for(
            precision, lambda: max(half_width(t.change(0)) for t in playing), games or cap
        )
    with open_pool(workers, scheduler) as pool:
        if adapt or (panel and job.game.has_experts):
            pool.compile_ahead(job, "respond")
        judge = judge_for(pool, job, precision) if (games or cap) > 2 * JUDGE_GAMES else None
        for numbers in steps:
            for tally in playing:
                if judge and not tally.judge and _needs_own_judge(tally, numbers):
                    tally.judge = judge_for(pool, tally.job, precision)
            _play(pool, job, side, playing, numbers, judge)
            if not (playing := [tally for tally in playing if not is_done(tally)]):
                break
        pairings = [tally.pairing(base, margin) for tally in tallies]
        if panel:
            most = games or (cap if max_games else MAX_GAMES)
            limits: dict[str, Any] = {"margin": margin, "most_games": most, "precision": precision}
            edited = [other.rules for other in others]
            panels = play_panel(pool, job, edited, side, policies, checks_experts=True, **limits)
            pairings = [replace(p, panel=own) for p, own in zip(pairings, panels, strict=True)]
        if adapt:
            edited = [aligned(other.rules, job.rules) for other in others]
            found = adapt_to(pool, job, edited, side, games or MAX_GAMES)
            pairings = [replace(p, adaptation=own) for p, own in zip(pairings, found, strict=True)]
    return Comparison(job, side, base.name, pairings, margin, sequential, precision, bool(judge))


def _of_tables(before: Any, after: Any) -> Result:
    from gcwsim.analysis.exact import exact_odds
    from gcwsim.experiments.compare.tables import TableComparison

    return TableComparison(exact_odds(before), exact_odds(after))


def _needs_own_judge(tally: Tally, numbers: range) -> bool:
    """The base's judge serves a variant that is like it. For a far one, a new fit saves games."""
    is_worth_fitting = tally.moments.games > 0 and len(numbers) > 4 * JUDGE_GAMES
    return is_worth_fitting and abs(tally.change(0).value) > FAR_FROM_THE_BASE


def _play(
    pool: Pool,
    job: Job,
    side: str,
    tallies: Sequence[Tally],
    numbers: range,
    judge: LuckJudge | None,
) -> None:
    pool.prepare(job)
    pool.progress.expect((1 + len(tallies)) * len(numbers))
    variants = [(tally.job, tally.judge or judge) for tally in tallies]
    batches = (
        Batch(job, span, variants, side, judge) for span in pool.spans(job, numbers, len(variants))
    )
    for found in pool.map(batches):
        for tally, counts in zip(tallies, found, strict=True):
            tally.add(counts)
