"""Who must attack, on which CRT an attack may be made, and in which column."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.greece.codes import DSE, OPEN, Table
from gcwsim.games.greece.state import USUAL_STRENGTH, DiceTable, State
from gcwsim.rules.limits import MAX_MODIFIED


@kernel
def beside_front(game: State, side: int, region: int) -> bool:
    """A Front (16.3) frees the DSE's units in its Region from attacking and from retreating."""
    return side == DSE and has(game.position.fronts, region)


@kernel
def conventional_must_attack(game: State, side: int, region: int, box: int) -> bool:
    return box == OPEN and not beside_front(game, side, region)


@kernel
def legal_tables(game: State, box: int, any_conventional: bool, any_front: bool) -> int:
    tables = bit(Table.GUERRILLA)
    if any_conventional or not game.rules.civic_needs_conventional:
        tables |= bit(Table.CIVIC)
    if not any_front and (box == OPEN or not any_conventional):
        tables |= bit(Table.KINETIC)
    return tables


@inlined
def odds_column(game: State, table: int, attack: int, defence: int) -> int:
    """The highest column that the odds reach."""
    if seldom(max(attack, defence) >= USUAL_STRENGTH):
        return _count_columns(game, table, attack, defence)
    return game.rules.crts[table].usual_column[attack, defence]


@apart
def _count_columns(game: State, table: int, attack: int, defence: int) -> int:
    crt, column = game.rules.crts[table], 0
    for higher in range(1, crt.columns):
        column += attack * crt.least_defence[higher] >= defence * crt.least_attack[higher]
    return column


@kernel
def shifted_column(game: State, direction: int) -> int:
    """The column of the conflict in hand, after an airstrike up (1) or down (-1)."""
    conflict = game.position.conflict
    column = conflict.column + direction * game.rules.airstrike.shift
    return within_table(game, conflict.table, column)


@kernel
def within_table(game: State, table: int, column: int) -> int:
    return min(max(column, 0), game.rules.crts[table].columns - 1)


@kernel
def row_for(table: DiceTable, modified_roll: int) -> int:
    return table.row[modified_roll + MAX_MODIFIED]
