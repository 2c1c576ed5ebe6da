"""Who must attack, on which CRT an attack may be made, and in which column."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, OPEN, Table


@kernel
def beside_front(game: Record, side: int, region: int) -> bool:
    """A Front (16.3) frees the DSE's units in its Region from attacking and from retreating."""
    return side == DSE and has(game.fronts, region)


@kernel
def conventional_must_attack(game: Record, side: int, region: int, box: int) -> bool:
    return box == OPEN and not beside_front(game, side, region)


@kernel
def legal_tables(game: Record, box: int, any_conventional: bool, any_front: bool) -> int:
    tables = bit(Table.GUERRILLA)
    if any_conventional or not game.civic_needs_conventional:
        tables |= bit(Table.CIVIC)
    if not any_front and (box == OPEN or not any_conventional):
        tables |= bit(Table.KINETIC)
    return tables


@kernel
def odds_column(game: Record, table: int, attack: int, defence: int) -> int:
    """The highest column that the odds reach."""
    crt, column = game.crts[table], 0
    for higher in range(1, crt.columns):
        column += attack * crt.least_defence[higher] >= defence * crt.least_attack[higher]
    return column


@kernel
def shifted_column(game: Record, direction: int) -> int:
    """The column of the conflict in hand, after an airstrike up (1) or down (-1)."""
    column = game.conflict.column + direction * game.airstrike_shift
    return min(max(column, 0), game.crts[game.conflict.table].columns - 1)
