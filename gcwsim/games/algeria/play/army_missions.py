"""The missions of the Government's mobile units: Flush and React."""

from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Kind, Metric, Purpose
from gcwsim.games.algeria.play.board import move, require
from gcwsim.games.algeria.play.forces import FLN_UNITS, count, first_kind, one
from gcwsim.games.algeria.play.modifiers import contact_modifier
from gcwsim.games.algeria.play.options import free_helicopters, is_group, lift_cost, may_fly_to
from gcwsim.games.algeria.state import NEUTRALIZED


@kernel
def commit_group(game: Record, area: int) -> tuple[int, int]:
    """Bring the units that the policy listed to OC. Returns their force and total contact."""
    force = contact = 0
    for index in range(game.plan.group_size):
        entry = game.plan.group[index]
        home, box, kind, airmobile = entry[0], entry[1], entry[2], entry[3]
        require(box in (Box.OPS, Box.PTL) and 0 <= kind < Kind.POLICE)
        require(count(game.units[home, box], kind) > 0)
        require(home == area or (airmobile > 0 and may_fly_to(game, kind, area)))
        if airmobile:
            cost = lift_cost(game, kind)
            require(cost <= free_helicopters(game))
            game.helicopters_used += cost
            game.metrics[Metric.AIRLIFTS] += 1
            contact += game.rules.helicopters.contact
            log(game, Event.AIRLIFT, GOVERNMENT, (kind, home, box, cost))
        move(game, one(kind), home, box, area, Box.OC, Cause.MISSION)
        force += one(kind)
        contact += game.rules.contact_rating[kind]
    require(is_group(game, area, force))
    return force, contact


@kernel
def search(game: Record, area: int, box: int, contact: int) -> None:
    """Roll to contact each FLN unit in a box. Those found go to OC, and are engaged."""
    for neutralized in range(2):
        pile = box + NEUTRALIZED * neutralized
        targets, found = game.units[area, pile] & FLN_UNITS, 0
        while targets:
            kind = first_kind(targets)
            targets -= one(kind)
            die = d6(game, GOVERNMENT, Purpose.CONTACT, area)
            modifier = contact_modifier(game, area, kind, contact)
            contacted = 1 if die + modifier <= contact else 0
            fields = (kind, box, neutralized, die, modifier, contact, contacted)
            log(game, Event.CONTACT, GOVERNMENT, fields)
            found += contacted * one(kind)
        game.engaged[neutralized] += found
        if found and box != Box.OC:
            move(game, found, area, pile, area, Box.OC, Cause.CONTACT)


@kernel
def flush(game: Record, area: int, contact: int) -> None:
    """Engage the FLN units that a Flush finds. Combat follows."""
    game.engaged[0] = game.engaged[1] = 0
    # OC first, or units found in OPS would be rolled for twice.
    for box in (Box.OC, Box.OPS):
        search(game, area, box, contact)


@kernel
def react(game: Record, area: int) -> None:
    """Each unit of the FLN's mission tries to escape. Combat follows with the rest."""
    for neutralized in range(2 if game.rules.missions.neutralized_evade else 1):
        units, escaped = game.engaged[neutralized], 0
        while units:
            kind = first_kind(units)
            units -= one(kind)
            die = d6(game, FLN, Purpose.EVASION, area)
            escapes = 1 if die <= game.rules.evasion[kind] else 0
            log(game, Event.EVASION, FLN, (kind, neutralized, die, escapes))
            escaped += escapes * one(kind)
        if escaped:
            game.engaged[neutralized] -= escaped
            pile = Box.OC + NEUTRALIZED * neutralized
            move(game, escaped, area, pile, area, Box.UG, Cause.EVASION)
