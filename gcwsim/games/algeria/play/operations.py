"""The Operations Phase: the sides alternate, at the FLN's pleasure, until both pass."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import (
    DEFER,
    FLN,
    GOVERNMENT,
    PASS,
    Box,
    Cause,
    Event,
    Mission,
    Purpose,
    Source,
    Stock,
)
from gcwsim.games.algeria.play.army_missions import commit_group, flush, react, regroup
from gcwsim.games.algeria.play.board import change_box, change_stock
from gcwsim.games.algeria.play.combat import combat
from gcwsim.games.algeria.play.fln_missions import (
    harass,
    intimidation,
    movement,
    propaganda,
    raid,
    strike,
)
from gcwsim.games.algeria.play.forces import first_kind, one
from gcwsim.games.algeria.play.modifiers import is_intimidation, police_in
from gcwsim.games.algeria.play.options import (
    can_afford,
    destinations,
    helpers,
)
from gcwsim.games.algeria.play.police_missions import (
    civil_affairs,
    intelligence,
    resettlement,
    suppression,
)
from gcwsim.games.algeria.play.reinforcement import watch_slow_reaction
from gcwsim.games.algeria.play.rolls import throw
from gcwsim.games.algeria.state import State


@apart
def operations(game: State) -> None:
    """This ends: a unit that acts is spent, but for Police, whose missions are rationed."""
    position = game.position
    if (
        position.oas_in_play
        and position.oas_area != NONE
        and position.oas_area != game.rules.map.france
    ):
        begin_mission(game, position.oas_side, Mission.OAS, position.oas_area, NONE)
        suppression(game, Mission.OAS, position.oas_area, 0)
        settle(game)
    passed = NONE
    while not position.over:
        end_mission(game)
        may_defer = 1 if game.rules.operations.defers and passed != GOVERNMENT else 0
        mission, area, leader = ask.choose_fln_mission(game, FLN, may_defer)
        if mission not in (PASS, DEFER):
            fln_mission(game, mission, area, leader)
            passed = NONE
            continue
        log(game, Event.PASS if mission == PASS else Event.DEFER, FLN, (0,))
        if passed == GOVERNMENT:
            return
        fln_passed = mission == PASS
        mission, area = ask.choose_government_mission(game, GOVERNMENT)
        if mission != PASS:
            government_mission(game, mission, area)
            continue
        log(game, Event.PASS, GOVERNMENT, (0,))
        if fln_passed:
            return
        passed = GOVERNMENT


@kernel
def end_mission(game: State) -> None:
    position = game.position
    position.task_force = position.engaged[0] = position.engaged[1] = 0
    watch_slow_reaction(game)


@kernel
def begin_mission(game: State, side: int, mission: int, area: int, to_area: int) -> None:
    """Announce it, and pay for it."""
    cost = game.rules.mission_cost[mission]
    game.journal.metrics[mission] += 1
    log(game, Event.MISSION, side, (mission, area, to_area, cost))
    if mission < Mission.FLUSH:
        game.position.fln_missions += 1
        game.position.provocation = mission
        change_stock(game, Stock.AP, -cost, Cause.MISSION)
    else:
        add_points(game, GOVERNMENT, -cost, Source.MISSION_COSTS)


@kernel
def gather_team(game: State, mission: int, area: int, leader: int) -> int:
    """Engage the unit that leads an FLN mission, and those that join it."""
    position = game.position
    position.engaged[0], position.engaged[1] = one(game, leader), 0
    others = (position.units[area, Box.OPS] - one(game, leader)) & helpers(game, mission, leader)
    while others:
        kind = first_kind(game, others)
        others -= one(game, kind)
        position.engaged[0] += ask.joins(game, FLN, mission, area, kind) * one(game, kind)
    return position.engaged[0]


@apart
def fln_mission(game: State, mission: int, area: int, leader: int) -> None:
    """A mission, and any React to it."""
    position, rules = game.position, game.rules
    force, to_area = gather_team(game, mission, area, leader), NONE
    if mission == Mission.MOVE:
        to_area = ask.choose_destination(game, FLN, leader, area, destinations(game, area))
    begin_mission(game, FLN, mission, area, to_area)
    change_box(game, force, area, Box.OPS, Box.OC, Cause.MISSION)
    if mission in (Mission.PROPAGANDA, Mission.STRIKE, Mission.RAID):
        position.done[mission] |= bit(area)

    if mission == Mission.PROPAGANDA:
        propaganda(game, area, force)
    elif mission == Mission.STRIKE:
        strike(game, area, force)
    elif is_intimidation(game, mission):
        position.done[mission] |= rules.map.algeria if rules.intimidation.once_a_turn else 0
        intimidation(game, area, force)
    elif mission == Mission.RAID:
        raid(game, area, force)
    elif mission == Mission.HARASS:
        harass(game, area)
    else:
        area = movement(game, area, force, to_area)
    settle(game)
    if position.over:
        return

    survivors = position.engaged[0] + position.engaged[1]
    may_react = survivors > 0 and has(rules.map.algeria, area) and can_afford(game, Mission.REACT)
    if may_react and ask.reacts(game, GOVERNMENT, mission, area):
        army_mission(game, Mission.REACT, area)
    elif mission == Mission.STRIKE:
        dice = rules.missions.unanswered_strike_dice
        loss = throw(game, GOVERNMENT, Purpose.UNANSWERED_STRIKE, area, dice)
        add_points(game, GOVERNMENT, -loss, Source.STRIKE)
        settle(game)


@apart
def army_mission(game: State, mission: int, area: int) -> None:
    """A Flush or a React."""
    begin_mission(game, GOVERNMENT, mission, area, NONE)
    force, contact = commit_group(game, mission, area)
    if mission == Mission.FLUSH:
        flush(game, area, contact)
    else:
        react(game, area)
    if game.position.engaged[0] + game.position.engaged[1]:
        combat(game, mission, area, force, Box.OC)
        settle(game)
    regroup(game, area)


@apart
def government_mission(game: State, mission: int, area: int) -> None:
    if mission == Mission.FLUSH:
        army_mission(game, mission, area)
        return
    begin_mission(game, GOVERNMENT, mission, area, NONE)
    if mission == Mission.INTELLIGENCE:
        intelligence(game, area)
    elif mission == Mission.CIVIL_AFFAIRS:
        civil_affairs(game, area)
    elif mission == Mission.RESETTLEMENT:
        resettlement(game, area)
    else:
        elites, _ = commit_group(game, mission, area)
        suppression(game, mission, area, elites + police_in(game, area))
    settle(game)
    regroup(game, area)
