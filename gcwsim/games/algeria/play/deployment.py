"""The Deployment Phase."""

from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Kind
from gcwsim.games.algeria.play.board import change_box, convert, move
from gcwsim.games.algeria.play.forces import first_kind, first_unit, one
from gcwsim.games.algeria.play.options import free_to_step
from gcwsim.games.algeria.state import NEUTRALIZED, State


@apart
def deploy_government(game: State) -> None:
    """Each activated unit patrols its own area, or goes to OPS anywhere. Divisions pick a mode."""
    position = game.position
    activated = position.occupied[GOVERNMENT, Box.OPS]
    for area in each(activated):
        position.waiting[area] = position.units[area, Box.OPS] & game.rules.army
    for area in each(activated):
        while position.waiting[area]:
            deploy_unit(game, first_kind(game, position.waiting[area]), area)
    if not game.rules.deployment.idle_divisions_change_mode:
        return
    for pile in (Box.OC, Box.OC + NEUTRALIZED):
        for area in each(position.occupied[GOVERNMENT, pile]):
            idle = position.units[area, pile] & game.rules.divisions
            while idle:
                kind = first_kind(game, idle)
                idle -= one(game, kind)
                to_kind = pick_mode(game, kind, area, pile)
                if to_kind != kind:
                    convert(game, kind, to_kind, area, pile, Cause.DEPLOYMENT)


@kernel
def deploy_unit(game: State, kind: int, area: int) -> None:
    to_kind = pick_mode(game, kind, area, Box.OPS)
    to_area, box = ask.choose_post(game, GOVERNMENT, to_kind, area)
    game.position.waiting[area] -= one(game, kind)
    if to_area != area or box != Box.OPS:
        move(game, one(game, kind), area, Box.OPS, to_area, box, Cause.DEPLOYMENT)
    if to_kind != kind:
        convert(game, kind, to_kind, to_area, box, Cause.DEPLOYMENT)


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
