"""A designer's modifiers to the CRTs. The chart sheet prints none."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.modifiers import added_up, applying
from gcwsim.games.greece.codes import Politics, Terrain
from gcwsim.games.greece.play.odds import odds_column, within_table
from gcwsim.games.greece.state import State

TABLE_CONDITION = 5
"""It follows the other conditions."""


@inlined
def modifiers_on_any_table(game: State, side: int, region: int, kinds: int) -> int:
    """Those that can apply if `side` attacks now. `kinds` is the set of all that take part."""
    position, terrain = game.position, game.rules.regions[region].terrain
    terrain = Terrain.REMOTE if has(position.resettled, region) else terrain
    terror, doctrine = int(has(position.terror, region)), position.politics[Politics.DOCTRINE]
    return applying(game, kinds, (side, region, terrain, terror, doctrine))


@inlined
def on_table(game: State, modifiers: int, table: int) -> int:
    return modifiers & game.rules.modifiers.allowed[TABLE_CONDITION, table]


@apart
def modifiers_now(game: State, table: int, side: int, region: int, kinds: int) -> int:
    return on_table(game, modifiers_on_any_table(game, side, region, kinds), table)


@inlined
def column_and_die(
    game: State, table: int, side: int, region: int, attack: int, defence: int, kinds: int
) -> tuple[int, int]:
    """The column on which an attack made now is read, and what is added to its roll."""
    column = odds_column(game, table, attack, defence)
    if not seldom(game.rules.modifiers.live):
        return column, 0
    die, shift = added_up(game.rules.modifiers, modifiers_now(game, table, side, region, kinds))
    return within_table(game, table, column + shift), die


@kernel
def kinds_in_box(game: State, side: int, region: int, box: int) -> int:
    kinds, number = 0, game.position.stacks[region, side].first
    while number != NONE:
        unit = game.position.units[number]
        kinds |= bit(unit.kind) * (unit.box == box)
        number = unit.next
    return kinds
