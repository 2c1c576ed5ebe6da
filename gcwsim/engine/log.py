"""The event log behind replays, and the note of every table roll behind the statistics."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import EVENT_COLUMNS, MAX_EVENTS_A_TURN, MAX_ROLLS_A_TURN, SharedState

FIRST_FIELD = len(EVENT_COLUMNS)


@kernel
def log(game: SharedState, event: int, side: int, fields: tuple[int, ...]) -> None:
    """Log an event, if this game is a replay. The game's declaration names its `fields`."""
    if not game.journal.logging:
        return
    if game.journal.event_count == MAX_EVENTS_A_TURN:
        raise OverflowError("a turn has more events than the log holds")
    row = game.journal.event_count
    game.journal.event_count += 1
    game.journal.events[row, 0] = game.position.turn
    game.journal.events[row, 1] = event
    game.journal.events[row, 2] = side
    for index, value in enumerate(fields):
        game.journal.events[row, FIRST_FIELD + index] = value


@kernel
def note_roll(game: SharedState, fields: tuple[int, ...]) -> None:
    """Note a roll on a table: table, column, row, roll, side, Region, then the game's fields."""
    if game.journal.roll_count == MAX_ROLLS_A_TURN:
        raise OverflowError("a turn has more table rolls than the record holds")
    row = game.journal.roll_count
    game.journal.roll_count += 1
    for index, value in enumerate(fields):
        game.journal.rolls[row, 2 + index] = value
