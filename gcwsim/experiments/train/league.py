"""Who the learners meet, and what a batch of games teaches.

Against one opponent alone, they would forget how to beat the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from math import copysign
from typing import NamedTuple

import numpy as np

from gcwsim.experiments.shared.matches import score
from gcwsim.players.mind import MATCHUP, MOST_FEATURES, VALUE_NETWORK, Mode, by_network
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool
from gcwsim.runs.work import Games

LAMBDAS = (0.65, 0.9)
"""λ of the policies, and of the value network: the share of a trace that outlasts a turn.

Lower is less noisy, but leans more on the value network.
"""


class Learnt(NamedTuple):
    gradient: np.ndarray
    score: float
    """The first side's mean, with an undecided game as a half."""


@dataclass(frozen=True)
class TrainingBatch(Games):
    weights: np.ndarray
    modes: tuple[Mode, ...]
    """How each side uses `weights`. One that is absent plays the job's own policy."""
    matchup: int = 0
    """Tells the value network who is playing. 0 is the learners against each other."""
    fixture: str = ""
    """Names this meeting in the league's records."""
    head_start: int = 0
    is_level: bool = True
    """Whether that is the league's own head start, so that the score says how well it fits."""

    def run(self, stop: np.ndarray) -> Learnt:
        from gcwsim.runs.seats import new_mind

        minds, count = new_mind(self.job), len(self.weights)
        mind = minds[0]
        weights = by_network(mind.weights)[:count]
        weights[VALUE_NETWORK], mind.lambdas[:] = self.weights[VALUE_NETWORK], LAMBDAS
        mind.head_start = self.head_start
        for side, mode in enumerate(self.modes):
            if mode != Mode.ABSENT:
                weights[1 + side :: 2], mind.modes[side] = self.weights[1 + side :: 2], mode
        if 0 < self.matchup <= MOST_FEATURES:
            mind.features[MATCHUP, self.matchup - 1] = 1
            mind.feature_counts[MATCHUP] = self.matchup
        rows = play_chunk(Task(self.job, self.numbers), stop, minds=minds).games
        scores = score(Outcomes(self.job, rows), self.job.game.sides[0])
        return Learnt(by_network(mind.gradient)[:count].copy(), float(scores.mean()))


PAST, FIXED = "an earlier self", "fixed"
MOST_RIVALS = 8
LEAST_INTEREST = 0.02
"""How often a foregone conclusion is played, against 0.27 for an even game."""
MEMORY = 0.6
FAIR_CHANCE = 0.35
"""A side that scores less gets a head start, and gives it back as it learns to score more."""
HEAD_START_STEP = 0.15
"""Of the track, for each point of score that the weaker side lacks."""
SOME_HELP, MOST_HELP = 0.2, 0.7
LOPSIDED = 0.3
"""The share of batches that have only part of that head start, or another altogether."""
LEVELLING_STEPS = (0.32, 0.16, 0.08, 0.04)


@dataclass
class League:
    jobs: Sequence[Job]
    """The rules to practise on, each with a fixed opponent for either side."""
    learners: tuple[int, ...] = (0, 1)
    self_play: float = 0.0
    past_play: float = 0.0
    """The shares of batches against each other, and against `rivals`. The rest meet `jobs`."""
    rivals: list[np.ndarray] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)
    """The first side's recent score in each fixture."""
    head_starts: dict[str, float] = field(default_factory=dict)
    """The first side's in each fixture, as a share of the track."""
    kept: int = 1
    """How many of the first `rivals` are never dropped."""

    def __post_init__(self) -> None:
        names = {_key(side, job.policies[side].name) for job in self.jobs for side in range(2)}
        self._matchups = [_key(0, PAST), _key(1, PAST), *sorted(names)]
        self._fixtures: dict[tuple[int, str], tuple[list[str], np.ndarray]] = {}
        firsts: dict[int, int] = {}
        self._boards = [firsts.setdefault(id(job.rules), n) for n, job in enumerate(self.jobs)]

    def batch(
        self, rng: np.random.Generator, weights: np.ndarray, numbers: range, imitates: bool = False
    ) -> TrainingBatch:
        share, learner = rng.random(), self.learners[rng.integers(len(self.learners))]
        other, modes, rival = 1 - learner, [Mode.IMITATES if imitates else Mode.EXPLORES] * 2, ""
        if not imitates and share >= self.self_play:
            rival, modes[other] = FIXED, Mode.ABSENT
            if share < self.self_play + self.past_play and self.rivals:
                rival, modes[other], weights = PAST, Mode.PLAYS, weights.copy()
                past = self.rivals[rng.integers(len(self.rivals))]
                weights[1 + other :: 2] = past[1 + other :: 2]
        job, fixture = self._close_game(rng, other, rival, imitates)
        name = PAST if rival == PAST else job.policies[other].name
        matchup = 1 + self._matchups.index(_key(other, name)) if rival else 0
        head_start, is_level = self.head_starts.get(fixture, 0.0), rng.random() > LOPSIDED
        if not is_level:
            head_start = rng.choice([0, 0, head_start / 2, head_start + rng.uniform(-0.2, 0.2)])
        points = round(head_start * job.top_score)
        return TrainingBatch(
            job, numbers, weights, tuple(modes), matchup, fixture, points, is_level
        )

    def level(self, pool: Pool, weights: np.ndarray, games: int) -> None:
        """Find by halving the head start that each board needs between the learners.

        Among hundreds of boards, a lopsided one comes up too seldom to find its own.
        """
        helps, modes = dict.fromkeys(self._boards, 0.0), (Mode.EXPLORES, Mode.EXPLORES)
        lopsided = list(helps)
        for step in LEVELLING_STEPS:
            starts = [round(helps[board] * self.jobs[board].top_score) for board in lopsided]
            batches = [
                TrainingBatch(self.jobs[board], range(games), weights, modes, head_start=start)
                for board, start in zip(lopsided, starts, strict=True)
            ]
            gaps = (0.5 - each.score for each in pool.map(batches))
            far = {board: gap for board, gap in zip(lopsided, gaps, strict=True) if abs(gap) > 0.25}
            helps |= {board: helps[board] + copysign(step, gap) for board, gap in far.items()}
            lopsided = list(far)
        for rival, other in product(("", PAST), (0, 1)):
            self.head_starts |= {_fixture(board, other, rival): helps[board] for board in helps}

    def record(self, batch: TrainingBatch, score: float) -> None:
        if not batch.is_level or Mode.IMITATES in batch.modes:
            return
        earlier = self.scores.get(batch.fixture, 0.5)
        self.scores[batch.fixture] = MEMORY * earlier + (1 - MEMORY) * score
        # It goes by the head start that was played, since a step may have several such batches.
        played = batch.head_start / batch.job.top_score
        helped = np.sign(played) or np.sign(0.5 - score)
        lacking = FAIR_CHANCE - (score if helped > 0 else 1 - score)
        wanted = helped * min(max(abs(played) + HEAD_START_STEP * lacking, 0.0), MOST_HELP)
        self.head_starts[batch.fixture] = float(wanted)

    def remember(self, weights: np.ndarray) -> None:
        """Keep these weights as a rival. The oldest that is not `kept` makes room."""
        self.rivals.append(weights)
        if len(self.rivals) >= MOST_RIVALS + self.kept:
            del self.rivals[self.kept]

    def _close_game(
        self, rng: np.random.Generator, other: int, rival: str, imitates: bool
    ) -> tuple[Job, str]:
        """A game that one side always wins teaches little, so close ones are played more often."""
        if (other, rival) not in self._fixtures:
            self._fixtures[other, rival] = self._fixtures_against(other, rival)
        fixtures, is_free = self._fixtures[other, rival]
        scores = np.array([self.scores.get(fixture, 0.5) for fixture in fixtures])
        interest = scores * (1 - scores) + LEAST_INTEREST
        if rival == FIXED:  # One that needs much help is no longer worth much study.
            helps = np.array([self.head_starts.get(each, 0.0) for each in fixtures])
            interest /= 1 + (np.clip(helps * (1 - 2 * other), 0, None) / SOME_HELP) ** 2
        if not imitates:
            interest *= is_free
        if len(set(self.learners)) == 1:  # a best reply must meet its opponents in their own shares
            interest[:] = 1
        index = int(rng.choice(len(self.jobs), p=interest / interest.sum()))
        return self.jobs[index], fixtures[index]

    def _fixtures_against(self, other: int, rival: str) -> tuple[list[str], np.ndarray]:
        """For each job: its name, and whether it puts the fewest bans on the networks."""
        names, bans = [], []
        for board, job in zip(self._boards, self.jobs, strict=True):
            opponent = job.policies[other].name if rival == FIXED else rival
            names.append(_fixture(board, other, opponent))
            seats = [job.policies[1 - other]] if rival == FIXED else job.policies
            bans.append(sum(len(policy.forbid) for policy in seats))
        return names, np.array(bans) == min(bans)


def _fixture(board: int, other: int, opponent: str) -> str:
    return f"{board} {opponent and _key(other, opponent)}"


def _key(side: int, name: str) -> str:
    return f"{side} {name}"
