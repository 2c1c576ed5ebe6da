"""The Deployment Phase."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Kind
from gcwsim.games.algeria.play.board import change_box, convert, move
from gcwsim.games.algeria.play.forces import count, first_kind, first_unit, one
from gcwsim.games.algeria.play.options import free_to_step
from gcwsim.games.algeria.play.task_force import ready
from gcwsim.games.algeria.state import NEUTRALIZED, State


@apart
def deploy_government(game: State) -> None:
    """Each mobile unit that may act goes to OPS or PTL. Divisions pick a mode."""
    position, rules = game.position, game.rules
    areas = position.occupied[GOVERNMENT, Box.OPS]
    if rules.redeployment.algerians_move:
        areas |= position.occupied[GOVERNMENT, Box.PTL]
    for area in each(areas):
        position.waiting[area] = ready(game, area)
        position.waiting_on_patrol[area] = position.units[area, Box.PTL] & rules.army
    for area in each(areas):
        while position.waiting[area]:
            deploy_unit(game, first_kind(game, position.waiting[area]), area)
    if rules.deployment.idle_divisions_change_mode:
        for pile in (Box.OC, rules.resting_box + NEUTRALIZED):
            change_modes(game, pile, Cause.DEPLOYMENT)


@kernel
def deploy_unit(game: State, kind: int, area: int) -> None:
    position, unit = game.position, one(game, kind)
    to_kind = pick_mode(game, kind, area, Box.OPS)
    to_area, to_box = ask.choose_post(game, GOVERNMENT, to_kind, area)
    box = Box.PTL if count(game, position.waiting_on_patrol[area], kind) else Box.OPS
    position.waiting[area] -= unit
    position.waiting_on_patrol[area] -= unit if box == Box.PTL else 0
    if to_area != area or to_box != box:
        move(game, unit, area, box, to_area, to_box, Cause.DEPLOYMENT)
    if to_kind != kind:
        convert(game, kind, to_kind, to_area, to_box, Cause.DEPLOYMENT)


@apart
def change_modes(game: State, pile: int, cause: int) -> None:
    """Of the divisions in that pile of every area."""
    for area in each(game.position.occupied[GOVERNMENT, pile]):
        divisions = game.position.units[area, pile] & game.rules.divisions
        while divisions:
            kind = first_kind(game, divisions)
            divisions -= one(game, kind)
            to_kind = pick_mode(game, kind, area, pile)
            if to_kind != kind:
                convert(game, kind, to_kind, area, pile, cause)


@kernel
def pick_mode(game: State, kind: int, area: int, pile: int) -> int:
    """The face that a unit is to show. Only a division has two."""
    if kind > Kind.DISPERSED or game.position.slow:
        return kind
    box, neutralized = pile % NEUTRALIZED, pile // NEUTRALIZED
    dispersed = ask.disperses(game, GOVERNMENT, kind, area, box, neutralized)
    return Kind.DISPERSED if dispersed else Kind.DIVISION


@apart
def deploy_fln(game: State) -> None:
    """One Cadre may go to France, or return. Then units may step from UG to OPS."""
    position = game.position
    position.resting, france = NONE, game.rules.map.france
    front = ask.choose_trip(game, FLN)
    if front != NONE:
        area, to_area = (france, front) if position.force[0, france] else (front, france)
        position.traveller = first_unit(game, position.units[area, Box.UG] & game.rules.cadres)
        move(game, position.traveller, area, Box.UG, to_area, Box.UG, Cause.DEPLOYMENT)
        position.resting = NONE if game.rules.deployment.traveller_acts else to_area
    for area in each(position.occupied[FLN, Box.UG]):
        hidden, position.picked = free_to_step(game, area), 0
        while hidden:
            kind = first_kind(game, hidden)
            hidden -= one(game, kind)
            position.picked += ask.steps_up(game, FLN, kind, area) * one(game, kind)
        if position.picked:
            change_box(game, position.picked, area, Box.UG, Box.OPS, Cause.DEPLOYMENT)
