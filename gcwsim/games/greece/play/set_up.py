"""Clearing the map and placing the opening forces."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.greece.codes import DSE, GOVERNMENT, MAX_BOXES, Cause, Event
from gcwsim.games.greece.play.board import enter
from gcwsim.games.greece.state import (
    State,
)


@kernel
def set_up(game: State) -> None:
    game.position.resettled = game.position.closed = game.position.filled = game.position.fronts = (
        game.position.stalin_score
    ) = 0
    game.position.declared = False
    game.position.politics_due = 1
    game.position.free_count = game.position.fresh_count = 0
    for kind in range(game.rules.kind_count):
        game.position.in_play[kind] = 0
    for side in range(2):
        game.position.score[side] = game.rules.start[side]
        game.position.present[side] = game.position.open[side] = game.position.all_boxes[
            side
        ] = game.position.unit_count[side] = 0
        for region in range(game.rules.region_count):
            stack = game.position.stacks[region, side]
            stack.first = NONE
            stack.boxes = stack.total = stack.conventional = stack.brigades = 0
            for box in range(MAX_BOXES + 1):
                stack.strength[box] = 0
    log(game, Event.START, NONE, (game.position.score[GOVERNMENT], game.position.score[DSE]))
    for index in range(game.rules.placement_count):
        entry = game.rules.placements[index]
        enter(game, entry.kind, entry.level, entry.region, entry.box, Cause.SET_UP)
