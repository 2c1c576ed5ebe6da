"""The program through which learned players answer, in any game that is written on the kit."""

import math

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import Entry, kernel
from gcwsim.engine.parts import Array
from gcwsim.engine.seam import END_OF_TURN
from gcwsim.engine.vectors import row, set_row, weighted_rows
from gcwsim.kit.derived.features import ALWAYS, AMOUNT, SHARED_TOTALS
from gcwsim.kit.state import WORDS, AnyState, Decision, Field
from gcwsim.players.learning import choose, close_turn, give_head_start, value_turn
from gcwsim.players.mind import (
    NOWHERE,
    OPTION_ROW,
    QUESTION,
    QUESTION_ROW,
    ROWS,
    TOTALS,
    Mind,
    Mode,
)
from gcwsim.players.network import open_network, score, weigh_as_nothing, with_slot


def answer(game: AnyState, mind: Mind) -> int:
    seam = game.seam
    if seam.kind != END_OF_TURN and seam.option_count == 1:
        return 1
    # Nothing tells it what has changed since the last decision, so it looks afresh at each.
    close_turn(mind)
    if seam.kind == END_OF_TURN:
        give_head_start(game, mind)
    note_position(game, mind)
    if seam.kind == END_OF_TURN:
        value_turn(game, mind)
        return 1
    decision = game.kit.decisions[seam.kind]
    _consider(game, mind, decision)
    for option in range(seam.option_count):
        if decision.is_yes_or_no and not option:
            weigh_as_nothing(mind, option)
        else:
            _weigh(game, mind, decision, option)
    return 1 + choose(game, mind, seam.suggested, False)


@kernel
def note_position(game: AnyState, mind: Mind) -> None:
    position, top, totals = game.position, game.rules.max_score, mind.features
    first, second = 2 * position.score[0] / top - 1, 2 * position.score[1] / top - 1
    for index, value in enumerate(
        (position.turn / game.rules.turn_limit, first, second, first - second)
    ):
        totals[TOTALS, index] = value
    count = game.kit.views.first_features[1]
    for feature in range(count):
        totals[TOTALS, SHARED_TOTALS + feature] = _feature(game, feature)
    mind.feature_counts[TOTALS] = SHARED_TOTALS + count


@kernel
def _consider(game: AnyState, mind: Mind, decision: Decision) -> None:
    side, count = game.seam.question[0], 0
    mind.is_learning = mind.modes[side] != Mode.PLAYS
    open_network(mind, 1 + 2 * game.seam.kind + side)
    for index in range(decision.about):
        number = game.seam.question[1 + index]
        count = _describe(game, decision.fields[index], number, mind.features, QUESTION, count)
    mind.feature_counts[QUESTION], mind.features[QUESTION, count] = count, 0.0
    context = row(mind.contexts, mind.network)
    set_row(mind.sums, QUESTION, with_slot(mind, context, QUESTION, QUESTION_ROW))


@kernel
def _weigh(game: AnyState, mind: Mind, decision: Decision, option: int) -> None:
    features, count = mind.option_features, 0
    for index in range(decision.answers):
        field, number = decision.fields[decision.about + index], game.seam.options[option, index]
        count = _describe(game, field, number, features, option, count)
    inputs, first = row(mind.sums, QUESTION), mind.network * ROWS + OPTION_ROW
    for index in range(count):
        inputs = weighted_rows(inputs, mind.weights, first + index, (features[option, index],))
    mind.option_feature_counts[option] = count
    score(mind, option, NOWHERE, inputs, QUESTION)


@kernel
def _describe(
    game: AnyState, field: Field, number: int, features: Array[float], line: int, used: int
) -> int:
    """Write a field's features after those that are `used`, and return how many then are."""
    if not field.names:
        features[line, used] = _compressed(number)
    elif number == NONE:
        for index in range(field.width):
            features[line, used + index] = 0.0
    else:
        first = game.kit.views.first_features[field.first_view + number]
        for index in range(field.width):
            features[line, used + index] = _feature(game, first + index)
    return used + field.width


@kernel
def _feature(game: AnyState, feature: int) -> float:
    views, total = game.kit.views, 0
    for term in range(views.first_terms[feature], views.first_terms[feature + 1]):
        word, match = views.words[term], views.matches[term]
        held = game.position.words[word] if word < WORDS else game.rules.words[word - WORDS]
        total += held if match == AMOUNT else int(match in (ALWAYS, held))
    return _compressed(total)


@kernel
def _compressed(amount: int) -> float:
    """Nobody says how large a number grows. A square root gives the same bits on every CPU."""
    return math.copysign(math.sqrt(min(abs(amount), 10_000)), amount) / 2


respond = Entry(answer, __name__)
