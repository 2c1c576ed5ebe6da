"""An owner's choices once the die is cast: who suffers, where to retreat, who advances."""

from gcwsim.engine.bits import each, has, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import OPEN
from gcwsim.games.greece.players.attack_odds import unit_worth
from gcwsim.games.greece.players.yes_or_no import decides
from gcwsim.games.greece.state import State


@script_for(ask.choose_affected)
def best_affected(game: State, side: int, levels: int) -> int:
    position, affected = game.position, game.position.affected
    if position.affected_count == 1:
        return affected[0]
    if game.policies[side].style != Style.WEIGHTED:
        return affected[
            pick(game, side, position.units[affected[0]].region, position.affected_count)
        ]
    best, best_number = 0, NONE
    for index in range(position.affected_count):
        unit = position.units[affected[index]]
        kind = game.rules.kinds[unit.kind]
        left = unit_worth(kind, unit.level + levels) if levels else 0
        # The loss of the counter itself costs its post too.
        change = left - unit_worth(kind, unit.level) - (left == 0)
        if best_number == NONE or change > best:
            best, best_number = change, unit.number
    return best_number


@script_for(ask.choose_retreat)
def safest_retreat(game: State, side: int, number: int, routes: int) -> int:
    unit, stacks = game.position.units[number], game.position.stacks
    may_stay = has(routes, unit.region)
    style = game.policies[side].style
    if may_stay and (style == Style.PASSIVE or (style == Style.WEIGHTED and unit.box != OPEN)):
        return unit.region
    if style != Style.WEIGHTED:
        return nth(routes, pick(game, side, unit.region, size(routes)))
    best, best_region = 0, NONE
    for region in each(routes):
        safety = stacks[region, side].strength[OPEN] - stacks[region, 1 - side].total
        if best_region == NONE or safety > best:
            best, best_region = safety, region
    return best_region


@script_for(ask.advances)
def wants_the_box(game: State, side: int, number: int, box: int) -> bool:
    region = game.position.units[number].region
    return decides(game, side, region, game.position.stacks[region, side].strength[box] == 0)
