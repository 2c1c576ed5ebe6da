"""The Operations Phase: the sides alternate, at the FLN's pleasure, until both pass."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import (
    DEFER,
    FLN,
    GOVERNMENT,
    PASS,
    Box,
    Cause,
    Event,
    Kind,
    Metric,
    Mission,
    Purpose,
    Source,
    Stock,
)
from gcwsim.games.algeria.play.army_missions import commit_group, flush, react
from gcwsim.games.algeria.play.board import change_stock, move, require
from gcwsim.games.algeria.play.combat import combat
from gcwsim.games.algeria.play.fln_missions import harass, movement, propaganda, raid, strike
from gcwsim.games.algeria.play.forces import ELITES, POLICE, contains, count
from gcwsim.games.algeria.play.options import (
    can_afford,
    destinations,
    exposed_areas,
    is_fln_mission,
    is_team,
    police_mission_areas,
)
from gcwsim.games.algeria.play.police_missions import (
    civil_affairs,
    intelligence,
    resettlement,
    suppression,
)
from gcwsim.games.algeria.play.rolls import throw
from gcwsim.games.algeria.players.fln_operations import choose_fln_mission
from gcwsim.games.algeria.players.government_operations import (
    choose_government_mission,
    choose_to_react,
)


@kernel
def operations(game: Record) -> None:
    """This ends: a unit that acts is spent, but for Police, whose missions are rationed."""
    if game.oas_in_play and game.oas_area != NONE and game.oas_area != game.map.france:
        begin_mission(game, game.oas_side, Mission.OAS, game.oas_area, NONE)
        suppression(game, Mission.OAS, game.oas_area, 0)
        settle(game)
    passed = NONE
    while not game.over:
        mission, area, force, target = choose_fln_mission(game, passed != GOVERNMENT)
        if mission not in (PASS, DEFER):
            fln_mission(game, mission, area, force, target)
            passed = NONE
            continue
        require(mission == PASS or passed != GOVERNMENT)
        log(game, Event.PASS if mission == PASS else Event.DEFER, FLN, (0,))
        if passed == GOVERNMENT:
            return
        fln_passed = mission == PASS
        mission, area = choose_government_mission(game)
        if mission != PASS:
            government_mission(game, mission, area)
            continue
        log(game, Event.PASS, GOVERNMENT, (0,))
        if fln_passed:
            return
        passed = GOVERNMENT


@kernel
def begin_mission(game: Record, side: int, mission: int, area: int, to_area: int) -> None:
    """Announce it, and pay for it."""
    cost = game.rules.mission_cost[mission]
    game.metrics[mission] += 1
    log(game, Event.MISSION, side, (mission, area, to_area, cost))
    if mission < Mission.FLUSH:
        change_stock(game, Stock.AP, -cost, Cause.MISSION)
    else:
        add_points(game, GOVERNMENT, -cost, Source.MISSION_COSTS)


@kernel
def fln_mission(game: Record, mission: int, area: int, force: int, target: int) -> None:
    """A mission, and any React to it. `target` is a Move's destination or Harassment's victim."""
    require(0 <= mission < Mission.FLUSH and contains(game.units[area, Box.OPS], force))
    require(is_fln_mission(game, mission, area, force) and is_team(mission, force))
    require(mission != Mission.MOVE or has(destinations(game, area), target))
    begin_mission(game, FLN, mission, area, target if mission == Mission.MOVE else NONE)
    move(game, force, area, Box.OPS, area, Box.OC, Cause.MISSION)
    game.engaged[0], game.engaged[1] = force, 0
    if mission in (Mission.PROPAGANDA, Mission.STRIKE, Mission.RAID):
        game.done[mission] |= bit(area)

    if mission == Mission.PROPAGANDA:
        propaganda(game, area, force)
    elif mission == Mission.STRIKE:
        strike(game, area, force)
    elif mission == Mission.RAID:
        raid(game, area, force)
    elif mission == Mission.HARASS:
        harass(game, area, target)
    else:
        movement(game, area, force, target)
        area = target
    settle(game)
    if game.over:
        return

    survivors = game.engaged[0] + game.engaged[1]
    open_to_react = survivors > 0 and has(game.map.algeria, area)
    if open_to_react and can_afford(game, Mission.REACT) and choose_to_react(game, mission, area):
        army_mission(game, Mission.REACT, area)
    elif mission == Mission.STRIKE:
        dice = game.rules.missions.unanswered_strike_dice
        loss = throw(game, GOVERNMENT, Purpose.UNANSWERED_STRIKE, area, dice)
        add_points(game, GOVERNMENT, -loss, Source.STRIKE)
        settle(game)


@kernel
def army_mission(game: Record, mission: int, area: int) -> None:
    """A Flush or a React, by the group that the policy listed."""
    require(game.plan.group_size > 0)
    begin_mission(game, GOVERNMENT, mission, area, NONE)
    force, contact = commit_group(game, area)
    if mission == Mission.FLUSH:
        flush(game, area, contact)
    else:
        react(game, area)
    if game.engaged[0] + game.engaged[1]:
        combat(game, mission, area, force, Box.OC)
        settle(game)


@kernel
def government_mission(game: Record, mission: int, area: int) -> None:
    if mission == Mission.FLUSH:
        require(can_afford(game, mission) and has(exposed_areas(game), area))
        army_mission(game, mission, area)
        return
    require(Mission.INTELLIGENCE <= mission <= Mission.RESETTLEMENT)
    require(has(police_mission_areas(game, mission), area))
    require(game.units[area, Box.PTL] & POLICE > 0)
    begin_mission(game, GOVERNMENT, mission, area, NONE)
    if mission == Mission.INTELLIGENCE:
        intelligence(game, area)
    elif mission == Mission.CIVIL_AFFAIRS:
        civil_affairs(game, area)
    elif mission == Mission.RESETTLEMENT:
        resettlement(game, area)
    else:
        airlifts = game.metrics[Metric.AIRLIFTS]
        helpers, _ = commit_group(game, area)
        require(not helpers & ~ELITES and game.metrics[Metric.AIRLIFTS] == airlifts)
        suppression(game, mission, area, count(helpers, Kind.ELITE))
    settle(game)
