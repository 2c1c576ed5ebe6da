"""Playing one short batch of games: the unit of work for a thread or a cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gcwsim.engine.output import Keep, Output, Rows
from gcwsim.engine.state import EVENT_COLUMNS, MAX_EVENT_FIELDS, SCORES
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.columns import (
    game_fields,
    largest_table,
    purchase_fields,
    roll_fields,
    turn_fields,
)
from gcwsim.runs.job import Job
from gcwsim.runs.seats import seated, watched
from gcwsim.runs.totals import WINNERS, Totals
from gcwsim.runs.work import Games

CHUNK_GAMES = 1000
CHUNK_TURNS = 200_000
"""A chunk whose rows are kept has fewer games if they could last longer than this together."""
ROWS_A_GAME = (80, 400, 20_000, 200)
"""A first guess at how many of each of `Rows` a game has. Untouched memory costs nothing."""


@dataclass(frozen=True)
class Task(Games):
    keep: Keep = Keep.NOTHING
    keep_below: int = MAX_GAMES
    """Only games numbered below this have their rows kept."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "job", self.job.playable())

    def run(self, stop: np.ndarray) -> "Chunk":
        return play_chunk(self, stop)


def tasks(
    job: Job, numbers: Sequence[int], keep: Keep = Keep.NOTHING, keep_below: int = MAX_GAMES
) -> Iterator[Task]:
    """These games, cut into chunks."""
    size = min(CHUNK_GAMES, CHUNK_TURNS // job.rules.values.turn_limit if keep else CHUNK_GAMES)
    for start in range(0, len(numbers), size):
        yield Task(job, numbers[start : start + size], keep, keep_below)


@dataclass(frozen=True)
class Chunk:
    """Rows of integers, whose columns `gcwsim.runs.columns` names, and their totals."""

    games: np.ndarray
    turns: np.ndarray
    rolls: np.ndarray
    events: np.ndarray
    totals: Totals
    purchases: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.int32))

    @property
    def detail_bytes(self) -> int:
        return self.turns.nbytes + self.rolls.nbytes + self.purchases.nbytes


class Abandoned(Exception):
    """The batch was told to stop before its end."""


def prepare(job: Job, while_compiling: Callable[[], AbstractContextManager[Any]]) -> None:
    """Have the game's kernels ready, so that no batch waits for the compiler."""
    job.game.program("play").prepare(while_compiling)
    if job.has_learned_player:
        job.game.program("respond").prepare(while_compiling)


def play_chunk(
    task: Task,
    stop: np.ndarray | None = None,
    *,
    compiled: bool = True,
    minds: np.ndarray | None = None,
    watch: Callable[[Any], None] | None = None,
    guest: Callable[[np.ndarray], AbstractContextManager[Any]] = nullcontext,
) -> Chunk:
    """`watch` is given a copy of the position as the set-up and each turn end, perhaps twice.

    `guest` may seat a compiled onlooker in the state, for as long as its context lasts.
    """
    stop = np.zeros(1, np.int64) if stop is None else stop
    entry = task.job.game.program("play")
    play = entry if compiled else entry.uncompiled
    kept = len(task.numbers) if task.keep and min(task.numbers, default=0) < task.keep_below else 0
    room = [kept * guess * (task.keep >> kind & 1) for kind, guess in enumerate(ROWS_A_GAME)]
    while True:
        out = _output(task, room, stop)
        with seated(task.job, minds, compiled) as states, watched(states, watch), guest(states):
            play(states, out)
        if stop[0]:
            raise Abandoned
        if (out.counts <= room).all():
            rows = zip((out.turns, out.rolls, out.events, out.purchases), out.counts, strict=True)
            turns, rolls, events, purchases = (array[:count] for array, count in rows)
            totals = Totals.of(out, len(task.job.game.endings))
            return Chunk(out.games, turns, rolls, events, totals, purchases)
        room = list(out.counts)


def play_rows(task: Task, stop: np.ndarray) -> np.ndarray:
    return play_chunk(task, stop).games.astype(np.int32)


def _output(task: Task, room: Sequence[int], stop: np.ndarray) -> Output:
    job, game = task.job, task.job.game
    numbers = np.array(task.numbers, np.int64)
    turns = job.rules.values.turn_limit + 1
    regions = len(game.places(job.rules)) if Keep.FORCES in task.keep else 0
    return Output(
        seed=job.seed,
        numbers=numbers,
        keep=np.where(numbers < task.keep_below, int(task.keep), 0).astype(np.int64),
        stop=stop,
        sources=len(game.ledger_sources),
        regions=regions,
        games=np.zeros((len(numbers), len(game_fields(game, job.rules))), np.int64),
        scores=np.zeros((turns, 2, max(SCORES, job.top_score + 1)), np.int64),
        leaders=np.zeros((turns, WINNERS, WINNERS), np.int64),
        visits=np.zeros((len(job.rules.tables), 2, *largest_table(job.rules)), np.int64),
        turns=np.zeros((room[Rows.TURNS], len(turn_fields(game)) + regions), np.int64),
        rolls=np.zeros((room[Rows.ROLLS], len(roll_fields(game))), np.int32),
        events=np.zeros((room[Rows.EVENTS], len(EVENT_COLUMNS) + MAX_EVENT_FIELDS), np.int64),
        purchases=np.zeros((room[Rows.PURCHASES], len(purchase_fields(game))), np.int32),
        counts=np.zeros(len(Rows), np.int64),
    )
