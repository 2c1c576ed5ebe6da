"""The two Mobilization Tables: what may be bought, and where."""

from typing import NamedTuple

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, Kind
from gcwsim.games.greece.play.board import counters_left

KINDS = len(Kind)


class Purchase(NamedTuple):
    """A new counter of `kind` in a Region's box, or a level for `unit`."""

    kind: int
    unit: int
    region: int
    box: int


NO_PURCHASE = Purchase(NONE, NONE, NONE, NONE)


@kernel
def find_sites(game: Record, side: int) -> None:
    """Test each kind's conditions. They hold for the phase, for building and for improving."""
    conventional = cadres = 0
    for slot in range(game.unit_count[side]):
        unit = game.units[game.roster[side, slot]]
        conventional |= bit(unit.region) * game.kinds[unit.kind].conventional
        cadres |= bit(unit.region) * (unit.kind == Kind.CADRE)
    sites, settled = game.sites, (game.urban | game.rural) & ~game.resettled
    for kind in range(KINDS):
        sites[kind] = 0
    if side == GOVERNMENT:
        sites[Kind.DIVISION] = sites[Kind.BRIGADE] = sites[Kind.LOK] = settled
        sites[Kind.POLICE] = conventional
        sites[Kind.AIRSTRIKE] = bit(0)  # held off the map, so any one Region will do
    else:
        abroad, allowed = game.foreign, ~game.resettled & ~game.closed
        sites[Kind.CADRE] = (game.present[side] | abroad) & allowed
        sites[Kind.FRONT] = cadres & settled & ~game.terror
        sites[Kind.BAND] = (conventional | abroad) & allowed
        sites[Kind.PARTISAN] = (game.fronts | abroad) & allowed if game.declared else 0


@kernel
def own_points(game: Record, kind: int) -> int:
    """What a purchase takes from the PI, once American Aid has paid what it can."""
    return max(0, game.kinds[kind].cost - game.aid)


@kernel
def affordable(game: Record, kind: int) -> bool:
    points = own_points(game, kind)
    return points <= game.limit and points < game.score[game.kinds[kind].side]


@kernel
def building_sites(game: Record, kind: int) -> int:
    """The Regions where a new counter of this kind can be bought now."""
    if not counters_left(game, kind) or not affordable(game, kind):
        return 0
    return game.sites[kind] & ~game.fronts if kind == Kind.FRONT else game.sites[kind]


@kernel
def can_improve(game: Record, unit: Record) -> bool:
    kind = game.kinds[unit.kind]
    if unit.level == kind.levels or unit.acted == game.phase:
        return False
    needs_aid = game.with_aid_level and kind.brigades > 0 and unit.level + 1 == game.aid_level
    if needs_aid and not game.aid:
        return False
    return has(game.sites[kind.counter], unit.region) and affordable(game, unit.kind)
