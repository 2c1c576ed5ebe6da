"""The event log behind replays, and the note of every table roll behind the statistics."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import EVENT_COLUMNS, MAX_EVENTS_A_TURN, MAX_ROLLS_A_TURN, Record

FIRST_FIELD = len(EVENT_COLUMNS)


@kernel
def log(game: Record, event: int, side: int, fields: tuple[int, ...]) -> None:
    """Log an event, if this game is a replay. The game's declaration names its `fields`."""
    if not game.logging:
        return
    if game.event_count == MAX_EVENTS_A_TURN:
        raise OverflowError("a turn has more events than the log holds")
    row = game.event_count
    game.event_count += 1
    game.events[row, 0] = game.turn
    game.events[row, 1] = event
    game.events[row, 2] = side
    for index, value in enumerate(fields):
        game.events[row, FIRST_FIELD + index] = value


@kernel
def note_roll(game: Record, fields: tuple[int, ...]) -> None:
    """Note a roll on a table: table, column, row, roll, side, Region, then the game's fields."""
    if game.roll_count == MAX_ROLLS_A_TURN:
        raise OverflowError("a turn has more table rolls than the record holds")
    row = game.roll_count
    game.roll_count += 1
    for index, value in enumerate(fields):
        game.rolls[row, 2 + index] = value
