"""The missions of the Police, who stay on patrol and may act again."""

from gcwsim.engine.bits import bit, each
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Event,
    Mission,
    Purpose,
    Source,
)
from gcwsim.games.algeria.play.army_missions import search
from gcwsim.games.algeria.play.board import neutralize, place_terror, remove_terror
from gcwsim.games.algeria.play.casualties import hit
from gcwsim.games.algeria.play.forces import first_kind, headcount, one
from gcwsim.games.algeria.play.modifiers import police_contact, police_in
from gcwsim.games.algeria.play.rolls import success_roll, throw
from gcwsim.games.algeria.state import PILES, State


@kernel
def intelligence(game: State, area: int) -> None:
    position = game.position
    position.inquiries[area] += 1
    if position.inquiries[area] == game.rules.missions.intelligence_limit:
        position.done[Mission.INTELLIGENCE] |= bit(area)
    position.engaged[0] = position.engaged[1] = 0
    search(game, area, Box.UG, police_contact(game, area))


@kernel
def civil_affairs(game: State, area: int) -> None:
    game.position.done[Mission.CIVIL_AFFAIRS] |= bit(area)
    row = success_roll(game, Mission.CIVIL_AFFAIRS, area, police_in(game, area), 0)
    add_points(game, FLN, -game.rules.tables.number[row], Source.CIVIL_AFFAIRS)
    if game.rules.tables.setback[row] or game.rules.tables.triumph[row]:
        remove_terror(game, area)


@kernel
def suppression(game: State, mission: int, area: int, team: int) -> None:
    """The sheet's Neutralization. The `mission` is a Suppression, or the OAS's."""
    position, rules = game.position, game.rules
    position.done[mission] |= bit(area)
    row = success_roll(game, mission, area, team, 0)
    neutralize_some(game, bit(area), rules.raiders, rules.tables.number[row], Cause.RESULT)
    if rules.tables.triumph[row]:
        for box in range(Box.PTL):
            if position.units[area, box] & rules.agitators:
                neutralize(
                    game, position.units[area, box] & rules.agitators, area, box, Cause.RESULT
                )
    if rules.tables.setback[row]:
        loss = throw(game, GOVERNMENT, Purpose.BACKLASH, area, rules.missions.backlash_dice)
        source = Source.OAS if mission == Mission.OAS else Source.SUPPRESSION
        add_points(game, GOVERNMENT, -loss, source)
    if rules.tables.setback[row] or rules.tables.triumph[row] or mission == Mission.OAS:
        place_terror(game, GOVERNMENT, area)


@kernel
def neutralize_some(game: State, areas: int, kinds: int, number: int, cause: int) -> None:
    """Neutralize so many of the FLN's active units of these kinds, which it chooses."""
    liable = 0
    for area in each(areas):
        liable += headcount(game, game.position.force[0, area] & kinds)
    for _ in range(min(number, liable)):
        kind, area, box, _ = ask.choose_unit(game, FLN, cause, 0, areas, kinds)
        neutralize(game, one(game, kind), area, box, cause)


@kernel
def resettlement(game: State, area: int) -> None:
    game.position.remote |= bit(area)
    game.position.resettled |= bit(area)
    log(game, Event.RESETTLE, GOVERNMENT, (area,))
    place_terror(game, GOVERNMENT, area)
    gain = throw(game, FLN, Purpose.RESETTLEMENT, area, game.rules.missions.resettlement_dice)
    add_points(game, FLN, gain, Source.RESETTLEMENT)
    for pile in range(PILES):
        front = game.position.units[area, pile] & game.rules.fronts
        if front:
            hit(game, first_kind(game, front), area, pile)
