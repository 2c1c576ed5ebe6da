"""Which units the Government activates, and where it sends them. One plan settles both."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Order, Stock
from gcwsim.games.algeria.play.forces import count, first_kind, like, one
from gcwsim.games.algeria.play.options import can_activate
from gcwsim.games.algeria.players.area_worths import (
    appraise,
    besieging,
    best_post,
    hunting,
    patrolling,
    role_of,
    survey,
    worth_in,
)
from gcwsim.games.algeria.players.forced_choices import any_of
from gcwsim.games.algeria.players.government_building import border_worth, home_box, mode_for
from gcwsim.games.algeria.players.government_upkeep import INERTIA, best_free_post
from gcwsim.games.algeria.players.odds import control_gain
from gcwsim.games.algeria.players.random_choices import random_activation
from gcwsim.games.algeria.players.worths import least_psl, stake_at
from gcwsim.games.algeria.state import State


@script_for(ask.activates)
def activates(game: State, side: int, item: int, area: int) -> int:
    notes, style = game.government_notes, game.government.style
    if style == Style.PASSIVE:
        return 0
    if notes.activation_planned != game.dice.epoch:
        notes.activation_planned, notes.border_zone, notes.transfer_count = (
            game.dice.epoch,
            False,
            0,
        )
        if style == Style.RANDOM:
            random_activation(game)
        else:
            plan_activation(game)
    if item == Order.BORDER_ZONE:
        return 1 if notes.border_zone else 0
    if not count(game, notes.activate[area], item) or not can_activate(game, item):
        return 0
    notes.activate[area] -= one(game, item)
    return 1


@apart
def plan_activation(game: State) -> None:
    """Fill `notes.border_zone`, `notes.activate` and `notes.transfers`."""
    position = game.position
    weights, notes = game.government, game.government_notes
    if notes.surveyed != game.dice.epoch:
        survey(game)
    funds = max(0, 100 * int(position.score[GOVERNMENT] - least_psl(game)))
    upkeep = game.rules.upkeep[Order.BORDER_ZONE]
    bites = game.rules.border_modifier[position.stock[Stock.BORDER_ZONE]] < 0
    allowed = bites and upkeep <= funds and not has(weights.forbidden, Order.BORDER_ZONE)
    if (
        allowed
        and notes.unrest * border_worth(game) > weights.horizon * notes.price * upkeep * 0.01
    ):
        notes.border_zone, funds = True, funds - upkeep

    seats, counts = position.stock[Stock.HELICOPTER], game.rules.control_count
    for area in each(position.occupied[GOVERNMENT, Box.OC]):
        idle, notes.activate[area] = position.units[area, Box.OC] & game.rules.army, 0
        while idle:
            kind = first_kind(game, idle)
            idle -= one(game, kind)
            to_kind, upkeep = mode_for(game, kind), game.rules.upkeep[kind]
            airborne = like(game, kind) == Kind.ELITE and seats >= game.rules.helicopters.elite
            to_area, gain = weigh_posting(
                game, area, kind, weights.airborne * notes.unrest * airborne
            )
            if upkeep <= funds and gain > upkeep * 0.01 * notes.price:
                funds -= upkeep
                seats -= airborne * game.rules.helicopters.elite
                notes.activate[area] += one(game, kind)
                if to_area == area:
                    notes.patrols[area] += home_box(game) == Box.PTL
                else:
                    transfer = notes.transfers[notes.transfer_count]
                    transfer.kind, transfer.area, transfer.to_area = to_kind, area, to_area
                    notes.transfer_count += 1
                notes.hunters[to_area] += 1
                notes.besiegers[to_area] += like(game, kind) == Kind.ELITE
            elif to_kind != kind and game.rules.deployment.idle_divisions_change_mode:
                to_area = area
            else:
                continue
            notes.counts[area] -= counts[kind]
            notes.counts[to_area] += counts[to_kind]
            for changed in each(bit(area) | bit(to_area)):
                appraise(game, changed)


@kernel
def weigh_posting(game: State, area: int, kind: int, on_call: float) -> tuple[int, float]:
    """Where a unit would serve best if activated, and what that gains over sitting idle."""
    notes, counts, to_kind = game.government_notes, game.rules.control_count, mode_for(game, kind)
    own, enemy = notes.counts[area], game.position.strength[FLN, area]
    hunt = max(hunting(game, area) * notes.duel[kind], on_call)
    stay = patrolling(game, area) + (
        max(hunt, besieging(game, area)) if like(game, kind) == Kind.ELITE else hunt
    )
    if not game.rules.deployment.idle_divisions_change_mode:
        stay += stake_at(game, area) * control_gain(
            game, own, enemy, counts[to_kind] - counts[kind]
        )
    to_area = best_post(game, role_of(game, to_kind))
    leave = stake_at(game, area) * control_gain(game, own, enemy, -counts[kind])
    leave += worth_in(game, to_kind, to_area) - INERTIA
    return (to_area, leave) if to_area != area and leave > stay else (area, stay)


@script_for(ask.disperses)
def disperses(game: State, side: int, kind: int, area: int, box: int, neutralized: int) -> bool:
    weights = game.government
    if weights.style == Style.WEIGHTED and not neutralized:
        return mode_for(game, kind) == Kind.DISPERSED
    if weights.style == Style.RANDOM and not has(weights.forbidden, Kind.DISPERSED):
        return pick(game, side, area, 2) > 0
    return kind == Kind.DISPERSED


@script_for(ask.choose_post)
def choose_post(game: State, side: int, kind: int, area: int) -> tuple[int, int]:
    """A unit stays, unless one of its kind there was activated to go elsewhere."""
    notes = game.government_notes
    if game.government.style == Style.RANDOM and pick(game, side, area, 2):
        patrols = game.rules.deployment.patrol_anywhere and pick(game, side, area, 2) > 0
        return any_of(game, side, game.rules.map.algeria), home_box(game) if patrols else Box.OPS
    if game.government.style == Style.WEIGHTED and game.rules.reinforcement.upkeep:
        return best_free_post(game, kind)
    for index in range(notes.transfer_count if notes.activation_planned == game.dice.epoch else 0):
        transfer = notes.transfers[index]
        if transfer.area == area and transfer.kind == kind:
            transfer.area = NONE
            return transfer.to_area, Box.OPS
    return area, home_box(game)
