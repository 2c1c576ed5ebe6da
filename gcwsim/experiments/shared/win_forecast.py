"""How surprising a game's result was, seen from just before each of its rolls."""

import numpy as np

from gcwsim.engine.state import GAME_COLUMNS, SCORES, TURN_COLUMNS
from gcwsim.runs.chunk import Chunk

SCORE_BAND = 8
BANDS = SCORES // SCORE_BAND + 1
PRIOR_VISITS = 20
NUMBER, WINNER, LENGTH = map(GAME_COLUMNS.index, ("game", "winner", "length"))
FIRST_SCORE = TURN_COLUMNS.index("score0")


class Forecast:
    """A side's chance of winning, by stage and the scores at the start of the turn.

    Taking it from the result removes noise but no signal, since it is settled before the roll.
    Odd games are forecast from even ones and even from odd, so that none forecasts itself.
    """

    def __init__(self, side: int, stages: int) -> None:
        self.side = side
        self.seen, self.won = np.zeros((2, 2, stages * BANDS * BANDS))

    def surprises(
        self, chunk: Chunk, game: np.ndarray, turn: np.ndarray, stage: np.ndarray
    ) -> np.ndarray:
        """For each roll, the result less its forecast. `game` counts from the chunk's first."""
        half, won = chunk.games[game, NUMBER] % 2, chunk.games[game, WINNER] == self.side
        position = stage * BANDS * BANDS + _score_bands(chunk, game, turn)
        places = half * self.seen.shape[1] + position
        self.seen += np.bincount(places, minlength=self.seen.size).reshape(2, -1)
        self.won += np.bincount(places, won, self.seen.size).reshape(2, -1)
        usual = (self.won.sum(axis=1) + 0.5) / (self.seen.sum(axis=1) + 1)
        chances = (self.won + PRIOR_VISITS * usual[:, None]) / (self.seen + PRIOR_VISITS)
        return np.asarray(won - chances[1 - half, position])


def _score_bands(chunk: Chunk, game: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """The two scores as the turn before ended. The first turn has a band to itself."""
    scores = chunk.turns[:, FIRST_SCORE : FIRST_SCORE + 2] * SCORES // chunk.totals.scores.shape[-1]
    bands = scores // SCORE_BAND @ (BANDS, 1)
    lengths = chunk.games[:, LENGTH]
    # A game that goes on from a position has no rows for the turns before it.
    skipped = (lengths.sum() - len(chunk.turns)) // len(lengths)
    lengths, turn = lengths - skipped, turn - skipped
    before = np.where(turn > 1, (lengths.cumsum() - lengths)[game] + turn - 2, -1)
    return np.asarray(np.append(bands, 0)[before])
