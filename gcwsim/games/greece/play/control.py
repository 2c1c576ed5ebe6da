"""The Control Phase (14.0). Both sides' points are netted before either can collapse."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Event, Phase, Purpose, Source
from gcwsim.games.greece.play.board import begin_phase
from gcwsim.games.greece.play.garrisons import (
    garrison_shortfall,
    regions_to_garrison,
    shortfall_is_rolled,
)
from gcwsim.games.greece.players.yes_or_no import chooses_to_remove_terror


@kernel
def control_phase(game: Record) -> None:
    begin_phase(game, NONE, Phase.CONTROL)
    for side in range(2):
        _collect_income(game, side)
    _terror_penalty(game)
    _garrison_penalty(game)
    _no_conventional_penalty(game)
    settle(game)


@kernel
def _collect_income(game: Record, side: int) -> None:
    paying = game.all_boxes[side] & ~game.terror
    for region in each(game.all_boxes[side] & game.terror):
        if chooses_to_remove_terror(game, side, region):
            game.terror &= ~bit(region)
            paying |= bit(region) * game.pays_at_once
            log(game, Event.TERROR, side, (region, 0))
    game.control[side] = game.all_boxes[side] & ~game.terror
    income = 0
    for region in each(paying):
        income += game.regions[region].value[side]
        log(game, Event.CONTROL, side, (region, game.regions[region].value[side]))
    add_points(game, side, income, Source.CONTROL)


@kernel
def _terror_penalty(game: Record) -> None:
    regions = size(game.terror | game.resettled)
    regions += size(game.terror & game.resettled) * game.counts_twice
    add_points(game, GOVERNMENT, -regions * game.terror_penalty, Source.TERROR)


@kernel
def _garrison_penalty(game: Record) -> None:
    penalty, rolled = 0, int(shortfall_is_rolled(game))
    for region in each(regions_to_garrison(game)):
        if garrison_shortfall(game, region) > 0:
            points = game.garrison_penalty
            if rolled:
                points = roll(game, GOVERNMENT, Purpose.GARRISON, region, game.garrison_dice, 6)
            penalty += points
            log(game, Event.SHORTFALL, GOVERNMENT, (region, points, rolled))
    add_points(game, GOVERNMENT, -penalty, Source.GARRISON)


@kernel
def _no_conventional_penalty(game: Record) -> None:
    for slot in range(game.unit_count[DSE]):
        unit = game.units[game.roster[DSE, slot]]
        if game.kinds[unit.kind].conventional and has(game.greece, unit.region):
            return
    total = roll(game, DSE, Purpose.NO_CONVENTIONAL, 0, game.no_conventional_dice, 6)
    log(game, Event.NO_CONVENTIONAL, DSE, (total,))
    add_points(game, DSE, -total, Source.NO_CONVENTIONAL)
