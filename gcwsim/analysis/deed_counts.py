"""Counting what one side does in each game, by the deeds that its game declares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gcwsim.engine.codes import UNDECIDED, SharedEvent
from gcwsim.engine.output import Keep
from gcwsim.engine.state import EVENT_COLUMNS, FORCE_BITS, UNIT_BITS
from gcwsim.kit.protocol import Deed, Topic
from gcwsim.runs.chunk import Chunk, Task, play_chunk
from gcwsim.runs.columns import turn_fields
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.work import Games

STANDING = Topic("Where it stands", "units", in_shares=True)
HOLDING = Topic("Which Regions it controls", "turns", in_shares=True)
ENDING = Topic("How its games end", "games", in_shares=True)
UNDECIDED_GAMES = "undecided games"
TURNS_A_BATCH = 2000
"""Event logs are large, so a batch has no more games than could last this long together."""


class Measure(NamedTuple):
    topic: Topic
    words: str
    is_option: bool = False
    """Whether the side surely has this choice, even if no player takes it."""


Counts = dict[Measure, np.ndarray]
"""For each measure, a row of its count in each game, and a row of what that count is out of."""


@dataclass(frozen=True)
class Counting(Games):
    """Work for a pool. Only the counts leave the worker, not the logs."""

    side: int

    def run(self, stop: np.ndarray) -> Counts:
        keep = Keep.TURNS | Keep.FORCES | Keep.EVENTS
        chunk = play_chunk(Task(self.job, self.numbers, keep), stop)
        game_of_turn = np.searchsorted(self.numbers, chunk.turns[:, 0])
        turns = self._by_game(game_of_turn)
        deeds = dict(self._deeds(chunk.events))
        counts = {}
        for measure, count in deeds.items():
            whole = sum(each for other, each in deeds.items() if other.topic == measure.topic)
            counts[measure] = np.array([count, whole if measure.topic.in_shares else turns])
        undecided = Outcomes(self.job, chunk.games)["winner"] == UNDECIDED
        counts[Measure(ENDING, UNDECIDED_GAMES)] = np.array([undecided, np.ones(self.games)])
        return counts | dict(self._places(chunk, game_of_turn))

    def _by_game(self, games: np.ndarray, amounts: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(games, amounts, self.games).astype(float)

    def _deeds(self, events: np.ndarray) -> Iterator[tuple[Measure, np.ndarray]]:
        game, kinds = self.job.game, events[:, EVENT_COLUMNS.index("event")]
        is_own = events[:, EVENT_COLUMNS.index("side")] == self.side
        games = np.cumsum(kinds == SharedEvent.GAME_OVER)
        deeds: Sequence[Deed] = game.part("DEEDS")
        for deed in deeds:
            rows = np.flatnonzero(is_own & (kinds == deed.event))
            fields = {field.name: field for field in game.events[deed.event]}
            codes = dict(zip(fields, events[rows, len(EVENT_COLUMNS) :].T, strict=False))
            counted = deed.when(codes) if deed.when else np.ones(len(rows), bool)
            if not deed.by:
                yield Measure(deed.topic, deed.words), self._by_game(games[rows], counted)
                continue
            for code, label in enumerate(fields[deed.by].labels_in(self.job.rules) or ()):
                if label not in deed.but:
                    words = deed.words.format(label.replace("_", " "))
                    yield (
                        Measure(deed.topic, words, label in game.players[self.side].options),
                        self._by_game(games[rows], counted & (codes[deed.by] == code)),
                    )

    def _places(self, chunk: Chunk, games: np.ndarray) -> Iterator[tuple[Measure, np.ndarray]]:
        game, turns = self.job.game, self._by_game(games)
        columns = [field.name for field in turn_fields(game)]
        control = chunk.turns[:, columns.index(f"{game.sides[self.side]}_control")]
        units = chunk.turns[:, len(columns) :] >> self.side * FORCE_BITS & (1 << UNIT_BITS) - 1
        all_units = self._by_game(games, units.sum(axis=1))
        for region, place in enumerate(game.places(self.job.rules)):
            here = self._by_game(games, units[:, region])
            yield Measure(STANDING, place.name), np.array([here, all_units])
            held = self._by_game(games, control >> region & 1)
            yield Measure(HOLDING, place.name), np.array([held, turns])


def countings(job: Job, numbers: Sequence[int], side: int) -> Iterator[Counting]:
    """These games, given in rising order, cut into batches."""
    size = max(1, TURNS_A_BATCH // job.rules.values.turn_limit)
    for start in range(0, len(numbers), size):
        yield Counting(job, numbers[start : start + size], side)
