"""An edit's effect once both sides have learned to play with it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gcwsim.experiments.shared.settings import Flips, over_trainings, play_settings
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job, fresh_seed
from gcwsim.runs.pool import Pool
from gcwsim.stats.intervals import Estimate
from gcwsim.stats.paired import NO_DIFFERENCE

TRAININGS = 4
"""Each rule set is trained this many times over, which together cost one default `train`."""
TEST_GAMES = 2000
FIRST_SEED_USE = 2000


class Adaptation(NamedTuple):
    difference: Estimate
    trainings: Sequence[Flips]
    """The comparison after each training."""
    training_games: int
    """For each rule set, in each training."""

    def json_fields(self) -> dict[str, Any]:
        trainings = [{"games": f.games, "difference": f.difference()} for f in self.trainings]
        return {
            "adapted": self.difference,
            "trainings": trainings,
            "training_games": self.training_games,
        }


def adapt_to(
    pool: Pool, job: Job, variants: Sequence[Rules], side: str, most_games: int
) -> list[Adaptation]:
    """Train the experts on the base and on each variant alike, and compare them on fresh dice."""
    from gcwsim.experiments.train.learner import Course, sizes_for
    from gcwsim.experiments.train.play import adapted
    from gcwsim.experiments.train.school import policies_of

    games = min(sizes_for(job.game).default_games // TRAININGS, most_games)
    different = [rules for rules in variants if rules != job.rules]
    tests, found = min(TEST_GAMES, most_games), list[list[Flips]]()
    for number in range(TRAININGS if different else 0):
        seed = fresh_seed(job.seed, FIRST_SEED_USE + number)
        course, jobs = Course.of(job.game, games, seed), []
        pool.progress.describe(f"Training, {number + 1} of {TRAININGS}")
        for rules in (job.rules, *different):
            trained, _ = adapted(pool, job.under(rules), course)
            players = tuple(policies_of(job, trained, "adapted"))
            jobs.append(Job(rules, players, fresh_seed(seed, FIRST_SEED_USE)))
        found += play_settings(pool, [(jobs, range(tests))], side, len(jobs) * tests)
    results = (
        Adaptation(over_trainings(own), own, course.games) for own in zip(*found, strict=True)
    )
    same = Adaptation(NO_DIFFERENCE, (), 0)
    return [same if rules == job.rules else next(results) for rules in variants]
