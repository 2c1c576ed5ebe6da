"""Population Resettlement (9.0)."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Cause, Event, Kind, Metric, Purpose, Source
from gcwsim.games.greece.decisions import choose_resettlement
from gcwsim.games.greece.play.board import counters_left, enter, leave
from gcwsim.games.greece.play.stacks import find_unit
from gcwsim.games.greece.state import State


@kernel
def resettle(game: State) -> None:
    position = game.position
    for _ in range(game.rules.resettlement.regions):
        eligible = 0
        for region in each(game.rules.rural & ~position.resettled):
            eligible |= bit(region) * (position.stacks[region, GOVERNMENT].conventional > 0)
        region = choose_resettlement(game, GOVERNMENT, eligible)
        if region == NONE:
            return
        resettle_region(game, region)
        if position.over:
            return


@kernel
def resettle_region(game: State, region: int) -> None:
    gain = roll(game, DSE, Purpose.RESETTLEMENT, region, game.rules.resettlement.dse_dice, 6)
    dice = game.rules.resettlement.government_dice
    loss = roll(game, GOVERNMENT, Purpose.RESETTLEMENT, region, dice, 6)
    game.position.resettled |= bit(region)
    game.journal.metrics[Metric.RESETTLEMENTS] += 1
    log(game, Event.RESETTLE, GOVERNMENT, (region, gain, loss))
    if has(game.position.fronts, region):
        front = find_unit(game, DSE, region, Kind.FRONT)
        box = front.box
        leave(game, front, Cause.RESETTLEMENT)
        if counters_left(game, Kind.CADRE):
            enter(game, Kind.CADRE, 1, region, box, Cause.RESETTLEMENT)
    add_points(game, DSE, gain, Source.RESETTLEMENT)
    add_points(game, GOVERNMENT, -loss, Source.RESETTLEMENT)
    settle(game)
