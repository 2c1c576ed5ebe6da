"""The causal effect of a table that sets a side's stance, found by forcing its results.

Grouping games by the stance that they happened to roll would be confounded with their length.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from gcwsim.engine.output import Keep
from gcwsim.engine.state import TURN_COLUMNS
from gcwsim.errors import InputError
from gcwsim.experiments.doctrine.effects import MAIN, Arm, Trial
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.experiments.panel.play import play_panel
from gcwsim.experiments.panel.result import Panel
from gcwsim.experiments.panel.seats import on_all_boards
from gcwsim.experiments.shared.experiment import side_of
from gcwsim.experiments.shared.measures import LENGTH, UNDECIDED, Measure, read_all, win_rate
from gcwsim.experiments.shared.roll_effects import measure_sway
from gcwsim.experiments.shared.settings import board_by_board
from gcwsim.games import DEFAULT_RULES, GAMES, load
from gcwsim.kit.protocol import ForcedDesign, Game
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.columns import column_limits, ledger_column
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.stats.paired import Moments

DEFAULT_GAMES = 10_000
ROLL_GAMES_TIMES = 4
MOST_PATH_POINTS = 60


def doctrine(
    rules: RulesSource = DEFAULT_RULES,
    *,
    side: str | None = None,
    games: int = DEFAULT_GAMES,
    roll_games: int | None = None,
    panel: bool = False,
    all_boards: bool = False,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Doctrine:
    """Measure what each result of the Politics Table does, by forcing it for whole games.

    Parameters
    ----------
    side
        Whose win rate is measured; by default the first side's.
    games
        Games for each forced result, all on the same dice. The printed table has 14 to force.
    roll_games
        Further games left to the dice, which show the effect of a single roll at each stage of the
        game; by default four times `games`.
    panel
        Also set the best doctrine against the worst with other players on other boards, and
        likewise the spending limits, to see whether the difference holds.
    all_boards
        Force each result on all the panel's boards, and take the mean. With `policies="expert"`,
        that is the figure which `compare` leads with. Single rolls stay on the rules' own board.
    rules, seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Doctrine
        `.frame` has every effect, `.wins` those on the win rate, and `.rolls` those of one roll.

    Examples
    --------
    >>> len(doctrine("greece", games=10).trial.arms)
    14
    """
    job = Job.of(rules, policies, seed)
    design = _design_of(job.game)
    side, games = side_of(job.rules, side), whole_number("games", games, 1, MAX_GAMES)
    roll_games = min(MAX_GAMES, ROLL_GAMES_TIMES * games) if roll_games is None else roll_games
    roll_games = whole_number("roll_games", roll_games, 1, MAX_GAMES)
    arms, forced = zip(*_arms(design, job.rules), strict=True)
    bases = [own[0].rules for own in on_all_boards(job).values()] if all_boards else [job.rules]
    boards = [[job.under(load(base, keys)) for keys in forced] for base in bases]
    measures = _measures(job.game, design, side)
    first, limit = job.rules.first_turn, job.rules.values.turn_limit
    turns = np.unique(np.linspace(first, limit, min(limit, MOST_PATH_POINTS)).round().astype(int))
    track = column_limits(design.side, job.rules)
    moments = Moments([*(each.limits(job.rules) for each in measures), track], len(arms))
    paths = Moments([track] * 2 * len(turns), len(arms))
    running = np.zeros((len(turns), len(arms)), np.int64)
    stance = job.game.side_index(design.side)
    with open_pool(workers, scheduler) as pool:
        for played in board_by_board(pool, boards, range(games), Keep.TURNS):
            scores = np.stack([_scores(each, turns) for each in played], 2)
            paths.add(scores.reshape(-1, *scores.shape[2:]))
            moments.add(np.vstack([read_all(measures, played), scores[stance].mean(axis=0)[None]]))
            running += np.array(
                [(each["length"] >= turns[:, None]).sum(axis=1) for each in played]
            ).T
        rolls = measure_sway(pool, job, side, roll_games, [design.table])
    path = f"{job.game.side_name(design.side)} {job.game.score_name}, mean over turns"
    labels = {measure.name: measure.label for measure in measures} | {"mean_score": path}
    rates = {measure.name for measure in measures if measure.is_rate}
    trial = Trial(job.rules, arms, labels, rates, moments, turns, paths, running)
    found = Doctrine(job, side, trial, rolls, board_count=len(boards))
    if not panel:
        return found
    with open_pool(workers, scheduler) as pool:
        return replace(found, panels=dict(_panels(pool, found, policies)))


def _panels(pool: Pool, found: Doctrine, policies: Policies) -> Iterator[tuple[str, Panel]]:
    """For each crossed factor, its best level against its worst. The panel's dice are fresh."""
    job, factors = found.job, found.trial.design.crossed
    for factor in factors:
        rows = found.wins[(found.wins["kind"] == MAIN) & (found.wins["factor"] == factor.name)]
        worst, *_, best = [*rows.sort_values("mean", kind="stable")["level"]] * 2
        levels = factor.levels(job.rules)
        before, after = (load(job.rules, {factor.key: levels[each]}) for each in (worst, best))
        (panel,) = play_panel(
            pool, job.under(before), [after], found.side, policies, most_games=found.games
        )
        yield f"A {factor.name} of {best}, rather than {worst},", panel


def _design_of(game: Game) -> ForcedDesign:
    if game.forced_design is None:
        able = " or ".join(name for name, other in GAMES.items() if other.forced_design)
        raise InputError(
            f"{game.title} has no table that sets a doctrine, so `doctrine` is for {able} only; "
            "`leverage` gives the effect of each roll on any table"
        )
    return game.forced_design


def _arms(design: ForcedDesign, rules: Rules) -> Iterator[tuple[Arm, Mapping[str, Any]]]:
    """Each arm, as the labels of its levels by factor, and the keys that force it."""
    for factors in (design.crossed, *((factor,) for factor in design.alone)):
        for levels in product(*(factor.levels(rules).items() for factor in factors)):
            chosen = list(zip(factors, levels, strict=True))
            yield (
                {factor.name: label for factor, (label, _) in chosen},
                {factor.key: value for factor, (_, value) in chosen},
            )


def _measures(game: Game, design: ForcedDesign, side: str) -> list[Measure]:
    outlays = [
        Measure(
            label.replace(" ", "_"),
            f"{label.capitalize()} a turn",
            partial(_paid_a_turn, ledger_column(design.side, source)),
        )
        for label, source in design.outlays.items()
    ]
    return [win_rate(game, side), UNDECIDED, LENGTH, *outlays]


def _paid_a_turn(column: str, games: Outcomes) -> np.ndarray:
    return np.asarray(-games[column] / games.turns_played)


def _scores(games: Outcomes, turns: np.ndarray) -> np.ndarray:
    """By side, turn and game. A finished game stays at its final score."""
    lengths, first = games.turns_played, TURN_COLUMNS.index("score0")
    turns = turns - games.job.rules.first_turn + 1
    rows = lengths.cumsum() - lengths + np.minimum(turns[:, None], lengths) - 1
    return np.stack([games.turns[rows, first + side] for side in range(2)])
