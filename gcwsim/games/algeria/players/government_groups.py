"""Which mobile units the Government sends on a Flush or a React."""

import math

from gcwsim.engine.bits import bit, each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Mission
from gcwsim.games.algeria.decisions import NO_UNIT
from gcwsim.games.algeria.play.forces import (
    count,
    first_kind,
    first_unit,
    headcount,
    kinds_in,
    one,
    total,
)
from gcwsim.games.algeria.play.task_force import (
    any_may_combine,
    can_muster,
    free_helicopters,
    lift_cost,
    may_enlist,
    may_lead,
    needs_leader,
    ready,
)
from gcwsim.games.algeria.players.odds import control_gain
from gcwsim.games.algeria.players.worths import hunt_worth, stake_at
from gcwsim.games.algeria.state import State

UNKNOWN = -math.inf
"""A worth that has not been worked out yet."""


@kernel
def begin_group(game: State, mission: int, area: int) -> None:
    notes = game.government_notes
    notes.group_mission, notes.group_area, notes.group_size, notes.named = mission, area, 0, 0


@kernel
def enlist(game: State, home: int, box: int, kind: int, airmobile: int) -> None:
    member = game.government_notes.group[game.government_notes.group_size]
    member.kind, member.home, member.box, member.airmobile = kind, home, box, airmobile
    game.government_notes.group_size += 1


@kernel
def put_leader_first(game: State) -> bool:
    """A group that has no unit which may lead it is struck off."""
    notes = game.government_notes
    first = notes.group[0]
    for index in range(notes.group_size):
        other = notes.group[index]
        if may_lead(game, notes.group_mission, notes.group_area, other.home, other.box):
            first.kind, other.kind = other.kind, first.kind
            first.home, other.home = other.home, first.home
            first.box, other.box = other.box, first.box
            first.airmobile, other.airmobile = other.airmobile, first.airmobile
            return True
    notes.group_size = 0
    return False


@apart
def any_member(game: State, mission: int, area: int) -> tuple[int, int, int, int]:
    """A unit for a mission that another player chose, from the spot if there is one."""
    for airmobile in range(2):
        for box in (Box.OPS, Box.PTL):
            for home in each(game.position.occupied[GOVERNMENT, box]):
                for kind in each(kinds_in(game, game.position.units[home, box])):
                    if may_enlist(game, mission, area, (kind, home, box, airmobile)):
                        return kind, home, box, airmobile
    return NO_UNIT


@kernel
def can_lift_elite(game: State) -> bool:
    return game.government_notes.elites != 0 and game.rules.helicopters.elite <= free_helicopters(
        game
    )


@kernel
def local_group(game: State, area: int) -> int:
    """The most of the units on the spot that may act together."""
    units = ready(game, area)
    if not units or any_may_combine(game, area):
        return units
    return units & game.rules.elites if units & game.rules.elites else first_unit(game, units)


@kernel
def muster(game: State, mission: int, area: int, prey: int) -> float:
    """List a group for a Flush or a React in `notes.group`, and return what it can expect."""
    rules, flushing = game.rules, mission == Mission.FLUSH
    force, helicopters = local_group(game, area), free_helicopters(game)
    begin_group(game, mission, area)
    if needs_leader(game, mission) and not can_muster(game, mission, area):
        return 0.0
    if not force:
        return fly_in(game, area, prey, 0, 0 if flushing else NONE, helicopters, 0.0)
    if not flushing and headcount(game, prey) == 1:
        force = first_unit(game, force)
    contact = total(game, force, rules.contact_rating) if flushing else NONE
    worth, better = hunt_worth(game, area, prey, force, contact), UNKNOWN
    unlisted, in_ops = force, game.position.units[area, Box.OPS]
    while unlisted:
        kind = first_kind(game, unlisted)
        box = Box.OPS if count(game, in_ops, kind) else Box.PTL
        unlisted, in_ops = unlisted - one(game, kind), in_ops - one(game, kind) * (box == Box.OPS)
        # Helicopters sharpen the contact even of a unit that is already there.
        flies, cost = False, lift_cost(game, kind)
        if flushing and cost <= helicopters:
            sharper = contact + rules.helicopters.contact
            if better == UNKNOWN:
                better = hunt_worth(game, area, prey, force, sharper)
            flies = better - worth > game.government.lift * cost
            if flies:
                worth, better, contact, helicopters = better, UNKNOWN, sharper, helicopters - cost
        enlist(game, area, box, kind, 1 if flies else 0)
    if not put_leader_first(game):
        return 0.0
    if flushing and (any_may_combine(game, area) or not force & ~rules.elites):
        return fly_in(game, area, prey, force, contact, helicopters, worth)
    return worth


@kernel
def fly_in(
    game: State, area: int, prey: int, force: int, contact: int, helicopters: int, worth: float
) -> float:
    """Add elite brigades from wherever they can be spared, while each adds enough to `worth`.

    A React, whose `contact` is NONE, takes only one.
    """
    notes, rules, position = game.government_notes, game.rules, game.position
    lift, weighed, better, sharper = rules.helicopters.elite, NONE, 0.0, contact
    for home in each(notes.elites & ~bit(area) if lift <= helicopters else 0):
        spare, in_ops = (
            ready(game, home) & rules.elites & rules.airmobile,
            position.units[home, Box.OPS],
        )
        own, enemy = position.strength[GOVERNMENT, home], position.strength[FLN, home]
        notes.elites &= ~((spare == 0) * bit(home))
        while spare:
            kind = first_kind(game, spare)
            unit, weight = one(game, kind), rules.control_count[kind]
            if kind != weighed:
                if contact != NONE:
                    sharper = contact + rules.contact_rating[kind] + rules.helicopters.contact
                weighed, better = kind, hunt_worth(game, area, prey, force + unit, sharper)
            if better - worth <= (game.government.lift if notes.group_size else 0.0):
                return worth
            if better - worth + stake_at(game, home) * control_gain(game, own, enemy, -weight) <= 0:
                break
            box = Box.OPS if count(game, in_ops, kind) else Box.PTL
            enlist(game, home, box, kind, 1)
            spare, in_ops, own = spare - unit, in_ops - unit * (box == Box.OPS), own - weight
            force, contact, worth, weighed = force + unit, sharper, better, NONE
            helicopters -= lift
            if contact == NONE or lift > helicopters:
                return worth
    return worth
