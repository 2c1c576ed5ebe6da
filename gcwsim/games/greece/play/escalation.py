"""The DSE's war widening or losing its patron: Conventional Warfare (16.4), the Stalin Score."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, Cause, Event, Metric, Purpose
from gcwsim.games.greece.play.board import leave
from gcwsim.games.greece.players.yes_or_no import chooses_conventional_warfare


@kernel
def conventional_warfare(game: Record) -> None:
    if not game.declared and chooses_conventional_warfare(game):
        game.declared = True
        game.metrics[Metric.CONVENTIONAL_WARFARE] = 1
        log(game, Event.CONVENTIONAL_WARFARE, DSE, (0,))


@kernel
def roll_stalin_score(game: Record) -> None:
    if not game.with_stalin_score or game.stalin_score >= game.stalin_closes_at:
        return
    total = roll(game, DSE, Purpose.STALIN, 0, game.stalin_dice, 6)
    game.stalin_score += total
    closes = int(game.stalin_score >= game.stalin_closes_at)
    log(game, Event.STALIN, DSE, (total, game.stalin_score, closes))
    game.closed = game.closing * closes
    for region in each(game.closed):
        stack = game.regions[region].stacks[DSE]
        while stack.first != NONE:
            leave(game, game.units[stack.first], Cause.BORDER_CLOSED)
