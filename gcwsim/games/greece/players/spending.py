"""What a policy buys."""

import numpy as np

from gcwsim.engine.bits import bit, each, has, lowest_bit, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import GOVERNMENT, OPEN, Kind, Option
from gcwsim.games.greece.play.garrisons import (
    counts_in_garrison,
    garrison_shortfall,
    regions_to_garrison,
)
from gcwsim.games.greece.play.purchases import (
    affordable,
    building_sites,
    can_improve,
    entry_boxes,
    own_points,
)
from gcwsim.games.greece.players.posts import box_worth, full_garrison_worth, share_of_garrison
from gcwsim.games.greece.players.yes_or_no import allows, can_spare
from gcwsim.games.greece.state import State


@script_for(ask.choose_purchase)
def best_purchase(game: State, side: int) -> tuple[int, int]:
    """The best value for money, of what is worth more than it takes from the PI."""
    position = game.position
    policy, notes = game.policies[side], game.notes[side]
    if policy.style != Style.WEIGHTED:
        return _random_purchase(game, side) if policy.style == Style.RANDOM else ask.NO_PURCHASE
    best, best_kind, best_unit = 0.0, NONE, NONE
    for kind in each(notes.allowed_kinds):
        if _per_point(game, kind, notes.build_worth[kind]) > best and building_sites(game, kind):
            in_play = position.in_play[kind] / game.rules.kinds[kind].counters
            worth = notes.build_worth[kind] * (1 - policy.crowding * in_play)
            value = _value_for_money(game, kind, worth)
            if value > best:
                best, best_kind = value, kind
    improvable = 0
    for kind in each(notes.improvable_kinds):
        if _per_point(game, kind, notes.level_worth[kind]) > best and affordable(game, kind):
            is_better = _value_for_money(game, kind, notes.level_worth[kind]) > best
            improvable |= bit(kind) if is_better else 0
    for slot in range(position.unit_count[side] if improvable else 0):
        unit = position.units[position.roster[side, slot]]
        if has(improvable, unit.kind) and can_improve(game, unit):
            value = _value_for_money(game, unit.kind, notes.level_worth[unit.kind])
            if value > best:
                best, best_kind, best_unit = value, unit.kind, unit.number
            improvable &= ~bit(unit.kind)  # Another unit of its kind would be no better.
            if not improvable:
                break
    return best_kind, best_unit


@kernel
def _per_point(game: State, kind: int, worth: float) -> float:
    """The most that `_value_for_money` can be, and quicker to find."""
    return worth / (game.rules.kinds[kind].cost + 1)


@kernel
def _value_for_money(game: State, kind: int, worth: float) -> float:
    side, points = game.rules.kinds[kind].side, own_points(game, kind)
    if worth <= points or (
        points and game.position.score[side] - points < game.policies[side].reserve
    ):
        return 0.0
    return _per_point(game, kind, worth) if can_spare(game, side, points) else 0.0


@script_for(ask.choose_site)
def best_site(game: State, side: int, kind: int) -> tuple[int, int]:
    """Where there is a garrison to make up or a box to take, and no Open enemy to fight first."""
    position = game.position
    site = game.notes[side].site
    if game.policies[side].style == Style.RANDOM and site.kind == kind:
        return site.region, site.box
    best, best_region = -np.inf, NONE
    garrisons = regions_to_garrison(game) * (side == GOVERNMENT)
    counts_for, garrison = counts_in_garrison(game, kind), full_garrison_worth(game)
    sites = building_sites(game, kind)
    safe = sites & ~position.open[1 - side]
    sites, vacant = safe if safe else sites, game.rules.greece & ~position.filled
    # The other sites are all worth nothing, so the first stands for them.
    for region in each(sites & (vacant | garrisons) | lowest_bit(sites & ~vacant & ~garrisons)):
        own, worth = position.stacks[region, side], 0.0
        if has(garrisons, region):
            worth = garrison * share_of_garrison(counts_for, garrison_shortfall(game, region))
        if has(vacant, region):
            worth += box_worth(game, side, region, own.boxes) / (1 + own.strength[OPEN])
        best_region, best = region if worth > best else best_region, max(best, worth)
    return best_region, OPEN


@apart
def _random_purchase(game: State, side: int) -> tuple[int, int]:
    """Each counter at each site, each improvement, and stopping are equally likely."""
    position = game.position
    choices, units = 1, position.unit_count[side] * allows(game, side, Option.IMPROVEMENT)
    for kind in each(game.notes[side].allowed_kinds):
        choices += size(building_sites(game, kind))
    for slot in range(units):
        choices += can_improve(game, position.units[position.roster[side, slot]])
    choice, site = pick(game, side, 0, choices), game.notes[side].site
    site.kind = NONE
    for kind in each(game.notes[side].allowed_kinds):
        sites = building_sites(game, kind)
        if choice < size(sites):
            site.kind, site.region = kind, nth(sites, choice)
            boxes = bit(OPEN) if kind == Kind.AIRSTRIKE else entry_boxes(game, side, site.region)
            site.box = nth(boxes, pick(game, side, 0, size(boxes)))
            return kind, NONE
        choice -= size(sites)
    for slot in range(units):
        unit = position.units[position.roster[side, slot]]
        choice -= can_improve(game, unit)
        if choice < 0:
            return unit.kind, unit.number
    return ask.NO_PURCHASE
