"""What the kit does before and after an author's `set_up` and `play_turn`."""

from collections.abc import Callable
from typing import Any

from gcwsim.engine.bits import bit
from gcwsim.engine.codes import NONE, SharedEvent
from gcwsim.engine.instructions import put_word, word_at
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import clear_forces, log, note_force
from gcwsim.engine.state import UNIT_BITS
from gcwsim.kit.batch import batch_loop
from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.derived.house_rules import house_rules
from gcwsim.kit.state import FIRST_WORD, State
from gcwsim.kit.verbs import catch_up, take_scores_as_awarded

MOST_UNITS_NOTED = 2**UNIT_BITS - 1


def loop_of(plan: Blueprint) -> Callable[..., int]:
    own_set_up, own_turn = plan.set_up, plan.play_turn

    @kernel
    def set_up(game: State) -> None:
        _clear(game)
        if game.kit.is_set_up:
            own_set_up(game)
        _take_up_position(game)

    @kernel
    def play_turn(game: State) -> None:
        turn = game.position.turn
        house_rules(game, NONE)
        take_scores_as_awarded(game)
        if not game.position.over:
            if game.rules.house_rules.due[turn]:  # With no phases, a replay needs a mark here.
                log(game, SharedEvent.HOUSE_RULE, NONE, (NONE,))
            own_turn(game)
        _end_turn(game, turn)

    return batch_loop(plan.state, set_up, play_turn)


@apart
def _clear(game: State) -> None:
    kit = game.kit
    kit.asking = NONE
    for side in range(2):
        game.position.score[side] = kit.unawarded[side] = kit.start[side]
    for word in range(kit.word_count):
        put_word(game.position, FIRST_WORD + word, kit.blank[word])
        kit.seen[word] = kit.blank[word]


@apart
def _take_up_position(game: State) -> None:
    position, kit = game.position, game.kit
    if position.over or position.score[0] != kit.start[0] or position.score[1] != kit.start[1]:
        raise ValueError("set_up may not score or end the game: give the Design a start instead")
    for word in range(kit.word_count):
        if kit.is_given[word]:
            put_word(position, FIRST_WORD + word, kit.given[word])
    _end_turn(game, game.rules.opening.turn)


@apart
def _end_turn(game: State, turn: int) -> None:
    position = game.position
    if position.turn != turn:
        raise ValueError("position.turn is counted for you, and may not be changed")
    catch_up(game)
    if position.over and not (0 <= position.winner <= 2 and position.ending != NONE):
        raise ValueError("end a game with win or draw, and not by setting position.over")
    if not position.over:
        position.winner = position.ending = NONE
    if game.kit.region_count:
        _note_map(game)


@kernel
def _note_map(game: Any) -> None:
    kit, control = game.kit, game.position.control
    control[0] = control[1] = 0
    clear_forces(game, kit.region_count)
    for word in range(kit.word_count):
        number, region = word_at(game.position, FIRST_WORD + word), kit.regions[word]
        if region != NONE and kit.sides[word] != NONE:
            units = min(max(number, 0), MOST_UNITS_NOTED)
            note_force(game, kit.sides[word], region, units, units)
        elif region != NONE and 0 <= number <= 1:
            control[number] |= bit(region)
