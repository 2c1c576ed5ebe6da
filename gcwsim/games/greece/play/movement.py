"""The Movement Phase (10.0)."""

from gcwsim.engine.bits import bit
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Cause, Phase
from gcwsim.games.greece.decisions import choose_move
from gcwsim.games.greece.play.board import begin_phase, full_regions, move
from gcwsim.games.greece.play.reach import reach
from gcwsim.games.greece.state import State


@apart
def movement_phase(game: State, side: int) -> None:
    begin_phase(game, side, Phase.MOVEMENT)
    # Written out for each side, the loop compiles to a tenth fewer instructions.
    if side == GOVERNMENT:
        _move_units(game, GOVERNMENT)
    else:
        _move_units(game, DSE)


@inlined
def _move_units(game: State, side: int) -> None:
    position = game.position
    for slot in range(position.unit_count[side]):
        unit = position.units[position.roster[side, slot]]
        to_open, to_boxes = reach(game, unit)
        # A unit may pass through a Region that is full, but not stop there.
        full = full_regions(game, side) & ~bit(unit.region)
        to_open, to_boxes = to_open & ~full, to_boxes & ~full
        region, box = choose_move(game, side, unit.number, to_open, to_boxes)
        position.last_move = 0
        if region != unit.region or box != unit.box:
            position.last_move = bit(unit.region) | bit(region)
            move(game, unit, region, box, Cause.MOVEMENT)
