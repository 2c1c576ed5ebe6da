"""Clearing the map and placing the opening forces."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, GOVERNMENT, MAX_BOXES, Cause, Event, Kind
from gcwsim.games.greece.play.board import enter

KINDS = len(Kind)


@kernel
def set_up(game: Record) -> None:
    game.resettled = game.closed = game.filled = game.fronts = game.stalin_score = game.declared = 0
    game.politics_due = 1
    game.free_count = game.fresh_count = 0
    for kind in range(KINDS):
        game.in_play[kind] = 0
    for side in range(2):
        game.score[side] = game.start[side]
        game.present[side] = game.open[side] = game.all_boxes[side] = game.unit_count[side] = 0
        for region in range(game.region_count):
            stack = game.regions[region].stacks[side]
            stack.first = NONE
            stack.boxes = stack.total = stack.conventional = stack.brigades = 0
            for box in range(MAX_BOXES + 1):
                stack.strength[box] = 0
    log(game, Event.START, NONE, (game.score[GOVERNMENT], game.score[DSE]))
    for index in range(game.placement_count):
        entry = game.placements[index]
        enter(game, entry.kind, entry.level, entry.region, entry.box, Cause.SET_UP)
