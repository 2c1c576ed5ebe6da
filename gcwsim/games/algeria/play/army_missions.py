"""The missions of the Government's mobile units: Flush and React."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Metric, Purpose
from gcwsim.games.algeria.play.board import move
from gcwsim.games.algeria.play.forces import first_kind, one
from gcwsim.games.algeria.play.modifiers import contact_modifier
from gcwsim.games.algeria.play.task_force import lift_cost
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def commit_group(game: State, mission: int, area: int) -> tuple[int, int]:
    """Bring the units that the Government names to OC. Returns their force and total contact."""
    position = game.position
    position.task_force = position.contact = 0
    while True:
        kind, home, box, airmobile = ask.choose_member(game, GOVERNMENT, mission, area)
        if kind == NONE:
            return position.task_force, position.contact
        if airmobile:
            cost = lift_cost(game, kind)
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
            modifier = contact_modifier(game, area, kind, contact)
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
