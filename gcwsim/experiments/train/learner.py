"""The weights in training, and the steps that improve them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gcwsim.engine.vectors import WIDTH
from gcwsim.errors import InputError
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.optimizer import Optimizer
from gcwsim.games import LOADER
from gcwsim.kit.protocol import Game
from gcwsim.players.mind import OUTPUT_ROW, ROWS, VALUE_NETWORK
from gcwsim.players.policy import RANDOM
from gcwsim.players.trained import VALUE_KEY, Trained, decoded
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool

BATCHES_A_STEP = 8
RIVALS_A_COURSE = 16
RATE, RATE_FROM_NOTHING = 0.01, 0.02
DECISIONS_A_BATCH, STEPS_FROM_NOTHING, PROBE_GAMES = 4000, 1600, 50


class Sizes(NamedTuple):
    batch_games: int
    default_games: int


def sizes_for(game: Game) -> Sizes:
    """An author's game does not say how long it is, so a few random games are played to see."""
    if game.practice:
        return Sizes(game.practice.batch_games, game.practice.default_games)
    job = Job.of(LOADER.built_in(game.schema, game.name), RANDOM)
    decisions = Outcomes(job, play_chunk(Task(job, range(PROBE_GAMES))).games)["decisions"].mean()
    if not decisions:
        raise InputError(f"{game.title} asks its players nothing, so there is nothing to learn")
    each = int(np.clip(DECISIONS_A_BATCH / decisions, 2, 500))
    return Sizes(each, each * BATCHES_A_STEP * STEPS_FROM_NOTHING)


@dataclass(frozen=True)
class Course:
    """How long training lasts, and how boldly it steps."""

    steps: int
    batch_games: int
    seed: int
    rate: float = RATE
    imitation: int = 0
    """The first steps, in which beginners copy the scripted players."""

    @classmethod
    def of(cls, game: Game, games: int, seed: int) -> "Course":
        each = max(1, min(sizes_for(game).batch_games, games // BATCHES_A_STEP))
        rate = RATE if game.has_experts else RATE_FROM_NOTHING
        return cls(max(1, round(games / (each * BATCHES_A_STEP))), each, seed, rate)

    @property
    def games(self) -> int:
        return self.steps * self.games_a_step

    @property
    def games_a_step(self) -> int:
        return BATCHES_A_STEP * self.batch_games

    def rate_at(self, step: int) -> float:
        """It rises while the gradient's scale is learned, and falls so that the noise settles."""
        if step < self.imitation:
            return 0.01
        done, whole = step - self.imitation, self.steps - self.imitation
        return self.rate * min(1, (done + 1) / 10, 0.03 + 1.5 * (1 - done / whole))


@dataclass(frozen=True)
class Learner:
    weights: np.ndarray
    optimizers: Mapping[int, Optimizer] = field(default_factory=dict)
    """For each network that has had a gradient."""
    step: int = 0
    curve: list[list[float]] = field(default_factory=list)
    """Games played, and then each side's score, at each test so far."""

    def stepped(self, gradient: np.ndarray, rate: float) -> "Learner":
        weights, optimizers = self.weights.copy(), dict(self.optimizers)
        for network in np.flatnonzero(gradient.any(axis=(1, 2))).tolist():
            optimizer = (optimizers.get(network) or Optimizer.fresh()).after(gradient[network])
            weights[network] += np.float32(rate) * optimizer.direction
            optimizers[network] = optimizer
        return Learner(weights, optimizers, self.step + 1, self.curve)


def weights_in(trained: Trained, game: Game, seed: int = 0) -> np.ndarray:
    """Whatever network they lack starts as a beginner's."""
    weights = beginner(game, seed)
    parts = {side: weights[1 + index :: 2] for index, side in enumerate(game.sides)}
    for name, own in (parts | {VALUE_KEY: weights[VALUE_NETWORK : VALUE_NETWORK + 1]}).items():
        if name in trained.networks:
            networks = decoded(trained.networks[name])[: len(own)]
            own[: len(networks)], own[len(networks) :] = networks, 0
    return weights


def network_count(game: Game) -> int:
    return 1 + 2 * len(game.part("Ask"))


def beginner(game: Game, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    return rng.normal(0, 0.15, (network_count(game), ROWS, WIDTH)).astype(np.float32)


def learn(
    pool: Pool,
    learner: Learner,
    league: League,
    course: Course,
    after_step: Callable[[Learner], None],
) -> Learner:
    """Take the rest of the course. Each step depends only on the seed and the steps before it."""
    pool.progress.expect((course.steps - learner.step) * course.games_a_step)
    while (step := learner.step) < course.steps:
        rng, size = np.random.default_rng([course.seed, step]), course.batch_games
        starts = range(step * course.games_a_step, (step + 1) * course.games_a_step, size)
        # A teacher corrects every choice, so a few games are enough for a step.
        used = max(1, size // 8) if (imitates := step < course.imitation) else size
        batches = [
            league.batch(rng, learner.weights, range(start, start + used), imitates)
            for start in starts
        ]
        learnt = list(pool.map(batches))
        learner = learner.stepped(
            np.sum([each.gradient for each in learnt], axis=0), course.rate_at(step)
        )
        if learner.step == course.imitation:
            learner = _graduated(learner)
        for batch, each in zip(batches, learnt, strict=True):
            league.record(batch, each.score)
        if learner.step % max(1, course.steps // RIVALS_A_COURSE) == 0:
            league.remember(learner.weights)
        after_step(learner)
    return learner


def _graduated(learner: Learner) -> Learner:
    """A copyist is too sure of itself to try anything new, so its scores are halved.

    Weights that no game has touched still hold their random start, and are cleared.
    """
    weights = np.zeros_like(learner.weights)
    for network, optimizer in learner.optimizers.items():
        used = optimizer.used_rows
        used[OUTPUT_ROW] = True
        weights[network, used] = learner.weights[network, used]
    weights[1:, OUTPUT_ROW] /= 2
    return Learner(weights, {}, learner.step, learner.curve)
