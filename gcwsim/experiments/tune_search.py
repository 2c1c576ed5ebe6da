"""A local search over sets of edits. Many play a few games, and only the best play more."""

from collections.abc import Mapping, Sequence
from typing import Any

from gcwsim.experiments.experiment import under
from gcwsim.experiments.sway import WHOLE_GAME, measure_sway
from gcwsim.experiments.tune_guesses import Guesses
from gcwsim.experiments.tune_moves import sway_guesses
from gcwsim.experiments.tune_trials import Trial, Trials, in_order

AIM = 0.45
"""The search stops this share of the tolerance from the target, leaving room for an interval."""
MOST_STEPS = 24
STEPS_BUDGETED = 4
SWAY_SHARE, SCREEN_SHARE = 0.12, 0.35
MOST_SWAY_GAMES, MOST_SCREEN_GAMES, LEAST_SCREEN_GAMES = 12_000, 1000, 100
SHORTLIST = 10
HEATS = ((8, 1 / 6), (4, 1 / 2), (2, 1))
"""How many trials run in each heat of a race, and for what share of its full length."""
RACE_LENGTHS_A_STEP = 8
ERRORS_OF_DOUBT = 2.5


def search(trials: Trials, moves: Mapping[str, Sequence[Any]], longest: int) -> None:
    """Play sets of edits until one meets the goal over `longest` games, or the budget is gone."""
    guesses, current = Guesses(trials, moves), trials.start
    allowance = trials.left // STEPS_BUDGETED
    length = max(1, min(longest, allowance // RACE_LENGTHS_A_STEP))
    trials.play([current], max(1, round(length * HEATS[0][1])))
    if _may_meet_goal(trials, current):
        trials.play([current], length)
    swayed = None
    for _ in range(MOST_STEPS):
        if _meets_goal(trials, current, length):
            break
        before, step = trials.left, min(allowance, trials.left)
        if swayed is not current:
            _guess_from_sway(trials, guesses, current, round(SWAY_SHARE * step))
            swayed = current
        probes = guesses.probes(current)
        screen = round(SCREEN_SHARE * step / (len(probes) + 2 * SHORTLIST))
        screen = min(MOST_SCREEN_GAMES, max(screen, min(LEAST_SCREEN_GAMES, length)))
        trials.play(probes, screen)
        # The second shortlist learns from the first, which is how a range is narrowed.
        for _ in range(2):
            trials.play(guesses.shortlist(current, SHORTLIST), screen)
        current = _race(trials, length)
        if trials.left == before:
            break
    _cut_needless_edits(trials, current, length)


def finalists(trials: Trials, most: int) -> list[Trial]:
    """The likeliest to pass on fresh dice, preferring those that edit different keys."""
    ranked = sorted(trials.played, key=lambda trial: trials.loss(trial) + trial.error)
    near = [t for t in ranked if trials.miss(t.figures) <= trials.goal.tolerance]
    if near and near[0] is trials.start:
        return near[:1]
    ranked = near + [trial for trial in ranked if trial not in near]
    chosen = ranked[:1]
    shorter = [trial for trial in near if len(trial.edits) < len(chosen[0].edits)]
    by_keys = {frozenset(dict(trial.edits)): trial for trial in reversed(ranked)}
    distinct = [trial for trial in near if trial in by_keys.values()]
    others = [trial for trial in (*shorter[:1], *distinct, *ranked) if trial.edits]
    return list(dict.fromkeys(chosen + others))[:most]


def _guess_from_sway(trials: Trials, guesses: Guesses, current: Trial, games: int) -> None:
    tables = {key.split(".")[1] for key in guesses.moves if key.startswith("tables.")}
    if tables and (games := min(games, MOST_SWAY_GAMES)):
        trials.left -= games
        job = under(trials.job, current.rules)
        cells = measure_sway(trials.pool, job, trials.goal.side, games, tables)
        guesses.note_sway(current, sway_guesses(cells[cells["stage"] == WHOLE_GAME]))


def _race(trials: Trials, length: int) -> Trial:
    """Successive halving. It ends early while the goal is far, when any good step will do."""
    field = trials.played
    for runners, share in HEATS:
        field = sorted(field, key=lambda trial: trials.loss(trial) - trial.error)[:runners]
        trials.play([trials.start, *field], max(1, round(length * share)))
        if not any(_may_meet_goal(trials, trial) for trial in field):
            break
    return min(field, key=lambda trial: trials.loss(trial) + trial.error)


def _cut_needless_edits(trials: Trials, best: Trial, length: int) -> None:
    """An early edit may have been made redundant by later ones."""
    while len(best.edits) > 1:
        cuts = filter(None, (trials.get(best.edits - {move}) for move in in_order(best.edits)))
        field = list(cuts)
        for _, share in HEATS:
            trials.play(field, max(1, round(length * share)))
            field = [trial for trial in field if trial.games and _may_meet_goal(trials, trial)]
        field = [trial for trial in field if _meets_goal(trials, trial, length)]
        if not field:
            return
        best = min(field, key=trials.loss)


def _may_meet_goal(trials: Trials, trial: Trial) -> bool:
    return trials.miss(trial.figures) <= AIM * trials.goal.tolerance + ERRORS_OF_DOUBT * trial.error


def _meets_goal(trials: Trials, trial: Trial, length: int) -> bool:
    return trial.games >= length and trials.miss(trial.figures) <= AIM * trials.goal.tolerance
