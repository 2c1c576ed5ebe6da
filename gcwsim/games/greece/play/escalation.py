"""The DSE's war widening or losing its patron: Conventional Warfare (16.4), the Stalin Score."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.greece.codes import DSE, Cause, Event, Metric, Purpose
from gcwsim.games.greece.decisions import declares
from gcwsim.games.greece.play.board import leave
from gcwsim.games.greece.state import State


@kernel
def conventional_warfare(game: State) -> None:
    if not game.position.declared and declares(game, DSE):
        game.position.declared = True
        game.journal.metrics[Metric.CONVENTIONAL_WARFARE] = 1
        log(game, Event.CONVENTIONAL_WARFARE, DSE, (0,))


@kernel
def roll_stalin_score(game: State) -> None:
    rules, position = game.rules, game.position
    if not rules.optional.stalin_score or position.stalin_score >= rules.stalin.closes_at:
        return
    total = roll(game, DSE, Purpose.STALIN, 0, rules.stalin.dice, 6)
    position.stalin_score += total
    closes = int(position.stalin_score >= rules.stalin.closes_at)
    log(game, Event.STALIN, DSE, (total, position.stalin_score, closes))
    position.closed = rules.closing * closes
    for region in each(position.closed):
        stack = position.stacks[region, DSE]
        while stack.first != NONE:
            leave(game, position.units[stack.first], Cause.BORDER_CLOSED)
