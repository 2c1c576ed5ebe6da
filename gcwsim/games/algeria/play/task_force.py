"""Which of the Government's units can run a mission, alone or together."""

from gcwsim.engine.bits import each, has
from gcwsim.engine.kernel import kernel
from gcwsim.games.algeria.codes import MAX_POINTS, Box, Kind, Mission, Stock
from gcwsim.games.algeria.play.forces import count, headcount, kinds_in, like, one
from gcwsim.games.algeria.play.options import (
    can_afford,
    everyone,
    exposed_areas,
    police_mission_areas,
)
from gcwsim.games.algeria.state import State


@kernel
def ready(game: State, area: int) -> int:
    """The Government's mobile units that can still act."""
    return (
        game.position.units[area, Box.OPS] + game.position.units[area, Box.PTL]
    ) & game.rules.army


@kernel
def ready_anywhere(game: State) -> int:
    return (game.position.in_pile[Box.OPS] + game.position.in_pile[Box.PTL]) & game.rules.army


@kernel
def can_run(game: State, mission: int, area: int) -> bool:
    """Whether the Government can run a mission of its own choosing in an area now."""
    if mission == Mission.FLUSH:
        has_prey = has(exposed_areas(game), area)
        return has_prey and can_afford(game, mission) and can_muster(game, mission, area)
    by_police = Mission.INTELLIGENCE <= mission <= Mission.RESETTLEMENT
    has_police = game.position.units[area, Box.PTL] & game.rules.police > 0
    return by_police and has_police and has(police_mission_areas(game, mission), area)


@kernel
def can_muster(game: State, mission: int, area: int) -> bool:
    """Whether any unit could Flush or React in an area."""
    position = game.position
    if needs_leader(game, mission):
        in_ops = position.units[area, Box.OPS] & game.rules.army
        return (in_ops if mission == Mission.FLUSH else ready(game, area)) > 0
    if ready(game, area):
        return True
    for kind in each(kinds_in(game, ready_anywhere(game))):
        if lift_cost(game, kind) <= free_helicopters(game) and may_fly_to(game, kind, area):
            return True
    for home in each(position.airfields):
        for kind in each(kinds_in(game, ready(game, home))):
            if fare(game, kind, home) <= free_helicopters(game) and may_fly_to(game, kind, area):
                return True
    return False


@kernel
def may_enlist(game: State, mission: int, area: int, unit: tuple[int, int, int, int]) -> bool:
    """Whether a unit can join those that have already, by helicopter if it is airmobile."""
    kind, home, box, airmobile = unit
    if box not in (Box.OPS, Box.PTL) or not count(
        game, game.position.units[home, box] & game.rules.army, kind
    ):
        return False
    if mission == Mission.SUPPRESSION:
        return like(game, kind) == Kind.ELITE and home == area and not airmobile
    if airmobile and fare(game, kind, home) > free_helicopters(game):
        return False
    if not game.position.task_force and not may_lead(game, mission, area, home, box):
        return False
    arrives = home == area or (airmobile > 0 and may_fly_to(game, kind, area))
    return arrives and is_group(game, area, game.position.task_force + one(game, kind))


@kernel
def needs_leader(game: State, mission: int) -> bool:
    """Whether a Flush or React must have a unit that is there already. It is named first."""
    if mission != Mission.REACT:
        return mission == Mission.FLUSH and game.rules.flush.from_ops
    rules, is_strike = game.rules.react, game.position.provocation == Mission.STRIKE
    return not rules.airmobile_alone or (is_strike and not rules.airmobile_alone_to_strike)


@kernel
def may_lead(game: State, mission: int, area: int, home: int, box: int) -> bool:
    is_on_the_spot = home == area and (box == Box.OPS or mission == Mission.REACT)
    return is_on_the_spot or not needs_leader(game, mission)


@kernel
def is_enough(game: State, mission: int) -> bool:
    """Whether the mission can go ahead with those that have joined."""
    return mission == Mission.SUPPRESSION or game.position.task_force > 0


@kernel
def is_group(game: State, area: int, force: int) -> bool:
    """Whether these units may Flush or React together."""
    return (
        any_may_combine(game, area) or not force & ~game.rules.elites or headcount(game, force) == 1
    )


@kernel
def may_fly_to(game: State, kind: int, area: int) -> bool:
    return like(game, kind) == Kind.ELITE or any_may_combine(game, area)


@kernel
def any_may_combine(game: State, area: int) -> bool:
    has_division = everyone(game, area) & game.rules.divisions > 0
    return has_division or not game.rules.flush.groups_need_division


@kernel
def lift_cost(game: State, kind: int) -> int:
    """In Helicopter points. For a unit that is never airmobile it is more than there can be."""
    rules = game.rules
    if not one(game, kind) & rules.airmobile:
        return MAX_POINTS + 1
    return rules.helicopters.elite if like(game, kind) == Kind.ELITE else rules.helicopters.others


@kernel
def fare(game: State, kind: int, home: int) -> int:
    """`lift_cost`, or nothing for a unit that is airmobile already this turn."""
    return 0 if count(game, game.position.airborne[home], kind) else lift_cost(game, kind)


@kernel
def is_aloft(game: State, kind: int, home: int, airmobile: int) -> bool:
    """Whether the unit that is named is one that is airmobile already."""
    aloft = count(game, game.position.airborne[home], kind)
    return aloft > 0 and (airmobile > 0 or aloft == count(game, ready(game, home), kind))


@kernel
def free_helicopters(game: State) -> int:
    return game.position.stock[Stock.HELICOPTER] - game.position.helicopters_used
