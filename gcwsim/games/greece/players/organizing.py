"""The Government's choices in mobilization that cost no purchase."""

from gcwsim.engine.bits import each, has, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, GOVERNMENT, OPEN, Kind, Option
from gcwsim.games.greece.players.posts import MEAN_OF_A_DIE
from gcwsim.games.greece.players.yes_or_no import allows, decides


@kernel
def _empty_boxes(game: Record) -> int:
    empty = 0
    for region in each(game.greece):
        place = game.regions[region]
        empty += size(place.boxes & ~place.stacks[GOVERNMENT].boxes & ~place.stacks[DSE].boxes)
    return empty


@kernel
def chooses_to_break_down(game: Record, unit: Record) -> bool:
    wanted = _empty_boxes(game) >= game.policies[GOVERNMENT].break_down
    allowed = allows(game, GOVERNMENT, Option.BREAK_DOWN)
    return allowed and decides(game, GOVERNMENT, unit.region, wanted)


@kernel
def _is_spare(game: Record, index: int) -> bool:
    """Whether this brigade of `game.affected` could go without leaving a box empty."""
    unit = game.units[game.affected[index]]
    stack = game.regions[unit.region].stacks[GOVERNMENT]
    return unit.box == OPEN or stack.strength[unit.box] > unit.factor


@kernel
def chooses_to_reform(game: Record, region: int) -> bool:
    spare = 0
    for index in range(game.affected_count):
        spare += _is_spare(game, index)
    # The division itself can hold the box of one brigade.
    wanted = spare >= game.brigades_in_division - 1
    wanted = wanted and _empty_boxes(game) < game.policies[GOVERNMENT].break_down
    return allows(game, GOVERNMENT, Kind.DIVISION) and decides(game, GOVERNMENT, region, wanted)


@kernel
def choose_brigade(game: Record, region: int) -> int:
    """Which of `game.affected` joins a reforming division next."""
    if game.policies[GOVERNMENT].style == Style.WEIGHTED:
        for index in range(game.affected_count):
            if _is_spare(game, index):
                return index
    return pick(game, GOVERNMENT, region, game.affected_count)


@kernel
def chooses_to_switch(game: Record, unit: Record, rank: int) -> bool:
    """`rank` counts the LOK units already asked about in this phase."""
    is_commando = unit.kind == Kind.COMMANDO
    if not allows(game, GOVERNMENT, Kind.COMMANDO):
        return is_commando
    wants_commando = rank + 0.5 < game.policies[GOVERNMENT].commandos * game.in_play[Kind.LOK]
    return decides(game, GOVERNMENT, unit.region, wants_commando != is_commando)


@kernel
def choose_resettlement(game: Record, eligible: int) -> int:
    """A Region, or NONE."""
    policy = game.policies[GOVERNMENT]
    if policy.style == Style.PASSIVE or not allows(game, GOVERNMENT, Option.RESETTLEMENT):
        return NONE
    if policy.style == Style.RANDOM:
        choice = pick(game, GOVERNMENT, 0, size(eligible) + 1)
        return nth(eligible, choice) if choice < size(eligible) else NONE
    if game.score[GOVERNMENT] - 6 * game.resettlement_government_dice < policy.reserve:
        return NONE
    dice = game.resettlement_government_dice + policy.enemy_points * game.resettlement_dse_dice
    best, best_region = MEAN_OF_A_DIE * dice, NONE
    for region in each(eligible & game.fronts):
        # A Terrorized Region is already costing what Resettlement would.
        is_free = has(game.terror, region) and not game.counts_twice
        worth = policy.resettle * game.regions[region].stacks[DSE].total
        worth += 0.0 if is_free else policy.terror
        if worth > best:
            best, best_region = worth, region
    return best_region
