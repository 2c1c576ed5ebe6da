"""The two Mobilization Tables: what may be bought, and where."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.kernel import kernel
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Kind
from gcwsim.games.greece.play.board import counters_left, full_regions, is_front, settled
from gcwsim.games.greece.state import KINDS, State, Unit


@kernel
def find_sites(game: State, side: int) -> None:
    """Test each kind's conditions. They hold for the phase, for building and for improving."""
    rules, position = game.rules, game.position
    conventional = cadres = 0
    for slot in range(position.unit_count[side]):
        unit = position.units[position.roster[side, slot]]
        conventional |= bit(unit.region) * rules.kinds[unit.kind].conventional
        cadres |= bit(unit.region) * (rules.kinds[unit.kind].like == Kind.CADRE)
    sites, towns = position.sites, settled(game)
    for kind in range(KINDS):
        sites[kind] = 0
    if side == GOVERNMENT:
        sites[Kind.DIVISION] = sites[Kind.BRIGADE] = sites[Kind.LOK] = towns
        sites[Kind.POLICE] = conventional
        sites[Kind.AIRSTRIKE] = bit(0)  # held off the map, so any one Region will do
    else:
        abroad, allowed = rules.foreign, ~position.resettled & ~position.closed
        sites[Kind.CADRE] = (position.present[side] | abroad) & allowed
        sites[Kind.FRONT] = cadres & towns & ~position.terror
        sites[Kind.BAND] = (conventional | abroad) & allowed
        sites[Kind.PARTISAN] = (position.fronts | abroad) & allowed if position.declared else 0
    for kind in range(KINDS, rules.kind_count):
        sites[kind] = sites[rules.kinds[rules.kinds[kind].like].counter]


@kernel
def own_points(game: State, kind: int) -> int:
    """What a purchase takes from the PI, once American Aid has paid what it can."""
    return max(0, game.rules.kinds[kind].cost - game.position.aid)


@kernel
def affordable(game: State, kind: int) -> bool:
    points = own_points(game, kind)
    return (
        points <= game.position.limit and points < game.position.score[game.rules.kinds[kind].side]
    )


@kernel
def building_sites(game: State, kind: int) -> int:
    """The Regions where a new counter of this kind can be bought now."""
    position = game.position
    if not counters_left(game, kind) or not affordable(game, kind):
        return 0
    sites = position.sites[kind]
    if kind != Kind.AIRSTRIKE:
        sites &= ~full_regions(game, game.rules.kinds[kind].side)
    return sites & ~position.fronts if is_front(game, kind) else sites


@kernel
def entry_boxes(game: State, side: int, region: int) -> int:
    """A new unit enters the Open box, or a box that its side holds."""
    return bit(OPEN) | game.position.stacks[region, side].boxes


@kernel
def can_improve(game: State, unit: Unit) -> bool:
    rules, position = game.rules, game.position
    kind = rules.kinds[unit.kind]
    if unit.level == kind.levels or unit.acted == position.phase:
        return False
    needs_aid = (
        rules.optional.aid_for_level_4
        and kind.brigades > 0
        and unit.level + 1 == rules.mobilization.aid_level
    )
    if needs_aid and not position.aid:
        return False
    return has(position.sites[kind.counter], unit.region) and affordable(game, unit.kind)
