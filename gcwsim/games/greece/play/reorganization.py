"""Divisions breaking down and reforming, and LOK units changing mode (9.0).

A designer's own types do none of these, since each has counters of its own.
"""

from gcwsim.engine.bits import bit, each
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.greece.codes import GOVERNMENT, MAX_LEVELS, OPEN, Cause, Event, Kind, Metric
from gcwsim.games.greece.decisions import breaks_down, changes_mode, choose_brigade, reforms
from gcwsim.games.greece.play.board import change_face, counters_left, enter, leave, room_in
from gcwsim.games.greece.play.stacks import gather, take_affected
from gcwsim.games.greece.state import State


@kernel
def break_down(game: State) -> None:
    # Backwards, because a unit that leaves hands its slot to the last in the roster.
    position, brigades = game.position, game.rules.mobilization.brigades_in_division
    for slot in range(position.unit_count[GOVERNMENT] - 1, -1, -1):
        if counters_left(game, Kind.BRIGADE) < brigades:
            return
        unit = position.units[position.roster[GOVERNMENT, slot]]
        if unit.kind != Kind.DIVISION or room_in(game, GOVERNMENT, unit.region) + 1 < brigades:
            continue
        if breaks_down(game, GOVERNMENT, unit.number):
            level, region, box = unit.level, unit.region, unit.box
            game.journal.metrics[Metric.BREAKDOWNS] += 1
            log(game, Event.BREAK_DOWN, GOVERNMENT, (region,))
            leave(game, unit, Cause.REORGANIZATION)
            for _ in range(brigades):
                brigade = enter(game, Kind.BRIGADE, level, region, box, Cause.REORGANIZATION)
                brigade.acted = position.phase


@kernel
def reform(game: State) -> None:
    """The division takes the lowest level of its brigades, in the box of the last one chosen."""
    rules, position = game.rules, game.position
    for region in each(position.present[GOVERNMENT]):
        while (
            position.stacks[region, GOVERNMENT].brigades >= rules.mobilization.brigades_in_division
            and counters_left(game, Kind.DIVISION)
            and gather(game, GOVERNMENT, region, bit(Kind.BRIGADE))
            >= rules.mobilization.brigades_in_division
            and reforms(game, GOVERNMENT, region)
        ):
            game.journal.metrics[Metric.REFORMS] += 1
            log(game, Event.REFORM, GOVERNMENT, (region,))
            level, box = MAX_LEVELS, OPEN
            for _ in range(rules.mobilization.brigades_in_division):
                brigade = take_affected(game, choose_brigade(game, GOVERNMENT, region))
                level, box = min(level, brigade.level), brigade.box
                leave(game, brigade, Cause.REORGANIZATION)
            enter(
                game, Kind.DIVISION, level, region, box, Cause.REORGANIZATION
            ).acted = position.phase


@kernel
def change_lok_modes(game: State) -> None:
    position = game.position
    rank = 0
    for slot in range(position.unit_count[GOVERNMENT]):
        unit = position.units[position.roster[GOVERNMENT, slot]]
        if game.rules.kinds[unit.kind].counter != Kind.LOK:
            continue
        if changes_mode(game, GOVERNMENT, unit.number, rank):
            mode = Kind.COMMANDO if unit.kind == Kind.LOK else Kind.LOK
            change_face(game, unit, mode, unit.level)
            game.journal.metrics[Metric.LOK_SWITCHES] += 1
            log(game, Event.LOK_MODE, GOVERNMENT, (unit.number, mode))
        rank += 1
