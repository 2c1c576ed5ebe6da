"""Choosing among scored options, and working out how the weights should change.

This is policy gradient with a learned judge. Each choice leaves *credit*: the direction in which
the weights would make it likelier. When a turn ends, the judge says how far the chance of winning
has moved, and that much of the recent credit is added to the gradient.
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
    JUDGE,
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
    Mind,
    Mode,
)
from gcwsim.players.network import open_network, score, with_slot

SLIGHT = 0.125
"""Options with a smaller chance than this are sampled for credit, which saves most of the work."""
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
    _give_credit(mind, QUESTION)
    return chosen


@apart
def _give_credit(mind: Mind, question: int) -> None:
    """Add to the credit how the weights would raise each option's score, times `mind.scores`."""
    first, shared, is_due = mind.network * ROWS, spread(0.0), False
    for index in range(mind.count):
        slot = mind.slots[index]
        if mind.scores[index] and slot != NONE:
            share, hidden = spread(mind.scores[index]), row(mind.hidden, index)
            _add(mind.credit, first + OUTPUT_ROW, times(hidden, share))
            back = where_positive(hidden, times(row(mind.weights, first + OUTPUT_ROW), share))
            for feature in range(mind.option_feature_counts[index]):
                value = spread(mind.option_features[index, feature])
                _add(mind.credit, first + OPTION_ROW + feature, times(back, value))
            base = NOWHERE if slot == NOWHERE else mind.bases[slot]
            _credit_slot(mind, base, first + PLACE_ROW, back)
            _credit_slot(mind, slot, first + PLACE_ROW + mind.feature_counts[base], back)
            shared, is_due = plus(shared, back), True
    if is_due:
        _credit_slot(mind, question, first + QUESTION_ROW, shared)
        _add(mind.context_credit, mind.network, shared)
        mind.has_credit[mind.network] = True


@inlined
def _add(rows: Rows, index: int, vector: Vector) -> None:
    set_row(rows, index, plus(row(rows, index), vector))


@inlined
def _credit_slot(mind: Mind, slot: int, first: int, back: Vector) -> None:
    for feature in range(mind.feature_counts[slot]):
        _add(mind.credit, first + feature, times(back, spread(mind.features[slot, feature])))


@kernel
def close_turn(mind: Mind) -> None:
    """Call it as a turn ends, before the totals are noted afresh."""
    for network in range(NETWORKS):
        if mind.has_context[network] and mind.has_credit[network]:
            back = row(mind.context_credit, network)
            _add(mind.credit, network * ROWS + BIAS_ROW, back)
            _credit_slot(mind, TOTALS, network * ROWS + TOTALS_ROW, back)
            set_row(mind.context_credit, network, spread(0.0))
        mind.has_context[network] = False


@kernel
def judge_turn(game: SharedState, mind: Mind) -> None:
    """Call it once the totals are noted. A learner is rewarded by how its chance has moved."""
    position, is_learning = game.position, max(mind.modes[0], mind.modes[1]) > Mode.PLAYS
    chance = 0.5 if position.winner == UNDECIDED else 1.0 - position.winner
    if position.over:
        mind.feature_counts[TOTALS] = 0  # for any decisions in the next game's set-up
    elif is_learning:
        mind.is_learning = True
        open_network(mind, JUDGE)
        score(mind, 0, NOWHERE, with_slot(mind, row(mind.contexts, JUDGE), MATCHUP, QUESTION_ROW))
        chance = 1 / (1 + math.exp(-mind.scores[0]))
    if is_learning:
        if mind.is_new_game:
            # Choices in the set-up are measured against how earlier set-ups were judged.
            mind.games += 1
            mind.opening += (chance - mind.opening) / mind.games
            mind.chance = mind.opening
        _reward(mind, chance - mind.chance, bool(position.over))
        mind.chance, mind.is_new_game = chance, position.over
        if not position.over:
            mind.scores[0], mind.option_feature_counts[0] = 1.0, 0
            _give_credit(mind, MATCHUP)


@apart
def _reward(mind: Mind, gain: float, is_over: bool) -> None:
    """`gain` is the first side's. Credit fades with each turn, and ends with the game."""
    for network in range(NETWORKS):
        if not mind.has_credit[network]:
            continue
        side, reward, fading = (network - 1) % 2, gain, mind.fading[1]
        if network != JUDGE:
            imitates = mind.modes[side] == Mode.IMITATES
            reward, fading = (1.0, 0.0) if imitates else (gain - 2 * side * gain, mind.fading[0])
        for index in range(network * ROWS, (network + 1) * ROWS):
            credit = row(mind.credit, index)
            _add(mind.gradient, index, times(credit, spread(reward)))
            set_row(mind.credit, index, times(credit, spread(0.0 if is_over else fading)))
        mind.has_credit[network] = not is_over
