"""The Sequence of Play."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import clear_forces, note_force
from gcwsim.engine.score import victory_check
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Politics
from gcwsim.games.greece.play.attrition import attrition_phase
from gcwsim.games.greece.play.conflict import conflict_phase
from gcwsim.games.greece.play.control import control_phase
from gcwsim.games.greece.play.house_rules import house_rules
from gcwsim.games.greece.play.initiative import initiative_phase
from gcwsim.games.greece.play.mobilization import mobilization_phase
from gcwsim.games.greece.play.movement import movement_phase
from gcwsim.games.greece.state import State

DOCTRINE_FIELD, FIRST_FIELD = 0, 3


@kernel
def play_turn(game: State) -> None:
    rules, position = game.rules, game.position
    is_odd = position.turn % 2 == 1
    position.limit = position.aid = 0  # what was not spent has lapsed
    has_doctrine = position.politics[Politics.DURATION] > 0
    house_rules(game, position.politics[Politics.DOCTRINE] if has_doctrine else NONE)
    if position.over:
        _note_turn(game, False)
        return
    initiative_phase(game)
    for side in (position.first, 1 - position.first):
        if is_odd and position.turn > 1 and not position.over:
            mobilization_phase(game, side)
        if not position.over:
            movement_phase(game, side)
            conflict_phase(game, side)
    if not position.over:
        control_phase(game)
    if not is_odd and not position.over:
        attrition_phase(game)
    if (
        rules.optional.victory_check
        and position.turn % rules.victory_check.every == 0
        and not position.over
    ):
        victory_check(game, rules.victory_check.lead, rules.victory_check.checks)
    _note_turn(game, True)


@kernel
def _note_turn(game: State, had_initiative: bool) -> None:
    position = game.position
    politics = (
        position.politics[Politics.DOCTRINE],
        position.politics[Politics.LIMIT],
        position.politics[Politics.DURATION],
    )
    units = position.unit_count[GOVERNMENT], position.unit_count[DSE]
    for index, value in enumerate((*politics, position.first, *units)):
        game.journal.turn_fields[index] = value
    if not had_initiative:
        game.journal.turn_fields[DOCTRINE_FIELD] = game.journal.turn_fields[FIRST_FIELD] = NONE
    game.journal.marked = position.terror
    if game.journal.notes_forces:
        _note_forces(game)


@apart
def _note_forces(game: State) -> None:
    position = game.position
    clear_forces(game, game.rules.region_count)
    for side in range(2):
        for slot in range(position.unit_count[side]):
            unit = position.units[position.roster[side, slot]]
            note_force(game, side, unit.region, 1, unit.factor)
