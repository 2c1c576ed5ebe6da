"""The Government's choices in mobilization that cost no purchase."""

from gcwsim.engine.bits import each, has, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import DSE, GOVERNMENT, OPEN, Kind, Option
from gcwsim.games.greece.play.reach import vacant_boxes
from gcwsim.games.greece.players.posts import MEAN_OF_A_DIE
from gcwsim.games.greece.players.yes_or_no import allows, can_spare, decides
from gcwsim.games.greece.state import State


@kernel
def _empty_boxes(game: State) -> int:
    empty = 0
    for region in each(game.rules.greece):
        held = game.position.stacks[region, GOVERNMENT].boxes
        empty += size(vacant_boxes(game, GOVERNMENT, region) & ~held)
    return empty


@script_for(ask.breaks_down)
def wants_brigades(game: State, side: int, number: int) -> bool:
    wanted = _empty_boxes(game) >= game.policies[side].break_down
    allowed = allows(game, side, Option.BREAK_DOWN)
    return allowed and decides(game, side, game.position.units[number].region, wanted)


@kernel
def _is_spare(game: State, index: int) -> bool:
    """Whether this brigade of `game.position.affected` could go without leaving a box empty."""
    unit = game.position.units[game.position.affected[index]]
    stack = game.position.stacks[unit.region, GOVERNMENT]
    return unit.box == OPEN or stack.strength[unit.box] > unit.factor


@script_for(ask.reforms)
def wants_a_division(game: State, side: int, region: int) -> bool:
    spare = 0
    for index in range(game.position.affected_count):
        spare += _is_spare(game, index)
    # The division itself can hold the box of one brigade.
    wanted = spare >= game.rules.mobilization.brigades_in_division - 1
    wanted = wanted and _empty_boxes(game) < game.policies[side].break_down
    return allows(game, side, Kind.DIVISION) and decides(game, side, region, wanted)


@script_for(ask.choose_brigade)
def spare_brigade(game: State, side: int, region: int) -> int:
    position = game.position
    if game.policies[side].style == Style.WEIGHTED:
        for index in range(position.affected_count):
            if _is_spare(game, index):
                return position.affected[index]
    return position.affected[pick(game, side, region, position.affected_count)]


@script_for(ask.changes_mode)
def wants_the_other_mode(game: State, side: int, number: int, rank: int) -> bool:
    """`rank` counts the LOK units already asked about in this phase."""
    unit = game.position.units[number]
    is_commando = unit.kind == Kind.COMMANDO
    if not allows(game, side, Kind.COMMANDO):
        return is_commando
    wants_commando = rank + 0.5 < game.policies[side].commandos * game.position.in_play[Kind.LOK]
    return decides(game, side, unit.region, wants_commando != is_commando)


@script_for(ask.choose_resettlement)
def best_resettlement(game: State, side: int, eligible: int) -> int:
    rules, position = game.rules, game.position
    policy = game.policies[side]
    if policy.style == Style.PASSIVE or not allows(game, side, Option.RESETTLEMENT):
        return NONE
    if policy.style == Style.RANDOM:
        choice = pick(game, side, 0, size(eligible) + 1)
        return nth(eligible, choice) if choice < size(eligible) else NONE
    worst = 6 * rules.resettlement.government_dice
    if position.score[side] - worst < policy.reserve or not can_spare(game, side, worst):
        return NONE
    dice = rules.resettlement.government_dice + policy.enemy_points * rules.resettlement.dse_dice
    best, best_region = MEAN_OF_A_DIE * dice, NONE
    for region in each(eligible & position.fronts):
        # A Terrorized Region is already costing what Resettlement would.
        is_free = has(position.terror, region) and not rules.control.counts_twice
        worth = policy.resettle * position.stacks[region, DSE].total
        worth += 0.0 if is_free else policy.terror
        if worth > best:
            best, best_region = worth, region
    return best_region
