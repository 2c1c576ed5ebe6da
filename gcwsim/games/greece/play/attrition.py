"""The Attrition Phase (15.0)."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.games.greece.codes import GOVERNMENT, Cause, Kind, Metric, Phase
from gcwsim.games.greece.decisions import choose_affected
from gcwsim.games.greece.play.board import begin_phase, change_level
from gcwsim.games.greece.play.stacks import gather, kinds_like, take_affected
from gcwsim.games.greece.state import State


@kernel
def attrition_phase(game: State) -> None:
    position = game.position
    begin_phase(game, NONE, Phase.ATTRITION)
    for side in (1 - position.first, position.first):
        kind = Kind.POLICE if side == GOVERNMENT else Kind.FRONT
        for region in each(position.control[1 - side] & position.present[side]):
            for _ in range((gather(game, side, region, kinds_like(game, kind)) + 1) // 2):
                unit = take_affected(game, choose_affected(game, side, -1))
                game.journal.metrics[Metric.ATTRITION] += 1
                change_level(game, unit, -1, Cause.ATTRITION)
