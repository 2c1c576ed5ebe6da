"""The FLN's five missions. The units of each are in OC, and engaged, when it begins."""

from gcwsim.engine.bits import has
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
    score_hit,
    split,
)
from gcwsim.games.algeria.play.combat import combat
from gcwsim.games.algeria.play.forces import first_kind, first_unit, one
from gcwsim.games.algeria.play.modifiers import border_modifier, police_in, urban_multiplier
from gcwsim.games.algeria.play.rolls import success_roll, throw
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def propaganda(game: State, area: int, unit: int) -> None:
    row = success_roll(game, Mission.PROPAGANDA, area, unit, 0)
    split(game, game.rules.tables.number[row] * urban_multiplier(game, area), Source.PROPAGANDA)
    settle(game)  # A Government at 0 has lost, before the FLN's own loss can lift it.
    if game.rules.tables.setback[row] and not game.position.over:
        hit_engaged(game, first_kind(game, unit), area, 0)


@kernel
def strike(game: State, area: int, force: int) -> None:
    rules = game.rules
    row = success_roll(game, Mission.STRIKE, area, force, 0)
    split(game, throw(game, FLN, Purpose.STRIKE, area, rules.tables.number[row]), Source.STRIKE)
    settle(game)
    if game.position.over:
        return
    if rules.tables.setback[row]:
        while force:
            hit_engaged(game, first_kind(game, force), area, 0)
            force -= first_unit(game, force)
    if rules.tables.triumph[row]:
        neutralize_government(game, police_in(game, area), area, Box.PTL, Cause.RESULT)


@kernel
def movement(game: State, area: int, unit: int, to_area: int) -> None:
    position = game.position
    crossing = has(position.independent, area) or has(position.independent, to_area)
    position.crossings += crossing
    game.journal.metrics[Metric.BORDER_CROSSINGS] += crossing
    row = success_roll(game, Mission.MOVE, to_area, unit, border_modifier(game) if crossing else 0)
    if not game.rules.tables.setback[row]:
        move(game, unit, area, Box.OC, to_area, Box.OC, Cause.RESULT)
        return
    leave(game, unit, area, Box.OC, Cause.RESULT)
    position.engaged[0] = 0
    score_hit(game, first_kind(game, unit))
    if unit & game.rules.faileks and game.rules.missions.lost_failek_scores_twice:
        score_hit(game, Kind.BAND)


@kernel
def raid(game: State, area: int, force: int) -> None:
    row = success_roll(game, Mission.RAID, area, force, 0)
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
def harass(game: State, area: int) -> None:
    kind, _, box, neutralized = ask.choose_target(game, FLN, area)
    log(game, Event.TARGET, GOVERNMENT, (kind, box, neutralized))
    combat(game, Mission.HARASS, area, one(game, kind), box + NEUTRALIZED * neutralized)
