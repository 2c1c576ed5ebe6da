"""Clearing the map, and laying out the set-up or the position that the rules start from."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.games.greece.codes import DSE, GOVERNMENT, MAX_BOXES, Cause, Event, Kind
from gcwsim.games.greece.play.board import enter, put_on_top
from gcwsim.games.greece.state import State


@apart
def set_up(game: State) -> None:
    position, start = game.position, game.rules.start
    _clear_map(game)
    position.score[GOVERNMENT], position.score[DSE] = start.score[GOVERNMENT], start.score[DSE]
    position.terror, position.resettled = start.terror, start.resettled
    position.declared = start.declared
    position.stalin_score, position.closed = start.stalin_score, start.closed
    position.in_play[Kind.AIRSTRIKE] = start.airstrikes
    position.politics_due = start.politics_due
    for part in range(len(position.politics)):
        position.politics[part] = start.politics[part]
    position.free_count = position.fresh_count = start.number_count
    for index in range(start.number_count):
        position.free[index] = start.numbers[index]
    log(game, Event.START, NONE, (position.score[GOVERNMENT], position.score[DSE]))
    for index in range(start.placement_count):
        entry = start.placements[index]
        enter(game, entry.kind, entry.level, entry.region, entry.box, Cause.SET_UP)
    for index in range(start.arrival_count):
        put_on_top(game, position.units[start.arrivals[index]])


@kernel
def _clear_map(game: State) -> None:
    position = game.position
    position.filled = position.fronts = 0
    for kind in range(game.rules.kind_count):
        position.in_play[kind] = 0
    for side in range(2):
        position.present[side] = position.open[side] = 0
        position.all_boxes[side] = position.unit_count[side] = 0
        for region in range(game.rules.region_count):
            stack = position.stacks[region, side]
            stack.first = NONE
            stack.boxes = stack.units = stack.total = stack.conventional = stack.brigades = 0
            for box in range(MAX_BOXES + 1):
                stack.strength[box] = 0
