"""The FLN's missions. The units of each are in OC, and engaged, when it begins."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import settle
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Event,
    Kind,
    Metric,
    Mission,
    Purpose,
    Source,
    Stock,
)
from gcwsim.games.algeria.play.board import change_stock, leave, move, place_terror
from gcwsim.games.algeria.play.casualties import (
    hit_engaged,
    neutralize_engaged,
    neutralize_government,
    neutralize_some,
    score_hit,
    split,
)
from gcwsim.games.algeria.play.combat import combat
from gcwsim.games.algeria.play.forces import count, first_kind, first_unit, one
from gcwsim.games.algeria.play.modifiers import (
    crossing_modifier,
    police_in,
    urban_multiplier,
)
from gcwsim.games.algeria.play.rolls import success_roll, throw
from gcwsim.games.algeria.play.task_force import ready
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def propaganda(game: State, area: int, unit: int) -> None:
    row = success_roll(game, Mission.PROPAGANDA, area, unit)
    split(game, game.rules.tables.number[row] * urban_multiplier(game, area), Source.PROPAGANDA)
    settle(game)  # A Government at 0 has lost, before the FLN's own loss can lift it.
    is_hit = game.rules.tables.setback[row] and game.rules.propaganda.setback_hits
    if is_hit and not game.position.over:
        hit_engaged(game, first_kind(game, unit), area, 0)


@kernel
def strike(game: State, area: int, force: int) -> None:
    rules = game.rules
    row = success_roll(game, Mission.STRIKE, area, force)
    dice, times = rules.tables.number[row], 1
    if rules.strike.one_die:
        dice, times = min(dice, 1), dice
    split(game, times * throw(game, FLN, Purpose.STRIKE, area, dice), Source.STRIKE)
    settle(game)
    if game.position.over:
        return
    if rules.tables.setback[row] and not rules.strike.hits_all:
        kind, _ = ask.choose_casualty(game, FLN, Cause.HIT, area)
        hit_engaged(game, kind, area, 0)
    elif rules.tables.setback[row]:
        while force:
            hit_engaged(game, first_kind(game, force), area, 0)
            force -= first_unit(game, force)
    if rules.tables.triumph[row] and rules.strike.neutralizes_police:
        neutralize_government(game, police_in(game, area), area, Box.PTL, Cause.RESULT)


@kernel
def movement(game: State, area: int, unit: int, to_area: int) -> int:
    """Returns the area where the unit stops."""
    position, by_areas = game.position, game.rules.move.by_areas
    tries_to_cross = has(position.independent, area) or has(position.independent, to_area)
    position.crossings += tries_to_cross
    game.journal.metrics[Metric.BORDER_CROSSINGS] += tries_to_cross
    watched, zone = area if by_areas else to_area, crossing_modifier(game, area, to_area)
    row = success_roll(game, Mission.MOVE, watched, unit, border_zone=zone)
    if not game.rules.tables.setback[row]:
        stop = walk(game, area, to_area, game.rules.tables.number[row]) if by_areas else to_area
        if stop != area:
            move(game, unit, area, Box.OC, stop, Box.OC, Cause.RESULT)
        return stop
    leave(game, unit, area, Box.OC, Cause.RESULT)
    position.engaged[0] = 0
    score_hit(game, first_kind(game, unit))
    if unit & game.rules.faileks and game.rules.missions.lost_failek_scores_twice:
        score_hit(game, Kind.BAND)
    return area


@kernel
def walk(game: State, area: int, to_area: int, steps: int) -> int:
    """So many areas along a shortest route. Where two are as short, by the first on the map."""
    board = game.rules.map
    for _ in range(min(steps, board.distance[area, to_area])):
        for onward in each(board.borders[area] & (board.algeria | bit(to_area))):
            if board.distance[onward, to_area] < board.distance[area, to_area]:
                area = onward
                break
    return area


@kernel
def raid(game: State, area: int, force: int) -> None:
    row = success_roll(game, Mission.RAID, area, force)
    loot = game.rules.tables.number[row] * urban_multiplier(game, area)
    change_stock(game, Stock.AP, loot, Cause.RESULT)
    if game.rules.tables.setback[row]:
        kind, _ = ask.choose_casualty(game, FLN, Cause.RESULT, area)
        neutralize_engaged(game, one(game, kind), area, Cause.RESULT)
    if game.rules.tables.triumph[row] and police_in(game, area):
        unit = first_unit(game, police_in(game, area))
        neutralize_government(game, unit, area, Box.PTL, Cause.RESULT)
    if game.rules.tables.setback[row] or game.rules.tables.triumph[row]:
        place_terror(game, FLN, area)


@kernel
def intimidation(game: State, area: int, unit: int) -> None:
    rules, row = game.rules, success_roll(game, Mission.INTIMIDATION, area, unit)
    number, victims = rules.tables.number[row], rules.algerians
    cowed = neutralize_some(game, GOVERNMENT, bit(area), victims, number, Cause.RESULT)
    split(game, cowed, Source.GOVERNMENT_CASUALTIES, rules.intimidation.fln_award)
    if rules.tables.setback[row] or rules.tables.triumph[row]:
        place_terror(game, FLN, area)


@kernel
def harass(game: State, area: int) -> None:
    kind, _, box, neutralized = ask.choose_target(game, FLN, area)
    log(game, Event.TARGET, GOVERNMENT, (kind, box, neutralized))
    combat(game, Mission.HARASS, area, one(game, kind), box + NEUTRALIZED * neutralized)
    if count(game, game.position.airborne[area], kind) > count(game, ready(game, area), kind):
        game.position.airborne[area] -= one(game, kind)  # It was neutralized.
    game.position.task_force = 0
