"""Choosing among scored options, and working out how the weights should change.

This is actor-critic learning. Each choice adds to an eligibility trace: the direction in which the
weights would make it likelier. When a turn ends, the value network says how far the chance of
winning has moved, and that much of the trace is added to the gradient.
"""

import math

from gcwsim.engine.codes import NONE, POLICY_NOISE, UNDECIDED
from gcwsim.engine.dice import DRAW_BITS, draw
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
    PLACE_ROW,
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

SLIGHT = 0.125
"""Options with a smaller chance than this are only sampled for the trace, which saves much work."""
UNTHINKABLE = -14.0


@kernel
def choose(game: SharedState, mind: Mind, suggested: int) -> int:
    """The option to take, of those weighed. If none was, it is the one `suggested`."""
    best, top = 0, mind.scores[0]
    for index in range(1, mind.count):
        value = mind.scores[index]
        best, top = index if value > top else best, value if value > top else top
    mode = mind.modes[game.seam.question[0]]
    if mind.count > 1 and mode != Mode.PLAYS:
        best = _learn_from_choice(game, mind, top, suggested if mode == Mode.IMITATES else NONE)
    return mind.options[best] if mind.count and mode != Mode.IMITATES else suggested


@apart
def _learn_from_choice(game: SharedState, mind: Mind, top: float, imitated: int) -> int:
    chances, whole, chosen = mind.scores, 0.0, NONE
    for index in range(mind.count):
        gap = chances[index] - top
        chances[index] = math.exp(gap) if gap > UNTHINKABLE else 0.0
        whole += chances[index]
    luck = draw(game, game.seam.question[0], POLICY_NOISE, 0) / (1 << DRAW_BITS)
    left = luck
    for index in range(mind.count):
        chances[index] /= whole
        if imitated != NONE:
            chosen = index if mind.options[index] == imitated else chosen
        elif left >= 0 and chances[index] > 0:
            chosen, left = index, left - chances[index]
    if chosen == NONE:
        return 0
    # The later digits of the draw decide which of the slight options stand for them all.
    carried = luck * 4096 % 1.0 * SLIGHT
    for index in range(mind.count):
        share = (index == chosen) - chances[index]
        if abs(share) < SLIGHT:
            carried += abs(share)
            share = math.copysign(SLIGHT, share) if carried >= SLIGHT else 0.0
            carried -= abs(share)
        mind.scores[index] = share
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
            base = NOWHERE if slot == NOWHERE else mind.bases[slot]
            _trace_slot(mind, base, first + PLACE_ROW, back)
            _trace_slot(mind, slot, first + PLACE_ROW + mind.feature_counts[base], back)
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
def value_turn(game: SharedState, mind: Mind) -> None:
    """Call it once the totals are noted. A learner is rewarded by how its chance has moved."""
    position, is_learning = game.position, max(mind.modes[0], mind.modes[1]) > Mode.PLAYS
    chance = 0.5 if position.winner == UNDECIDED else 1.0 - position.winner
    if position.over:
        mind.feature_counts[TOTALS] = 0  # for any decisions in the next game's set-up
    elif is_learning:
        mind.is_learning = True
        open_network(mind, VALUE_NETWORK)
        score(
            mind,
            0,
            NOWHERE,
            with_slot(mind, row(mind.contexts, VALUE_NETWORK), MATCHUP, QUESTION_ROW),
        )
        chance = 1 / (1 + math.exp(-mind.scores[0]))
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
