"""Which units the Government activates, and where it sends them. One plan settles both."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import Style
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Order, Stock
from gcwsim.games.algeria.play.forces import ARMY, first_kind, one
from gcwsim.games.algeria.players.at_random import random_activation, random_postings
from gcwsim.games.algeria.players.government_building import border_worth, home_box, mode_for
from gcwsim.games.algeria.players.lists import post
from gcwsim.games.algeria.players.odds import control_gain
from gcwsim.games.algeria.players.posts import (
    appraise,
    besieging,
    best_post,
    hunting,
    patrolling,
    role_of,
)

INERTIA = 0.05
"""What a new post must gain over the old, so that units do not trade places for nothing."""


@kernel
def plan_activation(game: Record) -> int:
    """Fill `plan.activate` and `plan.border_zone`. Returns the areas with units to activate."""
    weights, plan = game.government, game.plan
    plan.border_zone = 0
    if weights.style != Style.WEIGHTED:
        return random_activation(game) if weights.style == Style.RANDOM else 0
    funds = max(0, 100 * int(game.score[GOVERNMENT] - weights.floor))
    upkeep = game.rules.border_upkeep
    bites = game.rules.border_modifier[game.stock[Stock.BORDER_ZONE]] < 0
    allowed = bites and upkeep <= funds and not has(weights.forbidden, Order.BORDER_ZONE)
    if allowed and plan.unrest * border_worth(game) > weights.horizon * plan.price * upkeep * 0.01:
        plan.border_zone, funds = 1, funds - upkeep

    areas, seats, counts = 0, game.stock[Stock.HELICOPTER], game.rules.control_count
    for area in each(game.occupied[GOVERNMENT, Box.OC]):
        idle, plan.activate[area] = game.units[area, Box.OC] & ARMY, 0
        while idle:
            kind = first_kind(idle)
            idle -= one(kind)
            to_kind, upkeep = mode_for(game, kind), game.rules.upkeep[kind]
            airborne = kind == Kind.ELITE and seats >= game.rules.helicopters.elite
            to_area, gain = weigh_posting(
                game, area, kind, weights.airborne * plan.unrest * airborne
            )
            if upkeep <= funds and gain > upkeep * 0.01 * plan.price:
                funds -= upkeep
                seats -= airborne * game.rules.helicopters.elite
                plan.activate[area] += one(kind)
                areas |= bit(area)
                box = home_box(game) if to_area == area else Box.OPS
                post(game, area, Box.OPS, kind, to_area, box, to_kind)
                plan.patrols[area] += box == Box.PTL
                plan.hunters[to_area] += 1
                plan.besiegers[to_area] += kind == Kind.ELITE
            elif to_kind != kind and game.rules.deployment.idle_divisions_change_mode:
                to_area = area
                post(game, area, Box.OC, kind, area, Box.OC, to_kind)
            else:
                continue
            plan.counts[area] -= counts[kind]
            plan.counts[to_area] += counts[to_kind]
            for changed in each(bit(area) | bit(to_area)):
                appraise(game, changed)
    return areas


@kernel
def weigh_posting(game: Record, area: int, kind: int, on_call: float) -> tuple[int, float]:
    """Where a unit would serve best if activated, and what that gains over sitting idle."""
    plan, counts, to_kind = game.plan, game.rules.control_count, mode_for(game, kind)
    own, enemy = plan.counts[area], game.strength[FLN, area]
    hunt = max(hunting(game, area) * plan.duel[kind], on_call)
    stay = patrolling(game, area) + (
        max(hunt, besieging(game, area)) if kind == Kind.ELITE else hunt
    )
    if not game.rules.deployment.idle_divisions_change_mode:
        stay += plan.stake * control_gain(game, own, enemy, counts[to_kind] - counts[kind])
    role = role_of(to_kind)
    to_area = best_post(game, role)
    leave = plan.stake * control_gain(game, own, enemy, -counts[kind])
    leave += plan.appeal[role, to_area] - INERTIA
    return (to_area, leave) if to_area != area and leave > stay else (area, stay)


@kernel
def plan_postings(game: Record) -> int:
    """Returns the length of `plan.posting`, which a weighted policy filled in Reinforcement."""
    if game.government.style == Style.RANDOM:
        random_postings(game)
    elif game.logging:
        sort_postings(game)
    return game.plan.postings


@kernel
def sort_postings(game: Record) -> None:
    """A replay tells them area by area, and those that leave before those that stay."""
    rows = game.plan.posting
    for last in range(1, game.plan.postings):
        for row in range(last, 0, -1):
            a, b = rows[row - 1], rows[row]
            if (a[1], a[0], a[2], a[0] == a[3]) <= (b[1], b[0], b[2], b[0] == b[3]):
                break
            for field in range(6):
                a[field], b[field] = b[field], a[field]
