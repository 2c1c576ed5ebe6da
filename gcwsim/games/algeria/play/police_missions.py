"""The missions of the Police, who stay on patrol and may act again."""

from gcwsim.engine.bits import bit
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Event,
    Kind,
    Mission,
    Purpose,
    Source,
)
from gcwsim.games.algeria.play.army_missions import search
from gcwsim.games.algeria.play.board import neutralize, place_terror, remove_terror, require
from gcwsim.games.algeria.play.casualties import hit
from gcwsim.games.algeria.play.forces import AGITATORS, FRONTS, RAIDERS, count, one
from gcwsim.games.algeria.play.modifiers import police_contact
from gcwsim.games.algeria.play.rolls import success_roll, throw
from gcwsim.games.algeria.players.forced import choose_unit
from gcwsim.games.algeria.state import NEUTRALIZED, PILES


@kernel
def intelligence(game: Record, area: int) -> None:
    game.inquiries[area] += 1
    if game.inquiries[area] == game.rules.missions.intelligence_limit:
        game.done[Mission.INTELLIGENCE] |= bit(area)
    game.engaged[0] = game.engaged[1] = 0
    search(game, area, Box.UG, police_contact(game, area))


@kernel
def civil_affairs(game: Record, area: int) -> None:
    game.done[Mission.CIVIL_AFFAIRS] |= bit(area)
    row = success_roll(game, Mission.CIVIL_AFFAIRS, area, 0, 0)
    add_points(game, FLN, -game.tables.number[row], Source.CIVIL_AFFAIRS)
    if game.tables.setback[row] or game.tables.triumph[row]:
        remove_terror(game, area)


@kernel
def suppression(game: Record, mission: int, area: int, elites: int) -> None:
    """The sheet's Neutralization. The `mission` is a Suppression, or the OAS's."""
    game.done[mission] |= bit(area)
    row = success_roll(game, mission, area, elites, 0)
    neutralize_some(game, bit(area), RAIDERS, game.tables.number[row], Cause.RESULT)
    if game.tables.triumph[row]:
        for box in range(Box.PTL):
            if game.units[area, box] & AGITATORS:
                neutralize(game, game.units[area, box] & AGITATORS, area, box, Cause.RESULT)
    if game.tables.setback[row]:
        loss = throw(game, GOVERNMENT, Purpose.BACKLASH, area, game.rules.missions.backlash_dice)
        source = Source.OAS if mission == Mission.OAS else Source.SUPPRESSION
        add_points(game, GOVERNMENT, -loss, source)
    if game.tables.setback[row] or game.tables.triumph[row] or mission == Mission.OAS:
        place_terror(game, GOVERNMENT, area)


@kernel
def neutralize_some(game: Record, areas: int, kinds: int, number: int, cause: int) -> None:
    """Neutralize so many of the FLN's active units of these kinds, which it chooses."""
    for _ in range(number):
        area, box, kind = choose_unit(game, FLN, areas, NEUTRALIZED, kinds, 0)
        if area == NONE:
            return
        require(count(game.units[area, box] & kinds, kind) > 0)
        neutralize(game, one(kind), area, box, cause)


@kernel
def resettlement(game: Record, area: int) -> None:
    game.remote |= bit(area)
    game.resettled |= bit(area)
    log(game, Event.RESETTLE, GOVERNMENT, (area,))
    place_terror(game, GOVERNMENT, area)
    gain = throw(game, FLN, Purpose.RESETTLEMENT, area, game.rules.missions.resettlement_dice)
    add_points(game, FLN, gain, Source.RESETTLEMENT)
    for pile in range(PILES):
        if game.units[area, pile] & FRONTS:
            hit(game, Kind.FRONT, area, pile)
