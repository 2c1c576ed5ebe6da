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
from gcwsim.games.algeria.play.forces import A_POLICE, POLICE, count, first_kind, headcount, one
from gcwsim.games.algeria.play.modifiers import border_modifier, urban_multiplier
from gcwsim.games.algeria.play.rolls import success_roll, throw
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def propaganda(game: State, area: int, unit: int) -> None:
    row = success_roll(game, Mission.PROPAGANDA, area, 0, 0)
    split(game, game.rules.tables.number[row] * urban_multiplier(game, area), Source.PROPAGANDA)
    settle(game)  # A Government at 0 has lost, before the FLN's own loss can lift it.
    if game.rules.tables.setback[row] and not game.position.over:
        hit_engaged(game, first_kind(unit), area, 0)


@kernel
def strike(game: State, area: int, force: int) -> None:
    rules = game.rules
    cadres = count(force, Kind.CADRE)
    row = success_roll(game, Mission.STRIKE, area, cadres, 0)
    split(game, throw(game, FLN, Purpose.STRIKE, area, rules.tables.number[row]), Source.STRIKE)
    settle(game)
    if game.position.over:
        return
    if rules.tables.setback[row]:
        for unit in range(cadres + 1):
            hit_engaged(game, Kind.CADRE if unit < cadres else Kind.FRONT, area, 0)
    if rules.tables.triumph[row]:
        police = game.position.units[area, Box.PTL] & POLICE
        neutralize_government(game, police, area, Box.PTL, Cause.RESULT)


@kernel
def movement(game: State, area: int, unit: int, to_area: int) -> None:
    position = game.position
    crossing = has(position.independent, area) or has(position.independent, to_area)
    position.crossings += crossing
    game.journal.metrics[Metric.BORDER_CROSSINGS] += crossing
    row = success_roll(game, Mission.MOVE, to_area, 0, border_modifier(game) if crossing else 0)
    if not game.rules.tables.setback[row]:
        move(game, unit, area, Box.OC, to_area, Box.OC, Cause.RESULT)
        return
    leave(game, unit, area, Box.OC, Cause.RESULT)
    position.engaged[0] = 0
    score_hit(game, first_kind(unit))
    if first_kind(unit) == Kind.FAILEK and game.rules.missions.lost_failek_scores_twice:
        score_hit(game, Kind.BAND)


@kernel
def raid(game: State, area: int, force: int) -> None:
    row = success_roll(game, Mission.RAID, area, headcount(force) - 1, 0)
    loot = game.rules.tables.number[row] * urban_multiplier(game, area)
    change_stock(game, Stock.AP, loot, Cause.RESULT)
    if game.rules.tables.setback[row]:
        kind, _ = ask.choose_casualty(game, FLN, Cause.RESULT, area)
        neutralize_engaged(game, one(kind), area, Cause.RESULT)
    if game.rules.tables.triumph[row] and game.position.units[area, Box.PTL] & POLICE:
        neutralize_government(game, A_POLICE, area, Box.PTL, Cause.RESULT)
    if game.rules.tables.setback[row] or game.rules.tables.triumph[row]:
        place_terror(game, FLN, area)


@kernel
def harass(game: State, area: int) -> None:
    kind, _, box, neutralized = ask.choose_target(game, FLN, area)
    log(game, Event.TARGET, GOVERNMENT, (kind, box, neutralized))
    combat(game, Mission.HARASS, area, one(kind), box + NEUTRALIZED * neutralized)
