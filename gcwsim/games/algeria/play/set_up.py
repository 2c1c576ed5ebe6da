"""Setting up a scenario."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Purpose, Stock
from gcwsim.games.algeria.play.board import change_stock, enter
from gcwsim.games.algeria.play.forces import ARMY, FLN_UNITS, POLICE
from gcwsim.games.algeria.play.rolls import throw
from gcwsim.games.algeria.state import PILES, State


@kernel
def set_up(game: State) -> None:
    position = game.position
    scenario = game.rules.scenario
    clear_board(game)
    position.score[GOVERNMENT], position.score[FLN] = scenario.psl[GOVERNMENT], scenario.psl[FLN]
    log(game, Event.START, NONE, (position.score[GOVERNMENT], position.score[FLN]))
    position.independent, position.past_events = scenario.independent, scenario.past_events
    position.slow = scenario.slow
    for country in each(position.independent):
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
def clear_board(game: State) -> None:
    position = game.position
    position.pool, position.remote = game.rules.scenario.counters, game.rules.map.remote
    position.in_play = position.with_nato = position.resettled = position.recount = 0
    position.air_used = position.helicopters_used = position.fln_missions = position.crossings = 0
    position.oas_in_play, position.oas_area = False, NONE
    for stock in range(len(position.stock)):
        position.stock[stock] = 0
    for pile in range(PILES):
        position.occupied[GOVERNMENT, pile] = position.occupied[FLN, pile] = 0
    position.suez_areas[0] = position.suez_areas[1] = 0
    for area in range(game.rules.scenario.areas):
        for pile in range(PILES):
            position.units[area, pile] = 0
        for half in range(2):
            position.force[half, area] = position.strength[half, area] = position.at_suez[
                half, area
            ] = 0
