"""Divisions breaking down and reforming, and LOK units changing mode (9.0)."""

from gcwsim.engine.bits import each
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, MAX_LEVELS, OPEN, Cause, Event, Kind, Metric
from gcwsim.games.greece.play.board import change_face, counters_left, enter, leave
from gcwsim.games.greece.play.stacks import gather, take_affected
from gcwsim.games.greece.players.organizing import (
    choose_brigade,
    chooses_to_break_down,
    chooses_to_reform,
    chooses_to_switch,
)


@kernel
def break_down(game: Record) -> None:
    # Backwards, because a unit that leaves hands its slot to the last in the roster.
    for slot in range(game.unit_count[GOVERNMENT] - 1, -1, -1):
        if counters_left(game, Kind.BRIGADE) < game.brigades_in_division:
            return
        unit = game.units[game.roster[GOVERNMENT, slot]]
        if unit.kind == Kind.DIVISION and chooses_to_break_down(game, unit):
            level, region, box = unit.level, unit.region, unit.box
            game.metrics[Metric.BREAKDOWNS] += 1
            log(game, Event.BREAK_DOWN, GOVERNMENT, (region,))
            leave(game, unit, Cause.REORGANIZATION)
            for _ in range(game.brigades_in_division):
                brigade = enter(game, Kind.BRIGADE, level, region, box, Cause.REORGANIZATION)
                brigade.acted = game.phase


@kernel
def reform(game: Record) -> None:
    """The division takes the lowest level of its brigades, in the box of the last one chosen."""
    for region in each(game.present[GOVERNMENT]):
        while (
            game.regions[region].stacks[GOVERNMENT].brigades >= game.brigades_in_division
            and counters_left(game, Kind.DIVISION)
            and gather(game, GOVERNMENT, region, Kind.BRIGADE) >= game.brigades_in_division
            and chooses_to_reform(game, region)
        ):
            game.metrics[Metric.REFORMS] += 1
            log(game, Event.REFORM, GOVERNMENT, (region,))
            level, box = MAX_LEVELS, OPEN
            for _ in range(game.brigades_in_division):
                brigade = take_affected(game, choose_brigade(game, region))
                level, box = min(level, brigade.level), brigade.box
                leave(game, brigade, Cause.REORGANIZATION)
            enter(game, Kind.DIVISION, level, region, box, Cause.REORGANIZATION).acted = game.phase


@kernel
def change_lok_modes(game: Record) -> None:
    rank = 0
    for slot in range(game.unit_count[GOVERNMENT]):
        unit = game.units[game.roster[GOVERNMENT, slot]]
        if game.kinds[unit.kind].counter != Kind.LOK:
            continue
        if chooses_to_switch(game, unit, rank):
            mode = Kind.COMMANDO if unit.kind == Kind.LOK else Kind.LOK
            change_face(game, unit, mode, unit.level)
            game.metrics[Metric.LOK_SWITCHES] += 1
            log(game, Event.LOK_MODE, GOVERNMENT, (unit.number, mode))
        rank += 1
