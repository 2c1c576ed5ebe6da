"""The Deployment Phase."""

from gcwsim.engine.bits import each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import Box, Cause, Kind
from gcwsim.games.algeria.play.board import convert, move, require
from gcwsim.games.algeria.play.forces import A_CADRE, ARMY, FLN_UNITS, contains, count, one
from gcwsim.games.algeria.play.options import trips
from gcwsim.games.algeria.players.fln_operations import choose_trip, plan_operations
from gcwsim.games.algeria.players.government_postings import plan_postings
from gcwsim.games.algeria.state import NEUTRALIZED


@kernel
def deploy_government(game: Record) -> None:
    """Each activated unit patrols its own area, or goes to OPS anywhere. Divisions pick a mode."""
    postings = plan_postings(game)
    if not postings:
        return
    for area in each(game.map.algeria):
        for pile in (Box.OPS, Box.OC, Box.OC + NEUTRALIZED):
            game.waiting[area, pile] = game.units[area, pile] & ARMY
    for index in range(postings):
        entry = game.plan.posting[index]
        area, box, kind = entry[0], entry[1], entry[2]
        to_area, to_box, to_kind = entry[3], entry[4], entry[5]
        if box in (Box.OC, Box.OC + NEUTRALIZED):
            stays = to_area == area and to_box == box
            require(stays and game.rules.deployment.idle_divisions_change_mode > 0)
        else:
            patrols = to_box == Box.PTL and to_area == area
            require(box == Box.OPS and (patrols or to_box == Box.OPS))
        require(has(game.map.algeria, area) and has(game.map.algeria, to_area))
        require(count(game.waiting[area, box], kind) > 0)
        game.waiting[area, box] -= one(kind)
        if to_area != area or to_box != box:
            move(game, one(kind), area, box, to_area, to_box, Cause.DEPLOYMENT)
        if to_kind != kind:
            require(max(kind, to_kind) == Kind.DISPERSED and not game.slow)
            convert(game, kind, to_kind, to_area, to_box, Cause.DEPLOYMENT)


@kernel
def deploy_fln(game: Record) -> None:
    """One Cadre may go to France, or return. Then units may step from UG to OPS."""
    resting, france = NONE, game.map.france
    front = choose_trip(game)
    if front != NONE:
        require(has(trips(game), front))
        area, to_area = (france, front) if game.force[0, france] else (front, france)
        move(game, A_CADRE, area, Box.UG, to_area, Box.UG, Cause.DEPLOYMENT)
        resting = NONE if game.rules.deployment.traveller_acts else to_area
    for area in each(plan_operations(game, resting)):
        hidden = (game.units[area, Box.UG] & FLN_UNITS) - (A_CADRE if area == resting else 0)
        force = game.plan.step_up[area]
        require(force > 0 and contains(hidden, force))
        move(game, force, area, Box.UG, area, Box.OPS, Cause.DEPLOYMENT)
