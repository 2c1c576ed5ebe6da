"""Playing games with an onlooker seated, who notes each turn's position and surprises."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

import numpy as np

from gcwsim.engine.parts import blank
from gcwsim.engine.seating import seat
from gcwsim.engine.state import GAME_COLUMNS
from gcwsim.players.onlooker import MOST_TURNS, Onlooker
from gcwsim.runs.chunk import Chunk, Task, play_chunk, tasks
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.seats import address_for
from gcwsim.runs.work import Games
from gcwsim.tables.dice import parse_dice

NUMBER, WINNER, LENGTH = map(GAME_COLUMNS.index, ("game", "winner", "length"))
Whole = TypeVar("Whole")


@dataclass(frozen=True)
class GameTurns:
    """Some games. Every other array has a row for each game's set-up, then for each turn."""

    games: np.ndarray
    """Their rows of outcomes."""
    turns: np.ndarray

    @cached_property
    def starts(self) -> np.ndarray:
        """The row of each game's set-up."""
        return np.flatnonzero(self.turns == self.turns[0])

    @cached_property
    def ends(self) -> np.ndarray:
        return np.append(self.starts[1:], len(self.turns)) - 1

    @cached_property
    def owners(self) -> np.ndarray:
        """For each row, its game's index in `games`."""
        return np.repeat(np.arange(len(self.games)), self.ends - self.starts + 1)

    @cached_property
    def goes_on(self) -> np.ndarray:
        """For each row, whether another turn of its game follows."""
        return np.append(self.turns[1:] != self.turns[0], False)

    @property
    def winners(self) -> np.ndarray:
        return self.games[:, WINNER]


@dataclass(frozen=True)
class Watched(GameTurns):
    scores: np.ndarray
    totals: np.ndarray
    """The position as the turn ended, in the figures that the learned players see."""
    surprises: np.ndarray


def joined(parts: Sequence[Whole]) -> Whole:
    """Batches of games, one after another. Their arrays are joined, and their totals added."""
    if len(parts) == 1:
        return parts[0]
    first: Any = parts[0]
    columns = ([getattr(part, each.name) for part in parts] for each in fields(first))
    return type(first)(
        *(np.concatenate(c) if isinstance(c[0], np.ndarray) else sum(c[1:], c[0]) for c in columns)
    )


def batches(task: Task) -> Iterator[Task]:
    """The task, in as many parts as the onlooker's room calls for."""
    size = MOST_TURNS // (task.job.rules.values.turn_limit + 1)
    for start in range(0, task.games, size):
        yield replace(task, numbers=task.numbers[start : start + size])


def watch_batch(task: Task, stop: np.ndarray) -> tuple[Chunk, Watched]:
    """Play one of `batches`. The games go just as they would with nobody watching."""
    onlookers, onlooker = blank(Onlooker)
    chunk = play_chunk(task, stop, guest=partial(_seated, task.job, onlookers))
    rows, lengths = onlooker.count, chunk.games[:, LENGTH]
    played = lengths - task.job.rules.first_turn + 2
    turns = np.arange(rows) - np.repeat(played.cumsum() - 1 - lengths, played)
    totals = onlooker["totals"][: rows * onlooker.total_count].reshape(rows, -1)
    surprises = onlooker["surprises"][: rows * onlooker.surprise_count].reshape(rows, -1)
    return chunk, Watched(chunk.games, turns, onlooker["scores"][:rows], totals, surprises)


@dataclass(frozen=True)
class Watching(Games, Generic[Whole]):
    """A batch of games, of which the worker sends back what `read` makes."""

    read: Callable[[Watched], Whole]

    def run(self, stop: np.ndarray) -> Whole:
        return self.read(watch_batch(Task(self.job, self.numbers), stop)[1])


def watch(
    pool: Pool, job: Job, numbers: Sequence[int], read: Callable[[Watched], Whole]
) -> Iterator[Whole]:
    """What `read` makes of each batch of these games, in order."""
    pool.prepare(job)
    pool.progress.expect(len(numbers))
    parts = (part for task in tasks(job, numbers) for part in batches(task))
    return pool.map(Watching(part.job, part.numbers, read) for part in parts)


@contextmanager
def _seated(job: Job, onlookers: np.ndarray, states: np.ndarray) -> Iterator[None]:
    onlooker, entry = onlookers[0], job.game.program("watch")
    onlooker.count = 0
    for throws, spec in zip(onlooker.throws, job.rules.schema.tables.values(), strict=False):
        chances = parse_dice(spec.dice(job.rules.values)).chances()
        throws["count"] = len(chances)
        throws["rolls"][: len(chances)] = list(chances)
        throws["chances"][: len(chances)] = list(map(float, chances.values()))
    with address_for(entry, states, onlookers) as address:
        seat(states, address, (0, 0), memory=onlookers, reviews=True)
        yield
