"""The Attrition Phase (15.0)."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, Cause, Kind, Metric, Phase
from gcwsim.games.greece.play.board import begin_phase, change_level
from gcwsim.games.greece.play.stacks import gather, take_affected
from gcwsim.games.greece.players.aftermath import choose_affected


@kernel
def attrition_phase(game: Record) -> None:
    begin_phase(game, NONE, Phase.ATTRITION)
    for side in (1 - game.first, game.first):
        kind = Kind.POLICE if side == GOVERNMENT else Kind.FRONT
        for region in each(game.control[1 - side] & game.present[side]):
            for _ in range((gather(game, side, region, kind) + 1) // 2):
                unit = take_affected(game, choose_affected(game, -1))
                game.metrics[Metric.ATTRITION] += 1
                change_level(game, unit, -1, Cause.ATTRITION)
