"""Taking a course from start to end: tests along the way, checkpoints, and Ctrl-C."""

from dataclasses import dataclass
from time import monotonic

import numpy as np
from threadpoolctl import threadpool_limits

from gcwsim.experiments.shared.matches import score
from gcwsim.experiments.train.checkpoint import Checkpoint, Snapshot
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Course, Learner, learn
from gcwsim.players.policy import Policy
from gcwsim.players.trained import Trained
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.stats.figures import percent

TESTS = 8
SAVE_SECONDS = 20


def policies_of(job: Job, trained: Trained, name: str, file: str = "") -> list[Policy]:
    return [player.learned(trained, name, file) for player in job.game.players]


@dataclass
class School:
    pool: Pool
    league: League
    course: Course
    examiner: Job | None = None
    """The players that each side is tested against, for the learning curve."""
    checkpoint: Checkpoint | None = None

    def teach(self, weights: np.ndarray) -> Learner:
        learner = Learner(weights)
        if self.checkpoint:
            learner = self.checkpoint.resume(learner, self.league)
        if learner.step:
            games = learner.step * self.course.games_a_step
            self.pool.progress.waiting(f"Resuming after {games:,} games.")
        self._saved_at = monotonic()
        self._unsaved: Snapshot | None = None
        try:
            if not learner.step:
                self._after_step(learner)
            # The matrices are small, and more threads would sum them in another order.
            with threadpool_limits(1, "blas"):
                return learn(self.pool, learner, self.league, self.course, self._after_step)
        finally:
            self._save()

    def _after_step(self, learner: Learner) -> None:
        if self.examiner and len(learner.curve) <= learner.step * TESTS // self.course.steps:
            learner.curve.append([learner.step * self.course.games_a_step, *self._test(learner)])
        if self.checkpoint and learner.step:
            self._unsaved = Snapshot.of(learner, self.league)
            if monotonic() > self._saved_at + SAVE_SECONDS:
                self._save()

    def _save(self) -> None:
        if self.checkpoint and self._unsaved:
            self.checkpoint.save(self._unsaved)
        self._saved_at, self._unsaved = monotonic(), None

    def _test(self, learner: Learner) -> list[float]:
        assert self.examiner
        game = self.examiner.game
        policies = policies_of(self.examiner, Trained.of(game.players, learner.weights), "")
        played = self.pool.outcomes(
            [*map(self.examiner.with_player, policies)], range(games_a_test(self.course))
        )
        scores = [float(score(*each).mean()) for each in zip(played, game.sides, strict=True)]
        told = ", ".join(
            f"{name} {percent(s, 0)}" for name, s in zip(game.side_names, scores, strict=True)
        )
        games = learner.step * self.course.games_a_step
        self.pool.progress.describe(f"Training ({told})")
        self.pool.progress.waiting(f"After {games:,} games, the learners score: {told}.")
        return scores


def games_a_test(course: Course) -> int:
    """For each side at each test: together, about a tenth of the course."""
    return min(2000, max(10, course.games // (20 * TESTS)))
