"""The Movement Phase (10.0)."""

from gcwsim.engine.kernel import kernel
from gcwsim.games.greece.codes import Cause, Phase
from gcwsim.games.greece.decisions import choose_move
from gcwsim.games.greece.play.board import begin_phase, move
from gcwsim.games.greece.state import State


@kernel
def movement_phase(game: State, side: int) -> None:
    begin_phase(game, side, Phase.MOVEMENT)
    position = game.position
    for slot in range(position.unit_count[side]):
        unit = position.units[position.roster[side, slot]]
        region, box = choose_move(game, side, unit.number)
        if region != unit.region or box != unit.box:
            move(game, unit, region, box, Cause.MOVEMENT)
