"""Which mobile units the Government sends on a Flush or a React."""

from gcwsim.engine.bits import bit, each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission
from gcwsim.games.algeria.forces import (
    AN_ELITE,
    ARMY,
    DIVISIONS,
    ELITES,
    count,
    first_kind,
    headcount,
    one,
    total,
)
from gcwsim.games.algeria.options import (
    free_helicopters,
    lift_cost,
    ready,
)
from gcwsim.games.algeria.policies.lists import enlist
from gcwsim.games.algeria.policies.odds import control_gain
from gcwsim.games.algeria.policies.worth import hunt_worth

WORTH_A_LIFT = 0.1
"""What a Helicopter point must add, to be used now and not saved."""


@kernel
def can_lift_elite(game: Record) -> bool:
    return bool(game.plan.elites != 0 and game.rules.helicopters.elite <= free_helicopters(game))


@kernel
def local_group(game: Record, area: int) -> int:
    """The most of the units on the spot that may act together."""
    units = ready(game, area)
    if not units or game.force[0, area] & DIVISIONS:
        return units
    return units & ELITES if units & ELITES else one(first_kind(units))


@kernel
def muster(game: Record, mission: int, area: int, prey: int) -> float:
    """List a group for a Flush or a React in `plan.group`, and return what it can expect."""
    plan, rules, flushing = game.plan, game.rules, mission == Mission.FLUSH
    force = local_group(game, area)
    if force and not flushing and headcount(prey) == 1:
        force = one(first_kind(force))
    firepower, contact = total(force, rules.firepower), total(force, rules.contact_rating)
    worth = hunt_worth(game, area, prey, firepower, contact if flushing else NONE) if force else 0.0
    helicopters, plan.group_size, unlisted = free_helicopters(game), 0, force
    for box in (Box.OPS, Box.PTL):
        units = game.units[area, box] & ARMY
        while units and unlisted:
            kind = first_kind(units)
            units -= one(kind)
            if not count(unlisted, kind):
                continue
            unlisted -= one(kind)
            flies = 0
            if flushing and lift_cost(game, kind) <= helicopters:
                better = hunt_worth(
                    game, area, prey, firepower, contact + rules.helicopters.contact
                )
                if better - worth > WORTH_A_LIFT * lift_cost(game, kind):
                    flies, worth = 1, better
                    contact += rules.helicopters.contact
                    helicopters -= lift_cost(game, kind)
            enlist(game, area, box, kind, flies)

    # Elite brigades fly in from wherever they can be spared, while each adds enough.
    if (force & ~ELITES and not game.force[0, area] & DIVISIONS) or (force and not flushing):
        return worth
    for home in each(plan.elites & ~bit(area)):
        spare, counted = ready(game, home) & ELITES, game.strength[GOVERNMENT, home]
        in_ops = count(game.units[home, Box.OPS], Kind.ELITE)
        if not spare:
            plan.elites &= ~bit(home)
        while spare and rules.helicopters.elite <= helicopters:
            spare -= AN_ELITE
            more = rules.contact_rating[Kind.ELITE] + rules.helicopters.contact
            stronger = firepower + rules.firepower[Kind.ELITE]
            better = hunt_worth(game, area, prey, stronger, contact + more if flushing else NONE)
            weight = rules.control_count[Kind.ELITE]
            lost = plan.stake * control_gain(game, counted, game.strength[FLN, home], -weight)
            if plan.group_size and better - worth <= WORTH_A_LIFT:
                return worth
            if better - worth + lost <= 0:
                break
            enlist(game, home, Box.OPS if in_ops > 0 else Box.PTL, Kind.ELITE, 1)
            worth, firepower, contact = better, stronger, contact + more
            helicopters -= rules.helicopters.elite
            counted, in_ops = counted - weight, in_ops - 1
            if not flushing:
                return worth
    return worth
