"""What a designer's house rules do to the Greek map. The chart sheet has none."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE
from gcwsim.engine.house_rules import house_rules_step
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Units
from gcwsim.games.greece.codes import OPEN, Cause
from gcwsim.games.greece.decisions import choose_affected
from gcwsim.games.greece.play.board import (
    counters_left,
    enter,
    full_regions,
    is_front,
    leave,
    passable,
    set_terror,
    settled,
)
from gcwsim.games.greece.play.reach import vacant_boxes
from gcwsim.games.greece.play.stacks import take_affected
from gcwsim.games.greece.state import State


@kernel
def _set_terror(game: State, region: int, is_placed: bool) -> None:
    set_terror(game, NONE, region, is_placed)


@kernel
def _take_off(game: State, units: Units) -> None:
    """Their owner picks them. A LOK unit is one counter in either mode."""
    position, wanted = game.position, game.rules.kinds[units.kind]
    position.affected_count = 0
    for slot in range(position.unit_count[wanted.side]):
        unit = position.units[position.roster[wanted.side, slot]]
        is_such = game.rules.kinds[unit.kind].counter == wanted.counter
        if is_such and units.region in (NONE, unit.region):
            position.affected[position.affected_count] = unit.number
            position.affected_count += 1
    for _ in range(min(units.count, position.affected_count)):
        unit = take_affected(game, choose_affected(game, wanted.side, 0))
        leave(game, unit, Cause.HOUSE_RULE)


@kernel
def _bring_on(game: State, units: Units) -> tuple[int, bool]:
    """They go to the Open box if the enemy holds theirs."""
    side = game.rules.kinds[units.kind].side
    box = units.box if has(vacant_boxes(game, side, units.region), units.box) else OPEN
    for arrived in range(units.count):
        allowed = passable(game, side) & ~full_regions(game, side)
        if is_front(game, units.kind):
            allowed &= settled(game) & ~game.position.fronts
        if not counters_left(game, units.kind) or not has(allowed, units.region):
            return arrived, has(allowed, units.region)
        enter(game, units.kind, units.level, units.region, box, Cause.HOUSE_RULE)
    return units.count, False


house_rules = house_rules_step(_set_terror, _take_off, _bring_on)
