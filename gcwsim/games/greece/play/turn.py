"""The Sequence of Play."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.score import victory_check
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Politics
from gcwsim.games.greece.play.attrition import attrition_phase
from gcwsim.games.greece.play.conflict import conflict_phase
from gcwsim.games.greece.play.control import control_phase
from gcwsim.games.greece.play.initiative import initiative_phase
from gcwsim.games.greece.play.mobilization import mobilization_phase
from gcwsim.games.greece.play.movement import movement_phase
from gcwsim.games.greece.state import (
    State,
)


@kernel
def play_turn(game: State) -> None:
    is_odd = game.position.turn % 2 == 1
    initiative_phase(game)
    for side in (game.position.first, 1 - game.position.first):
        if is_odd and game.position.turn > 1 and not game.position.over:
            mobilization_phase(game, side)
        if not game.position.over:
            movement_phase(game, side)
            conflict_phase(game, side)
    if not game.position.over:
        control_phase(game)
    if not is_odd and not game.position.over:
        attrition_phase(game)
    if (
        game.rules.with_victory_check
        and game.position.turn % game.rules.check_every == 0
        and not game.position.over
    ):
        victory_check(game, game.rules.check_lead, game.rules.checks_needed)
    _note_turn(game)


@kernel
def _note_turn(game: State) -> None:
    politics = (
        game.position.politics[Politics.DOCTRINE],
        game.position.politics[Politics.LIMIT],
        game.position.politics[Politics.DURATION],
    )
    units = game.position.unit_count[GOVERNMENT], game.position.unit_count[DSE]
    for index, value in enumerate((*politics, game.position.first, *units)):
        game.journal.turn_fields[index] = value
