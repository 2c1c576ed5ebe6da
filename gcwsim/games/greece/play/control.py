"""The Control Phase (14.0). Both sides' points are netted before either can collapse."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Event, Phase, Purpose, Source
from gcwsim.games.greece.decisions import removes_terror
from gcwsim.games.greece.play.board import begin_phase, set_terror
from gcwsim.games.greece.play.garrisons import (
    garrison_shortfall,
    regions_to_garrison,
    shortfall_is_rolled,
)
from gcwsim.games.greece.state import State


@apart
def control_phase(game: State) -> None:
    begin_phase(game, NONE, Phase.CONTROL)
    for side in range(2):
        _collect_income(game, side)
    _terror_penalty(game)
    _garrison_penalty(game)
    _no_conventional_penalty(game)
    settle(game)


@kernel
def _collect_income(game: State, side: int) -> None:
    rules, position = game.rules, game.position
    paying = position.all_boxes[side] & ~position.terror
    for region in each(position.all_boxes[side] & position.terror):
        if removes_terror(game, side, region):
            set_terror(game, side, region, False)
            paying |= bit(region) * rules.control.pays_at_once
    position.control[side] = position.all_boxes[side] & ~position.terror
    income = 0
    for region in each(paying):
        income += rules.regions[region].value[side]
        log(game, Event.CONTROL, side, (region, rules.regions[region].value[side]))
    add_points(game, side, income, Source.CONTROL)


@kernel
def _terror_penalty(game: State) -> None:
    position = game.position
    regions = size(position.terror | position.resettled)
    regions += size(position.terror & position.resettled) * game.rules.control.counts_twice
    add_points(game, GOVERNMENT, -regions * game.rules.control.terror_penalty, Source.TERROR)


@kernel
def _garrison_penalty(game: State) -> None:
    penalty, rolled = 0, int(shortfall_is_rolled(game))
    for region in each(regions_to_garrison(game)):
        if garrison_shortfall(game, region) > 0:
            points = game.rules.control.garrison_penalty
            if rolled:
                points = roll(
                    game, GOVERNMENT, Purpose.GARRISON, region, game.rules.control.garrison_dice, 6
                )
            penalty += points
            log(game, Event.SHORTFALL, GOVERNMENT, (region, points, rolled))
    add_points(game, GOVERNMENT, -penalty, Source.GARRISON)


@kernel
def _no_conventional_penalty(game: State) -> None:
    rules, position = game.rules, game.position
    for slot in range(position.unit_count[DSE]):
        unit = position.units[position.roster[DSE, slot]]
        if rules.kinds[unit.kind].conventional and has(rules.greece, unit.region):
            return
    total = roll(game, DSE, Purpose.NO_CONVENTIONAL, 0, rules.control.no_conventional_dice, 6)
    log(game, Event.NO_CONVENTIONAL, DSE, (total,))
    add_points(game, DSE, -total, Source.NO_CONVENTIONAL)
