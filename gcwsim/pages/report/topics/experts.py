"""How far the shipped experts fall short, as measured on the built-in rules."""

from collections.abc import Iterator, Sequence

from gcwsim.experiments.panel.seats import with_experts
from gcwsim.games import load
from gcwsim.pages.changes import key_in_words
from gcwsim.players.trials import AIMS, BANS, REPLIES, REPLY_MINUTES, SCRIPTS, Trial, recorded
from gcwsim.runs.job import Job
from gcwsim.stats.figures import listed


def _trials_of(job: Job) -> list[Trial]:
    """None, unless the shipped experts played."""
    is_shipped = job.game.has_experts and job.policies == with_experts(job, None)
    return recorded(job.game.players[0]) if is_shipped else []


def better_play(job: Job) -> list[str]:
    """A line to go beside the win rates, if these very rules are known to allow better play."""
    rules, game, gains = job.rules, job.game, dict[str, float]()
    if rules.board or rules.edits.keys() - {game.board_key}:
        return []
    for trial in _trials_of(job):
        if (trial.test, trial.rules) == (REPLIES, rules.base.name) and trial.misses_aim:
            seat = " in ".join(filter(None, (game.side_name(trial.side), trial.scenario)))
            gains[seat] = max(gains.get(seat, 0.0), trial.figure.value)
    if not gains:
        return []
    seats = listed([f"{100 * gain:.0f} as the {seat}" for seat, gain in gains.items()])
    return [
        f"Better play exists. Training against the experts for about {REPLY_MINUTES} minutes "
        f"gained these percentage points: {seats}."
    ]


def shortcomings(job: Job) -> list[str]:
    """A paragraph, if the shipped experts played this job and miss any of their aims."""
    every = _trials_of(job)
    trials = [trial for trial in every if trial.rules == job.rules.base.name] or every
    if not (found := list(_missed(job, trials))):
        return []
    advice = "To look for better play under your own rules, run gcwsim exploit."
    return [" ".join(["The experts are not perfect.", *found, advice])]


def _missed(job: Job, trials: Sequence[Trial]) -> Iterator[str]:
    for test, aim in AIMS.items():
        tried = [trial for trial in trials if trial.test == test]
        if not (missed := [trial for trial in tried if trial.misses_aim]):
            continue
        worst = max(missed, key=lambda trial: trial.figure.value)
        side, gain = job.game.side_name(worst.side), worst.figure.size()
        where = ", ".join(filter(None, (worst.rules, worst.scenario)))
        often = f"over {100 * aim:.0f} percentage points in {len(missed)} of {len(tried)} trials"
        yield {
            BANS: f"At the printed prices and others, from starts where both sides had a chance, "
            f"forbidding one option gained an expert {often}. The most was {gain}, for the {side} "
            f"without “{worst.found.replace('_', ' ')}”, {_prices(worst)}, in {where}.",
            SCRIPTS: f"A scripted {side} did {gain} better than the expert in {where}.",
            REPLIES: f"A player that trained against them for about {REPLY_MINUTES} minutes did "
            f"better than the expert by {often}. The most was {gain}, as the {side} in {where}. "
            "So with better play, a win rate could move by that much or more.",
        }[test]


def _prices(trial: Trial) -> str:
    key, _, price = trial.case.partition("=")
    return f"with “{key_in_words(load(trial.rules), key)}” at {price}" if price else f"at {key}"
