"""The missions of the Police, who stay on patrol and may act again."""

from gcwsim.engine.bits import bit
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    MAX_BONUS,
    Box,
    Cause,
    Event,
    Mission,
    Purpose,
    Source,
)
from gcwsim.games.algeria.play.army_missions import search
from gcwsim.games.algeria.play.board import neutralize, place_terror, remove_terror
from gcwsim.games.algeria.play.casualties import neutralize_some, reduce, score_hit
from gcwsim.games.algeria.play.forces import first_kind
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
    position, rules, bonus = game.position, game.rules, 0
    position.done[Mission.CIVIL_AFFAIRS] |= bit(area)
    if rules.pacification.psp_bonus:
        most = min(position.score[GOVERNMENT] - 1, MAX_BONUS)
        bonus = ask.choose_funding(game, GOVERNMENT, area, most)
        add_points(game, GOVERNMENT, -bonus, Source.MISSION_COSTS)
    row = success_roll(game, Mission.CIVIL_AFFAIRS, area, police_in(game, area), bonus=bonus)
    add_points(game, FLN, -rules.tables.number[row], Source.CIVIL_AFFAIRS)
    if rules.tables.triumph[row] or (
        rules.tables.setback[row] and rules.pacification.setback_calms
    ):
        remove_terror(game, area)


@kernel
def suppression(game: State, mission: int, area: int, team: int) -> None:
    """The sheet's Neutralization. The `mission` is a Suppression, or the OAS's."""
    position, rules = game.position, game.rules
    position.done[mission] |= bit(area)
    row = success_roll(game, mission, area, team)
    if rules.pacification.setback_neutralizes or not rules.tables.setback[row]:
        neutralize_some(game, FLN, bit(area), rules.raiders, rules.tables.number[row], Cause.RESULT)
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
def resettlement(game: State, area: int) -> None:
    game.position.done[Mission.RESETTLEMENT] |= bit(area)
    game.position.remote |= bit(area)
    game.position.resettled |= bit(area)
    log(game, Event.RESETTLE, GOVERNMENT, (area,))
    place_terror(game, GOVERNMENT, area)
    gain = throw(game, FLN, Purpose.RESETTLEMENT, area, game.rules.missions.resettlement_dice)
    add_points(game, FLN, gain, Source.RESETTLEMENT)
    for pile in range(PILES):
        front = game.position.units[area, pile] & game.rules.fronts
        if front:
            reduce(game, first_kind(game, front), area, pile)
            if game.rules.pacification.front_scores:
                score_hit(game, first_kind(game, front))
