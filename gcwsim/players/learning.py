"""Choosing among scored options, and working out how the weights should change.

This is actor-critic learning. Each choice adds to an eligibility trace: the direction in which the
weights would make it likelier. When a turn ends, the value network says how far the chance of
winning has moved, and that much of the trace is added to the gradient.
"""

import math

from gcwsim.engine.codes import NONE, POLICY_NOISE, UNDECIDED
from gcwsim.engine.dice import DRAW_BITS, draw
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.state import SharedState
from gcwsim.engine.vectors import (
    Rows,
    Vector,
    plus,
    row,
    set_row,
    spread,
    times,
    where_positive,
)
from gcwsim.players.mind import (
    BIAS_ROW,
    MATCHUP,
    NETWORKS,
    NOWHERE,
    OPTION_ROW,
    OUTPUT_ROW,
    PLACES,
    QUESTION,
    QUESTION_ROW,
    ROWS,
    TOTALS,
    TOTALS_ROW,
    VALUE_NETWORK,
    Mind,
    Mode,
)
from gcwsim.players.network import open_network, score, with_slot
from gcwsim.rules.limits import CLEARANCE

SLIGHT = 0.125
"""Options with a smaller chance than this are only sampled for the trace, which saves much work."""
UNTHINKABLE = -16.0
CONSOLATION, LONG_GAME = 0.15, 8


@kernel
def choose(game: SharedState, mind: Mind, suggested: int, first_stops: bool) -> int:
    """The option to take, of those weighed. If none was, it is the one `suggested`.

    `first_stops` says that the first option is to stop or stay, and many others are nearly alike.
    """
    mode = mind.modes[game.seam.question[0]]
    if mind.count > 1 and mode != Mode.PLAYS:
        _turn_into_chances(mind, int(first_stops))
        best = _learn_from_choice(game, mind, suggested if mode == Mode.IMITATES else NONE)
    else:
        best = _best_from(mind, 0)
    return mind.options[best] if mind.count and mode != Mode.IMITATES else suggested


@inlined
def _best_from(mind: Mind, first: int) -> int:
    best, top = first, mind.scores[first]
    for index in range(first + 1, mind.count):
        value = mind.scores[index]
        best, top = index if value > top else best, value if value > top else top
    return best


@apart
def _turn_into_chances(mind: Mind, first: int) -> None:
    """A softmax. An option before `first` is as likely as it is against the best of the rest alone.

    Twenty poor areas would otherwise outvote stopping. A player that had learned to act in that
    way would do nothing once it took only the best.
    """
    chances, top, whole = mind.scores, mind.scores[_best_from(mind, first)], 0.0
    for index in range(first, mind.count):
        chances[index] = _exp(chances[index] - top)
    for index in range(first, mind.count):
        whole += chances[index]
    if first:
        gap = chances[0] - top
        chances[0] = whole * (_exp(gap) if gap < 0 else 1 / _exp(-gap))
        whole += chances[0]
    for index in range(mind.count):
        chances[index] *= 1 / whole


@inlined
def _exp(gap: float) -> float:
    """Nearly, for a number up to 0. It is quicker than the true one, and alike on every CPU."""
    part = max(gap, UNTHINKABLE) * (1 / 32)
    power = 1 + part * (1 + part * (1 / 2 + part * (1 / 6)))
    for _ in range(5):
        power *= power
    return power


@inlined
def _logistic(score: float) -> float:
    odds = _exp(-abs(score))
    return (1 if score > 0 else odds) / (1 + odds)


@apart
def _learn_from_choice(game: SharedState, mind: Mind, imitated: int) -> int:
    chances, chosen = mind.scores, NONE
    luck = draw(game, game.seam.question[0], POLICY_NOISE, 0) / (1 << DRAW_BITS)
    if imitated == NONE:
        chosen, left = 0, luck - chances[0]
        while left >= 0 and chosen < mind.count - 1:
            chosen += 1
            left -= chances[chosen]
    for index in range(0 if imitated == NONE else mind.count):
        chosen = index if mind.options[index] == imitated else chosen
    if chosen == NONE:
        return 0
    chances[chosen] -= 1
    # The later digits of the draw decide which of the slight options stand for them all.
    carried = luck * 4096 % 1.0 * SLIGHT
    for index in range(mind.count):
        share, mind.scores[index] = -chances[index], 0.0
        carried += min(abs(share), SLIGHT)
        if seldom(carried >= SLIGHT):
            carried -= SLIGHT
            mind.scores[index] = math.copysign(max(abs(share), SLIGHT), share)
    _add_to_trace(mind, QUESTION)
    return chosen


@apart
def _add_to_trace(mind: Mind, question: int) -> None:
    """Add to the trace how the weights would raise each option's score, times `mind.scores`."""
    first, shared, is_due = mind.network * ROWS, spread(0.0), False
    for index in range(mind.count):
        slot = mind.slots[index]
        if mind.scores[index] and slot != NONE:
            share, hidden = spread(mind.scores[index]), row(mind.hidden, index)
            _add(mind.traces, first + OUTPUT_ROW, times(hidden, share))
            back = where_positive(hidden, times(row(mind.weights, first + OUTPUT_ROW), share))
            for feature in range(mind.option_feature_counts[index]):
                value = spread(mind.option_features[index, feature])
                _add(mind.traces, first + OPTION_ROW + feature, times(back, value))
            for part in (slot, mind.groups[index]):
                while part < PLACES:
                    _trace_slot(mind, part, first + mind.first_rows[part], back)
                    part = mind.bases[part]
            shared, is_due = plus(shared, back), True
    if is_due:
        _trace_slot(mind, question, first + QUESTION_ROW, shared)
        _add(mind.context_trace, mind.network, shared)
        mind.has_trace[mind.network] = True


@inlined
def _add(rows: Rows, index: int, vector: Vector) -> None:
    set_row(rows, index, plus(row(rows, index), vector))


@inlined
def _trace_slot(mind: Mind, slot: int, first: int, back: Vector) -> None:
    for feature in range(mind.feature_counts[slot]):
        _add(mind.traces, first + feature, times(back, spread(mind.features[slot, feature])))


@kernel
def close_turn(mind: Mind) -> None:
    """Call it as a turn ends, before the totals are noted afresh."""
    for network in range(NETWORKS):
        if mind.has_context[network] and mind.has_trace[network]:
            back = row(mind.context_trace, network)
            _add(mind.traces, network * ROWS + BIAS_ROW, back)
            _trace_slot(mind, TOTALS, network * ROWS + TOTALS_ROW, back)
            set_row(mind.context_trace, network, spread(0.0))
        mind.has_context[network] = False


@kernel
def give_head_start(game: SharedState, mind: Mind) -> None:
    """Call it as a turn ends, before the totals are noted. It acts only after the set-up."""
    top, clearance = game.rules.max_score, 1 + int(CLEARANCE * game.rules.max_score)
    for side in range(2 if mind.is_new_game and mind.head_start else 0):
        usual = game.position.score[side]
        moved = usual + mind.head_start * (1 - 2 * side)
        least, most = min(usual, clearance), max(usual, top - clearance)
        game.position.score[side] = min(max(moved, least), most)


@kernel
def _result(game: SharedState) -> float:
    """The first side's. A loser is left a little, for keeping close and for holding out.

    Otherwise a side that always loses would have nothing to learn from.
    """
    position = game.position
    if not position.over or position.winner == UNDECIDED:
        return 0.5
    lead = abs(position.score[0] - position.score[1]) / game.rules.max_score
    turns = position.turn - game.rules.opening.turn
    left = CONSOLATION * (1 - lead + turns / (turns + LONG_GAME)) / 2
    return left if position.winner else 1 - left


@kernel
def value_turn(game: SharedState, mind: Mind) -> None:
    """Call it once the totals are noted. A learner is rewarded by how its chance has moved."""
    position, is_learning = game.position, max(mind.modes[0], mind.modes[1]) > Mode.PLAYS
    chance = _result(game)
    if position.over:
        mind.feature_counts[TOTALS] = 0  # for any decisions in the next game's set-up
    elif is_learning:
        mind.is_learning = True
        open_network(mind, VALUE_NETWORK)
        inputs = with_slot(mind, row(mind.contexts, VALUE_NETWORK), MATCHUP, QUESTION_ROW)
        score(mind, 0, NOWHERE, inputs, QUESTION)
        chance = _logistic(mind.scores[0])
    if is_learning:
        if mind.is_new_game:
            # Choices in the set-up are measured against how earlier set-ups were valued.
            mind.games += 1
            mind.opening += (chance - mind.opening) / mind.games
            mind.chance = mind.opening
        _reward(mind, chance - mind.chance, bool(position.over))
        mind.chance, mind.is_new_game = chance, position.over
        if not position.over:
            mind.scores[0], mind.option_feature_counts[0] = 1.0, 0
            _add_to_trace(mind, MATCHUP)


@apart
def _reward(mind: Mind, gain: float, is_over: bool) -> None:
    """`gain` is the first side's. The trace decays by λ a turn, and ends with the game."""
    for network in range(NETWORKS):
        if not mind.has_trace[network]:
            continue
        side, reward, decay = (network - 1) % 2, gain, mind.lambdas[1]
        if network != VALUE_NETWORK:
            imitates = mind.modes[side] == Mode.IMITATES
            reward, decay = (1.0, 0.0) if imitates else (gain - 2 * side * gain, mind.lambdas[0])
        for index in range(network * ROWS, (network + 1) * ROWS):
            trace = row(mind.traces, index)
            _add(mind.gradient, index, times(trace, spread(reward)))
            set_row(mind.traces, index, times(trace, spread(0.0 if is_over else decay)))
        mind.has_trace[network] = not is_over
