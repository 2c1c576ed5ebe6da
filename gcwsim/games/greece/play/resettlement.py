"""Population Resettlement (9.0)."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Cause, Event, Kind, Metric, Purpose, Source
from gcwsim.games.greece.play.board import counters_left, enter, leave, require
from gcwsim.games.greece.play.stacks import find_unit
from gcwsim.games.greece.players.organizing import choose_resettlement


@kernel
def resettle(game: Record) -> None:
    for _ in range(game.resettlement_regions):
        eligible = 0
        for region in each(game.rural & ~game.resettled):
            eligible |= bit(region) * (game.regions[region].stacks[GOVERNMENT].conventional > 0)
        region = choose_resettlement(game, eligible)
        if region == NONE:
            return
        require(has(eligible, region))
        resettle_region(game, region)
        if game.over:
            return


@kernel
def resettle_region(game: Record, region: int) -> None:
    gain = roll(game, DSE, Purpose.RESETTLEMENT, region, game.resettlement_dse_dice, 6)
    dice = game.resettlement_government_dice
    loss = roll(game, GOVERNMENT, Purpose.RESETTLEMENT, region, dice, 6)
    game.resettled |= bit(region)
    game.metrics[Metric.RESETTLEMENTS] += 1
    log(game, Event.RESETTLE, GOVERNMENT, (region, gain, loss))
    if has(game.fronts, region):
        front = game.units[find_unit(game, DSE, region, Kind.FRONT)]
        box = front.box
        leave(game, front, Cause.RESETTLEMENT)
        if counters_left(game, Kind.CADRE):
            enter(game, Kind.CADRE, 1, region, box, Cause.RESETTLEMENT)
    add_points(game, DSE, gain, Source.RESETTLEMENT)
    add_points(game, GOVERNMENT, -loss, Source.RESETTLEMENT)
    settle(game)
