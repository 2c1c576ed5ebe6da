"""Redeployment, the step of the Interphase in which units go back to their boxes."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause
from gcwsim.games.algeria.play.board import change_box, move
from gcwsim.games.algeria.play.deployment import change_modes
from gcwsim.games.algeria.play.forces import first_kind, one
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State


@apart
def redeploy(game: State) -> None:
    """The FLN goes underground, and the Government's mobile units to where they wait for a turn."""
    position, rules = game.position, game.rules
    _send_home(game, GOVERNMENT, rules.army, rules.resting_box)
    _send_home(game, FLN, rules.fln, Box.UG)
    position.air_used = position.helicopters_used = 0
    for area in each(position.airfields):
        position.airborne[area] = 0
    position.airfields = 0
    if rules.redeployment.algerians_move:
        _move_algerians(game)
    if rules.redeployment.divisions_change_mode:
        for pile in (rules.resting_box, rules.resting_box + NEUTRALIZED):
            change_modes(game, pile, Cause.REDEPLOYMENT)


@inlined
def _send_home(game: State, side: int, kinds: int, home: int) -> None:
    for pile in range(PILES):
        for area in each(0 if pile % NEUTRALIZED == home else game.position.occupied[side, pile]):
            force = game.position.units[area, pile] & kinds
            if force:
                change_box(game, force, area, pile, home, Cause.REDEPLOYMENT)


@apart
def _move_algerians(game: State) -> None:
    """Each that is active, static or mobile, may go to PTL in any area."""
    position = game.position
    for box in (Box.PTL, game.rules.resting_box):
        areas = position.occupied[GOVERNMENT, box]
        for area in each(areas):
            position.waiting[area] = position.units[area, box] & game.rules.algerians
        for area in each(areas):
            while position.waiting[area]:
                kind = first_kind(game, position.waiting[area])
                to_area = ask.choose_station(game, GOVERNMENT, kind, area)
                position.waiting[area] -= one(game, kind)
                if to_area != NONE:
                    move(game, one(game, kind), area, box, to_area, Box.PTL, Cause.REDEPLOYMENT)
