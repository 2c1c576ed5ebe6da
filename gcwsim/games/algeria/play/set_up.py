"""Setting up a scenario."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Purpose, Stock
from gcwsim.games.algeria.play.board import change_stock, enter
from gcwsim.games.algeria.play.forces import ARMY, FLN_UNITS, POLICE
from gcwsim.games.algeria.play.rolls import throw
from gcwsim.games.algeria.state import PILES


@kernel
def set_up(game: Record) -> None:
    scenario = game.scenario
    clear_board(game)
    game.score[GOVERNMENT], game.score[FLN] = scenario.psl[GOVERNMENT], scenario.psl[FLN]
    log(game, Event.START, NONE, (game.score[GOVERNMENT], game.score[FLN]))
    game.independent, game.past_events = scenario.independent, scenario.past_events
    game.slow = scenario.slow
    for country in each(game.independent):
        log(game, Event.INDEPENDENCE, NONE, (country,))
    for stock in range(Stock.AP):
        change_stock(game, stock, scenario.stock[stock], Cause.SET_UP)
    ap = throw(game, FLN, Purpose.SET_UP, 0, scenario.ap_dice)
    change_stock(game, Stock.AP, ap, Cause.SET_UP)
    for area in range(scenario.areas):
        for kinds, box in ((ARMY, Box.OC), (POLICE, Box.PTL), (FLN_UNITS, Box.UG)):
            if scenario.forces[area] & kinds:
                enter(game, scenario.forces[area] & kinds, area, box, Cause.SET_UP)


@kernel
def clear_board(game: Record) -> None:
    game.pool, game.remote = game.scenario.counters, game.map.remote
    game.in_play = game.with_nato = game.resettled = game.recount = game.oas_in_play = 0
    game.air_used = game.helicopters_used = 0
    game.oas_area = NONE
    for stock in range(len(game.stock)):
        game.stock[stock] = 0
    for pile in range(PILES):
        game.occupied[GOVERNMENT, pile] = game.occupied[FLN, pile] = 0
    game.suez_areas[0] = game.suez_areas[1] = 0
    for area in range(game.scenario.areas):
        for pile in range(PILES):
            game.units[area, pile] = 0
        for half in range(2):
            game.force[half, area] = game.strength[half, area] = game.at_suez[half, area] = 0
