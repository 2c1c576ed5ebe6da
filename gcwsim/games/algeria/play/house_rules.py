"""What a designer's house rules do to the Algerian map."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.house_rules import house_rules_step
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Units
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import Cause, Kind
from gcwsim.games.algeria.play.board import enter, leave, place_terror, remove_terror
from gcwsim.games.algeria.play.forces import count, like, one, side_of
from gcwsim.games.algeria.play.options import everyone
from gcwsim.games.algeria.play.set_up import first_box
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def _set_terror(game: State, area: int, is_placed: bool) -> None:
    if is_placed:
        place_terror(game, NONE, area)
    else:
        remove_terror(game, area)


@kernel
def _take_off(game: State, units: Units) -> None:
    """Their owner picks them. A division is one counter, dispersed or not."""
    rules, side, cause = game.rules, side_of(game, units.kind), Cause.HOUSE_RULE
    kinds = rules.all_of[units.kind]
    kinds |= rules.all_of[Kind.DISPERSED] if units.kind == Kind.DIVISION else 0
    for _ in range(units.count):
        areas = 0
        for area in range(rules.scenario.areas):
            if units.region in (NONE, area) and everyone(game, area) & kinds:
                areas |= bit(area)
        if not areas:
            return
        kind, area, box, neutralized = ask.choose_unit(game, side, cause, 0, areas, kinds)
        leave(game, one(game, kind), area, box + NEUTRALIZED * neutralized, cause)


@kernel
def _bring_on(game: State, units: Units) -> tuple[int, bool]:
    """They go to the box in which they would start a game."""
    for arrived in range(units.count):
        if not count(game, game.position.pool, units.kind) or not _has_place(game, units):
            return arrived, _has_place(game, units)
        box = first_box(game, units.kind)
        enter(game, one(game, units.kind), units.region, box, Cause.HOUSE_RULE)
    return units.count, False


@kernel
def _has_place(game: State, units: Units) -> bool:
    board, position, there = game.rules.map, game.position, everyone(game, units.region)
    if units.region == board.france:
        return not there
    if has(board.foreign & ~position.independent, units.region):
        return False
    is_front = like(game, units.kind) == Kind.FRONT
    return not (is_front and (there & game.rules.fronts > 0 or has(position.remote, units.region)))


house_rules = house_rules_step(_set_terror, _take_off, _bring_on)
