"""The modifiers that both the rules and the policies need."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.engine.modifiers import added_up, applying
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    MAX_FIREPOWER,
    Box,
    Event,
    Kind,
    Mission,
    Stock,
    Terrain,
)
from gcwsim.games.algeria.play.forces import first_unit, headcount, kinds_in, like, total
from gcwsim.games.algeria.state import State
from gcwsim.rules.limits import MAX_REGIONS


@kernel
def patrol_modifier(game: State, area: int) -> int:
    patrols, rules = game.position.units[area, Box.PTL], game.rules.missions
    number = headcount(game, patrols)
    if rules.dispersed_patrols != 1:
        number += (rules.dispersed_patrols - 1) * headcount(game, patrols & game.rules.dispersed)
    return number * rules.patrol


@kernel
def terror_modifier(game: State, mission: int, area: int) -> int:
    is_strike = mission == Mission.STRIKE and game.rules.strike.terror_applies
    applies = (mission == Mission.PROPAGANDA or is_strike) and has(game.position.terror, area)
    return game.rules.missions.terror if applies else 0


@kernel
def is_intimidation(game: State, mission: int) -> bool:
    return mission == Mission.INTIMIDATION and game.rules.intimidation.replaces_raid


@kernel
def border_modifier(game: State) -> int:
    position = game.position
    return (
        game.rules.border_modifier[position.stock[Stock.BORDER_ZONE]]
        if position.border_active
        else 0
    )


@kernel
def crossing_modifier(game: State, area: int, to_area: int) -> int:
    """What a Border Zone does to a Move. From one country to the other, it is the first one's."""
    position, by_steps = game.position, game.rules.border_modifier
    if not position.border_active or not position.independent & (bit(area) | bit(to_area)):
        return 0
    country = area if has(position.independent, area) else to_area
    return border_modifier(game) + by_steps[position.zones[country]]


@kernel
def contact_modifier(game: State, area: int, kind: int, contact: int, box: int) -> int:
    rules = game.rules.contact
    modifiers = (
        rules.evasive * (game.rules.evasion[kind] > contact),
        rules.front * (like(game, kind) == Kind.FRONT),
        rules.spent * (box == Box.OC),
        rules.remote * has(game.position.remote, area),
        rules.terror * has(game.position.terror, area),
        rules.urban * has(game.rules.map.urban, area),
    )
    if not rules.add_up:
        return max(0, max(modifiers)) + min(0, min(modifiers))
    return modifiers[0] + modifiers[1] + modifiers[2] + modifiers[3] + modifiers[4] + modifiers[5]


@inlined
def is_outright(game: State, stronger: int, weaker: int) -> bool:
    """Whether the greater count in an area controls it with no roll."""
    rules = game.rules.control
    return stronger >= rules.ratio * weaker + (0 if rules.ratio_suffices else 1)


@inlined
def conditions_in(game: State, area: int) -> int:
    """All that a modifier or a house rule can make of an area now, as one number from 1 up."""
    rules, position, urban = game.rules, game.position, game.rules.map.urban
    marks = has(position.remote, area) + 2 * has(position.terror, area) + 4 * has(urban, area)
    if seldom(rules.modifiers.live | rules.house_rules.has_prizes):
        marks += 8 * (area + MAX_REGIONS * rules.modifiers.season[position.turn])
    return 1 + marks


@kernel
def police_contact(game: State, area: int) -> int:
    police = police_in(game, area)
    if police and not game.rules.missions.police_contact_adds_up:
        police = first_unit(game, police)
    return total(game, police, game.rules.contact_rating)


@kernel
def police_in(game: State, area: int) -> int:
    """The force of those that are active."""
    return game.position.units[area, Box.PTL] & game.rules.police


@kernel
def column_for(game: State, firepower: int, shift: int) -> int:
    tables = game.rules.tables
    return min(max(tables.column[min(firepower, MAX_FIREPOWER + 1)] + shift, 0), tables.last_column)


@kernel
def row_for(game: State, table: int, modified: int) -> int:
    return game.rules.tables.row[table, min(max(modified, LOWEST_ROLL), HIGHEST_ROLL) - LOWEST_ROLL]


@kernel
def urban_multiplier(game: State, area: int) -> int:
    return game.rules.missions.urban_multiplier if has(game.rules.map.urban, area) else 1


@kernel
def runs(mission: int) -> int:
    """The side whose mission it is. The OAS counts as the Government."""
    return FLN if mission < Mission.FLUSH else GOVERNMENT


@apart
def modifiers_for(game: State, table: int, side: int, mission: int, area: int, force: int) -> int:
    """The set of a designer's modifiers that apply when `side` rolls, and `force` takes part."""
    board, position = game.rules.map, game.position
    terrain = Terrain.RURAL if has(board.algeria, area) else Terrain.ABROAD
    if has(board.urban | position.remote, area):
        terrain = Terrain.URBAN if has(board.urban, area) else Terrain.REMOTE
    facts = table, side, runs(mission), mission, area, terrain, int(has(position.terror, area))
    return applying(game, kinds_in(game, force), facts)


@inlined
def die_and_shift(
    game: State, table: int, side: int, mission: int, area: int, force: int
) -> tuple[int, int]:
    """What a designer's modifiers would add to a roll, and shift its column."""
    if not seldom(game.rules.modifiers.live):
        return 0, 0
    return added_up(game.rules.modifiers, modifiers_for(game, table, side, mission, area, force))


@inlined
def announce_modifiers(
    game: State, table: int, side: int, mission: int, area: int, force: int
) -> tuple[int, int]:
    """`die_and_shift`, for a roll that is being made."""
    modifiers = game.rules.modifiers
    if not seldom(modifiers.live):
        return 0, 0
    chosen = modifiers_for(game, table, side, mission, area, force)
    for number in each(chosen):
        log(game, Event.MODIFIER, side, (number, modifiers.die[number], modifiers.shift[number]))
    return added_up(modifiers, chosen)
