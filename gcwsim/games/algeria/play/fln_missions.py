"""The FLN's five missions. The units of each are in OC, and `game.engaged`, when it begins."""

from gcwsim.engine.bits import has
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import settle
from gcwsim.engine.state import Record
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
from gcwsim.games.algeria.play.board import change_stock, leave, move, place_terror, require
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
from gcwsim.games.algeria.players.forced import choose_raider
from gcwsim.games.algeria.state import NEUTRALIZED, PILES


@kernel
def propaganda(game: Record, area: int, unit: int) -> None:
    row = success_roll(game, Mission.PROPAGANDA, area, 0, 0)
    split(game, game.tables.number[row] * urban_multiplier(game, area), Source.PROPAGANDA)
    settle(game)  # A Government at 0 has lost, before the FLN's own loss can lift it.
    if game.tables.setback[row] and not game.over:
        hit_engaged(game, first_kind(unit), area, 0)


@kernel
def strike(game: Record, area: int, force: int) -> None:
    cadres = count(force, Kind.CADRE)
    row = success_roll(game, Mission.STRIKE, area, cadres, 0)
    split(game, throw(game, FLN, Purpose.STRIKE, area, game.tables.number[row]), Source.STRIKE)
    settle(game)
    if game.over:
        return
    if game.tables.setback[row]:
        for unit in range(cadres + 1):
            hit_engaged(game, Kind.CADRE if unit < cadres else Kind.FRONT, area, 0)
    if game.tables.triumph[row]:
        police = game.units[area, Box.PTL] & POLICE
        neutralize_government(game, police, area, Box.PTL, Cause.RESULT)


@kernel
def movement(game: Record, area: int, unit: int, to_area: int) -> None:
    crossing = has(game.independent, area) or has(game.independent, to_area)
    game.metrics[Metric.BORDER_CROSSINGS] += crossing
    row = success_roll(game, Mission.MOVE, to_area, 0, border_modifier(game) if crossing else 0)
    if not game.tables.setback[row]:
        move(game, unit, area, Box.OC, to_area, Box.OC, Cause.RESULT)
        return
    leave(game, unit, area, Box.OC, Cause.RESULT)
    game.engaged[0] = 0
    score_hit(game, first_kind(unit))
    if first_kind(unit) == Kind.FAILEK and game.rules.missions.lost_failek_scores_twice:
        score_hit(game, Kind.BAND)


@kernel
def raid(game: Record, area: int, force: int) -> None:
    row = success_roll(game, Mission.RAID, area, headcount(force) - 1, 0)
    loot = game.tables.number[row] * urban_multiplier(game, area)
    change_stock(game, Stock.AP, loot, Cause.RESULT)
    if game.tables.setback[row]:
        kind = choose_raider(game, area, force)
        require(count(force, kind) > 0)
        neutralize_engaged(game, one(kind), area, Cause.RESULT)
    if game.tables.triumph[row] and game.units[area, Box.PTL] & POLICE:
        neutralize_government(game, A_POLICE, area, Box.PTL, Cause.RESULT)
    if game.tables.setback[row] or game.tables.triumph[row]:
        place_terror(game, FLN, area)


@kernel
def harass(game: Record, area: int, target: int) -> None:
    """`target` is a Government unit: its kind times PILES, plus its pile."""
    kind, pile = target // PILES, target % PILES
    require(0 <= kind < Kind.CADRE and count(game.units[area, pile], kind) > 0)
    log(game, Event.TARGET, GOVERNMENT, (kind, pile % NEUTRALIZED, pile // NEUTRALIZED))
    combat(game, Mission.HARASS, area, one(kind), pile)
