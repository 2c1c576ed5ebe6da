"""The program that notes each turn's surprises, in any game that is written on the kit."""

from gcwsim.engine.kernel import Entry, kernel
from gcwsim.engine.state import Rolled
from gcwsim.kit.derived.expert import note_position
from gcwsim.kit.derived.pack import MOST_SURPRISES_A_TABLE
from gcwsim.kit.state import PLAIN_DICE, AnyState
from gcwsim.kit.verbs import row_of
from gcwsim.players.onlooker import FIELDS, MOST_SURPRISES, Onlooker, close_row, surprise_of

MODIFIER = FIELDS
ROOM = MOST_SURPRISES - 2 * PLAIN_DICE - 2
"""The plain dice have a surprise for each side, and so have house rules."""


def note_turn(game: AnyState, onlooker: Onlooker) -> int:
    rolls = game.journal.rolls
    for noted in range(game.journal.roll_count):
        table = game.kit.tables[rolls[noted, Rolled.TABLE]]
        throws, side = onlooker.throws[rolls[noted, Rolled.TABLE]], rolls[noted, Rolled.SIDE]
        for throw in range(throws.count):
            weight = surprise_of(throws, throw, rolls[noted, Rolled.ROLL])
            row = row_of(table, throw, rolls[noted, MODIFIER])
            cell, first = table.cells[row, rolls[noted, Rolled.COLUMN]], table.first_surprise + side
            if not table.results:
                _add(onlooker, first, weight * cell)
                _add(onlooker, first + 2, weight * (cell == 0))
            elif cell < MOST_SURPRISES_A_TABLE:
                _add(onlooker, first + 2 * cell, weight)
    note_position(game, onlooker.mind)
    close_row(game, onlooker, min(game.kit.surprise_count, ROOM), PLAIN_DICE)
    return 1


@kernel
def _add(onlooker: Onlooker, surprise: int, amount: float) -> None:
    if surprise < ROOM:
        onlooker.turn[surprise] += amount


watch = Entry(note_turn, __name__)
