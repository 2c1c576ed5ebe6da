"""The missions of the Government's mobile units: Flush and React."""

from gcwsim.engine.bits import bit
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Metric, Mission, Purpose
from gcwsim.games.algeria.play.board import move
from gcwsim.games.algeria.play.forces import count, first_kind, one
from gcwsim.games.algeria.play.modifiers import contact_modifier
from gcwsim.games.algeria.play.task_force import fare, is_aloft
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def commit_group(game: State, mission: int, area: int) -> tuple[int, int]:
    """Bring the units that the Government names to OC. Returns their force and total contact."""
    position = game.position
    position.task_force = position.contact = position.flown = 0
    while True:
        kind, home, box, airmobile = ask.choose_member(game, GOVERNMENT, mission, area)
        if kind == NONE:
            return position.task_force, position.contact
        cost = fare(game, kind, home)
        if is_aloft(game, kind, home, airmobile):
            position.airborne[home] -= one(game, kind)
            airmobile = 1
        position.flown += airmobile * one(game, kind)
        if airmobile and mission != Mission.SUPPRESSION:
            position.helicopters_used += cost
            game.journal.metrics[Metric.AIRLIFTS] += 1
            position.contact += game.rules.helicopters.contact
            log(game, Event.AIRLIFT, GOVERNMENT, (kind, home, box, cost))
        move(game, one(game, kind), home, box, area, Box.OC, Cause.MISSION)
        position.task_force += one(game, kind)
        position.contact += game.rules.contact_rating[kind]


@kernel
def search(game: State, area: int, box: int, contact: int) -> None:
    """Roll to contact each FLN unit in a box. Those found go to OC, and are engaged."""
    for neutralized in range(2):
        pile = box + NEUTRALIZED * neutralized
        targets, found = game.position.units[area, pile] & game.rules.fln, 0
        while targets:
            kind = first_kind(game, targets)
            targets -= one(game, kind)
            die = d6(game, GOVERNMENT, Purpose.CONTACT, area)
            modifier = contact_modifier(game, area, kind, contact, box)
            contacted = 1 if die + modifier <= contact else 0
            fields = (kind, box, neutralized, die, modifier, contact, contacted)
            log(game, Event.CONTACT, GOVERNMENT, fields)
            found += contacted * one(game, kind)
        game.position.engaged[neutralized] += found
        if found and box != Box.OC:
            move(game, found, area, pile, area, Box.OC, Cause.CONTACT)


@kernel
def flush(game: State, area: int, contact: int) -> None:
    """Engage the FLN units that a Flush finds. Combat follows."""
    game.position.engaged[0] = game.position.engaged[1] = 0
    # OC first, or units found in OPS would be rolled for twice.
    for box in (Box.OC, Box.OPS):
        search(game, area, box, contact)


@kernel
def react(game: State, area: int) -> None:
    """Each unit of the FLN's mission tries to escape. Combat follows with the rest."""
    for neutralized in range(2 if game.rules.missions.neutralized_evade else 1):
        units, escaped = game.position.engaged[neutralized], 0
        while units:
            kind = first_kind(game, units)
            units -= one(game, kind)
            die = d6(game, FLN, Purpose.EVASION, area)
            escapes = 1 if die <= game.rules.evasion[kind] else 0
            log(game, Event.EVASION, FLN, (kind, neutralized, die, escapes))
            escaped += escapes * one(game, kind)
        if escaped:
            game.position.engaged[neutralized] -= escaped
            pile = Box.OC + NEUTRALIZED * neutralized
            move(game, escaped, area, pile, area, Box.UG, Cause.EVASION)


@kernel
def regroup(game: State, area: int) -> None:
    """Where elite units are not always spent by a mission, each that is active rolls."""
    position, spent_on = game.position, game.rules.missions.elite_spent_on
    elites = position.task_force & game.rules.elites if spent_on < 6 and not position.over else 0
    while elites:
        kind = first_kind(game, elites)
        unit = one(game, kind)
        flew = unit if count(game, position.flown, kind) else 0
        elites, position.flown = elites - unit, position.flown - flew
        die = d6(game, GOVERNMENT, Purpose.FATIGUE, area)
        log(game, Event.FATIGUE, GOVERNMENT, (kind, die, 1 if die > spent_on else 0))
        if die > spent_on:
            box = Box.PTL if ask.regroups_on_patrol(game, GOVERNMENT, kind, area) else Box.OPS
            move(game, unit, area, Box.OC, area, box, Cause.REGROUPING)
            position.airborne[area] += flew
            position.airfields |= bit(area)
