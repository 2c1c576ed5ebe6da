"""The event log behind replays, and the notes of rolls, purchases and forces behind the frames."""

from gcwsim.engine.instructions import put, seldom
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import (
    FORCE_BITS,
    MAX_EVENTS_A_TURN,
    MAX_PURCHASES_A_TURN,
    MAX_ROLLS_A_TURN,
    UNIT_BITS,
    SharedState,
)


@inlined
def log(game: SharedState, event: int, side: int, fields: tuple[int, ...]) -> None:
    """Log an event, if this game is a replay. The game's declaration names its `fields`."""
    if seldom(game.journal.logging):
        row = game.journal.event_count
        if row == MAX_EVENTS_A_TURN:
            raise OverflowError("a turn has more events than the log holds")
        game.journal.event_count += 1
        put(game.journal.events, row, 0, (game.position.turn, event, side, *fields))


@inlined
def note_roll(game: SharedState, fields: tuple[int, ...]) -> None:
    """Note a roll on a table: table, column, row, roll, side, Region, then the game's fields."""
    if seldom(game.journal.roll_count == MAX_ROLLS_A_TURN):
        raise OverflowError("a turn has more table rolls than the record holds")
    put(game.journal.rolls, game.journal.roll_count, 2, fields)
    game.journal.roll_count += 1


@kernel
def note_purchase(game: SharedState, fields: tuple[int, ...]) -> None:
    """Note a purchase, if they are kept: side, Region, cost, then the game's fields."""
    journal = game.journal
    if not seldom(journal.notes_purchases):
        return
    if journal.purchase_count == MAX_PURCHASES_A_TURN:
        raise OverflowError("a turn has more purchases than the record holds")
    put(journal.purchases, journal.purchase_count, 2, fields)
    journal.purchase_count += 1


@kernel
def clear_forces(game: SharedState, regions: int) -> None:
    """As a turn ends, a game that finds `journal.notes_forces` set calls this and `note_force`."""
    for region in range(regions):
        game.journal.forces[region] = 0


@kernel
def note_force(game: SharedState, side: int, region: int, units: int, strength: int) -> None:
    """Add to a side's units in a Region, and to their strength."""
    game.journal.forces[region] += (units + (strength << UNIT_BITS)) << side * FORCE_BITS
