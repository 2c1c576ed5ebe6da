"""The Movement Phase (10.0)."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import OPEN, Cause, Kind, Phase
from gcwsim.games.greece.play.board import begin_phase, move, passable, require
from gcwsim.games.greece.players.moving import choose_move, might_move
from gcwsim.games.greece.players.survey import note_move, survey


@kernel
def movement_phase(game: Record, side: int) -> None:
    begin_phase(game, side, Phase.MOVEMENT)
    survey(game, side)
    for slot in range(game.unit_count[side]):
        unit = game.units[game.roster[side, slot]]
        if not might_move(game, unit):
            continue
        to_open, to_boxes = reach(game, unit)
        region, box = choose_move(game, unit, to_open, to_boxes)
        if region != unit.region or box != unit.box:
            vacant = game.regions[region].boxes & ~game.regions[region].stacks[1 - side].boxes
            require(has(to_open if box == OPEN else to_boxes, region))
            require(box == OPEN or has(vacant, box))
            origin = unit.region
            move(game, unit, region, box, Cause.MOVEMENT)
            note_move(game, side, origin)
            note_move(game, side, region)


@kernel
def infiltrates(game: Record, kind: int) -> bool:
    gave_it_up = kind == Kind.BAND and game.declared != 0 and not game.bands_infiltrate
    return game.kinds[kind].infiltrates != 0 and not gave_it_up


@kernel
def reach(game: Record, unit: Record) -> tuple[int, int]:
    """The Regions whose Open box a unit can reach, and those where it can go on into a box."""
    kind = game.kinds[unit.kind]
    left = kind.movement - game.box_cost * (unit.box != OPEN)
    if left < 0:
        return 0, 0
    allowed = 0 if kind.static else passable(game, unit.side)
    stops = 0 if infiltrates(game, unit.kind) else game.open[1 - unit.side]
    to_open = frontier = bit(unit.region)
    to_boxes = to_open if left >= game.box_cost else 0
    while frontier and left >= game.region_cost:
        left -= game.region_cost
        entered = 0
        for region in each(frontier):
            entered |= game.regions[region].neighbours
        entered &= allowed & ~to_open
        to_open |= entered
        to_boxes |= entered if left >= game.box_cost else 0
        frontier = entered & ~stops
    return to_open, to_boxes & game.greece
