"""A seat that decides nothing. As each turn ends it notes the position, and the dice's surprises.

A *surprise* is what the dice gave less what they give on average, such as the points won in
attacks less those to be expected. It may be scaled by anything that was known before the roll, but
by nothing that came after. So its mean is exactly zero, whatever the rules and the players.
"""

from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.parts import Array, Part, array
from gcwsim.engine.state import Rolled, SharedState
from gcwsim.players.mind import MOST_TOTALS, TOTALS, Mind
from gcwsim.rules.limits import MAX_THROWS

MOST_TURNS = 100_000
"""In one batch of games, set-ups included. Untouched memory costs nothing."""
MOST_SURPRISES = 128
MOST_TABLES = 16
FIELDS = len(Rolled)
"""Where a game's own fields begin in a row of `Journal.rolls`."""


class Throws(Part):
    """Every natural roll of a table's dice, with its chance."""

    count: int
    rolls: Array[int] = array(MAX_THROWS)
    chances: Array[float] = array(MAX_THROWS)


class Onlooker(Part):
    throws: Array[Throws] = array(MOST_TABLES)
    turn: Array[float] = array(MOST_SURPRISES)
    """The surprises of the turn that has just ended."""
    marked: int
    """For the game to keep what it needs of the position as that turn began."""
    total_count: int
    surprise_count: int
    count: int
    """The rows of the three arrays below. Each is as long as its count above, with no gaps."""
    scores: Array[int] = array(MOST_TURNS, 2, stored_as="i2")
    totals: Array[float] = array(MOST_TURNS * MOST_TOTALS, stored_as="f4")
    surprises: Array[float] = array(MOST_TURNS * MOST_SURPRISES, stored_as="f4")
    mind: Mind
    """Only lends its room for the totals."""


@inlined
def surprise_of(throws: Throws, index: int, rolled: int) -> float:
    """How much more one of the natural rolls came up than it does on average."""
    return (throws.rolls[index] == rolled) - throws.chances[index]


@kernel
def close_row(game: SharedState, onlooker: Onlooker, own: int, purposes: int) -> None:
    """Keep the totals and the surprises: `own`, the pips by purpose and side, and house rules'."""
    row, position, turn = onlooker.count, game.position, onlooker.turn
    if row == MOST_TURNS:
        raise OverflowError("a batch has more turns than the onlooker can note")
    for purpose in range(1, purposes + 1):
        for side in range(2):
            turn[own + 2 * (purpose - 1) + side] = game.journal.excess_pips[purpose, side] / 2
            game.journal.excess_pips[purpose, side] = 0
    totals, surprises = onlooker.mind.feature_counts[TOTALS], own + 2 * purposes + 2
    for side in range(2):
        turn[surprises - 2 + side] = game.journal.house_surprises[side]
        game.journal.house_surprises[side] = 0.0
    for index in range(totals):
        onlooker.totals[row * totals + index] = onlooker.mind.features[TOTALS, index]
    for index in range(surprises):
        onlooker.surprises[row * surprises + index], turn[index] = turn[index], 0.0
    onlooker.scores[row, 0], onlooker.scores[row, 1] = position.score[0], position.score[1]
    onlooker.count, onlooker.total_count, onlooker.surprise_count = row + 1, totals, surprises
