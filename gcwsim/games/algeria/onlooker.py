"""The program that notes each turn's surprises. It is compiled only when luck is first measured."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import Entry, kernel
from gcwsim.engine.state import Rolled
from gcwsim.games.algeria.codes import Effect, Mission, Purpose, Table
from gcwsim.games.algeria.play.modifiers import row_for, urban_multiplier
from gcwsim.games.algeria.players.features.totals import note_position
from gcwsim.games.algeria.state import State
from gcwsim.players.onlooker import FIELDS, Onlooker, close_row, surprise_of

__all__ = ["watch"]

MISSION, MODIFIER = FIELDS + 1, FIELDS + 2
PURPOSES = len(Purpose)

# Where each kind of surprise begins.
SUCCESSES = 0
"""For each mission: the number, the + and the @."""
HITS = SUCCESSES + 3 * len(Mission)
"""For each side that fires, on a Harass and otherwise: the hits, and whether there were any."""
EVENTS = HITS + 8
"""For each effect."""
COUP = EVENTS + len(Effect)


def note_turn(game: State, onlooker: Onlooker) -> int:
    rolls = game.journal.rolls
    for noted in range(game.journal.roll_count):
        throws = onlooker.throws[rolls[noted, Rolled.TABLE]]
        for index in range(throws.count):
            row = row_for(
                game, rolls[noted, Rolled.TABLE], throws.rolls[index] + rolls[noted, MODIFIER]
            )
            _add(game, onlooker, noted, row, surprise_of(throws, index, rolls[noted, Rolled.ROLL]))
    note_position(game, onlooker.mind)
    close_row(game, onlooker, COUP + 1, PURPOSES)
    return 1


@kernel
def _add(game: State, onlooker: Onlooker, noted: int, row: int, weight: float) -> None:
    """Add what a row of the table would have given on one roll, times `weight`."""
    rolls, tables, turn = game.journal.rolls, game.rules.tables, onlooker.turn
    table, mission = rolls[noted, Rolled.TABLE], rolls[noted, MISSION]
    if table == Table.SUCCESS and mission != NONE:
        first, number = SUCCESSES + 3 * mission, tables.number[row]
        if mission in (Mission.PROPAGANDA, Mission.RAID):
            number *= urban_multiplier(game, rolls[noted, Rolled.REGION])
        turn[first] += weight * number
        turn[first + 1] += weight * tables.setback[row]
        turn[first + 2] += weight * tables.triumph[row]
    elif table == Table.COMBAT:
        first = HITS + 4 * rolls[noted, Rolled.SIDE] + 2 * (mission == Mission.HARASS)
        hits = tables.hits[row, rolls[noted, Rolled.COLUMN]]
        turn[first] += weight * hits
        turn[first + 1] += weight * (hits > 0)
    elif table == Table.EVENTS:
        turn[EVENTS + game.rules.effect[tables.event[row]]] += weight
    elif table == Table.COUP:
        coup = tables.coup[row]
        turn[COUP] += weight * coup.sign * (3.5 * coup.psp.dice + coup.psp.plus)


watch = Entry(note_turn, __name__)
