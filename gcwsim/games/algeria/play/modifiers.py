"""The modifiers that both the rules and the policies need."""

from gcwsim.engine.bits import has
from gcwsim.engine.kernel import kernel
from gcwsim.games.algeria.codes import MAX_FIREPOWER, Box, Kind, Stock
from gcwsim.games.algeria.play.forces import count, headcount
from gcwsim.games.algeria.state import State


@kernel
def patrol_modifier(game: State, area: int) -> int:
    return headcount(game.position.units[area, Box.PTL]) * game.rules.missions.patrol


@kernel
def border_modifier(game: State) -> int:
    position = game.position
    return (
        game.rules.border_modifier[position.stock[Stock.BORDER_ZONE]]
        if position.border_active
        else 0
    )


@kernel
def contact_modifier(game: State, area: int, kind: int, contact: int) -> int:
    rules = game.rules.contact
    return (
        rules.evasive * (game.rules.evasion[kind] > contact)
        + rules.remote * has(game.position.remote, area)
        + rules.terror * has(game.position.terror, area)
        + rules.urban * has(game.rules.map.urban, area)
    )


@kernel
def police_contact(game: State, area: int) -> int:
    police = count(game.position.units[area, Box.PTL], Kind.POLICE)
    adds_up = game.rules.missions.police_contact_adds_up
    return game.rules.contact_rating[Kind.POLICE] * (police if adds_up else 1)


@kernel
def column_for(game: State, firepower: int) -> int:
    return game.rules.tables.column[min(firepower, MAX_FIREPOWER + 1)]


@kernel
def urban_multiplier(game: State, area: int) -> int:
    return game.rules.missions.urban_multiplier if has(game.rules.map.urban, area) else 1
