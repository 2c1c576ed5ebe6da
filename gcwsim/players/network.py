"""Scoring options with a network. A game's features call these, and then `choose`.

Features are tuples of numbers or switches, each best kept within about -1 to 1. They must use only
+, -, * and /, which give the same bits on every CPU, and only what a player could see.
"""

from collections.abc import Sequence

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.engine.vectors import (
    Vector,
    plus,
    row,
    set_row,
    spread,
    times,
    total,
    weighted_rows,
    where_positive,
    write,
)
from gcwsim.players.mind import (
    BIAS_ROW,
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

Features = Sequence[float]


@inlined
def squashed(amount: float, typical: float) -> float:
    """An amount of any size, brought within -1 to 1. A `typical` one gives a half."""
    return amount / (abs(amount) + typical)


@inlined
def note_totals(mind: Mind, features: Features) -> None:
    """Describe the whole position, as a turn ends."""
    write(mind.features, TOTALS, features)
    mind.feature_counts[TOTALS] = len(features)


@inlined
def consider(mind: Mind, side: int, kind: int, features: Features) -> None:
    """Begin a decision, with the features that all its options share."""
    mind.is_learning = mind.modes[side] != Mode.PLAYS
    open_network(mind, 1 + 2 * kind + side)
    first = mind.network * ROWS + QUESTION_ROW
    _keep(mind, QUESTION, row(mind.contexts, mind.network), first, features)


@inlined
def keep_question(mind: Mind, slot: int) -> None:
    set_row(mind.sums, slot, row(mind.sums, QUESTION))


@inlined
def consider_again(mind: Mind, slot: int) -> None:
    """Begin a decision of the same kind as the last, with a question that was kept."""
    mind.count = 0
    set_row(mind.sums, QUESTION, row(mind.sums, slot))


@inlined
def note_place(mind: Mind, slot: int, features: Features) -> None:
    """Describe a place. Later decisions of the same side and kind may use the slot again."""
    _keep(mind, slot, spread(0.0), mind.network * ROWS + PLACE_ROW, features)


@inlined
def extend_place(mind: Mind, slot: int, base: int, features: Features) -> None:
    """Describe a place as the one in the slot `base`, followed by more features."""
    first = mind.network * ROWS + PLACE_ROW + mind.feature_counts[base]
    _keep(mind, slot, row(mind.sums, base), first, features)
    mind.bases[slot] = base


@inlined
def weigh(mind: Mind, option: int, slot: int, features: Features) -> float:
    """Score an option, such as an index in the seam. One that is not weighed is never chosen."""
    start = plus(row(mind.sums, QUESTION), row(mind.sums, slot))
    inputs = weighted_rows(start, mind.weights, mind.network * ROWS + OPTION_ROW, features)
    if mind.is_learning:
        write(mind.option_features, mind.count, features)
        mind.option_feature_counts[mind.count] = len(features)
    return score(mind, option, slot, inputs)


@inlined
def weigh_as_nothing(mind: Mind, option: int) -> None:
    """Give the option of doing nothing a score of 0, which the others then have to beat."""
    weigh_as(mind, option, 0.0)


@inlined
def weigh_as(mind: Mind, option: int, value: float) -> None:
    """Give an option a score that is known already. Nothing is learned from it."""
    mind.options[mind.count], mind.scores[mind.count], mind.slots[mind.count] = option, value, NONE
    mind.count += 1


@inlined
def score(mind: Mind, option: int, slot: int, inputs: Vector) -> float:
    hidden, index = where_positive(inputs, inputs), mind.count
    value = total(times(hidden, row(mind.weights, mind.network * ROWS + OUTPUT_ROW)))
    mind.options[index], mind.scores[index] = option, value
    if mind.is_learning:
        set_row(mind.hidden, index, hidden)
        mind.slots[index] = slot
    mind.count = index + 1
    return value


@inlined
def _keep(mind: Mind, slot: int, start: Vector, first: int, features: Features) -> None:
    set_row(mind.sums, slot, weighted_rows(start, mind.weights, first, features))
    mind.feature_counts[slot], mind.bases[slot] = len(features), NOWHERE
    if mind.is_learning:
        write(mind.features, slot, features)


@apart
def open_network(mind: Mind, network: int) -> None:
    mind.network, mind.count = network, 0
    if not mind.has_context[network]:
        mind.has_context[network] = True
        bias = row(mind.weights, network * ROWS + BIAS_ROW)
        set_row(mind.contexts, network, with_slot(mind, bias, TOTALS, TOTALS_ROW))


@inlined
def with_slot(mind: Mind, start: Vector, slot: int, first: int) -> Vector:
    """`start`, plus what a slot's features give through the open network's rows from `first`."""
    count, weights = mind.feature_counts[slot], mind.network * ROWS + first
    # Two sums side by side take half as long as one. Features past the count are 0.
    other = spread(0.0)
    for index in range(0, count, 2):
        start = weighted_rows(start, mind.weights, weights + index, (mind.features[slot, index],))
        following = (mind.features[slot, index + 1],)
        other = weighted_rows(other, mind.weights, weights + index + 1, following)
    return plus(start, other)
