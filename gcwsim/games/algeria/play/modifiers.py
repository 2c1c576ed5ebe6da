"""The modifiers that both the rules and the policies need."""

from gcwsim.engine.bits import has
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import MAX_FIREPOWER, Box, Kind, Stock
from gcwsim.games.algeria.play.forces import count, headcount


@kernel
def patrol_modifier(game: Record, area: int) -> int:
    return headcount(game.units[area, Box.PTL]) * game.rules.missions.patrol


@kernel
def border_modifier(game: Record) -> int:
    return game.rules.border_modifier[game.stock[Stock.BORDER_ZONE]] if game.border_active else 0


@kernel
def contact_modifier(game: Record, area: int, kind: int, contact: int) -> int:
    rules = game.rules.contact
    return (
        rules.evasive * (game.rules.evasion[kind] > contact)
        + rules.remote * has(game.remote, area)
        + rules.terror * has(game.terror, area)
        + rules.urban * has(game.map.urban, area)
    )


@kernel
def police_contact(game: Record, area: int) -> int:
    police = count(game.units[area, Box.PTL], Kind.POLICE)
    adds_up = game.rules.missions.police_contact_adds_up
    return game.rules.contact_rating[Kind.POLICE] * (police if adds_up else 1)


@kernel
def column_for(game: Record, firepower: int) -> int:
    return game.tables.column[min(firepower, MAX_FIREPOWER + 1)]


@kernel
def urban_multiplier(game: Record, area: int) -> int:
    return game.rules.missions.urban_multiplier if has(game.map.urban, area) else 1
