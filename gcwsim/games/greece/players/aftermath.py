"""An owner's choices once the die is cast: who suffers, where to retreat, who advances."""

from gcwsim.engine.bits import each, has, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import OPEN
from gcwsim.games.greece.players.attack_odds import unit_worth
from gcwsim.games.greece.players.yes_or_no import decides


@kernel
def choose_affected(game: Record, levels: int) -> int:
    """Which of `game.affected` moves by `levels`, or is eliminated if that is 0."""
    first = game.units[game.affected[0]]
    if game.affected_count == 1:
        return 0
    if game.policies[first.side].style != Style.WEIGHTED:
        return pick(game, first.side, first.region, game.affected_count)
    best, best_index = 0, NONE
    for index in range(game.affected_count):
        unit = game.units[game.affected[index]]
        kind = game.kinds[unit.kind]
        left = unit_worth(kind, unit.level + levels) if levels else 0
        # The loss of the counter itself costs its post too.
        change = left - unit_worth(kind, unit.level) - (left == 0)
        if best_index == NONE or change > best:
            best, best_index = change, index
    return best_index


@kernel
def choose_retreat(game: Record, unit: Record, routes: int) -> int:
    """One of `routes`, which hold the unit's own Region if it may stay."""
    side, may_stay = unit.side, has(routes, unit.region)
    style = game.policies[side].style
    if may_stay and (style == Style.PASSIVE or (style == Style.WEIGHTED and unit.box != OPEN)):
        return unit.region
    if style != Style.WEIGHTED:
        return nth(routes, pick(game, side, unit.region, size(routes)))
    best, best_region = 0, NONE
    for region in each(routes):
        stacks = game.regions[region].stacks
        safety = stacks[side].strength[OPEN] - stacks[1 - side].total
        if best_region == NONE or safety > best:
            best, best_region = safety, region
    return best_region


@kernel
def chooses_to_advance(game: Record, unit: Record, box: int) -> bool:
    is_empty = game.regions[unit.region].stacks[unit.side].strength[box] == 0
    return decides(game, unit.side, unit.region, is_empty)
