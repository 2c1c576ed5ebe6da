"""The Sequence of Play."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.score import victory_check
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Part
from gcwsim.games.greece.play.attrition import attrition_phase
from gcwsim.games.greece.play.conflict import conflict_phase
from gcwsim.games.greece.play.control import control_phase
from gcwsim.games.greece.play.initiative import initiative_phase
from gcwsim.games.greece.play.mobilization import mobilization_phase
from gcwsim.games.greece.play.movement import movement_phase


@kernel
def play_turn(game: Record) -> None:
    is_odd = game.turn % 2 == 1
    initiative_phase(game)
    for side in (game.first, 1 - game.first):
        if is_odd and game.turn > 1 and not game.over:
            mobilization_phase(game, side)
        if not game.over:
            movement_phase(game, side)
            conflict_phase(game, side)
    if not game.over:
        control_phase(game)
    if not is_odd and not game.over:
        attrition_phase(game)
    if game.with_victory_check and game.turn % game.check_every == 0 and not game.over:
        victory_check(game, game.check_lead, game.checks_needed)
    _note_turn(game)


@kernel
def _note_turn(game: Record) -> None:
    politics = game.politics[Part.DOCTRINE], game.politics[Part.LIMIT], game.politics[Part.DURATION]
    units = game.unit_count[GOVERNMENT], game.unit_count[DSE]
    for index, value in enumerate((*politics, game.first, *units)):
        game.turn_fields[index] = value
