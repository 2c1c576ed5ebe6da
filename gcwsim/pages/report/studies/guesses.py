"""Which of the rules that gcwsim had to guess matter most to good players."""

from typing import Any, NamedTuple

from gcwsim.experiments.shared.assumptions import Assumption, assumptions, varied
from gcwsim.experiments.shared.settings import Flips
from gcwsim.pages.report.studies.narrowing import Heat, narrow
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool

HEATS, FINAL_GAMES = (Heat(40, 16), Heat(100, 5)), 400


class Guess(NamedTuple):
    assumption: Assumption
    other_answer: Any
    flips: Flips
    """What the other answer does to the first side's wins."""


def play_guesses(pool: Pool, job: Job, scale: float) -> list[Guess]:
    """The weightiest first, and each question once."""
    factors, _ = assumptions(job.rules)
    trials = [(factor, level) for factor in factors for level in factor.departures(job.rules)]
    rivals = {
        place: varied(job.rules, [factor], [level]) for place, (factor, level) in enumerate(trials)
    }
    found = narrow(pool, job, rivals, lambda flips: flips.size, HEATS, FINAL_GAMES, scale)
    guesses: dict[str, Guess] = {}
    for place, flips in found.items():
        guesses.setdefault(trials[place][0].name, Guess(*trials[place], flips))
    return list(guesses.values())
